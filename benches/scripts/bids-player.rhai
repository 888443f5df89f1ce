// For bids.yaml: spends the purse on the four best lots, which are worth 33 of the 42 points.
fn choose(choice, view) {
    let rank = view.zone("lot").cards[0].rank;
    min(if rank >= 8 { 6 } else if rank == 6 { 2 } else { 0 }, choice.options[-1])
}
