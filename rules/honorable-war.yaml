# A card that loses by `margin` or less, such as an 8 to a 9, leaves the game in
# shame. The deck thins out, and games are much shorter. The idea is from
# github.com/squaaawk/war.
name: Honorable War
description: A card that only just loses leaves the game.
sentence: A card that is lower than the winner's by {margin:0.0..1000000} or less leaves the game.
script: ../scripts/honorable-war.rhai
params:
  margin: 1

tests:
  - name: the eight loses by one and leaves the game, and the seven is taken
    deal: 9 / 8 / 7
    set: [pickup.order=played]
    expect: {players.0.pile: 9 7, discarded: 1}
