/// The first player to win enough wars wins the game. A double war counts as two.
fn end_condition(game) {
    for seat in game.seats {
        if game.wars_won(seat) >= params.wars {
            return win(seat);
        }
    }
}
