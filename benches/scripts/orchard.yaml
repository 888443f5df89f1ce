# A long game whose score is kept by its script, for the benchmark of strength.
name: Orchard
description: In turn, pick 3 apples now or plant a tree that gives 5 at the end. Each card won is an apple too.
deck: {copies: 3}
end: {after_tricks: 60}
script_text: |
  fn on_start(game) {
      game.state.apples = [0, 0];
      game.state.trees = [0, 0];
  }

  fn on_trick(trick, game) {
      let own = game.trick % 2;
      if game.choose_openly(own + 1, "Pick or plant?", ["pick", "plant"]) == "pick" {
          game.state.apples[own] += 3;
      } else {
          game.state.trees[own] += 1;
      }
  }

  fn end_condition(game) {
      if game.trick < 60 { return; }
      let totals = game.seats.map(|seat| game.cards(seat) + game.state.apples[seat - 1] + 5 * game.state.trees[seat - 1]);
      if totals[0] == totals[1] { draw() } else if totals[0] > totals[1] { win(1) } else { win(2) }
  }
