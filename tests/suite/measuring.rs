//! `simulate` and `compare`.

use serde_json::{Value, json};

use crate::support::*;

fn rows(folder: &Folder, name: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_path(folder.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn summary_text() {
    insta::assert_snapshot!(Folder::new().ok("simulate underdog --set deck.ranks=7 --set points.war=1 --players Ana,Ben --games 300 --within 5 --leads --seed 1"));
}

#[test]
fn comparison_text() {
    insta::assert_snapshot!(
        Folder::new()
            .ok("compare classic battle --vary war.stake=1..2 --vary deck.ranks=4,6 --games 500 --within 2 --seed 1")
    );
}

#[test]
fn exact_figures_for_a_deck_small_enough_to_count_by_hand() {
    // Of the six orders of 1 1 2 2, two give one player both twos, who wins in two tricks. Two
    // more tie twice and draw. In the last two the players take a trick each, and hold 2 1 / 2 1.
    let summary = Folder::new().json("simulate --all-deals --set deck.ranks=2 --set deck.suits=2 --set war.stake=0 --set pickup.order=winner_first --within 0.1");
    assert_eq!((&summary["games"], &summary["exact"], &summary["wins"]), (&json!(6), &json!(true), &json!([1, 1])));
    assert_eq!(summary["outcomes"], json!({ "win": 2, "draw": 4, "endless": 0, "unfinished": 0 }));
    let sd = (2.0_f64 / 3.0).sqrt();
    assert_eq!(
        summary["tricks"],
        json!({ "mean": 2.0, "ci95": [2.0, 2.0], "sd": sd, "min": 1, "p50": 2, "p95": 3, "max": 3 })
    );
    assert_eq!((&summary["flips"]["max"], &summary["within"]), (&json!(4), &json!(4.0 / 6.0)));
}

#[test]
fn all_deals_says_how_many_and_refuses_what_it_cannot_count() {
    let folder = Folder::new();
    assert_has(folder.run("simulate --all-deals tod-und-leben --set deck.ranks=2").err, &["all 70 deals"]);
    for (arguments, reason) in [
        ("--set pickup.order=seat", "about 9.2e49"),
        ("--set deck.ranks=2", "random order"),
        ("battle --set deck.ranks=2", "won piles are shuffled"),
        ("hand-war --set deck.ranks=2 --set pickup.order=seat", "draws on chance"),
        ("integer-war --set deck.ranks=2 --set pickup.order=seat", "looks at suits"),
        ("honorable-war --set deck.ranks=2 --set pickup.order=seat", "sees suits"),
        ("points-war --set deck.ranks=2", "a match"),
    ] {
        assert_has(folder.error(&format!("simulate --all-deals {arguments}")), &[reason]);
    }
}

#[test]
fn the_csv_is_in_order_replays_and_adds_up_to_the_summary() {
    let folder = Folder::new();
    let rules = "points-war --players 3";
    let summary = folder.json(&format!("simulate {rules} --games 700 --seed 3 --threads 4 --csv g.csv"));
    let games = rows(&folder, "g.csv");
    assert!(games.iter().zip(1..).all(|(row, number)| row["game"] == number.to_string() && row["seed"].len() <= 15));
    for (column, figures) in
        [("tricks", &summary["tricks"]), ("minutes", &summary["minutes"]), ("points_3", &summary["points"][2])]
    {
        let mut values: Vec<f64> = games.iter().map(|row| row[column].parse().unwrap()).collect();
        values.sort_by(f64::total_cmp);
        assert!((values.iter().sum::<f64>() / 700.0 - figures["mean"].as_f64().unwrap()).abs() < 1e-9);
        assert_eq!([values[349], values[664]], ["p50", "p95"].map(|name| figures[name].as_f64().unwrap()));
    }
    let replayed = folder.json(&format!("play {rules} --seed {}", games[333]["seed"]));
    assert_eq!(replayed["players"][2]["points"].to_string(), games[333]["points_3"]);
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_other_seeds_other_games() {
    let folder = Folder::new();
    let run = |threads, seed| {
        let summary = folder.ok(&format!("simulate underdog --set deck.ranks=7 --games 200 --leads --seed {seed} --threads {threads} --csv g.csv --format json"));
        (summary, folder.read("g.csv"))
    };
    assert_eq!(run(1, 1), run(5, 1));
    let seeds = |seed| {
        run(2, seed);
        rows(&folder, "g.csv").into_iter().map(|row| row["seed"].clone()).collect::<std::collections::HashSet<_>>()
    };
    assert!(seeds(1).is_disjoint(&seeds(2)));
}

#[test]
fn the_longest_game_and_an_endless_one_replay() {
    let folder = Folder::new();
    let rules =
        "--set deck.ranks=7 --set deck.suits=1 --set deck.jokers=3 --set war.stake=0 --set pickup.order=winner_last";
    for games in ["--games 400 --seed 1", "--all-deals --deal '7 1 * / 3 *'"] {
        let (text, summary) =
            (folder.ok(&format!("simulate {rules} {games}")), folder.json(&format!("simulate {rules} {games}")));
        for (heading, field, outcome) in
            [("The longest", "longest", "win"), ("An endless", "endless_example", "endless")]
        {
            let by_command = folder.json(replay_in(&text[text.find(heading).unwrap()..]));
            let by_deal = folder.json(&format!("play {rules} --deal {}", summary[field]["deal"]));
            assert_eq!([&by_command["tricks"], &by_deal["tricks"]], [&summary[field]["tricks"]; 2]);
            assert_eq!(by_command["outcome"], outcome);
        }
    }
}

#[test]
fn with_no_finished_game_the_figures_are_null() {
    let folder = Folder::new();
    let summary = folder.json("simulate --set end.give_up_after=1 --games 9 --within 5 --report r.html");
    assert_eq!(summary["outcomes"]["unfinished"], 9);
    assert!(
        ["tricks", "minutes", "longest"].iter().all(|field| summary[field].is_null()) && summary["points"][0].is_null()
    );
    assert_eq!(summary["within"], 0.0);
}

#[test]
fn a_tally_is_zero_in_games_that_never_mention_it() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn on_trick(trick, game) { if trick.winner == 1 { game.tally(\"mine\", 2); } }");
    let summary = folder
        .json("simulate --script s.rhai --set deck.ranks=2 --set deck.suits=1 --all-deals --set pickup.order=seat");
    assert_eq!([&summary["tallies"]["mine"]["mean"], &summary["tallies"]["mine"]["min"]], [&json!(1.0), &json!(0)]);
}

#[test]
fn lead_changes_and_comebacks() {
    // Seat 1 leads by 2, 4, 2 and 0 cards, and then seat 2 by 2.
    let summary =
        Folder::new().json("simulate --deal 'A A 2 2 2 / 3 3 K K K' --set end.after_tricks=5 --leads --games 3");
    assert_eq!(summary["leads"]["changes"]["mean"], 1.0);
    assert_eq!([&summary["leads"]["winner_was_behind"], &summary["leads"]["winner_was_behind_at_half_time"]], [1.0; 2]);
    assert_eq!(Folder::new().json("simulate --deal 'A A / 2 2' --leads --games 3")["leads"]["winner_was_behind"], 0.0);
}

#[test]
fn a_script_error_names_the_first_game_that_has_it() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn stake_size(card, depth) { if depth == 3 { -1 } }");
    let error = folder.error("simulate --script s.rhai --seed 1 --threads 1");
    assert_eq!(folder.error("simulate --script s.rhai --seed 1 --threads 6 --csv g.csv"), error);
    assert_has(folder.error(replay_in(&error)), &["cannot be negative"]);
    assert!(!folder.path("g.csv").exists());
}

#[test]
fn compare_plays_the_same_seeds_and_marks_only_real_differences() {
    let folder = Folder::new();
    let rows = folder.json("compare classic --vary war.stake=2..3 --vary 'deck.ranks=[2,3,4],5' --games 50 --seed 4");
    assert_eq!(rows[1]["vary"], json!({ "war.stake": "2", "deck.ranks": "5" }));
    let mut last = rows[3].clone();
    last.as_object_mut().unwrap().remove("vary");
    assert_eq!(last, folder.json("simulate --set deck.ranks=5 --games 50 --seed 4"));
    let marks = |arguments| {
        folder.ok(&format!("compare {arguments} --games 1000 --seed 4")).lines().nth(4).unwrap().matches('*').count()
    };
    assert_eq!((marks("classic peace"), marks("classic five-card-war")), (0, 3));
    assert!(matches!(folder.json("compare --vary flip=1 --games 1"), Value::Array(rows) if rows.len() == 1));
}

#[test]
fn a_comparisons_csv_has_a_column_for_each_varied_key() {
    let folder = Folder::new();
    folder.ok("compare --vary points.trick=-1,2 --vary name=a,=b --games 1 --csv g.csv");
    let varied: Vec<_> =
        rows(&folder, "g.csv").iter().map(|row| format!("{} {}", row["vary.points.trick"], row["vary.name"])).collect();
    assert_eq!(varied, ["-1 a", "-1 '=b", "2 a", "2 '=b"]);
}

#[test]
fn both_summaries_own_up_to_what_their_figures_hide() {
    let folder = Folder::new();
    for command in ["simulate", "compare classic"] {
        let run = |more: &str| folder.ok(&format!("{command} --games 5 --seed 1 --within 1 {more}"));
        assert_has(run("--set end.give_up_after=1"), &["leave out what was endless or unfinished"]);
        assert!(!run("").contains("leave out"));
    }
    assert_has(folder.ok("compare classic --players Ana,Ben --games 1"), &["Ana wins"]);
}

#[test]
fn opposed_rows_are_not_starred_by_chance() {
    // On one deal the two rules have opposite winners, and both win half. Unpaired, 1 run in 60 is starred.
    let folder = Folder::new();
    let run = |seed| {
        folder.ok(&format!(
            "compare classic peace --set pickup.to=score_pile --set deck.ranks=5 --games 100 --threads 1 --seed {seed}"
        ))
    };
    assert!((0..240).filter(|&seed| run(seed).contains("%*")).count() <= 1);
}

#[test]
fn a_small_difference_between_alike_rows_is_starred() {
    let rows = Folder::new().ok("compare speed-war --vary pace.flip=3,3.01 --games 100 --seed 1");
    assert_eq!(rows.lines().nth(4).unwrap().matches('*').count(), 1, "{rows}");
}

#[test]
fn few_games_get_no_margin() {
    let folder = Folder::new();
    assert!(folder.json("simulate --games 29")["tricks"]["ci95"].is_null());
    assert!(folder.json("simulate --games 30")["tricks"]["ci95"].is_array());
    assert!(
        !folder.ok("simulate --games 29 --seed 1").contains('±')
            && folder.ok("simulate --games 30 --seed 1").contains('±')
    );
}

#[test]
fn an_instruction_set_can_be_named() {
    let (folder, arguments) = (Folder::new(), "simulate --games 200 --seed 1 --format json");
    let with_set = |name: &str| folder.command(arguments).env("WAR_SANDBOX_SIMD", name).output().unwrap();
    let summary: Value = serde_json::from_slice(&with_set("baseline").stdout).unwrap();
    assert_eq!(summary["tricks"], folder.json("simulate --games 200 --seed 1")["tricks"]);
    let refused = with_set("mmx");
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("baseline"));
}

#[test]
fn a_game_that_the_clock_stops_is_within_the_clocks_time() {
    // At 25 seconds a trick, the clock stops a game after 75 seconds.
    let rules = "--deal 'A A A A A / 2 2 2 2 2' --set pace.flip=25 --set end.after_minutes=1 --games 40";
    let folder = Folder::new();
    let run = |options: &str| folder.json(&format!("simulate {rules} {options}"));
    assert_eq!(run("--within 1")["within"], 1.0);
    assert_eq!(run("--within 0.9")["within"], 0.0);
    assert_eq!(run("--within 1 --by-dealt A")["groups"][0]["within"], 1.0);
    assert_eq!(run("--within 3 --set match.rounds=3 --set points.trick=1")["within"], 1.0);
    assert_eq!(run("--within 2.9 --set match.rounds=3 --set points.trick=1")["within"], 0.0);
    let compared = folder.ok(&format!("compare {rules} --within 1 --vary end.after_minutes=2,1"));
    assert_has(compared, &["100%*"]);
}

#[test]
fn times_tables_is_seldom_drawn_and_fits_twelve_minutes() {
    let summary = Folder::new().json("simulate times-tables --games 2000 --within 12 --seed 1");
    assert!(summary["outcomes"]["draw"].as_u64() < Some(20) && summary["within"] == 1.0, "{summary}");
}
