description: Spend grain on mills that make more of it, or sell it for points at a price that rises and falls.
end: {after_tricks: 30, winner_by: points}
script_text: |
  /// Each player starts with one mill and two grain, and the price starts at two.
  fn on_start(game) { game.state.mills = [1, 1]; game.state.grain = [2, 2]; game.state.price = 2; }

  /// The players have fifteen turns each. A turn starts with one grain for each mill, and a price rise of 0 to 2, up to 6.
  /// Then the player waits, builds a mill for four grain, or sells up to eight grain, which lowers the price by 2, down to 1.
  fn play_trick(game) {
      let seat = 2 - game.trick % 2;
      let i = seat - 1;
      game.state.grain[i] += game.state.mills[i];
      game.state.price = min(6, game.state.price + game.random(3));
      game.say(`The price is ${game.state.price}, and ${game.name(seat)} has ${game.state.grain[i]} grain.`);
      let options = if game.state.grain[i] >= 4 { ["wait", "sell", "build"] } else { ["wait", "sell"] };
      let action = game.choose_openly(seat, "What do you do?", options);
      if action == "build" { game.state.grain[i] -= 4; game.state.mills[i] += 1; }
      if action == "sell" {
          let sold = min(8, game.state.grain[i]);
          game.add_points(seat, sold * game.state.price);
          game.state.grain[i] -= sold;
          game.state.price = max(1, game.state.price - 2);
      }
      0
  }
