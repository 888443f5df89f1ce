//! `solve`.

use serde_json::Value;

use crate::support::*;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Each seat's wins, then draws, endless games and tricks.
fn odds(folder: &Folder, rules: &str) -> Vec<f64> {
    let solved = folder.json(&format!("solve {rules}"));
    let others = ["draw", "endless", "tricks"].map(|field| solved[field].as_f64().unwrap_or(-1.0));
    solved["wins"].as_array().unwrap().iter().map(number).chain(others).collect()
}

/// The same from a summary.
fn shares(summary: &Value) -> Vec<f64> {
    let counts =
        summary["wins"].as_array().unwrap().iter().chain(["draw", "endless"].map(|name| &summary["outcomes"][name]));
    counts.map(|count| number(count) / number(&summary["games"])).chain([number(&summary["tricks"]["mean"])]).collect()
}

#[track_caller]
fn assert_odds(folder: &Folder, rules: &str, expected: &[f64]) {
    let found = odds(folder, rules);
    let are_close: bool = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-10);
    assert!(are_close && found.len() == expected.len(), "{rules}: {found:?}, not {expected:?}");
}

fn with_script(script: &str) -> Folder {
    let folder = Folder::new();
    folder.write("s.rhai", script);
    folder
}

#[test]
fn three_cards_by_hand() {
    // The 3 takes the 2 and then the 4 takes one of them. If that is the 3, the next trick is the last. If it is
    // the 2, half the time the 4 is on top, and half the time the deal is back: t = 2 + 1/2 + 1/4 + t/4.
    assert_odds(&Folder::new(), "--deal '3 / 2 4'", &[0.0, 1.0, 0.0, 0.0, 11.0 / 3.0]);
    assert_eq!(Folder::new().json("solve --deal '3 / 2 4'")["positions"], 6);
}

#[test]
fn different_cards_last_as_long_as_a_fair_walk() {
    for (cards, tricks) in [(2, 1.0), (4, 4.0), (6, 9.0)] {
        assert_odds(
            &Folder::new(),
            &format!("--set deck.ranks={cards} --set deck.suits=1"),
            &[0.5, 0.5, 0.0, 0.0, tricks],
        );
    }
}

#[test]
fn a_wars_pickup_is_in_any_order() {
    // Seat 1 wins 5 5 K 2, and meets the 9 with any of the four. Only the king takes a second trick, but
    // without it seat 1 still leads by three cards to two.
    let rules = "--deal '5 K / 5 2 9' --set war.stake=0 --set end.after_tricks=2";
    assert_odds(&Folder::new(), &format!("{rules} --set end.winner_by=tricks"), &[0.25, 0.0, 0.75, 0.0, 2.0]);
    assert_odds(
        &Folder::new(),
        &format!("{rules} --set end.winner_by=tricks --set pickup.to=won_pile"),
        &[0.25, 0.0, 0.75, 0.0, 2.0],
    );
    assert_odds(&Folder::new(), rules, &[1.0, 0.0, 0.0, 0.0, 2.0]);
}

#[test]
fn a_scripts_chance_and_games_that_never_end() {
    // One time in three, seat 2 loses its ace and then the game. Otherwise the aces tie and go back for ever.
    let folder = with_script("fn on_start(game) { if game.random(3) == 0 { game.discard(2, 1); } }");
    let rules = "--script s.rhai --set tie=back --deal 'A / A'";
    assert_odds(&folder, rules, &[1.0 / 3.0, 0.0, 0.0, 2.0 / 3.0, 0.0]);
    assert_odds(&folder, "--set tie=back --deal 'A / A'", &[0.0, 0.0, 0.0, 1.0, -1.0]);
    // Shuffling cannot help two cards that are equal.
    folder.write("s.rhai", "fn on_trick_start(game) { game.shuffle(1); game.state.coin = game.random(2); }");
    assert_odds(&folder, "--script s.rhai --set tie=back --deal 'A A / A'", &[0.0, 0.0, 0.0, 1.0, -1.0]);
}

#[test]
fn a_rare_end_is_waited_for() {
    let folder = with_script("fn on_trick_start(game) { if game.random(200) == 0 { game.discard(1, 1); } }");
    assert_odds(&folder, "--script s.rhai --set tie=back --deal 'A / A'", &[0.0, 1.0, 0.0, 0.0, 200.0]);
}

#[test]
fn counts_that_a_script_reads_are_part_of_a_position() {
    // The cards never change, and a coin gives seat 1 a point. Three points take six tricks.
    let script = "fn on_trick_start(game) { game.add_points(1, game.random(2)); }
        fn end_condition(game) { if game.points(1) == 3 { win(1) } }";
    assert_odds(&with_script(script), "--script s.rhai --set tie=back --deal 'A / A'", &[1.0, 0.0, 0.0, 0.0, 6.0]);
}

#[test]
fn suits_are_told_apart_once_a_script_is_seen_to_read_them() {
    let folder = with_script("fn rank_card(card) { if `${card}` == \"1S\" { 2 } else { 1 } }");
    assert_odds(&folder, "--script s.rhai --set deck.ranks=1 --set deck.suits=2", &[0.5, 0.5, 0.0, 0.0, 1.0]);
}

#[test]
fn the_random_strategy_is_chance_too() {
    // Seat 2 flips its 5 or its king, against a 2 or a queen.
    let rules = "--deal '2 Q / 5 K' --set hand.size=2 --set end.after_tricks=1";
    let folder = with_script("fn choose(choice, view) { choice.options[if view.random(5) == 0 { 0 } else { 1 }] }");
    for (strategies, wins) in
        [("random", 0.25), ("highest,random", 0.5), ("highest,first", 1.0), ("s.rhai,lowest", 0.8)]
    {
        assert_odds(&folder, &format!("{rules} --strategies {strategies}"), &[wins, 1.0 - wins, 0.0, 0.0, 1.0]);
    }
}

#[test]
fn it_agrees_with_all_deals_where_there_is_no_chance() {
    let (folder, mut endless) = (Folder::new(), 0.0);
    for rules in [
        "--set deck.ranks=3 --set deck.suits=2 --set war.stake=0 --set pickup.order=newest_first",
        "--set deck.ranks=6 --set deck.suits=1 --set pickup.order=played",
        "--set deck.ranks=2 --set war.stake=1 --set pickup.order=winner_last --set war.when_short=last_card",
        "--set deck.ranks=3 --set deck.suits=2 --set deck.jokers=1 --players 3 --set tie=carry --set pickup.order=seat",
        "team-war --set deck.ranks=2 --set war.stake=0 --set pickup.order=high_first",
        "tod-und-leben --set deck.ranks=2",
        "camicia --set 'deck.cards=[{name: 0, count: 7}, {name: 1, count: 2}, 2]'",
        "--deal 'A * / 2 *' --set 'deck.ranks=[2,A]' --set pickup.order=seat --set end.after_minutes=0.3",
        "--set deck.ranks=3 --set deck.suits=2 --set hand.size=2 --strategies highest,lowest --set pickup.order=chosen",
    ] {
        let summary = folder.json(&format!("simulate --all-deals {rules}"));
        assert_odds(&folder, rules, &shares(&summary));
        endless += number(&summary["outcomes"]["endless"]);
    }
    assert!(endless > 0.0);
}

#[test]
fn it_agrees_with_simulation_where_there_is_chance() {
    let (folder, small) = (Folder::new(), "--set deck.ranks=3 --set deck.suits=2");
    for rules in [
        &format!("{small} --set war.stake=0 --deal '3 * / *'")[..],
        &format!("battle {small} --set war.stake=1 --set war.when_short=stake_less"),
        &format!("{small} --players 3 --set end.first_out=true --set war.stake=0"),
        &format!("{small} --set points.trick=1 --set points.war=2 --set end.points=4 --set war.stake=0"),
        &format!("{small} --set hand.size=2 --set pickup.order=chosen --strategies random,highest --set war.stake=0"),
        "three-wars --deal '2 3 2 / 2 3 4' --set war.stake=0",
        "steal-war --deal 'J 2 3 / 2 4 Q' --set war.stake=0",
        "prisoners --deal 'K 2 / Q 2 3' --set war.stake=0",
        "goofspiel --deal '1 2 3 / 1 2 3' --set 'zones.prizes.cards=1 2 3' --strategies random,highest",
    ] {
        let summary = folder.json(&format!("simulate {rules} --games 4000 --seed 1"));
        let (exact, sampled) = (odds(&folder, rules), shares(&summary));
        let variances = exact[..exact.len() - 1].iter().map(|share| share * (1.0 - share));
        for (at, variance) in variances.chain([number(&summary["tricks"]["sd"]).powi(2)]).enumerate() {
            let is_close: bool = (exact[at] - sampled[at]).abs() <= 4.0 * (variance.abs() / 4000.0).sqrt() + 1e-9;
            assert!(is_close, "{rules}: {exact:?} against {sampled:?}");
        }
    }
}

#[test]
fn a_large_game_is_refused_with_a_deck_that_would_do() {
    let folder = Folder::new();
    assert_has(folder.error("solve"), &["more than 2,000,000 positions", "`deck.ranks=3` (12 cards)", "deck.ranks=8"]);
    assert_has(folder.error("solve --set deck.ranks=9 --set deck.suits=1"), &["is `deck.ranks=8`"]);
    assert_has(folder.error("solve fraction-cards"), &["8 different cards"]);
    let deal = "--deal '2 3 4 5 6 7 8 9 10 J Q K A 2 3 4 / A K Q J 10 9 7 8 6 5 4 3 2 A K Q'";
    assert_has(folder.error(&format!("solve {deal}")), &["more than 2,000,000 positions"]);
    assert_has(folder.error("simulate --all-deals --set deck.ranks=2"), &["use `solve`"]);
}

#[test]
fn what_cannot_be_followed_is_named() {
    let folder = Folder::new();
    assert_has(folder.error("solve best-of-three"), &["a match", "match=null"]);
    for strategy in ["search", "human"] {
        let error = folder.error(&format!("solve --deal '2 3 / 4 5' --set hand.size=2 --strategies first,{strategy}"));
        assert_has(error, &[&format!("seat 2 is `{strategy}`")]);
    }
    for (script, reason) in [
        ("fn on_start(game) { game.state.n = game.random(1000000000); }", "`game.random`"),
        ("fn on_trick_start(game) { for i in 0..2000 { game.random(2); } }", "more than 1,000 times"),
        (
            "fn on_trick(trick, game) { if game.random(9) == 8 { throw \"rare\" } }",
            "in trick 1, with the piles at A / 2",
        ),
    ] {
        assert_has(with_script(script).error("solve --script s.rhai --deal 'A / 2'"), &[reason]);
    }
}

#[test]
fn a_limit_that_the_rules_set_cuts_games_off() {
    // The two tricks are like two tosses of a coin, and only one who takes both has won.
    let solved = Folder::new().json("solve --set deck.ranks=4 --set deck.suits=1 --set end.give_up_after=2");
    let [first, unfinished] = [&solved["wins"][0], &solved["unfinished"]].map(|chance| chance.as_f64().unwrap());
    assert!((first - 0.25).abs() < 1e-9 && (unfinished - 0.5).abs() < 1e-9 && solved["tricks"] == 2.0, "{solved}");
}
