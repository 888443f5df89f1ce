fn rank_card(card) {
    distance(card, 7)
}

fn distance(card, rank) {
    100 / (card.rank - rank)
}
