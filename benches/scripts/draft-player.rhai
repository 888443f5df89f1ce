// For draft.yaml: picks the highest card, with a little extra for a pair. That beats picking what scores most at once.
fn choose(choice, view) {
    let picked = view.zone("picked", view.seat).cards;
    let best = choice.options[0];
    let most = 0;
    for card in choice.options {
        let score = card.rank + 2 * (picked.filter(|other| other.rank == card.rank).len() % 2);
        if score > most {
            best = card;
            most = score;
        }
    }
    best
}
