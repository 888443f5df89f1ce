// The player packs freely while the other has no snowball, and otherwise mixes its moves.
fn choose(choice, view) {
    let mine = view.state.balls[view.seat - 1];
    let theirs = view.state.balls[2 - view.seat];
    let mix = if theirs == 0 { if mine >= 3 { ["lob"] } else if mine > 0 { ["pack", "pack", "throw"] } else { ["pack"] } }
        else if mine == 0 { ["duck", "duck", "duck", "pack"] }
        else { ["duck", "duck", "duck", "throw", "throw", "throw", "pack", "lob"] };
    mix.retain(|m| m in choice.options);
    mix[view.random(mix.len())]
}
