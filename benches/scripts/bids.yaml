# A game with bids, for the benchmark of strength.
name: Bids
description: Bid in secret from a purse of 20 coins for each of seven lots.
deal: 2 / 2
zones:
  lots: {face: down, cards: 2 3 4 6 8 9 10}
  lot: {}
end: {after_tricks: 7, winner_by: points}
script_text: |
  fn on_start(game) {
      game.shuffle(game.zone("lots"));
      game.state.purses = [20, 20];
  }

  /// Both bid up to 8 coins, and both pay. The higher bid scores the lot's rank.
  fn play_trick(game) {
      let lot = game.move(1, game.zone("lots"), game.zone("lot"))[0];
      let bids = [];
      for seat in game.seats {
          let amounts = [0, 1, 2, 3, 4, 5, 6, 7, 8].filter(|amount| amount <= game.state.purses[seat - 1]);
          bids.push(game.choose(seat, "Bid how much?", amounts));
      }
      game.state.purses = [game.state.purses[0] - bids[0], game.state.purses[1] - bids[1]];
      if bids[0] != bids[1] { game.add_points(if bids[0] > bids[1] { 1 } else { 2 }, lot.rank); }
      game.move(lot, game.zone("lot"), game.zone("discard"));
      0
  }
