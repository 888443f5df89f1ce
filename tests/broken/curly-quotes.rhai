fn beats(a, b) {
    a.suit == “H”
}
