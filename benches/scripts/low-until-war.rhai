// Plays the lowest card, but the highest in a war.
fn choose(choice, view) {
    let cards = choice.options;
    cards.sort(|a, b| a.rank - b.rank);
    cards[if view.depth == 0 { 0 } else { -1 }]
}
