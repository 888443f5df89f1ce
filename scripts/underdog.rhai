/// If you lose a war with a six among the cards you staked, you win it instead.
/// If several losers have a six, they go to war with each other.
fn judge(leaders, game) {
    let winners = game.team(leaders[0]);
    if leaders.some(|seat| seat !in winners) { return; }
    let losers = game.fighters.filter(|seat| seat !in winners);
    let underdogs = losers.filter(|seat| game.staked(seat).some(|card| card.rank == 6));
    if underdogs.is_empty() { return; }
    game.say("A six in the stake turns the war round!");
    game.tally("wars turned round");
    underdogs
}
