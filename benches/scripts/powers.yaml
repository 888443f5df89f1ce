# A game with card powers, for the benchmark of strength.
name: Powers
description: Play from a hand for points. A two beats a face card, and a seven doubles the trick.
deck: {suits: 2}
hand: {size: 4}
tie: discard
pickup: {to: score_pile}
end: {winner_by: points}
script_text: |
  /// A two beats a jack, a queen, a king or an ace.
  fn beats(a, b) { if a.rank == 2 && b.rank >= JACK { true } }

  /// A trick scores the rank of the beaten card, and twice that if either card is a seven.
  fn on_trick(trick, game) {
      if trick.winner == () { return; }
      let won = game.shown(trick.winner)[0].rank;
      let lost = game.shown(game.next_seat(trick.winner))[0].rank;
      game.add_points(trick.winner, if won == 7 || lost == 7 { 2 * lost } else { lost });
  }
