description: Each diver rolls for pearls until they surface or run out of air, and the first to bank 60 wins.
deal: 2 / 2
end: {points: 60, after_tricks: 60, winner_by: points}
script_text: |
  /// Divers take turns. Each roll of a die adds its number to the haul, and takes the diver one level down.
  /// The haul is lost if an eight-sided die then shows less than the level.
  fn play_trick(game) {
      let seat = 2 - game.trick % 2;
      game.state.haul = 0;
      game.state.level = 0;
      loop {
          game.state.haul += game.random(6) + 1;
          game.state.level += 1;
          if game.random(8) + 1 < game.state.level { game.say("Out of air."); return 0; }
          if game.choose_openly(seat, "Dive or surface?", ["dive", "surface"]) == "surface" { break; }
      }
      game.add_points(seat, game.state.haul);
      0
  }
