# Romanian War. The tied rank says how many cards each player lays, the last one
# face up: a tie of sevens is six cards down and a seventh up. A jack is 11, a
# queen 12, a king 13 and an ace 14. Few piles can pay that, so a short player
# lays what they have.
name: Razboi
description: The tied rank says how many cards a war takes.
sentence: In a war, lay as many cards as the tied rank, the last one face up. Above ten, go on counting.
war:
  when_short: stake_less
script: ../scripts/razboi.rhai

tests:
  - name: tied threes take three cards, the last face up
    deal: 3 A A 5 9 / 3 2 2 6 8
    set: [end.after_tricks=1, pickup.order=played]
    expect: {players.0.pile: 9, players.1.pile: 8 3 3 A 2 A 2 5 6}
  - name: short players lay what they have
    deal: K 2 A / K 2 3 4
    set: [end.after_tricks=1]
    expect: {players.0.cards: 7, players.1.cards: 0}
