# Won cards go to a pile of their own. When your pile runs out, you shuffle your
# won pile, turn it over and play on, even in the middle of a war.
name: Battle
description: Won cards wait in a pile, to be shuffled and played.
pickup:
  to: won_pile
