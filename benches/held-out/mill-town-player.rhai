// The player builds early, sells large loads at a good price, and sells what is left at the end.
fn choose(choice, view) {
    let grain = view.state.grain[view.seat - 1];
    if view.trick <= 16 && view.state.mills[view.seat - 1] < 5 {
        return if "build" in choice.options { "build" } else { "wait" };
    }
    if view.trick >= 27 || grain >= 12 || (grain >= 5 && view.state.price >= 4) { "sell" } else { "wait" }
}
