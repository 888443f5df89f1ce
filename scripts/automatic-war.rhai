/// If anyone turns up a two, everyone who flipped goes to war.
fn judge(leaders, game) {
    for seat in game.fighters {
        if game.shown(seat).some(|card| card.rank == 2) {
            return game.fighters;
        }
    }
}
