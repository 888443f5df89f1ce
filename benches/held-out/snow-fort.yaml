description: Choose in secret to pack a snowball, duck, throw one or lob three, and be the first to land three hits.
end: {points: 3, after_tricks: 40, winner_by: points}
script_text: |
  /// Each player starts with one snowball, and can hold four.
  fn on_start(game) { game.state.balls = [1, 1]; }

  /// Both choose at once. A throw costs one snowball, and hits a player who packs or lobs.
  /// A lob costs three, and hits a player who packs or ducks. A player who is hit while packing still gains the snowball.
  fn play_trick(game) {
      let moves = [];
      for seat in [1, 2] {
          let balls = game.state.balls[seat - 1];
          let options = ["duck"];
          if balls < 4 { options.push("pack"); }
          if balls >= 1 { options.push("throw"); }
          if balls >= 3 { options.push("lob"); }
          moves.push(game.choose(seat, "What do you do?", options));
      }
      for i in 0..2 {
          let theirs = moves[1 - i];
          game.state.balls[i] += switch moves[i] { "pack" => 1, "throw" => -1, "lob" => -3, _ => 0 };
          if moves[i] == "throw" && theirs in ["pack", "lob"] { game.add_points(i + 1, 1); }
          if moves[i] == "lob" && theirs in ["pack", "duck"] { game.add_points(i + 1, 1); }
      }
      0
  }
