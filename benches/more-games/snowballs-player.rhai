// Send a volley when there is one, pack when it is safe, and otherwise be hard to guess.
fn choose(choice, view) {
    let mine = view.state.balls[view.seat - 1];
    let theirs = view.state.balls[2 - view.seat];
    if mine >= 3 { return "volley"; }
    if theirs == 0 || theirs >= 3 { return "pack"; }
    let roll = view.random(10);
    if roll < 3 { "pack" } else if roll < 6 && mine > 0 { "throw" } else { "duck" }
}
