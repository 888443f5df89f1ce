# The first player to win three wars wins the game. A war that ties again counts
# once for each tie.
name: Three Wars
description: First to win three wars.
sentence: The first player to win {wars:1..1000000} wars wins the game. A double war counts as two.
script: ../scripts/three-wars.rhai
params:
  wars: 3

tests:
  - name: a war and a double war make three
    deal: 5 A 6 7 A 2 / 5 2 6 7 2 A A A
    set: [war.stake=0]
    expect: {winners: [1], tricks: 2, wars: 3}
