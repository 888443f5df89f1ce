description: Equal or beat the card that is led or else throw your lowest, and try not to take the last of seven tricks.
deal_each: 7
hand.size: 7
pickup.to: score_pile
script_text: |
  /// The follower must play a card at least as high as the lead, which takes the trick, or else a lowest card.
  /// The taker leads next. Whoever takes the seventh trick loses.
  fn play_trick(game) {
      let leader = game.state.leader ?? 1;
      let follower = 3 - leader;
      let led = game.choose(leader, "Lead which card?", game.zone("hand", leader).cards);
      game.flip(leader, led);
      let hand = game.zone("hand", follower).cards;
      let lowest = hand.map(|c| c.rank).min();
      let reply = game.choose(follower, "Follow with which card?", hand.filter(|c| c.rank >= led.rank || c.rank == lowest));
      game.flip(follower, reply);
      game.state.leader = if reply.rank >= led.rank { follower } else { leader };
      game.state.leader
  }

  fn end_condition(game) {
      if game.tricks_won(1) + game.tricks_won(2) == 7 { win(3 - game.state.leader) }
  }
