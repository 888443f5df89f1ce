//! No verdict claims more than its games show, or contradicts the figures beside it.

use crate::support::*;

#[test]
fn tune_finds_no_edge_in_a_fair_game() {
    let tuned = Folder::new().json("tune classic --goal wins.0>=50.1% --seed 5");
    assert_eq!(tuned["found"], serde_json::json!([]));
}

#[test]
fn one_point_zero_is_all_the_games() {
    let folder = Folder::new();
    let tune = "tune tod-und-leben --vary war.stake=1 --games 1000 --seed 1 --goal";
    assert_has(folder.ok(&format!("{tune} outcomes.win>=1.0")), &["is at least 100%", "No change"]);
    assert_has(folder.error(&format!("{tune} outcomes.win>=1")), &["one game or all"]);
    assert_has(folder.ok(&format!("{tune} outcomes.draw<=1")), &["is at most 0.1%"]);
}

#[test]
fn tune_offers_no_rules_that_shorten_games_by_never_ending_them() {
    let rules = "--set deck.ranks=8 --set deck.suits=1 --seed 1";
    let folder = Folder::new();
    let looping = folder.json(&format!("simulate {rules} --set pickup.order=seat"));
    assert!(looping["tricks"]["mean"].as_f64() < Some(12.0) && looping["outcomes"]["endless"].as_u64() > Some(1000));
    let tuned = folder.json(&format!("tune {rules} --goal tricks.mean<=12 --vary pickup.order=seat"));
    assert_eq!(tuned["found"], serde_json::json!([]));
}

#[test]
fn a_tournament_keeps_unfinished_games_apart() {
    let arguments = "tournament hand-of-three --strategies first,highest --set end.give_up_after=5 --games 40 --seed 1";
    let folder = Folder::new();
    let pair = &folder.json(arguments)["pairs"][0];
    assert_eq!([&pair["draws"], &pair["unfinished"]], [40, 40]);
    assert_eq!(pair.get("share"), Some(&serde_json::Value::Null));
    assert_has(folder.ok(arguments), &["0      0          40      -", "Too few games ended"]);
}

#[test]
fn a_tournaments_verdict_goes_by_its_intervals() {
    let folder = Folder::new();
    let mut verdicts = [0, 0];
    for seed in 0..20 {
        let arguments = format!(
            "tournament goofspiel --strategies random,scripts/match-the-prize.rhai,first --games 14 --seed {seed}"
        );
        let pairs = folder.json(&arguments)["pairs"].clone();
        let is_decided =
            |pair: &serde_json::Value| pair["ci95"][0].as_f64() > Some(0.5) || pair["ci95"][1].as_f64() < Some(0.5);
        let is_any_decided = pairs.as_array().unwrap().iter().any(is_decided);
        assert_eq!(folder.ok(&arguments).contains("Too few games"), !is_any_decided, "{seed}");
        verdicts[usize::from(is_any_decided)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 0), "{verdicts:?}");
}

#[test]
fn a_verdict_on_groups_goes_by_their_intervals() {
    let mut verdicts = [0, 0];
    for seed in 0..12 {
        let text = Folder::new().ok(&format!("simulate --by-dealt A --games 250 --seed {seed}"));
        let intervals = text.split("aces dealt").nth(1).unwrap().split_whitespace().filter_map(|word| {
            let (low, high) = word.strip_suffix('%')?.split_once('–')?;
            Some((low.parse::<f64>().ok()?, high.parse::<f64>().ok()?))
        });
        let are_apart = intervals.clone().any(|(low, _)| intervals.clone().any(|(_, high)| high < low));
        assert_eq!(text.contains("no clear difference"), !are_apart, "{text}");
        verdicts[usize::from(are_apart)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 0), "{verdicts:?}");
}

#[test]
fn a_mean_of_few_games_has_no_interval() {
    let interval = |games: u32| Folder::new().json(&format!("simulate --games {games}"))["tricks"]["ci95"].is_array();
    assert_eq!([interval(29), interval(30)], [false, true]);
}

#[test]
fn a_mean_is_not_printed_below_its_least() {
    let text = Folder::new().ok("simulate --deal 'A / 2' --games 100");
    let minutes: Vec<&str> =
        text.lines().find(|line| line.starts_with("minutes")).unwrap().split_whitespace().collect();
    assert_eq!(minutes[1..], ["0.05"; 5]);
}
