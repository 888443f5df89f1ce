// Dive while the next roll gains on average, and take more risk when the other diver is about to win.
fn choose(choice, view) {
    let haul = view.state.haul;
    let level = view.state.level;
    let mine = view.points(view.seat) + haul;
    if mine >= 60 { return "surface"; }
    if view.points(3 - view.seat) >= 54 && level < 4 { return "dive"; }
    if (8 - level) * 3.5 > level * haul { "dive" } else { "surface" }
}
