//! The key `handicap`, and `tune --win`.

use serde_json::{Value, json};
use war_sandbox::{Game, GameEvent, Simulation, Step, Variant};

use crate::support::*;

/// Six cards, with no chance after the deal.
const SMALL: &str = "--set deck.ranks=3 --set deck.suits=2 --set war.stake=0 --set pickup.order=winner_first";

fn dealt(yaml: &str, seed: u64) -> Vec<Vec<String>> {
    let mut game = Game::new(&Variant::from_yaml(yaml).unwrap(), seed).unwrap();
    let Step::Played(events) = game.advance().unwrap() else { panic!("nobody is asked") };
    let GameEvent::Deal { piles, .. } = events[0].clone() else { panic!("a game starts with its deal") };
    piles
}

fn share(summary: &Value, seat: usize) -> f64 {
    summary["wins"][seat - 1].as_f64().unwrap() / summary["games"].as_f64().unwrap()
}

#[test]
fn extra_cards_come_evenly_from_the_others() {
    let sizes = |yaml: &str| dealt(yaml, 1).iter().map(Vec::len).collect::<Vec<_>>();
    assert_eq!(sizes("players: [Leo, Mia]\nhandicap: {mia: 4}"), [22, 30]);
    assert_eq!(sizes("handicap: {1: -3}"), [23, 29]);
    assert_eq!(sizes("players: 4\nhandicap: {2: 4}"), [12, 17, 12, 11]);
    assert_eq!(sizes("handicap: {1: [A, A]}"), [26, 26]);
}

#[test]
fn a_sure_card_is_anywhere_in_its_pile() {
    let place = |seed| dealt("deck.ranks: [K, A]\nhandicap: {2: AS}", seed)[1].iter().position(|card| card == "AS");
    let mut places: Vec<Option<usize>> = (0..40).map(place).collect();
    places.sort_unstable();
    places.dedup();
    assert_eq!(places, [0, 1, 2, 3].map(Some));
}

#[test]
fn two_sure_aces_win_about_64_games_in_100() {
    let summary = Folder::new().json("simulate --set 'handicap.1=[A, A]' --games 20000 --seed 1");
    assert!((share(&summary, 1) - 0.64).abs() < 0.015, "{summary}");
}

#[test]
fn the_fast_paths_play_the_same_games_as_the_general_engine() {
    for handicap in ["{1: 5}", "{2: [A, KH]}", "{1: [2, 2], 2: -7}"] {
        for order in ["random", "winner_first"] {
            let plain = Variant::from_yaml(&format!("handicap: {handicap}\npickup.order: {order}")).unwrap();
            let hooked = plain.with(&["script_text=fn on_trick(trick, game) { game.tally(\"tricks\"); }"]).unwrap();
            let [fast, general] = [plain, hooked].map(|variant| {
                let summary = Simulation::new(&variant).games(300).seed(2).run().unwrap();
                (summary.wins, summary.tricks.map(|tricks| tricks.mean))
            });
            assert_eq!(fast, general, "{handicap} {order}");
        }
    }
}

#[test]
fn solve_and_all_deals_and_sampling_agree() {
    let folder = Folder::new();
    for handicap in ["1=1", "2=[3]", "1=[1, 2]"] {
        let rules = format!("{SMALL} --set 'handicap.{handicap}'");
        let exact = folder.json(&format!("solve {rules}"))["wins"][0].as_f64().unwrap();
        assert!((share(&folder.json(&format!("simulate {rules} --all-deals")), 1) - exact).abs() < 1e-9, "{handicap}");
        let sampled = share(&folder.json(&format!("simulate {rules} --games 4000 --seed 1")), 1);
        assert!((sampled - exact).abs() < 0.03, "{handicap}");
    }
    let rules = "--set deck.ranks=4 --set deck.suits=1 --set 'handicap.2=[4]' --set end.after_tricks=1";
    // Seat 2 flips the 4 half the time. Otherwise any two of the other three cards meet, which is even.
    assert!((folder.json(&format!("solve {rules}"))["wins"][1].as_f64().unwrap() - 0.75).abs() < 1e-9);
}

#[test]
fn hunt_keeps_to_the_handicap() {
    let rules = "--set deck.ranks=5 --set war.stake=0 --set pickup.order=newest_first";
    let hunted =
        Folder::new().json(&format!("hunt {rules} --set 'handicap={{1: [5, 5, 5], 2: 2}}' --games 5000 --seed 1"));
    let finds = hunted["best"].as_array().unwrap();
    assert!(!finds.is_empty());
    for find in finds {
        let (first, second) = find["deal"].as_str().unwrap().split_once('/').unwrap();
        assert_eq!([first, second].map(|pile| pile.split_whitespace().count()), [8, 12], "{find}");
        assert!(first.matches('5').count() >= 3, "{find}");
    }
}

#[test]
fn groups_count_the_sure_cards_and_are_a_column_of_the_csv() {
    let folder = Folder::new();
    let summary =
        folder.json("simulate --set 'handicap.1=[A, A, A]' --by-dealt A --games 200 --seed 1 --csv games.csv");
    let groups = summary["groups"].as_array().unwrap();
    assert_eq!(groups.iter().map(|group| &group["value"]).collect::<Vec<_>>(), [3, 4]);
    let table = folder.read("games.csv");
    let column = table.lines().next().unwrap().split(',').position(|heading| heading == "group").unwrap();
    let with_four = table.lines().filter(|row| row.split(',').nth(column) == Some("4")).count();
    assert_eq!(groups[1]["games"], with_four);
}

#[test]
fn a_handicap_that_cannot_be_dealt_is_refused() {
    for (yaml, said) in [
        ("handicap: {Zoe: 2}", "Zoe"),
        ("handicap: {1: 26}", "leaves Player 2 0 cards"),
        ("handicap: {1: 1.5}", "a whole number or some cards"),
        ("handicap: {1: [A, A, A], 2: [A, A]}", "too few of `A`"),
        ("handicap: {1: 2, 2: 2}", "add up to 4"),
        ("players: [Leo, Mia]\nhandicap: {Leo: 2, 1: 3}", "Leo twice"),
        ("handicap: 4", "seats or names"),
        ("deal: A / K\nhandicap: {1: 1}", "deal"),
    ] {
        assert_has(Variant::from_yaml(yaml).unwrap_err(), &[said]);
    }
}

#[test]
fn the_sheet_says_how_to_deal_it() {
    let sheet =
        |handicap: &str| Folder::new().ok(&format!("explain --players Leo,Mia --set 'handicap.Mia={handicap}'"));
    assert_has(sheet("4"), &["30", "22"]);
    assert_ne!(sheet("[A, A]"), sheet("[K, K]"));
}

#[test]
fn tune_finds_a_handicap_that_holds_on_other_deals() {
    let folder = Folder::new();
    let tuned = folder.json("tune --players Leo,Mia --win Mia=60% --seed 1");
    let found = tuned["found"].as_array().unwrap();
    assert!(!found.is_empty(), "{tuned}");
    for answer in found {
        let [setting] = &answer["set"].as_array().unwrap()[..] else { panic!("a handicap is enough: {answer}") };
        assert!(setting.as_str().unwrap().starts_with("handicap."), "{answer}");
        let summary = folder.json(&format!("simulate --players Leo,Mia --set {setting} --games 20000 --seed 9"));
        assert!((share(&summary, 2) - 0.6).abs() < 0.03, "{answer}");
    }
}

#[test]
fn tune_changes_nothing_if_the_share_is_right_already() {
    assert_eq!(Folder::new().json("tune --win 2=50% --seed 1")["found"][0]["set"], json!([]));
}

#[test]
fn tune_names_the_seats_if_the_winner_is_unknown() {
    assert_has(Folder::new().error("tune --players Leo,Mia --win Zoe=60%"), &["Zoe", "Mia"]);
}

#[test]
fn tune_uses_the_time_and_keeps_the_cards_that_a_rule_is_about() {
    let folder = Folder::new();
    folder.write("two.rhai", "fn beats(a, b) { if a.rank == 2 && b.rank == ACE { true } }");
    let tuned = folder.json("tune --script two.rhai --within 10 --games 2000 --seed 1");
    let found = tuned["found"].as_array().unwrap();
    assert!(found.iter().any(|answer| answer["set"] == json!(["end.after_minutes=10"])), "{tuned}");
    for answer in found {
        assert!(answer["summary"]["minutes"]["mean"].as_f64().unwrap() > 10.0 / 6.0, "{answer}");
        let ranks = answer["set"][0].as_str().unwrap().strip_prefix("deck.ranks=");
        assert!(ranks.is_none_or(|ranks| ranks.starts_with("[2,") && ranks.ends_with("A]")), "{answer}");
    }
}
