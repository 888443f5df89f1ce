# A joker has no suit, so it still beats a trump.
name: Trump Suit
sentence: "{suit:suit} are trumps, and beat every card of another suit."
params:
  suit: H
script_text: |
  fn beats(a, b) {
      a.suit == params.suit && b.suit != params.suit && b.suit != ""
  }

tests:
  - name: the lowest trump beats an ace
    deal: AS / 2H
    expect: {winners: [2]}
  - name: of two trumps the higher wins
    deal: 3H / 2H
    expect: {winners: [1]}
  - name: a trump settles a tie
    deal: 7S / 7H
    expect: {winners: [2], wars: 0}
  - name: a joker beats a trump
    deal: AH / joker
    expect: {winners: [2]}
