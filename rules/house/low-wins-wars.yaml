name: Low Wins Wars
sentence: In a war the order of the cards turns round, so that where high cards take tricks, the low card wins.
script_text: |
  if rule("tie") != "war" { throw "this game has no wars"; }

  fn rank_card(card, game) {
      if game.depth > 0 { -card.strength }
  }

tests:
  - name: the high card takes the trick, and the low card the war
    deal: K 7 3 / Q 7 9
    set: [war.stake=0, end.after_tricks=2]
    expect: {winners: [1], players.0.cards: 6}
