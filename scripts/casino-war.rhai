fn on_start(game) {
    if game.seats.len() > 2 { throw "Casino War is for two: a player and a dealer"; }
}

/// If the war ties too, the player wins it.
fn judge(leaders, game) {
    if game.depth > 0 && leaders.len() > 1 { 1 }
}

/// The player wins 1 point from the dealer, or loses 1, or 2 after a war.
fn on_trick(trick, game) {
    if trick.winner == () { return; }
    let gain = if trick.winner == 1 { 1 } else if trick.wars > 0 { -2 } else { -1 };
    game.add_points(1, gain);
    game.add_points(2, -gain);
}
