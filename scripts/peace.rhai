/// The lowest card wins, so a two is the best card and an ace the worst.
fn rank_card(card) {
    -card.strength
}
