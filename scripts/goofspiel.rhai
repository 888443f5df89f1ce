/// Shuffle the prizes. Before each trick, turn up the top one.
fn on_start(game) {
    game.shuffle(game.zone("prizes"));
}

fn on_trick_start(game) {
    game.move(1, game.zone("prizes"), game.zone("prize"));
}

/// The highest bid scores twice the prize's value, and equal top bids share
/// that, less any remainder. An ace is 1, a jack 11, a queen 12 and a king 13.
fn on_trick(trick, game) {
    let prize = game.zone("prize").cards[0];
    if trick.winner == () {
        let top_bid = game.fighters.map(|seat| game.shown(seat)[0].rank).max();
        let tied = game.fighters.filter(|seat| game.shown(seat)[0].rank == top_bid);
        for seat in tied {
            game.add_points(seat, 2 * prize.rank / tied.len());
        }
    } else {
        game.add_points(trick.winner, 2 * prize.rank);
    }
    game.move(prize, game.zone("prize"), game.zone("discard"));
}
