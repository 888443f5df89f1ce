# Four players get 13 cards each, and play until one has them all.
name: Four Players
description: 13 cards each, and everyone for themselves.
players: 4
