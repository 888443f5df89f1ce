const DEMANDS = #{ J: 1, Q: 2, K: 3, A: 4 };

fn fastest(game) {
    game.caption(if game.pot[-2].rank == game.pot[-1].rank { "Slap: a double!" } else { "Slap: a sandwich!" });
    let skills = game.seats.map(|seat| params.skill[(seat - 1) % params.skill.len()]);
    let luck = game.random(skills.sum());
    for seat in game.seats {
        luck -= skills[seat - 1];
        if luck < 0 { game.tally("slaps"); game.say(`${game.name(seat)} slaps first!`); return seat; }
    }
}

/// Take turns to lay your top card. A jack, queen, king or ace demands 1, 2, 3 or 4
/// cards from the next player, who stops paying on laying one of those in turn. When
/// a demand is paid, or the player to lay has no card, the player before takes the pot.
///
/// If a card has the rank of either of the two before it, whoever slaps the pot first
/// takes it, even a player who is out. Chance says who that is. The taker leads.
fn play_trick(game) {
    let seat = game.state.leader ?? 1;
    let taker = game.next_seat(seat);
    let owed = 0;
    loop {
        let last_two = game.pot.extract(-2);
        if owed > 0 { game.caption(seat, `Owes ${owed}`); }
        let card = game.flip(seat);
        if card == () { break; }
        if last_two.some(|other| other.rank == card.rank) { taker = fastest(game); break; }
        let demand = DEMANDS[card.name] ?? 0;
        if demand == 0 && owed == 1 { break; }
        if demand == 0 && owed > 1 { owed -= 1; continue; }
        owed = demand;
        taker = seat;
        seat = game.next_seat(seat);
    }
    game.state.leader = taker;
    taker
}
