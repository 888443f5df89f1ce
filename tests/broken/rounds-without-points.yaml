match:
  rounds: 3
