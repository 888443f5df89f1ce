description: Eight hands of one-card poker from a single deck, with a small bet, a big bet or a check.
deck: {ranks: 10, suits: 2}
deal_each: 8
hand: {size: 1}
end: {after_tricks: 8, winner_by: points, play_for: points}
script_text: |
  /// Each player antes one. The opener bets nothing, two or five, and the other player calls or folds.
  /// After a fold, both cards are put away unseen.
  fn play_trick(game) {
      let opener = 2 - game.trick % 2;
      let other = 3 - opener;
      game.state.bet = game.choose_openly(opener, "Bet?", [0, 2, 5]);
      let folds = game.state.bet > 0 && game.choose_openly(other, "Call?", ["fold", "call"]) == "fold";
      let gain = 1;
      if !folds {
          let lead = game.flip(opener, game.zone("hand", opener).cards[0]).rank - game.flip(other, game.zone("hand", other).cards[0]).rank;
          gain = sign(lead) * (1 + game.state.bet);
      }
      game.add_points(opener, gain);
      game.add_points(other, -gain);
      for seat in [1, 2] { game.move(1, game.zone("hand", seat), game.zone("muck")); }
      if folds { 0 } else if gain >= 0 { opener } else { other }
  }
pickup: {to: score_pile}
zones: {muck: {face: down}}
