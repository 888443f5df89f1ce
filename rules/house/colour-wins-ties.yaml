name: Colour Wins Ties
sentence: Among cards that tie or would go to war, a {colour:red|black} one beats the other colour.
params:
  colour: red
script_text: |
  if !deck().some(|card| has_colour(card)) { throw `this rule needs ${params.colour} cards`; }

  fn has_colour(card) {
      if params.colour == "red" { card.is_red } else { card.is_black }
  }

  fn judge(leaders, game) {
      if leaders.len() == 1 { return; }
      let favoured = leaders.filter(|seat| game.shown(seat).some(|card| has_colour(card)));
      if !favoured.is_empty() { favoured }
  }

tests:
  - name: red wins a tie with black
    deal: 7S / 7D
    expect: {winners: [2], wars: 0}
  - name: two reds go to war without the black
    deal: 7S A / 7D 3 / 7H 4
    set: [war.stake=0, end.after_tricks=1]
    expect: {wars: 1, players.2.cards: 5}
