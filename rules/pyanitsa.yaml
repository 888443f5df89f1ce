# The Russian game, "Drunkard". It has 36 cards, six to ace, and the humble six
# beats an ace, though it loses to everything else.
name: Pyanitsa
description: 36 cards, and a six beats an ace.
sentence: A six beats an ace, and loses to every other card.
deck:
  ranks: [6, 7, 8, 9, 10, J, Q, K, A]
script: ../scripts/pyanitsa.rhai

tests:
  - name: a six beats an ace
    deal: 6 / A
    expect: {winners: [1]}
  - name: and nothing else
    deal: 6 / 7
    expect: {winners: [2]}
  - name: if all three are beaten, all go to war
    deal: 6 7 / A 8 / 9 K
    set: [war.stake=0]
    expect: {winners: [3], wars: 1}
