// Lead a queen while it may be caught, or else a low plain card. Take clean tricks cheaply, and duck queens.
fn choose(choice, view) {
    let best = ();
    let top = -1000;
    for card in choice.options {
        let worth = -card.rank - if card.suit == "H" { 6 } else { 0 };
        if choice.question == "Lead?" {
            if card.rank == QUEEN && card.suit != "H" { worth += 10; }
        } else {
            let led = view.pot[0];
            let takes = if card.suit == led.suit { card.rank > led.rank } else { card.suit == "H" };
            let prize = 1 - 2 * [led, card].filter(|c| c.rank == QUEEN).len();
            worth += 20 * if takes { prize } else { -prize };
        }
        if worth > top { top = worth; best = card; }
    }
    best
}
