# Leduc poker (Southey and others, 2005), for the benchmark of best play.
name: Leduc Poker
description: Bet on your one card, and again once a shared card is turned up. A pair beats a high card.
deck: {ranks: [J, Q, K], suits: 2}
deal_each: 1
hand: {size: 1}
zones:
  shared: {}
end: {after_tricks: 1, winner_by: points, play_for: points}
script_text: |
  /// Each puts in 1 point. A raise is 2 more in the first round, and 4 in the second.
  fn play_trick(game) {
      game.state.stakes = [1, 1];
      let folder = betting(game, 2);
      if folder == () {
          game.move(1, game.zone("aside"), game.zone("shared"));
          folder = betting(game, 4);
      }
      let loser = folder ?? weaker(game);
      if loser != () {
          game.add_points(loser, -game.state.stakes[loser - 1]);
          game.add_points(game.next_seat(loser), game.state.stakes[loser - 1]);
      }
      0
  }

  /// One round, with at most two raises. It returns the seat that folds, if one does.
  fn betting(game, step) {
      let raises = 0;
      for turn in 0..4 {
          let own = turn % 2;
          let highest = game.state.stakes[1 - own];
          let options = if raises == 0 { ["check", "raise"] } else if raises == 1 { ["fold", "call", "raise"] } else { ["fold", "call"] };
          let answer = game.choose_openly(own + 1, "Your bet?", options);
          if answer == "fold" { return own + 1; }
          game.state.stakes[own] = if answer == "raise" { highest + step } else { highest };
          if answer == "raise" { raises += 1; } else if turn > 0 { return; }
      }
  }

  fn weaker(game) {
      let board = game.zone("shared").cards[0].rank;
      let ranks = game.seats.map(|seat| game.flip(seat, game.zone("hand", seat).cards[0]).rank);
      if ranks[0] == ranks[1] { return; }
      if ranks[0] == board || (ranks[1] != board && ranks[0] > ranks[1]) { 2 } else { 1 }
  }
