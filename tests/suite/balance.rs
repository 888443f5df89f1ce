//! `balance`, on games with a fault planted in them and on fair ones.

use war_sandbox::{Balance, BalanceResult, Variant};

use crate::support::*;

fn report(yaml: &str, games: u64, seed: u64) -> BalanceResult {
    Balance::new(&Variant::from_yaml(yaml).unwrap()).games(games).seed(seed).run().unwrap()
}

/// Five tricks, each for a point. `script` may give more.
fn five_tricks(script: &str) -> String {
    format!(
        "deck: {{ranks: 10, suits: 1}}\npickup.to: score_pile\npoints.trick: 1\nend.winner_by: points\nscript_text: '{script}'"
    )
}

#[test]
fn it_finds_a_card_that_always_wins() {
    let script = "fn on_trick(trick, game) { for seat in game.seats { if game.shown(seat)[0].rank == 3 { game.add_points(seat, 9); } } }";
    let result = report(&five_tricks(script), 1_000, 1);
    assert_eq!(result.cards[0].name, "3");
    assert!((result.cards[0].effect - 1.0).abs() < 1e-9, "{:?}", result.cards);
    assert_eq!(result.findings.len(), 1, "{:?}", result.findings);
    assert_has(&result.findings[0], &["The card 3 stands out"]);
}

#[test]
fn it_finds_a_favoured_seat() {
    let result = report(&five_tricks("fn on_start(game) { game.add_points(2, 2); }"), 1_000, 1);
    assert_has(&result.findings[0], &["Player 2 is favoured"]);
    assert!(result.seats[1].ci95[0] > 0.6 && (result.seats[0].share + result.seats[1].share - 1.0).abs() < 1e-9);
}

#[test]
fn it_finds_an_option_that_is_always_right() {
    let script = r#"fn on_start(game) { for seat in game.seats {
        if game.choose(seat, "Take a gift?", ["tin", "gold", "lead"]) == "gold" { game.add_points(seat, 3); } } }"#;
    let result = report(&five_tricks(&script.replace('\n', " ")), 300, 1);
    assert_has(result.findings.join(" "), &["For \"Take a gift?\", gold is nearly always right"]);
    let gold = &result.choices[0];
    assert_eq!((gold.option.as_str(), gold.offered), ("gold", 600));
    assert!(result.skill.unwrap().overall.share > 0.6);
}

/// Whoever takes first can take most, but under random choices the seats are alike.
#[test]
fn it_finds_a_bias_that_random_play_hides() {
    let script = r#"fn on_start(game) { let left = [1, 2, 3, 4, 5, 6]; for seat in game.seats {
        let taken = game.choose_openly(seat, "Take how many?", left);
        left = left.filter(|other| other != taken);
        game.add_points(seat, 10 * taken); } }"#;
    let yaml = five_tricks(&script.replace('\n', " "));
    assert_has(&report(&yaml, 200, 1).findings[0], &["Player 1 is favoured"]);
    let timid = report(&format!("{yaml}\nstrategies: first"), 200, 1);
    assert_has(&timid.findings[0], &["Player 2 is favoured"]);
    let printed = Folder::new().write("v.yaml", yaml).ok("balance v.yaml --strategies random --games 200 --seed 1");
    assert!(printed.contains("random choices") && !printed.contains("favoured"), "{printed}");
}

#[test]
fn a_fair_game_seldom_has_a_finding() {
    // Seats and cards are all alike, as a coin decides.
    let yaml = five_tricks("fn on_start(game) { game.add_points(1 + game.random(2), 9); }");
    let with_findings = (0..40).filter(|&seed| !report(&yaml, 400, seed).findings.is_empty()).count();
    assert!(with_findings <= 3, "{with_findings} of 40");
}

#[test]
fn an_ace_is_worth_a_seventh_of_a_classic_game() {
    let result = Folder::new().json("balance classic --games 20000 --seed 1");
    assert_eq!(result["cards"][0]["name"], "A");
    assert!((result["cards"][0]["effect"].as_f64().unwrap() - 0.14).abs() < 0.015, "{result}");
    assert!(result["skill"].is_null() && result["choices"] == serde_json::json!([]));
}

#[test]
fn threads_change_nothing_and_the_page_has_plots() {
    let folder = Folder::new();
    let [one, three] = [1, 3].map(|threads| {
        folder.json(&format!("balance bluff-war --games 60 --seed 1 --threads {threads} --report r.html"))
    });
    assert_eq!(one, three);
    assert_has(folder.read("r.html"), &["<svg", "Check or bet?"]);
}

#[test]
fn figures_from_random_choices_say_so() {
    let folder = Folder::new();
    for command in ["simulate", "compare --vary war.stake=1,2", "tune --goal 'tricks.max<=100'"] {
        let run = |strategy: &str| {
            let (name, options) = command.split_once(' ').unwrap_or((command, ""));
            let rules = "hand-of-three --set end.after_tricks=5 --games 100 --seed 1";
            folder.ok(&format!("{name} {rules} {options} {strategy}"))
        };
        assert_has(run(""), &["random choices"]);
        assert!(!run("--strategies first").contains("random choices"), "{command}");
    }
}

#[test]
fn always_betting_is_not_called_right() {
    // In Kuhn's game, whoever always bets loses to a player who folds the low card and calls with the rest.
    let report = Folder::new().ok("balance bluff-war --games 300 --seed 1");
    assert!(!report.contains("always right"), "{report}");
}

/// A lot decides the one trick, so seats and cards are all alike.
fn lottery(players: usize) -> String {
    format!(
        "players: {players}\ndeck: {{ranks: 96, suits: 1}}\npoints.trick: 1\nend.after_tricks: 1\n\
         script_text: 'fn judge(leaders, game) {{ game.fighters[game.random(game.fighters.len())] }}'"
    )
}

#[test]
fn a_fair_game_of_many_players_seldom_has_a_finding() {
    for (players, play_for) in [(8, "win"), (16, "win"), (16, "points")] {
        let yaml = format!("{}\nend.play_for: {play_for}", lottery(players));
        let with_findings = (0..100).filter(|&seed| !report(&yaml, 100, seed).findings.is_empty()).count();
        assert!(with_findings <= 7, "{players} players, for {play_for}: {with_findings} of 100");
    }
}

#[test]
fn a_seat_has_a_finding_just_when_its_interval_leaves_out_an_even_share() {
    // Seat 1 wins one game in ten outright, which 150 games show about half of the time.
    let yaml = lottery(8).replace("{ game.fighters", "{ if game.random(10) == 0 { return 1; } game.fighters");
    let mut with_findings = 0;
    for seed in 0..40 {
        let result = report(&yaml, 150, seed);
        let is_in_table = result.seats.iter().any(|seat| !(seat.ci95[0]..=seat.ci95[1]).contains(&0.125));
        let is_in_findings = result.findings.iter().any(|finding| finding.starts_with("Player"));
        assert_eq!(is_in_findings, is_in_table, "seed {seed}");
        with_findings += usize::from(is_in_findings);
    }
    assert!((8..32).contains(&with_findings), "{with_findings} of 40");
}

#[test]
fn a_few_games_are_not_called_fair() {
    let said = Folder::new().ok("balance --deal 'A / 2' --games 20");
    assert!(said.contains("Too few games") && !said.contains("Nothing stands out"), "{said}");
}
