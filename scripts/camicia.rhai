fn on_start(game) {
    game.state.leader = 1;
}

/// Take turns to lay your top card. A 1, a 2 or a 3 demands that many
/// cards from the next player, who stops paying on laying one of those in turn.
///
/// When a demand is paid in full, or the player to lay has no card, the player
/// before takes the pot and leads.
fn play_trick(game) {
    let seat = game.state.leader;
    let before = game.next_seat(seat);
    let owed = 0;
    loop {
        if owed > 0 { game.caption(seat, `Owes ${owed}`); }
        let card = game.flip(seat);
        if card == () { break; }
        let demand = card.value;
        if demand == 0 && owed == 1 { break; }
        if demand == 0 && owed > 1 { owed -= 1; continue; }
        owed = demand;
        before = seat;
        seat = game.next_seat(seat);
    }
    game.state.leader = before;
    before
}
