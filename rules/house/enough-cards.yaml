name: Enough Cards
sentence: Hold {count:2..1000} cards after a trick, and more than anyone else, and you win.
params:
  count: 40
script_text: |
  fn held(game, seat) {
      game.team(seat).map(|member| game.cards(member)).sum()
  }

  fn end_condition(game) {
      if game.trick == 0 { return; }
      for seat in game.seats_in {
          let cards = held(game, seat);
          if cards < params.count { continue; }
          if game.seats.all(|other| other in game.team(seat) || held(game, other) < cards) {
              return win(seat, `${cards} cards are enough`);
          }
      }
  }

tests:
  - name: the second trick makes six cards
    deal: A A 2 2 / 3 3 3 3
    set: [params.count=6]
    expect: {winners: [1], tricks: 2}
  - name: the deal wins nothing
    deal: 2 2 2 2 / 3 3 3
    set: [params.count=4]
    expect: {winners: [2], tricks: 1}
