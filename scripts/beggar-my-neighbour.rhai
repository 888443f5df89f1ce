const DEMANDS = #{ J: 1, Q: 2, K: 3, A: 4 };
const OWES = ["Owes 1", "Owes 2", "Owes 3", "Owes 4"];

fn on_start(game) {
    game.state.leader = 1;
}

/// Take turns to lay your top card. A jack, queen, king or ace demands 1, 2, 3 or 4
/// cards from the next player, who stops paying on laying one of those in turn.
///
/// When a demand is paid in full, or the player to lay has no card, the player
/// before takes the pot and leads.
fn play_trick(game) {
    let seat = game.state.leader;
    let before = game.next_seat(seat);
    let owed = 0;
    loop {
        if owed > 0 { game.caption(seat, OWES[owed - 1]); }
        let card = game.flip(seat);
        if card == () { break; }
        let demand = DEMANDS[card.name] ?? 0;
        if demand == 0 && owed == 1 { break; }
        if demand == 0 && owed > 1 { owed -= 1; continue; }
        owed = demand;
        before = seat;
        seat = game.next_seat(seat);
    }
    game.state.leader = before;
    before
}
