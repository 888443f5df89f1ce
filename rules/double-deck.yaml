# Two decks are shuffled together, so each player starts with 52 cards.
name: Double Deck
description: 104 cards, for a longer game.
deck:
  copies: 2
