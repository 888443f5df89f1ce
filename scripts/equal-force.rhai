/// In a war everyone stakes the same: the full stake, or as many as the fighter
/// with the fewest cards can lay and still have one to turn up.
fn stake_size(card, depth, game) {
    let stake = params.stake;
    for seat in game.fighters {
        let held = game.pile(seat).len();
        if held > 0 { stake = min(stake, held - 1); }
    }
    stake
}
