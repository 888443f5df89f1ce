/// In a war everyone stakes the same: the full stake, or as many as the fighter
/// with the fewest cards can lay and still be able to flip.
fn stake_size(card, depth, game) {
    let stake = rule("war.stake");
    for seat in game.fighters {
        let spare = game.pile(seat).len() - rule("flip");
        if spare >= 0 { stake = min(stake, spare); }
    }
    stake
}
