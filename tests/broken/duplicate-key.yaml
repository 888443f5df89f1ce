war:
  stake: 1
players: 3
War:
  stake: 2
