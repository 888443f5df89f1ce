// Define only the hooks that you need. Comments with three slashes go on the
// rule sheet that `war-sandbox explain` prints.

/// The lucky card beats a jack, a queen or a king.
fn beats(a, b) {
    a.rank == params.lucky && b.is_face
}

// More hooks to try:
//
// fn rank_card(card) { if card.is_red { card.strength + 1 } else { card.strength } }
//
// fn stake_size(card, depth) { depth * 2 }
//
// fn on_trick(trick, game) {
//     if trick.wars > 1 { game.say("What a war!"); game.tally("long wars"); }
// }
//
// fn end_condition(game) {
//     for seat in game.seats {
//         if game.cards(seat) >= 40 { return win(seat); }
//     }
// }
