# A game with a draft, for the benchmark of strength.
name: Draft
description: Pick cards from an open row. Each scores its rank, and each pair scores 8 more.
deck: {ranks: [2, 3, 4, 5, 6, 7], suits: 4}
zones:
  row: {}
  picked: {each_player: true}
end: {after_tricks: 4, winner_by: points}
script_text: |
  /// Turn up four cards, and pick in the order A, B, B, A. The players take turns to be A.
  fn play_trick(game) {
      let row = game.zone("row");
      for seat in game.seats { game.move(2, game.zone("pile", seat), row); }
      let first = 2 - game.trick % 2;
      for seat in [first, 3 - first, 3 - first, first] {
          let card = game.choose_openly(seat, "Pick which card?", row.cards);
          let alike = game.zone("picked", seat).cards.filter(|other| other.rank == card.rank);
          game.add_points(seat, card.rank + 8 * (alike.len() % 2));
          game.move(card, row, game.zone("picked", seat));
      }
      0
  }
