description: Both players secretly pack, duck or throw snowballs, and the first to land three hits wins.
deal: 2 / 2
end: {points: 3, after_tricks: 30, winner_by: points}
script_text: |
  fn on_start(game) { game.state.balls = [1, 1]; }

  /// Packing adds a snowball, up to four. A throw costs one, and hits a player who is packing.
  /// A volley costs three, and hits anyone who is not sending a volley too.
  fn play_trick(game) {
      let moves = [];
      for seat in [1, 2] {
          let options = ["pack", "duck"];
          if game.state.balls[seat - 1] >= 1 { options.push("throw"); }
          if game.state.balls[seat - 1] >= 3 { options.push("volley"); }
          moves.push(game.choose(seat, "Your move?", options));
      }
      for i in [0, 1] {
          let change = switch moves[i] { "pack" => 1, "throw" => -1, "volley" => -3, _ => 0 };
          game.state.balls[i] = [4, game.state.balls[i] + change].min();
          let hit = (moves[i] == "throw" && moves[1 - i] == "pack") || (moves[i] == "volley" && moves[1 - i] != "volley");
          if hit { game.add_points(i + 1, 1); }
      }
      0
  }
