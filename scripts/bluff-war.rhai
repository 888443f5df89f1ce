fn on_start(game) {
    if game.seats.len() > 2 { throw "Bluff War is for two"; }
}

/// Each player puts in 1 point. In turn, check or bet 1 more. Facing a bet, call
/// it, or fold and lose what you put in. If nobody folds, the higher card wins.
fn play_trick(game) {
    for bettor in game.seats {
        if game.choose_openly(bettor, "Check or bet?", ["check", "bet"]) == "bet" {
            let reply = game.choose_openly(game.next_seat(bettor), "Call or fold?", ["call", "fold"]);
            if reply == "call" { return showdown(game, 2); }
            game.state.reason = "the other player folds";
            collect(game, bettor, 1);
            return 0;
        }
    }
    showdown(game, 1)
}

fn end_condition(game) {
    if game.trick == 0 { return; }
    if game.points(1) == 0 { return draw("the cards are equal"); }
    win(if game.points(1) > 0 { 1 } else { 2 }, game.state.reason ?? "the higher card wins the showdown")
}

fn showdown(game, stake) {
    let cards = game.seats.map(|seat| game.flip(seat, game.zone("hand", seat).cards[0]));
    if cards[0].rank == cards[1].rank { return 0; }
    collect(game, if cards[0].rank > cards[1].rank { 1 } else { 2 }, stake)
}

fn collect(game, winner, stake) {
    game.add_points(winner, stake);
    game.add_points(game.next_seat(winner), -stake);
    winner
}
