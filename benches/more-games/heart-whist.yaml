description: Nine tricks of whist with hearts as trumps, in which a trick scores one and each queen in it costs two.
deck: {ranks: [9, 10, J, Q, K, A]}
deal_each: 9
hand: {size: 9}
pickup: {to: score_pile}
end: {after_tricks: 9, winner_by: points}
script_text: |
  /// The follower must follow suit if they can. The taker leads next.
  fn play_trick(game) {
      let leader = game.state.leader ?? 1;
      let other = 3 - leader;
      let led = game.choose_openly(leader, "Lead?", game.zone("hand", leader).cards);
      game.flip(leader, led);
      let hand = game.zone("hand", other).cards;
      let same = hand.filter(|card| card.suit == led.suit);
      let reply = game.choose_openly(other, "Follow?", if same.is_empty() { hand } else { same });
      game.flip(other, reply);
      let beaten = if reply.suit == led.suit { reply.rank > led.rank } else { reply.suit == "H" };
      let taker = if beaten { other } else { leader };
      game.add_points(taker, 1 - 2 * [led, reply].filter(|card| card.rank == QUEEN).len());
      game.state.leader = taker;
      taker
  }
