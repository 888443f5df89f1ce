// The player dives while a roll gains pearls on average. On its last dive, it goes on for as long as it is not ahead.
fn choose(choice, view) {
    let lead = view.points(view.seat) + view.state.haul - view.points(3 - view.seat);
    if view.trick >= 15 && lead <= 0 { return "dive"; }
    if view.trick == 16 { return "surface"; }
    let risk = [1, 3, 6, 10, 15, 21][min(view.state.depth, 5)];
    if risk * view.state.haul < (36 - risk) * 5 { "dive" } else { "surface" }
}
