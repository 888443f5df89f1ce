description: Two cyclists race over sixty lengths, spending energy on speed and saving it in each other's slipstream.
deal: 2 / 2
end: {after_tricks: 60}
script_text: |
  fn on_start(game) { game.state.at = [0, 0]; game.state.energy = [20, 20]; }

  /// Riders take turns. Speeds of two to six cost 0, 1, 3, 6 and 10, and a tailwind adds a length half the time.
  /// A rider who stops one to three lengths behind the other gains two energy.
  fn play_trick(game) {
      for i in [0, 1] {
          let costs = [0, 0, 0, 1, 3, 6, 10];
          let energy = game.state.energy[i];
          let speed = game.choose_openly(i + 1, "Speed?", [2, 3, 4, 5, 6].filter(|s| costs[s] <= energy));
          game.state.at[i] += speed + game.random(2);
          let gap = game.state.at[1 - i] - game.state.at[i];
          game.state.energy[i] += (if gap >= 1 && gap <= 3 { 2 } else { 0 }) - costs[speed];
      }
      0
  }

  /// The race ends after the round in which someone crosses the line, and whoever is further on wins.
  fn end_condition(game) {
      let at = game.state.at;
      if at.max() < 60 { return; }
      if at[0] == at[1] { draw("a dead heat") } else { win(if at[0] > at[1] { 1 } else { 2 }, "first past the line") }
  }
