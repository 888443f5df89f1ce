//! `deal_each`.

use crate::support::*;
use crate::{Game, Variant};

fn dealt(settings: &str) -> Vec<usize> {
    cards(&Game::new(&try_variant("classic", settings).unwrap(), 1).unwrap().result())
}

#[test]
fn each_player_gets_so_many_cards() {
    assert_eq!(dealt("deal_each=5; players=3"), [5, 5, 5]);
    assert_eq!(dealt("deal_each=5; handicap.1=2"), [7, 3]);
    assert_eq!(dealt("deal_each=5; handicap.1=[A, A]"), [5, 5]);
    assert_eq!(dealt("deal_each=2; deal=A K / *"), [2, 2]);
    assert_has(Folder::new().ok("explain --set deal_each=5"), &["deal 5 cards each", "Set aside the 42 cards"]);
}

#[test]
fn they_are_the_first_cards_of_the_whole_deal() {
    let piles = |variant: &Variant| Game::new(variant, 3).unwrap().result().players;
    let whole = piles(&Variant::load("classic").unwrap());
    let short = piles(&try_variant("classic", "deal_each=4").unwrap());
    assert_eq!([&short[0].pile[..], &short[1].pile[..]], [&whole[0].pile[..4], &whole[1].pile[..4]]);
}

#[test]
fn what_cannot_be_dealt_is_refused() {
    for (settings, reason) in [
        ("deal_each=27", "enough to deal 26 each"),
        ("deal_each=1; flip=2", "too small for a flip of 2"),
        ("deal_each=3; deal=A * / *", "a whole pile of 3 cards"),
        ("deal_each=3; deal=A / K", "the deal has other piles"),
    ] {
        assert_has(try_variant("classic", settings).unwrap_err(), &[reason]);
    }
}

#[test]
fn every_way_of_counting_agrees_on_a_short_deal() {
    // One card each from 1, 1, 2, 2: the second card matches the first a third of the time, and that is a draw.
    let rules = "--set deck.ranks=2 --set deck.suits=2 --set deal_each=1 --set pickup.order=seat";
    let folder = Folder::new();
    let all = folder.json(&format!("simulate {rules} --all-deals"));
    assert_eq!(all["outcomes"]["draw"].as_u64().unwrap() * 3, all["games"].as_u64().unwrap());
    assert_has(folder.ok(&format!("solve {rules}")), &["33.33"]);
}

#[test]
fn bluff_war_shows_the_cards_that_the_players_saw() {
    let folder = Folder::new();
    let rules = "play bluff-war --players Ana,Ben --set deck.ranks=13 --human 1 --human 2 --choices bet,call";
    let result = folder.json(&format!("{rules} --deal '9S 3S / 2S 12S'"));
    assert_eq!(result["players"][0]["points"], 2);
    let transcript = folder.ok(&format!("{rules} --seed 1"));
    assert_has(&transcript, &["11 cards set aside", "showdown"]);
    assert!(!transcript.contains("is out"), "{transcript}");
}
