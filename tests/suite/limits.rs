//! Past each stated limit there is a clear refusal, and at it the program works.

use war_sandbox::{Error, Variant};

use crate::support::*;

#[test]
fn rule_files_past_a_limit_are_refused() {
    let folder = Folder::new();
    let doubling: String = (1..30).map(|n| format!("  a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (text, reason) in [
        ("# padding\n".repeat(220_000), "2048 KB"),
        (format!("params: {}", "[".repeat(64_000)), "500 opening brackets"),
        (format!("params: {}{}", "[".repeat(40), "]".repeat(40)), "nest at most 32"),
        (format!("params:\n{}x", "- ".repeat(100_000)), "nest at most 32"),
        (format!("params:\n  a0: &a0 x\n{doubling}"), "aliases"),
        (format!("params:\n  a: &a {}\n  b: [{}]", "x".repeat(100_000), "*a, ".repeat(20_000)), "aliases"),
        ("params: &self {a: *self}".into(), "nest at most 32"),
        ("deck: {ranks: 5001}".into(), "5,000"),
        ("deck: {copies: 962}".into(), "50,024 cards, and the limit is 50,000"),
        (format!("deal: A / {}", "-".repeat(50_000)), "at most 50,000 cards"),
        ("war: {stake: 50001}".into(), "0 to 50,000"),
        ("match: {best_of: 10001}".into(), "1 to 10,000"),
    ] {
        assert_has(folder.write("r.yaml", text).error("play r.yaml"), &[reason, "r.yaml"]);
    }
}

#[test]
fn extends_goes_32_deep() {
    let folder = Folder::new();
    folder.write("0.yaml", "");
    for depth in 1..=33 {
        folder.write(&format!("{depth}.yaml"), format!("extends: {}.yaml", depth - 1));
    }
    // With 0.yaml, that is 32 files.
    folder.ok("explain 31.yaml");
    assert_has(folder.error("explain 32.yaml"), &["at most 32 files deep"]);
}

#[test]
fn runs_past_a_limit_are_refused() {
    let folder = Folder::new();
    for vary in ["--vary war.stake=0..1e15", "--vary war.stake=1..40 --vary deck.ranks=2..40"] {
        assert_has(folder.error(&format!("compare classic {vary}")), &["at most 1,000"]);
    }
    folder.write("big.rhai", "// padding\n".repeat(20_000));
    assert_has(folder.error("play --script big.rhai"), &["128 KB"]);
    folder.write("s.rhai", "fn on_start(game) { game.tally(`${game.random(1000000)}`); }");
    assert_has(folder.error("simulate speed-war --script s.rhai"), &["at most 200 different tallies"]);
    folder.write("s.rhai", "fn on_start(game) { let a = []; a.pad(70000, 0); game.state.a = a; }");
    assert_has(folder.error("play --script s.rhai"), &["at most 60,000 values"]);
}

#[test]
fn the_largest_deck_and_stake_play() {
    let result = Folder::new().json(
        "play --set deck.ranks=5000 --set deck.suits=2 --set deck.copies=5 --players 16 --set end.after_tricks=500",
    );
    assert_eq!(
        result["players"].as_array().unwrap().iter().map(|player| player["cards"].as_u64().unwrap()).sum::<u64>(),
        50_000
    );
    let war = play(&format!("{} 3 / {}", "2 ".repeat(24_999), "2 ".repeat(25_000)), "war.stake=24998");
    assert_eq!((cards(&war), war.tricks), (vec![50_000, 0], 1));
}

#[test]
fn a_script_with_more_brackets_than_a_rule_file_may_have_can_be_exported() {
    let folder = Folder::new();
    folder.write("s.rhai", format!("fn rank_card(card) {{\n{}-card.rank }}", "if false { [] }\n".repeat(300)));
    folder.write("r.yaml", folder.ok("explain --script s.rhai --format yaml"));
    assert_eq!(folder.json("play r.yaml --seed 1"), folder.json("play --script s.rhai --seed 1"));
}

/// Runs `case` at `limit`, where it must work, and one past it, where it must be refused with `reason`.
#[track_caller]
fn assert_limit(limit: usize, reason: &str, case: impl Fn(usize) -> Result<(), Error>) {
    case(limit).unwrap();
    assert_has(case(limit + 1).unwrap_err(), &[reason]);
}

fn starts(body: &str) -> Result<(), Error> {
    finish(&with_script(&format!("fn on_start(game) {{ {body} }}"), "A / 2", "")?, 1).map(drop)
}

#[test]
fn what_a_script_gives_the_game_may_reach_each_limit() {
    let list = |items: usize| format!("let list = []; list.pad({items}, 1);");
    assert_limit(5_000, "1 to 5,000", |n| starts(&format!("{} game.choose(1, \"?\", list);", list(n))));
    assert_limit(100, "1 to 100 characters", |n| starts(&format!("game.choose(1, \"?\", [\"{}\"]);", "x".repeat(n))));
    assert_limit(1_000, "over 1,000 times", |n| {
        starts(&format!("for i in 0..{n} {{ game.choose(1, \"?\", [1, 2]); }}"))
    });
    assert_limit(200, "200 tallies", |n| starts(&format!("for i in 0..{n} {{ game.tally(`${{i}}`); }}")));
    // The key and the list are values too.
    assert_limit(60_000, "60,000 values", |n| starts(&format!("{} game.state.list = list;", list(n - 2))));
    assert_limit(100_000, "100,000 items", |n| starts(&format!("{} game.say(list.len());", list(n))));
    assert_limit(64 << 10, "64 KB", |n| {
        starts(&format!("let text = \"\"; text.pad({n}, \"x\"); game.say(text.len());"))
    });
}

#[test]
fn a_rule_file_may_reach_each_limit() {
    let loads = |yaml: String| Variant::from_yaml(&yaml).map(drop);
    let lines = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    assert_limit(32, "32 zones", |n| loads(format!("zones:\n{}", lines(n, |nth| format!("  z{nth}: {{}}\n")))));
    assert_limit(500, "500 opening brackets", |n| loads(format!("# {}", "[".repeat(n))));
    // The file and `params` are the first two levels.
    assert_limit(32, "32 deep", |n| loads(format!("params: {{a: {}1{}}}", "[".repeat(n - 2), "]".repeat(n - 2))));
    assert_limit(1_000, "1,000 tests", |n| loads(format!("tests:\n{}", lines(n, |nth| format!("- seed: {nth}\n")))));
}
