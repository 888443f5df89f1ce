name: Steal
sentence: Take a trick with {cards:cards}, and steal {count:1..26} cards from the top of each opponent's pile.
params:
  cards: joker
  count: 5
script_text: |
  const CARDS = cards_named(params.cards);

  fn on_trick(trick, game) {
      if trick.winner == () || !game.shown(trick.winner).some(|card| card in CARDS) { return; }
      for seat in game.seats_in {
          if seat !in game.team(trick.winner) { game.give(seat, trick.winner, params.count); }
      }
  }

tests:
  - name: a joker steals five, or all that there are
    deal: joker / 2 3 4 5 6 7 8 / 9 10 J
    set: [end.after_tricks=1]
    expect: {players.0.cards: 10, players.1.pile: 8, players.2.cards: 0}
  - name: a partner pays nothing
    deal: joker / 2 3 4 / 5 6 7 / 8 9 10
    set: ["teams=[[1, 3], [2, 4]]", params.count=1, end.after_tricks=1]
    expect: {players.1.pile: 4, players.2.pile: 6 7, players.3.pile: 10}
