name: War Prize
sentence: Win a war, and take {count:1..26} cards from the top of each loser's pile as well.
params:
  count: 2
script_text: |
  if rule("tie") != "war" { throw "this game has no wars"; }

  fn on_trick(trick, game) {
      if trick.winner == () || trick.wars == 0 { return; }
      for seat in game.fighters {
          if seat !in game.team(trick.winner) { game.give(seat, trick.winner, params.count); }
      }
  }

tests:
  - name: the loser pays two more, and the onlooker none
    deal: 7 A / 7 2 3 4 5 / 6 8 9
    set: [war.stake=0, end.after_tricks=1]
    expect: {players.0.cards: 7, players.1.pile: 5, players.2.pile: 8 9}
