name: Lucky Stake
sentence: Lose a war with {cards:cards} among the cards that you staked, and you win it instead.
params:
  cards: 6
script: ../../scripts/underdog.rhai

tests:
  - name: a jack in the loser's stake turns the war round
    deal: 7 2 J 2 3 / 7 4 4 4 A
    set: [params.cards=J]
    expect: {winners: [1]}
  - name: and a six then does not
    deal: 7 2 6 2 3 / 7 4 4 4 A
    set: [params.cards=J]
    expect: {winners: [2]}
