# Three players get 17 cards each, and one card is set aside. Only those who tie
# for the highest card fight a war.
name: Three Players
description: 17 cards each, with one set aside.
players: 3
