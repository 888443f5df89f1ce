name: Suit War
sentence: A card of the same suit as the best one goes to war with it.
script_text: |
  if !deck().some(|card| card.suit == "H") { throw "this rule needs cards of two suits or more"; }
  if rule("tie") != "war" { throw "this game has no wars"; }

  fn judge(leaders, game) {
      let suits = [];
      for seat in leaders { suits += game.shown(seat).map(|card| card.suit); }
      let friends = game.team(leaders[0]);
      game.fighters.filter(|seat| {
          seat in leaders || (seat !in friends && game.shown(seat).some(|card| card.suit != "" && card.suit in suits))
      })
  }

tests:
  - name: the two hearts fight, and the spade looks on
    deal: AH 3C / 9S KD / 2H 4D
    set: [war.stake=0, end.after_tricks=1]
    expect: {wars: 1, players.2.cards: 5}
  - name: unlike suits do not
    deal: AH / 2S
    expect: {winners: [1], wars: 0}
