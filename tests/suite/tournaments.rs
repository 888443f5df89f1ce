//! `tournament`.

use serde_json::json;

use crate::support::*;

/// One trick from equal hands, so `highest` always beats `lowest`, and `first` plays as `lowest` does.
const RULES: &str = "--deal '2 K / 2 K' --set hand.size=2 --set tie=discard --set end.after_tricks=1 --seed 1";

#[test]
fn every_pair_is_counted_for_its_first_strategy() {
    let standings = Folder::new().json(&format!("tournament {RULES} --strategies lowest,highest,first --games 21"));
    assert_eq!(standings["strategies"], json!(["lowest", "highest", "first"]));
    let pairs = standings["pairs"].as_array().unwrap().iter();
    let rows: Vec<_> = pairs
        .map(|pair| json!(["a", "b", "games", "wins", "losses", "draws", "share"].map(|field| &pair[field])))
        .collect();
    assert_eq!(
        rows,
        [
            json!(["lowest", "highest", 21, 0, 21, 0, 0.0]),
            json!(["lowest", "first", 21, 0, 0, 21, 0.5]),
            json!(["highest", "first", 21, 21, 0, 0, 1.0]),
        ]
    );
}

#[test]
fn the_last_sentence_says_whether_skill_matters() {
    let said = |field: &str| Folder::new().ok(&format!("tournament {RULES} --strategies {field} --games 400"));
    assert_has(said("lowest,highest"), &["Skill matters a great deal: highest takes 100%", "1  highest"]);
    assert_has(Folder::new().ok("tournament speed-war --games 4"), &["Skill cannot matter"]);
    assert_has(said("lowest,first"), &["No skill shows"]);
    assert_has(said("random,lowest"), &["Choices matter, as random takes"]);
}

/// With the seats swapped, one policy against itself wins once and loses once on each deal.
#[test]
fn the_interval_knows_that_the_games_come_in_pairs() {
    let standings = Folder::new().json("tournament hand-of-three --strategies first,first --games 400 --seed 1");
    let (pair, bound) = (&standings["pairs"][0], |index: usize| standings["pairs"][0]["ci95"][index].as_f64().unwrap());
    // Unpaired, it would be 0.451 to 0.549.
    assert!(pair["share"] == 0.5 && bound(0) > 0.48 && bound(0) < 0.5 && bound(1) < 0.52, "{pair}");
}

#[test]
fn threads_change_nothing_and_teams_play_as_one() {
    let command = "tournament team-war --set hand.size=2 --set end.after_tricks=6 --strategies random,search:6 --games 40 --seed 2";
    let [one, three] = [1, 3].map(|threads| Folder::new().json(&format!("{command} --threads {threads}")));
    assert_eq!(one, three);
    assert_eq!(one["pairs"][0]["games"], 40);
}

#[test]
fn a_field_that_cannot_play_is_refused() {
    assert_has(Folder::new().error("tournament trumps --strategies search"), &["2 to 16 strategies"]);
    assert_has(Folder::new().error("tournament trumps --strategies random,human"), &["nobody can be asked"]);
}

/// Alone against three, `highest` takes every game, and `lowest` none.
#[test]
fn a_ranking_stays_a_share_with_many_sides() {
    let rules = RULES.replace("2 K / 2 K", "2 K / 2 K / 2 K / 2 K");
    let said = Folder::new().ok(&format!("tournament {rules} --set 'strategies=[highest, lowest]' --games 40"));
    assert_has(said, &["1  highest  100%", "2  lowest     0%", "1 in 4 is even"]);
}

#[test]
fn a_few_games_give_no_verdict() {
    let said = Folder::new().ok("tournament hand-of-three --strategies highest,random --games 4 --seed 1");
    assert_has(said, &["Too few games were played"]);
}

#[test]
fn text_json_and_report_have_the_share_of_the_games_that_ended() {
    let folder = Folder::new();
    let command = "tournament hand-of-three --strategies highest,random --set end.give_up_after=150 --seed 1";
    let pair = &folder.json(command)["pairs"][0];
    let [wins, losses, draws, unfinished, share] =
        ["wins", "losses", "draws", "unfinished", "share"].map(|field| pair[field].as_f64().unwrap());
    assert!(unfinished > 50.0 && wins != losses, "{pair}");
    assert_eq!(wins + losses + draws, 200.0);
    assert_eq!(share, (wins + (draws - unfinished) / 2.0) / (200.0 - unfinished));
    let written = format!("{:.1}%", 100.0 * share);
    assert_has(folder.ok(&format!("{command} --report r.html")), &[&written]);
    assert_has(folder.read("r.html"), &[&written]);
}
