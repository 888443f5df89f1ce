//! People's answers, from a pipe and from `--choices`.

use serde_json::{Value, json};

use crate::support::*;

const GAME: &str = "--rules hand-of-three --deal 'QS 9H 9D 2C 3C / 4S 5S 6S 7S 8S' --set pickup.order=played \
                    --strategies first --human 1 --seed 1";

fn session(more: &str, lines: &str) -> Output {
    let output = Folder::new().run_with_input(&format!("{GAME} {more}"), lines.replace("; ", "\n"));
    assert_eq!(output.status, Some(0), "{output:?}");
    output
}

/// Seat 1's cards at the end.
fn pile_after(more: &str, lines: &str) -> String {
    let result: Value =
        serde_json::from_str(session(more, &format!("{lines}; show json")).out.lines().last().unwrap()).unwrap();
    result["players"][0]["pile"]
        .as_array()
        .unwrap()
        .iter()
        .map(|card| card.as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_card_can_be_named_in_many_ways_and_comes_before_a_command() {
    for answer in ["QS", "qs", "Q♠", "q", "queen", "12", "\"QS\""] {
        assert_eq!(pile_after("", answer), "9H 9D 2C 3C QS 4S", "{answer}");
    }
    assert!(!session("", ":q; show json").out.contains('{'));
}

#[test]
fn a_wrong_answer_is_asked_again() {
    assert_eq!(pile_after("", "9; 1; KS; stpe; step; 9d"), "QS 9H 2C 3C 9D 4S");
    assert_has(session("", "9; 1").err, &["`9` could be 9H or 9D", "`1` is not one of the options"]);
}

#[test]
fn a_place_is_an_answer_where_no_option_is_a_number() {
    assert_eq!(pile_after("--set 'deal=JS QS KS / 2 3 4'", "2"), "JS KS QS 2");
}

#[test]
fn a_whole_pickup_can_be_one_line() {
    let war = "--set 'deal=5S 2S KS / 5H 9H 3H' --set hand.size=0 --set war.stake=1 --set pickup.order=chosen";
    for line in ["k 3 9 2 5h 5s", "K, 3, 9, 2, 5H", "k 3; 9; 2 2; 2 5h"] {
        assert_eq!(pile_after(war, line), "KS 3H 9H 2S 5H 5S", "{line}");
    }
}

#[test]
fn back_forgets_answers_and_set_gives_them_again() {
    assert_eq!(pile_after("", "q; 9h; back; 9d"), pile_after("", "q; 9d"));
    assert_eq!(pile_after("", "q; 9h; restart; goto 2"), "QS 9H 9D 2C 3C");
    assert_eq!(pile_after("", "q; 9h; set pickup.order=winner_last"), "9D 2C 3C 4S QS 5S 9H");
    assert_has(
        session("", "q; 2c; set hand.size=2").out,
        &["The answers stop in trick 2: `2C` is no longer an option"],
    );
}

#[test]
fn the_replay_line_plays_the_same_game() {
    let folder = Folder::new();
    let game = "--rules trumps --players Ana,Ben --human ana --strategies search:8 --set end.after_tricks=6 --seed 4";
    let played = folder.run_with_input(&format!("play {game}"), "Highest peak\n4\nhint\n1\n".repeat(6));
    let again = folder.ok(replay_in(&played.out));
    assert_eq!(again.split("\n\n").last(), played.out.split("\n\n").last());
    assert_has(again, &["Ana chooses Highest peak", "--choices highest_peak"]);
}

#[test]
fn play_says_when_answers_are_missing_wrong_or_left_over() {
    let folder = Folder::new();
    assert_has(folder.error(&format!("play {GAME} --choices QS")), &["the answers ran out in trick 2"]);
    assert_has(folder.error(&format!("play {GAME} --choices QS,QH")), &["`QH` is not one", "for Player 1 in trick 2"]);
    let one_trick = format!("play {GAME} --set end.after_tricks=1 --format jsonl");
    assert_has(folder.error(&format!("{one_trick} --choices QS,9H")), &["1 answer that nobody is asked for"]);
    assert_has(
        folder.ok(&format!("{one_trick} --choices QS")),
        &[r#"{"event":"choose","seat":1,"question":"flip","options":["QS","9H","9D"],"answer":"QS"}"#],
    );
}

#[test]
fn nothing_hidden_is_printed_without_a_peek() {
    let script =
        "fn on_trick(trick, game) { game.give(2, 2, 1); game.move(1, game.zone(\"pile\", 2), game.zone(\"aside\")); }";
    let folder = Folder::new();
    folder.write("s.rhai", script);
    // Every club stays hidden: in a pile, in the other hand, or in a stake.
    let game = "--rules hand-of-three --script s.rhai --strategies first --human 1 --set war.stake=1 --set pickup.order=played \
                --deal '9S 5S 2S 3S KC 4S QC / 3H 5H 2C AC JC 10C 9C 8C 7C'";
    let shown = folder.run_with_input(game, "9\n5\nshow\nseen\nlog\nrules\nhint\nodds 20\nstep\n");
    assert_has(&shown.out, &["WAR", "gives Player 2 1 card", "Try "]);
    assert!(!shown.out.contains('♣') && !shown.out.contains("KC"), "{}", shown.out);
    assert_has(folder.run_with_input(game, "peek\n").out, &["A♣"]);
}

#[test]
fn odds_go_by_what_the_person_knows() {
    // The other hand is 2 and 3 or 2 and ace, and the person cannot tell which.
    let odds = |other: &str| {
        let game = format!(
            "--deal '5 6 4 / {other}' --set hand.size=2 --set end.after_tricks=1 --strategies highest --human 1 --seed 1"
        );
        Folder::new().run_with_input(&game, "odds 3000\n").out.split("Over").last().unwrap().to_owned()
    };
    assert_eq!(odds("2 3 A"), odds("2 A 3"));
    // Two of the four unseen cards are in that hand, so half the time one is the ace.
    let share: f64 = odds("2 3 A").split("Player 1").nth(1).unwrap().split('%').next().unwrap().trim().parse().unwrap();
    assert!((47.0..53.0).contains(&share), "{share}");
}

#[test]
fn a_save_holds_the_answers_and_the_strategies_scripts() {
    let folder = Folder::new();
    folder.write("last.rhai", "fn choose(choice, view) { choice.options[-1] }");
    let game =
        "--rules hand-of-three --players 3 --strategies human,last.rhai,search:9 --deal 'A 2 3 4 / 5 6 7 8 / 9 10 J Q'";
    let before = folder.run_with_input(game, "a\n2\nsave g.json\n3\nshow json\n").out;
    std::fs::remove_file(folder.path("last.rhai")).unwrap();
    assert_eq!(folder.run_with_input("--load g.json", "3\nshow json\n").out.lines().last(), before.lines().last());
}

#[test]
fn a_version_2_save_opens_whole() {
    let path = project("tests/fixtures/save-version-2.json");
    let output = Folder::new().run_with_input(&format!("--load '{}'", path.display()), "show json\n");
    let result: Value = serde_json::from_str(output.out.lines().last().unwrap()).unwrap();
    assert_eq!((&result["tricks"], &result["players"][1]["hand"]), (&json!(2), &json!(["KH", "AH"])));
}

#[test]
fn a_seat_can_be_taken_from_inside_the_repl() {
    let output = Folder::new().run_with_input("--seed 1", "presets\nrules trumps\nhuman 1\n1\n");
    assert_has(
        output.out,
        &["With choices (`rules NAME`, and then `human 1` to play)", "Which fact", "Player 1 chooses Area"],
    );
}

#[test]
fn a_stake_that_goes_back_unseen_and_a_face_down_zone_stay_secret() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn on_trick_start(game) { game.move(1, game.zone(\"pile\", 2), game.zone(\"pot\")); }");
    let game = "--script s.rhai --set tie=back --set hand.size=2 --set 'zones.x={face: down, cards: 9 7 8}' --human 1 \
                --strategies first --deal '5S 3S 4S 2S / 5H 2H AH QH'";
    let shown = folder.run_with_input(game, "5S\nseen\nrules\n").out;
    assert_has(&shown, &["returned", "A  0 of 1 seen", "7 8 9"]);
}
