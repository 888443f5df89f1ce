// For `goofspiel`: bids two more than the prize, and its two lowest cards for the queen and the king.
fn choose(choice, view) {
    let prize = view.zone("prize").cards[0];
    choice.options.find(|card| card.rank == (prize.rank + 1) % 13 + 1)
}
