# No comparing at all. Players lay cards in turn, and a jack, queen, king or ace
# demands 1, 2, 3 or 4 cards from the next player. A court card among those passes
# the demand on. When a demand is paid in full, or the player to lay has no card,
# the player before takes the pot and leads. Nothing is left to chance after the
# deal, and a few deals never end.
name: Beggar-my-neighbour
description: Court cards demand payment; nothing is compared.
pickup:
  order: played
script: ../scripts/beggar-my-neighbour.rhai
