fn beats(a, b) {
    if a.rank == 7 { true
}
