war:
  stake: 1
  jokers: 2
