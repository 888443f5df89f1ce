# A card that loses by `margin` or less, such as an 8 to a 9, leaves the game in
# shame. The deck thins out, and games are much shorter. The idea is from
# github.com/squaaawk/war.
name: Honorable War
description: A card that only just loses leaves the game.
script: ../scripts/honorable-war.rhai
params:
  margin: 1
