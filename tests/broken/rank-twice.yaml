deck:
  ranks: [9, 10, J, j]
