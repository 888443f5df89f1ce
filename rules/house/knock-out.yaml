name: Knock Out
sentence: An opponent's card that loses to {cards:cards} leaves the game.
params:
  cards: A
script_text: |
  const CARDS = cards_named(params.cards);

  fn pick_up(cards, winner, game) {
      if !game.shown(winner).some(|card| card in CARDS) { return; }
      for seat in game.fighters {
          if seat in game.team(winner) { continue; }
          for beaten in game.shown(seat) {
              // An earlier rule may have taken it already.
              if beaten in cards { cards.remove(cards.index_of(beaten)); }
          }
      }
      cards
  }

tests:
  - name: the ace knocks out a nine, and the king takes its card as usual
    deal: A K / 9 8 7
    set: [end.after_tricks=2, pickup.order=played]
    expect: {players.0.pile: A K 8, discarded: 1}
