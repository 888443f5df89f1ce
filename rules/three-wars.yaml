# The first player to win three wars wins the game. A war that ties again counts
# once for each tie.
name: Three Wars
description: First to win three wars.
script: ../scripts/three-wars.rhai
params:
  wars: 3
