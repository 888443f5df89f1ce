/// Black cards are positive and red cards negative. Add your cards, and the
/// highest total wins. An ace is 1, a jack 11, a queen 12 and a king 13.
fn rank_card(card) {
    if card.is_red { -card.rank } else { card.rank }
}
