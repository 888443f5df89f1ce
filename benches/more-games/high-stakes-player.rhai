// Bet strong cards, bluff with the weakest, and ask more of a card before calling a big bet.
fn choose(choice, view) {
    let rank = view.zone("hand", view.seat).cards[0].rank;
    if choice.question == "Call?" {
        let needed = if view.state.bet == 5 { 8 } else { 6 };
        return if rank >= needed { "call" } else { "fold" };
    }
    if rank == 10 { 5 } else if rank >= 8 { 2 } else if rank == 1 { [2, 5][view.random(2)] } else if rank == 2 { [0, 2][view.random(2)] } else { 0 }
}
