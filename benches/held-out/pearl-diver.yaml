description: Roll two dice to dive for more pearls, and surface with your haul before a roll falls short of your depth.
end: {after_tricks: 16, winner_by: points}
script_text: |
  /// The players take turns, and have eight dives each. Each roll of two dice takes the diver one step deeper.
  /// A total of no more than the new depth plus one loses the haul. Any other roll adds the higher die to it.
  /// A diver who surfaces scores the haul, and the higher score wins.
  fn play_trick(game) {
      let seat = 2 - game.trick % 2;
      game.state.depth = 0;
      game.state.haul = 0;
      loop {
          let a = game.random(6) + 1;
          let b = game.random(6) + 1;
          game.state.depth += 1;
          game.say(`${game.name(seat)} rolls ${a} and ${b} at depth ${game.state.depth}.`);
          if a + b <= game.state.depth + 1 { game.say("The haul is lost."); return 0; }
          game.state.haul += max(a, b);
          if game.choose_openly(seat, "Dive or surface?", ["dive", "surface"]) == "surface" {
              game.add_points(seat, game.state.haul);
              return 0;
          }
      }
  }
