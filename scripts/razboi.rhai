/// In a war, lay as many cards as the tied rank, the last one face up.
/// A jack is 11, a queen 12, a king 13 and an ace 14.
fn stake_size(card, depth) {
    max(card.rank - 1, 0)
}
