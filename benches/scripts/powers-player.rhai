// For powers.yaml: plays the highest card, but a two first, as most cards that it meets are high.
fn choose(choice, view) {
    let cards = choice.options;
    cards.sort(|a, b| a.rank - b.rank);
    if cards[0].rank == 2 { cards[0] } else { cards[-1] }
}
