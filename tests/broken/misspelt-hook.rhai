fn rank_cards(card) {
    -card.rank
}
