name: Total War
sentence: A war on {cards:cards} stakes all that the shortest fighter can lay and still flip.
params:
  cards: A
script_text: |
  const CARDS = cards_named(params.cards);

  fn stake_size(card, depth, game) {
      if card !in CARDS { return; }
      let fewest = game.fighters.map(|seat| game.pile(seat).len()).min();
      max(fewest - rule("flip"), 0)
  }

tests:
  - name: a war on aces goes down to the shorter pile's last card
    deal: A 2 2 2 2 2 K / A 3 3 3 3 3 Q 9
    set: [end.after_tricks=1]
    expect: {players.0.cards: 14, players.1.pile: 9}
