players: 3
war:
  steak: 1
