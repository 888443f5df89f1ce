end:
  tricks_won: 0
