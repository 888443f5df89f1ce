# The Russian game, "Drunkard". It has 36 cards, six to ace, and the humble six
# beats an ace, though it loses to everything else.
name: Pyanitsa
description: 36 cards, and a six beats an ace.
deck:
  ranks: [6, 7, 8, 9, 10, J, Q, K, A]
script: ../scripts/pyanitsa.rhai
