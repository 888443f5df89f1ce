// Plant while a tree has time to repay its cost, and pick whenever that pays more than work.
fn choose(choice, view) {
    let today = view.trick;
    let bearing = view.state.trees[view.seat - 1].filter(|day| day + 12 <= today).len();
    let crop = bearing * view.state.price;
    if "plant" in choice.options && 38 - today > 6 + [2, crop].max() { return "plant"; }
    if crop > 2 { "pick" } else { "work" }
}
