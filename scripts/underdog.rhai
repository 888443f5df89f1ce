/// If you lose a war with a six among the cards you staked, you win it instead.
/// If several losers have a six, they go to war with each other.
fn judge(leaders, game) {
    if leaders.len() > 1 { return; }
    let losers = game.fighters.filter(|seat| seat != leaders[0]);
    let underdogs = losers.filter(|seat| game.staked(seat).some(|card| card.rank == 6));
    if underdogs.is_empty() { return; }
    game.say("A six in the stake turns the war round!");
    game.tally("wars turned round");
    underdogs
}
