if number_facts().is_empty() {
    throw "these cards have no facts to call: set `deck.cards` to a table with a column of numbers, one to a cell";
}

/// Whoever took the last trick looks at their card, and calls one of its facts.
/// The first player starts.
fn on_trick_start(game) {
    let caller = game.state.caller ?? 1;
    if !(caller in game.seats_in) {
        caller = game.next_seat(caller);
    }
    let card = game.zone("hand", caller).cards[0];
    let facts = card.attributes.filter(|fact| type_of(card[fact]) in ["i64", "f64"]);
    if facts.is_empty() {
        facts = number_facts();
    }
    game.state.fact = game.choose(caller, "Which fact do you call?", facts);
    game.state.caller = caller;
}

/// The highest number for that fact wins, or the lowest where the card says so.
fn rank_card(card, game) {
    let fact = game.state.fact;
    if card[fact] == () {
        return labelled(-1e15, "none");
    }
    labelled(if fact.ends_with("lower_wins") { -card[fact] } else { card[fact] }, card.text(fact))
}

fn on_trick(trick, game) {
    game.state.caller = trick.winner ?? game.state.caller;
}
