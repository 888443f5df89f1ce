/// A six beats an ace, and loses to every other card.
fn beats(a, b) {
    a.rank == 6 && b.rank == ACE
}
