name: Take the Won Pile
sentence: Take a trick with {cards:cards}, and you take each opponent's won pile too.
params:
  cards: J
pickup:
  to: won_pile
script_text: |
  if rule("pickup.to") == "bottom" { throw "this rule needs won piles, and here won cards go under the pile"; }
  const CARDS = cards_named(params.cards);

  fn on_trick(trick, game) {
      if trick.winner == () || !game.shown(trick.winner).some(|card| card in CARDS) { return; }
      for seat in game.seats_in {
          let won = game.zone("won", seat);
          if seat !in game.team(trick.winner) { game.move(won.len, won, game.zone("won", trick.winner)); }
      }
  }

tests:
  - name: the jack takes back the first trick
    deal: 2 J 4 / A 3 5
    set: [end.after_tricks=2]
    expect: {players.0.cards: 5, players.1.pile: 5}
