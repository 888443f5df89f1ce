name: Forfeit
sentence: Lose a trick with {cards:cards}, and pay the winner {count:1..26} cards from the top of your pile.
params:
  cards: K
  count: 2
script_text: |
  const CARDS = cards_named(params.cards);

  fn on_trick(trick, game) {
      if trick.winner == () { return; }
      for seat in game.seats_in {
          let has_lost = seat !in game.team(trick.winner);
          if has_lost && game.shown(seat).some(|card| card in CARDS) { game.give(seat, trick.winner, params.count); }
      }
  }

tests:
  - name: the king pays two, and the queen none
    deal: A / K 2 3 4 / Q 5 6
    set: [end.after_tricks=1]
    expect: {players.0.cards: 5, players.1.pile: 4, players.2.pile: 5 6}
