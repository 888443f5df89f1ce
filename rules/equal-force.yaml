# A war is always even: nobody stakes more than the shortest fighter can while
# keeping a card to flip. Only a fighter with no card at all is out.
name: Equal Force
description: Nobody stakes more than the shortest fighter can.
sentence: In a war nobody stakes more than the fighter with the fewest cards can lay and still flip.
script: ../scripts/equal-force.rhai

tests:
  - name: the shorter fighter can stake one, so both do
    deal: 7 2 9 / 7 3 8 A A A
    set: [end.after_tricks=1, pickup.order=played]
    expect: {players.0.pile: 7 7 2 3 9 8, players.1.pile: A A A}
  - name: with cards enough, the stake is three
    deal: 7 2 2 2 9 5 / 7 3 3 3 8 5
    set: [end.after_tricks=1]
    expect: {players.0.cards: 11, players.1.cards: 1}
