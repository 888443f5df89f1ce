players: 5
deck:
  ranks: 1
