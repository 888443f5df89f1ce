# The same games as five.yaml.
deck: {jokers: 2}
script_text: |
  fn beats(a, b) {
      if (a.suit == "H") != (b.suit == "H") && a.suit != "" && b.suit != "" { return a.suit == "H"; }
      a.rank == 2 && b.rank == ACE
  }

  fn stake_size(card, depth) {
      if card.rank == 7 { 7 }
  }

  fn on_trick(trick, game) {
      if trick.winner == () || !game.shown(trick.winner).some(|card| card.is_joker) { return; }
      for seat in game.seats_in {
          if seat !in game.team(trick.winner) { game.give(seat, trick.winner, 5); }
      }
  }

  fn end_condition(game) {
      for seat in game.seats {
          if game.wars_won(seat) >= 3 { return win(seat); }
      }
  }
