/// A card that loses by no more than the margin leaves the game.
fn pick_up(cards, winner, game) {
    let best = game.shown(winner)[0].strength;
    for seat in game.fighters {
        let card = game.shown(seat)[0];
        let gap = best - card.strength;
        if gap > 0 && gap <= params.margin && card in cards { cards.remove(cards.index_of(card)); }
    }
    cards
}
