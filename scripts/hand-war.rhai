/// The top cards of your pile are your hand. Look at them, and flip any one.
/// Stakes still come from the top.
fn choose_card(seat, game) {
    let hand = game.pile(seat).extract(0, params.hand).map(|card| card.strength);
    let strategy = params.strategies[(seat - 1) % params.strategies.len()];
    switch strategy {
        "top" => 0,
        "highest" => hand.index_of(hand.max()),
        "lowest" => hand.index_of(hand.min()),
        "random" => game.random(hand.len()),
        _ => throw `"${strategy}" is no strategy; use top, highest, lowest or random`,
    }
}
