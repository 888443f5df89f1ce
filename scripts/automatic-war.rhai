// The house rule `war-on` names other cards.
const TWOS = cards_named("all").filter(|card| card.rank == 2);
const CARDS = if params.get("cards") == () { TWOS } else { cards_named(params.get("cards")) };
if params.get("cards") != () && rule("tie") != "war" { throw "this game has no wars"; }

/// If anyone turns up a two, everyone who flipped goes to war.
fn judge(leaders, game) {
    for seat in game.fighters {
        if game.shown(seat).some(|card| card in CARDS) { return game.fighters; }
    }
}
