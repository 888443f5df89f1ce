// The player sheds its highest legal card, and so saves its lowest for the last trick.
fn choose(choice, view) {
    let top = choice.options.map(|c| c.rank).max();
    choice.options.find(|c| c.rank == top)
}
