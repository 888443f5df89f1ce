match:
  best_of: 3
  rounds: 3
