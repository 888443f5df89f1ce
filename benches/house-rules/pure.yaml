# Three house rules whose hooks are all pure.
house_rules:
  beats: on
  trump-suit: on
  stake-the-rank: {cards: 7}
