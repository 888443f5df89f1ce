# Two jokers join the deck. They beat every other card, and tie with each other.
name: Jokers
description: Two jokers that beat everything.
deck:
  jokers: 2
