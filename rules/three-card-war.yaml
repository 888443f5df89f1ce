# A war takes three cards from each player in all: the tied card, ONE card face
# down, and the deciding card. It is said to speed the game up, but smaller wars
# move fewer cards, and games last nearly twice as long.
name: Three-Card War
description: A war stakes one card face down.
war:
  stake: 1
