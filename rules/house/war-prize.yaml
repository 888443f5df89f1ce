name: War Prize
sentence: Win a war, and take {count:1..26} cards from the top of each loser's pile as well.
params:
  count: 2
script_text: |
  if rule("tie") != "war" { throw "this game has no wars"; }

  fn on_trick(trick, game) {
      if trick.winner == () || trick.wars == 0 { return; }
      for seat in game.seats_in {
          // In a double war, some have dropped out after the first.
          let has_fought = seat in game.fighters || game.laid(seat).len() > rule("flip");
          if has_fought && seat !in game.team(trick.winner) { game.give(seat, trick.winner, params.count); }
      }
  }

tests:
  - name: the loser pays two more, and the onlooker none
    deal: 7 A / 7 2 3 4 5 / 6 8 9
    set: [war.stake=0, end.after_tricks=1]
    expect: {players.0.cards: 7, players.1.pile: 5, players.2.pile: 8 9}
  - name: so does one who lost the first round of a double war
    deal: 7 A A / 7 A 3 4 4 / 7 2 5 6 7
    set: [war.stake=0, end.after_tricks=1]
    expect: {players.1.cards: 0, players.2.pile: 7}
