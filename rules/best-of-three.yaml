# A match of classic games, each with a new deal. The first to win two takes it.
name: Best of Three
description: A match, won by the first to two games.
match:
  best_of: 3
