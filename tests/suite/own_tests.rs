//! `test`: expectations and snapshots.

use crate::support::*;

fn run(tests: &str) -> Output {
    Folder::new().write("v.yaml", format!("pickup: {{order: played}}\ntests:\n{tests}")).run("test v.yaml")
}

#[test]
fn fields_are_found_nested_or_by_path() {
    for expect in [
        "{winners: [1], outcome: win, cycle: null, minutes: 0.1}",
        "{players.0.cards: 4, players.1.pile: []}",
        "{players: [{pile: [AS, KH, 3, 2]}, {cards: 0}]}",
        "{players: {0: {pile: as kh 3 2}}}",
    ] {
        let output = run(&format!("- deal: AS 3 / KH 2\n  expect: {expect}"));
        assert_eq!(output.status, Some(0), "{expect}: {output:?}");
    }
}

#[test]
fn a_failure_gives_both_values_and_the_command() {
    let folder = Folder::new();
    folder.write("v.yaml", "tests:\n- {name: low wins, deal: 2 / A, set: [points.trick=2], expect: {winners: [1], players.1.points: 2}}\n- {deal: A / 2, expect: {winners: [1]}}");
    let output = folder.run("test v.yaml");
    assert_eq!(output.status, Some(1));
    assert_has(
        &output.out,
        &["FAIL v.yaml: low wins", "`winners` is [2], and should be [1]", "ok   v.yaml: seed 1, deal=A / 2"],
    );
    assert!(!output.out.contains("points`"));
    assert_eq!(folder.json(replay_in(&output.out))["players"][1]["points"], 2);
    assert_eq!(run("- {deal: A / 2, expect: {players.0.pile: [A]}}").status, Some(1));
}

#[test]
fn mistakes_in_a_test_name_their_line() {
    for (test, message) in [
        ("- {deal: A / 2, expect: {winner: [1]}}", "did you mean `winners`?"),
        ("- {deal: A / 2, expect: {players.2.cards: 0}}", "count from 0"),
        ("- {deal: A / 2, expect: {tricks.0: 1}}", "no field `tricks.0`"),
        ("- {deal: A / 2, expects: {tricks: 1}}", "did you mean `expect`?"),
        ("- {deal: A / 2, expect: {}}", "`expect` is empty"),
        ("- {deal: A / 2, expect: {tallies.slpas: 0}}", "a tally called `slpas`"),
        ("- {deal: A / X, expect: {tricks: 1}}", "`X` is not a card"),
        ("- {set: [war.steak=1], expect: {tricks: 1}}", "did you mean `war.stake`?"),
        ("- {seed: x}", "must be a whole number"),
        ("- {seed: 1, seed: 2}", "`seed` twice"),
        ("  [{seed: 1}, {seed: 1}]", "two snapshots are called"),
        (
            "- {deal: 2 3 / 4 5, set: [hand.size=2], choices: 2, expect: {tricks: 1}}",
            "no answer for Player 2 in trick 1",
        ),
        ("- {deal: 2 / 4, choices: 2, expect: {tricks: 1}}", "1 answer that nobody is asked for"),
    ] {
        let output = run(test);
        assert_eq!(output.status, Some(1), "{test}");
        assert_has([output.out, output.err].concat(), &[message, "v.yaml:3:"]);
    }
}

#[test]
fn tests_are_not_inherited_or_exported_and_none_is_a_failure() {
    let folder = Folder::new();
    folder.write("v.yaml", "extends: peace");
    assert_has(folder.error("test v.yaml"), &["`v.yaml` has no tests"]);
    assert!(!folder.ok("explain peace --format yaml").contains("tests"));
}

#[test]
fn paths_in_a_test_start_from_its_file() {
    let folder = Folder::new();
    folder.write("sub/low.rhai", "fn rank_card(card) { -card.rank }");
    folder.write("sub/v.yaml", "tests: [{deal: 2 / A, set: [script=low.rhai], expect: {winners: [1]}}]");
    folder.ok("test sub/v.yaml");
}

#[test]
fn a_snapshot_fails_for_play_and_never_for_wording() {
    let folder = Folder::new();
    let rules =
        |more: &str| format!("{more}\npickup: {{order: played}}\ntests: [{{name: g, deal: A 5 2 9 / 3 5 K 4}}]");
    folder.write("v.yaml", rules("war: {stake: 1}"));
    assert_has(folder.run("test v.yaml").out, &["FAIL", "no snapshot yet"]);
    assert!(!folder.path("v.snap").exists());
    folder.ok("test v.yaml --update");
    let written = folder.read("v.snap");
    assert_eq!(
        written.split_once("\n\n").unwrap().1,
        "test: g\n  deal: A 5 2 9 / 3 5 K 4\n  trick 1: P1 A, P2 3; P1 takes A 3; cards 5 3\n  \
         trick 2: P1 5, P2 5; war; P1 stakes 2, P2 stakes K; P1 9, P2 4; P1 takes 5 5 2 K 9 4; P2 out; cards 8 0\n  end: win P1\n"
    );
    let wording = "war: {stake: 1}\nplayers: [Ana, Ben]\nscript_text: 'fn on_war(game) { game.say(\"War!\") }'";
    folder
        .write("v.yaml", rules(wording))
        .write("v.snap", format!("\u{feff}{}", written.replace('\n', "\r\n")))
        .ok("test v.yaml");
    let changed = folder.write("v.yaml", rules("war: {stake: 0}")).run("test v.yaml");
    assert_has(
        changed.out,
        &["was  trick 2: P1 5, P2 5; war; P1 stakes 2", "is   trick 2: P1 5, P2 5; war; P1 2, P2 K"],
    );
    assert_eq!((changed.status, folder.read("v.snap").contains("stakes")), (Some(1), true));
}

#[test]
fn a_snapshot_holds_the_answers_of_search() {
    let folder = Folder::new();
    let rules = |strategy: &str| {
        format!(
            "hand: {{size: 2}}\nstrategies: [{strategy}, first]\nend: {{after_tricks: 1}}\ntests: [{{name: g, deal: 2 A / K Q}}]"
        )
    };
    folder.write("v.yaml", rules("search")).ok("test v.yaml --update");
    assert_has(folder.read("v.snap"), &["P1 A, P2 K", "search 1: A"]);
    // As if an earlier `search` had played the two.
    folder.write("v.yaml", rules("first")).ok("test v.yaml --update");
    folder
        .write("v.snap", folder.read("v.snap") + "  search 1: 2\n")
        .write("v.yaml", rules("search"))
        .ok("test v.yaml");
}

#[test]
fn a_beginner_answers_for_itself() {
    // Each card of seat 1 beats each card of seat 2, so it takes the trick whichever they choose.
    let rules = "hand: {size: 3}\nstrategies: [beginner, random]\nend: {after_tricks: 1}\n";
    let tests = "tests: [{deal: A K Q / 2 3 4, expect: {winners: [1], players.0.cards: 4}}]";
    Folder::new().write("v.yaml", format!("{rules}{tests}")).ok("test v.yaml");
}

#[test]
fn a_test_with_a_beginner_is_the_game_of_its_seed() {
    let rules = "hand: {size: 3}\nstrategies: [beginner, random]\nend: {after_tricks: 12}\n";
    let variant = war_sandbox::Variant::from_yaml(rules).unwrap();
    let result = war_sandbox::Game::new(&variant, 5).unwrap().finish().unwrap();
    let pile = &serde_json::to_value(result).unwrap()["players"][0]["pile"];
    let tests = format!("tests: [{{seed: 5, expect: {{players.0.pile: {pile}}}}}, {{name: g, seed: 5}}]");
    let folder = Folder::new();
    folder.write("v.yaml", format!("{rules}{tests}")).ok("test v.yaml --update");
    assert_has(folder.read("v.snap"), &["search 1: "]);
    folder.ok("test v.yaml");
}

#[test]
fn an_update_loses_nothing() {
    let folder = Folder::new();
    folder.write("v.yaml", "tests: [{name: g, deal: A / 2}]").write("v.snap", "my notes");
    assert_has(folder.error("test v.yaml --update"), &["is not a file of snapshots"]);
    assert_eq!(folder.read("v.snap"), "my notes");
    folder.write("v.snap", "").ok("test v.yaml --update");
    let written = folder.read("v.snap");
    folder.write("v.yaml", "tests: [{name: g, deal: A / X}]").error("test v.yaml --update");
    assert_eq!(folder.read("v.snap"), written);
}

#[test]
fn long_snapshots_and_many_tests_are_refused() {
    assert_has(run("- {set: [deck.ranks=3000]}").out, &["a snapshot may have 10,000 tricks"]);
    assert_has(run(&"- seed: 1\n".repeat(1001)).err, &["a file may have 1,000 tests"]);
}

#[test]
fn a_new_variant_passes_its_tests() {
    let folder = Folder::new();
    folder.ok("new mine");
    assert_has(folder.ok("test mine.yaml"), &["2 tests passed"]);
}
