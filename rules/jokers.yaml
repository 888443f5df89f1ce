# Two jokers join the deck. They beat every other card, and tie with each other.
name: Jokers
description: Two jokers that beat everything.
sentence: Two jokers join the deck, above its highest card.
deck:
  jokers: 2

tests:
  - name: a joker beats an ace
    deal: A / joker
    expect: {winners: [2]}
  - name: everyone is dealt 27 cards
    set: ["script_text=fn end_condition(game) { draw() }"]
    expect: {players.0.cards: 27, players.1.cards: 27}
