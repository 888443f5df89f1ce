name: Lose the Won Pile
sentence: Lose a trick with {cards:cards}, and the winner takes your won pile.
params:
  cards: Q
pickup:
  to: won_pile
script_text: |
  if rule("pickup.to") == "bottom" { throw "this rule needs won piles, and here won cards go under the pile"; }
  const CARDS = cards_named(params.cards);

  fn on_trick(trick, game) {
      if trick.winner == () { return; }
      for seat in game.seats_in {
          if seat in game.team(trick.winner) || !game.shown(seat).some(|card| card in CARDS) { continue; }
          let won = game.zone("won", seat);
          game.move(won.len, won, game.zone("won", trick.winner));
      }
  }

tests:
  - name: a losing queen costs the first trick too
    deal: 2 K 4 / A Q 5
    set: [end.after_tricks=2]
    expect: {players.0.cards: 5, players.1.pile: 5}
