name: Streak
sentence: Take {tricks:2..100} tricks in a row, and you win.
params:
  tricks: 7
script_text: |
  fn on_start(game) {
      game.state.side = [];
      game.state.tricks = 0;
  }

  fn on_trick(trick, game) {
      let side = if trick.winner == () { [] } else { game.team(trick.winner) };
      game.state.tricks = if side.is_empty() { 0 } else if side == game.state.side { game.state.tricks + 1 } else { 1 };
      game.state.side = side;
  }

  fn end_condition(game) {
      if game.state.tricks == params.tricks { win(game.state.side[0], `${params.tricks} tricks in a row`) }
  }

tests:
  - name: a lost trick starts the count again
    deal: A A 2 A A A 2 2 / 3 3 3 3 3 3 3 3
    set: [params.tricks=3]
    expect: {winners: [1], tricks: 6}
  - name: partners share a streak
    deal: A 2 2 / 3 3 3 / 2 A 2 / 4 4 4
    set: ["teams=[[1, 3], [2, 4]]", params.tricks=2]
    expect: {winners: [1, 3], tricks: 2}
