# The same games as small.yaml.
script_text: |
  fn on_start(game) { game.state.side = []; game.state.tricks = 0; }
  fn judge(leaders, game) {
      if leaders.len() == 1 { return; }
      let favoured = leaders.filter(|seat| game.shown(seat).some(|card| card.is_red));
      if !favoured.is_empty() { leaders = favoured; }
      if leaders.len() == 1 { return leaders; }
      for seat in leaders {
          let leads = leaders.filter(|other| other != seat).map(|other| game.cards(other) - game.cards(seat));
          if leads.min() >= 10 { return seat; }
      }
      leaders
  }
  fn on_trick(trick, game) {
      if trick.winner != () && trick.wars > 0 {
          for seat in game.fighters {
              if seat !in game.team(trick.winner) { game.give(seat, trick.winner, 2); }
          }
      }
      let side = if trick.winner == () { [] } else { game.team(trick.winner) };
      game.state.tricks = if side.is_empty() { 0 } else if side == game.state.side { game.state.tricks + 1 } else { 1 };
      game.state.side = side;
  }
  fn end_condition(game) {
      if game.state.tricks == 7 { return win(game.state.side[0], "7 tricks in a row"); }
      for seat in game.seats { if game.wars_won(seat) >= 3 { return win(seat); } }
  }
