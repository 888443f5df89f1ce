name: Turnabout
sentence: Each time {cards:cards} takes a trick, the game changes between high card wins and low card wins.
params:
  cards: 8
script_text: |
  const CARDS = cards_named(params.cards);

  fn on_start(game) {
      game.state.is_turned = false;
  }

  fn rank_card(card, game) {
      if game.state.is_turned { -card.strength }
  }

  fn on_trick(trick, game) {
      if trick.winner == () || !game.shown(trick.winner).some(|card| card in CARDS) { return; }
      game.state.is_turned = !game.state.is_turned;
      game.say("The order of the cards turns round.");
  }

tests:
  - name: after an eight wins, low wins, until an eight wins again
    deal: 8 2 8 A / 3 K 9 4
    set: [end.after_tricks=4]
    expect: {winners: [1], players.0.cards: 8}
