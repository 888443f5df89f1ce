# A house rule. This one file is all that a friend needs.
name: NAME
# It goes on the rule sheet, and is the playground's form. Each blank checks a param.
sentence: Take a trick with {cards:cards}, and the others each throw away {count:1..9} cards.
params:
  cards: 7
  count: 1
script_text: |
  const CARDS = cards_named(params.cards);

  fn on_trick(trick, game) {
      if trick.winner == () || !game.shown(trick.winner).some(|card| card in CARDS) { return; }
      for seat in game.seats_in {
          if seat !in game.team(trick.winner) { game.discard(seat, params.count); }
      }
  }

# `war-sandbox test` plays these, with the rule alone.
tests:
  - name: a winning seven costs the loser a card
    deal: 7 / 2 K Q
    set: [end.after_tricks=1]
    expect: {players.1.pile: Q, discarded: 1}
