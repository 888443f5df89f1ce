name: Catch Up
sentence: A player with {left:0..26} cards or fewer takes {count:1..26} from the opponent who has most, or enough to draw level. The limit for each player in a game is {times:1..20} times.
params:
  left: 5
  count: 5
  times: 1
script_text: |
  fn on_start(game) {
      game.state.helped = game.seats.map(|seat| 0);
  }

  fn on_trick(trick, game) {
      for seat in game.seats_in {
          if game.cards(seat) > params.left || game.state.helped[seat - 1] == params.times { continue; }
          let richest = seat;
          for other in game.seats_in {
              if other !in game.team(seat) && game.cards(other) > game.cards(richest) { richest = other; }
          }
          let count = min(params.count, (game.cards(richest) - game.cards(seat)) / 2);
          if count == 0 { continue; }
          game.give(richest, seat, count);
          game.state.helped[seat - 1] += 1;
      }
  }

tests:
  - name: a player with no cards gets two, once
    deal: 2 / A 3 3 K K K K
    set: [params.left=0, params.count=2]
    expect: {winners: [2], tricks: 3}
  - name: and never more than makes them level
    deal: 2 / A 3 3
    set: [end.after_tricks=1]
    expect: {players.0.cards: 2, players.1.cards: 2}
