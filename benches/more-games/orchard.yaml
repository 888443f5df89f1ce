description: For fifty days each grower works, plants trees that bear much later, or picks fruit, and the richer one wins.
deal: 2 / 2
end: {after_tricks: 50, winner_by: points}
script_text: |
  fn on_start(game) { game.state.trees = [[], []]; game.state.price = 2; }

  /// Work pays two coins. A tree costs six coins, and bears from twelve days after it is planted.
  /// Picking pays the day's price, from nothing to two coins, for each tree that bears.
  fn play_trick(game) {
      game.state.price = game.random(3);
      for seat in [1, 2] {
          let bearing = game.state.trees[seat - 1].filter(|day| day + 12 <= game.trick).len();
          let options = ["work"];
          if game.points(seat) >= 6 { options.push("plant"); }
          if bearing > 0 { options.push("pick"); }
          switch game.choose(seat, "Today?", options) {
              "work" => game.add_points(seat, 2),
              "pick" => game.add_points(seat, bearing * game.state.price),
              _ => { game.add_points(seat, -6); game.state.trees[seat - 1].push(game.trick); }
          }
      }
      0
  }
