war:
  stake:1
