name: Beats Its Own Suit
sentence: "{cards:cards} beats the other cards of its own suit."
params:
  cards: 2
script_text: |
  if deck().all(|card| card.suit == "") { throw "this rule needs cards with suits"; }
  const CARDS = cards_named(params.cards);

  fn beats(a, b) {
      a in CARDS && b !in CARDS && a.suit == b.suit && a.suit != ""
  }

tests:
  - name: the two of clubs beats the king of clubs
    deal: KC / 2C
    expect: {winners: [2]}
  - name: but not the king of hearts
    deal: KH / 2C
    expect: {winners: [1]}
