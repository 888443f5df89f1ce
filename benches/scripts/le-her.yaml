# Le Her, which Waldegrave solved in 1713.
name: Le Her
description: The first player may exchange cards with the dealer, who may then draw another. The dealer wins a tie.
deck:
  ranks: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]
deal_each: 1
hand: {size: 1}
zones:
  drawn: {}
end: {after_tricks: 1, winner_by: tricks}
script_text: |
  fn held(game, seat) { game.zone("hand", seat).cards[0] }

  /// A dealer with a king refuses the exchange, and a king that the dealer draws does not count.
  fn play_trick(game) {
      if game.choose_openly(1, "Exchange?", ["no", "yes"]) == "yes" {
          if held(game, 2).rank == KING { return 2; }
          for seat in game.seats { game.move(1, game.zone("hand", seat), game.zone("hand", game.next_seat(seat))); }
      }
      let dealers = held(game, 2);
      if game.choose_openly(2, "Draw?", ["no", "yes"]) == "yes" {
          let drawn = game.move(1, game.zone("aside"), game.zone("drawn"))[0];
          if drawn.rank != KING { dealers = drawn; }
      }
      if held(game, 1).rank > dealers.rank { 1 } else { 2 }
  }
