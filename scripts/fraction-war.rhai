/// Put your smaller card over your larger one, and the biggest fraction wins.
/// An ace is 1, a jack 11, a queen 12 and a king 13.
fn rank_hand(cards) {
    let a = cards[0].rank;
    let b = cards[1].rank;
    // Without to_float(), dividing whole numbers drops the fraction.
    min(a, b).to_float() / max(a, b)
}
