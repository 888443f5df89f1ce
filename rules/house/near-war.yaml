name: Near War
sentence: A card whose face value is within {gap:1..100} of the best card's goes to war with it.
params:
  gap: 1
script_text: |
  if rule("tie") != "war" { throw "this game has no wars"; }

  fn total(game, seat) {
      game.shown(seat).map(|card| card.rank).sum()
  }

  fn judge(leaders, game) {
      let best = total(game, leaders[0]);
      let friends = game.team(leaders[0]);
      game.fighters.filter(|seat| seat in leaders || (seat !in friends && abs(total(game, seat) - best) <= params.gap))
  }

tests:
  - name: an eight fights a nine, and a seven does not
    deal: 9 2 / 8 K / 7 A
    set: [war.stake=0, end.after_tricks=1]
    expect: {wars: 1, players.1.cards: 5}
