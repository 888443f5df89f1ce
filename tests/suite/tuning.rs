//! `tune`.

use serde_json::{Value, json};

use crate::support::*;

/// Seat 1 takes three tricks, at three seconds each.
const SWEEP: &str = "--deal 'A A A / 2 2 2' --games 1000 --seed 1";

fn sets(arguments: &str) -> Value {
    let tuned = Folder::new().json(&format!("tune {arguments}"));
    tuned["found"].as_array().unwrap().iter().map(|answer| answer["set"].clone()).collect()
}

#[test]
fn the_value_nearest_to_the_rules_own_is_chosen() {
    // Three flips fit in six seconds at two seconds each, or less.
    assert_eq!(sets(&format!("{SWEEP} --within 0.1 --vary pace.flip=1,4,2,2.5")), json!([["pace.flip=2"]]));
    // The first to n tricks needs at most 2n - 1.
    let shorter = "speed-war --goal 'tricks.max<=9' --vary end.tricks_won=1..12 --games 200 --seed 1";
    assert_eq!(sets(shorter), json!([["end.tricks_won=5"]]));
}

#[test]
fn fewer_keys_come_before_smaller_steps() {
    let vary = "--vary pace.flip=1,1.5,2 --vary end.after_tricks=2";
    // Two tricks at two seconds would also fit in four seconds, and are two steps against three.
    assert_eq!(sets(&format!("{SWEEP} --goal 'minutes.max<=0.07' {vary}")), json!([["pace.flip=1"]]));
    assert_eq!(
        sets(&format!("{SWEEP} --goal 'minutes.max<=0.04' {vary}")),
        json!([["pace.flip=1", "end.after_tricks=2"]])
    );
}

#[test]
fn every_goal_has_to_be_met() {
    let goals = "--within 0.1 --goal 'points[0].mean >= 6' --vary points.trick=1..3 --vary pace.flip=1,2";
    assert_eq!(sets(&format!("{SWEEP} {goals}")), json!([["points.trick=2", "pace.flip=2"]]));
}

#[test]
fn built_in_changes_come_in_plain_words_and_their_command_repeats_the_figures() {
    // Aces tie, and with three cards to lay nobody can fight. Laying one, the king beats the queen.
    let (folder, rules) = (Folder::new(), "--deal 'A 2 K / A 2 Q' --goal 'outcomes.draw<=0' --games 100 --seed 1");
    let text = folder.ok(&format!("tune {rules}"));
    assert_has(&text, &["Lay one card in a war, not three.", "Let whoever has too few cards for a war lay fewer."]);
    let command = text.lines().find_map(|line| line.trim().strip_prefix("war-sandbox ")).unwrap();
    let best = &folder.json(&format!("tune {rules}"))["found"][0];
    assert_eq!(folder.json(command), best["summary"]);
    assert_ne!(best["summary"]["seed"], 1);
}

#[test]
fn pairs_of_built_in_changes_are_tried_when_no_single_one_will_do() {
    // Seat 1 has to win the war with its king, so the stake must go, and then turn over a won pile, which takes time.
    let goals = "--goal 'minutes.min>=0.3' --goal 'wars.min>=1' --goal 'wins.0>=100%'";
    let found = sets(&format!("--deal 'A K / A 3 2' {goals} --games 100 --seed 1"));
    assert!(found.as_array().unwrap().iter().all(|set| set.as_array().unwrap().len() == 2), "{found}");
    assert!(found.as_array().unwrap().contains(&json!(["war.stake=0", "pickup.to=won_pile"])), "{found}");
}

#[test]
fn rules_that_meet_the_goal_need_no_change() {
    assert_eq!(sets(&format!("{SWEEP} --within 0.15")), json!([[]]));
    assert_has(Folder::new().ok(&format!("tune {SWEEP} --within 1")), &["already meet"]);
}

#[test]
fn an_answers_interval_is_inside_the_goal() {
    // Among hundreds of changes, a thousand games of a thousand show only that the share is above 98.5%.
    assert_eq!(sets(&format!("{SWEEP} --within 1 --share 98")), json!([[]]));
    assert_eq!(sets(&format!("{SWEEP} --within 1 --share 99%")), json!([]));
    assert_eq!(sets(&format!("{SWEEP} --within 1 --share 1")), json!([[]]));
    assert_eq!(sets(&format!("{SWEEP} --goal 'wins.0>=980'")), json!([[]]));
    assert_eq!(sets(&format!("{SWEEP} --goal 'wins.0>=0.99'")), json!([]));
}

#[test]
fn the_clock_is_a_last_resort() {
    // Thirty tricks take a minute and a half, whatever else is changed.
    let rules = format!("--deal '{} / {}' --within 1 --games 1000 --seed 1", "A ".repeat(30), "2 ".repeat(30));
    assert_eq!(sets(&rules), json!([["end.after_minutes=1"]]));
    assert_has(Folder::new().ok(&format!("tune {rules}")), &["Stop after 1 minute, and count cards."]);
    assert_eq!(sets(&format!("{rules} --vary war.stake=1")), json!([]));
}

#[test]
fn with_no_answer_the_nearest_is_given() {
    let (folder, goal) = (Folder::new(), format!("tune {SWEEP} --goal 'points.0.mean>=99'"));
    let tuned = folder.json(&format!("{goal} --vary points.trick=0..3"));
    assert_eq!((&tuned["tried"], &tuned["found"], &tuned["partial"]), (&json!(4), &json!([]), &json!(false)));
    assert_has(folder.ok(&format!("{goal} --vary points.trick=0..3")), &["nearest", "Set points.trick to 3", "is 9."]);
    assert_has(folder.ok(&format!("{goal} --vary points.trick=-1")), &["as they are come nearest"]);
}

#[test]
fn scripts_own_cards_and_their_settings_can_be_tuned() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn on_trick(trick, game) { game.tally(\"treats\", params.treats); }");
    let rules = "--script s.rhai --set params.treats=1 --set 'deck.cards=[Ant, Bee]' --deal 'Bee Bee / Ant Ant'";
    let tune = format!("tune {rules} --vary params.treats=1..9 --games 100");
    let found = &folder.json(&format!("{tune} --goal 'tallies.treats.mean>=7'"))["found"];
    assert_eq!(found[0]["set"], json!(["params.treats=4"]));
    assert_has(folder.error(&format!("{tune} --goal 'tallies.treat.mean>=7'")), &["did you mean `treats`"]);
}

#[test]
fn strategies_can_be_varied() {
    // Seat 2 always flips its 5, which only the queen beats.
    let rules = "--deal '2 Q / 5 5' --set hand.size=2 --set end.after_tricks=1 --games 100";
    let found = sets(&format!("{rules} --goal 'wins.0>=100%' --vary strategies=first,lowest,highest"));
    assert_eq!(found, json!([["strategies=highest"]]));
}

#[test]
fn any_number_of_threads_gives_the_same_answers() {
    let folder = Folder::new();
    let tune =
        |threads| folder.ok(&format!("tune --set deck.ranks=7 --within 3 --games 300 --seed 2 --threads {threads}"));
    assert_eq!(tune(1), tune(3));
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::new();
    for (arguments, reason) in [
        ("--goal 'war.mean>=5'", "did you mean `wars.mean`"),
        ("--goal 'wars.mean>5'", "no `<=` or `>=`"),
        ("--goal 'wars.mean>=many'", "does not end in a number"),
        ("--goal 'wars.mean>=5%'", "not about a share"),
        ("--goal 'wins.2>=5%'", "lists count from 0"),
        ("--goal 'wins.0>=20000'", "10,000 games"),
        ("--goal 'within>=0.9'", "within how many minutes"),
        (&format!("--goal '{}>=1'", "x".repeat(200)), "more than 200"),
        (&"--goal 'wars.mean>=1' ".repeat(21), "at most 20 goals"),
        ("--within 5 --vary war.steak=1..3", "`war.stake`"),
        ("--within 5 --vary war.stake=0..200 --vary deck.ranks=2..99", "at most 10,000"),
    ] {
        assert_has(folder.error(&format!("tune {arguments}")), &[reason]);
    }
    for wrong in ["", "--share 90 --goal 'wars.mean>=1'", "--within 5 --share 101", "--within 5 --games 99"] {
        assert_eq!(folder.run(&format!("tune {wrong}")).status, Some(2), "{wrong}");
    }
    folder.write("s.rhai", "fn stake_size(card, depth) { params.stake }");
    let error = folder.error("tune --script s.rhai --set params.stake=1 --vary params.stake=-1 --within 1 --games 100");
    assert_has(folder.error(replay_in(&error)), &["cannot be negative"]);
}

#[test]
fn the_command_for_a_clock_repeats_its_figures() {
    // Nine tricks at seven seconds run three seconds past the minute.
    let deal = format!("--deal '{} / {}' --set pace.flip=7", "A ".repeat(30), "2 ".repeat(30));
    let tune = format!("tune {deal} --within 1 --games 1000 --seed 1");
    let folder = Folder::new();
    let text = folder.ok(&tune);
    let summary = folder.json(text.lines().find_map(|line| line.trim().strip_prefix("war-sandbox ")).unwrap());
    assert_eq!((&summary["within"], &summary["minutes"]["max"]), (&json!(1.0), &json!(1.05)));
    assert_eq!(summary, folder.json(&tune)["found"][0]["summary"]);
}

#[test]
fn a_far_longer_game_is_offered_only_for_a_goal_that_needs_one() {
    // Four tricks take eight minutes and often come out level. If won cards are played again, a game takes four times as long.
    let rules = "--set deck.ranks=8 --set deck.suits=1 --set pickup.to=score_pile --set pace.flip=120";
    let tune = format!("{rules} --goal 'outcomes.draw<=0' --games 200 --seed 1");
    let found = sets(&tune).to_string();
    assert!(found.contains("deck.ranks") && !found.contains("pickup.to"), "{found}");
    assert_has(sets(&format!("{tune} --goal 'tricks.mean>=10'")).to_string(), &["pickup.to=bottom"]);
}

#[test]
fn a_handicap_replaces_the_one_that_the_rules_have() {
    // Mia takes the one trick 2 times in 7, and ties it 3 times in 7. With a card more, a tie also wins her the game.
    let game = "--players Leo,Mia --set deck.ranks=2 --set tie=back --set end.after_tricks=1";
    let tune = format!("tune {game} --set handicap.Leo=2 --seed 1");
    let folder = Folder::new();
    let best = &folder.json(&format!("{tune} --win Mia=71.4%"))["found"][0];
    assert_eq!(best["set"], json!(["handicap.Leo=null", "handicap.Mia=1"]));
    let text = folder.ok(&format!("{tune} --win Mia=71.4%"));
    assert_eq!(text.matches("3 to Leo and 5 to Mia").count(), 1, "{text}");
    let command = text.lines().find_map(|line| line.trim().strip_prefix("war-sandbox ")).unwrap();
    assert_eq!(folder.json(command), best["summary"]);
    assert_has(folder.ok(&format!("{tune} --win Mia=28.6%")), &["1. Deal evenly, with no handicap."]);
}
