// Spread the energy over the road that is left, and ease off when that keeps the slipstream.
fn choose(choice, view) {
    let me = view.seat - 1;
    let left = [1, 60 - view.state.at[me]].max();
    let gap = view.state.at[1 - me] - view.state.at[me];
    let costs = [0, 0, 0, 1, 3, 6, 10];
    let pace = 2;
    for speed in choice.options {
        let turns = (left + speed - 1) / speed;
        if speed == 3 || costs[speed] * turns <= view.state.energy[me] { pace = speed; }
    }
    if left > 12 && pace > 2 && gap - pace == 1 { pace - 1 } else { pace }
}
