// The house rule `lucky-stake` names other cards.
const SIXES = cards_named("all").filter(|card| card.rank == 6);
const CARDS = if params.get("cards") == () { SIXES } else { cards_named(params.get("cards")) };
const LUCKY_CARD = if params.get("cards") == () { "A six" } else { "A lucky card" };
if params.get("cards") != () && rule("tie") != "war" { throw "this game has no wars"; }

/// If you lose a war with a six among the cards you staked, you win it instead.
/// If several losers have a six, they go to war with each other.
fn judge(leaders, game) {
    let winners = game.team(leaders[0]);
    if leaders.some(|seat| seat !in winners) { return; }
    let losers = game.fighters.filter(|seat| seat !in winners);
    let underdogs = losers.filter(|seat| game.staked(seat).some(|card| card in CARDS));
    if underdogs.is_empty() { return; }
    game.say(`${LUCKY_CARD} in the stake turns the war round!`);
    game.tally("wars turned round");
    underdogs
}
