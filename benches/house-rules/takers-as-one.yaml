# The same games as takers.yaml.
script_text: |
  fn steal(trick, game, rank, count) {
      if !game.shown(trick.winner).some(|card| card.rank == rank) { return; }
      for seat in game.seats_in {
          if seat !in game.team(trick.winner) { game.give(seat, trick.winner, count); }
      }
  }

  fn on_trick(trick, game) {
      if trick.winner == () { return; }
      steal(trick, game, JACK, 1);
      steal(trick, game, QUEEN, 2);
      for seat in game.seats_in {
          let has_lost = seat !in game.team(trick.winner);
          if has_lost && game.shown(seat).some(|card| card.rank == KING) { game.give(seat, trick.winner, 2); }
      }
      if trick.wars == 0 { return; }
      for seat in game.fighters {
          if seat !in game.team(trick.winner) { game.give(seat, trick.winner, 2); }
      }
  }
