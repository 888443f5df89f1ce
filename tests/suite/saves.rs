use std::fs;

use crate::Game;
use crate::support::*;

fn fixture() -> String {
    fs::read_to_string(project("tests/fixtures/save-version-1.json")).unwrap()
}

/// The fixture is never to be changed: it stands for the saves that users have.
#[test]
fn a_version_1_save_opens_and_plays_on() {
    let folder = Folder::new();
    let output = folder.write("old.json", fixture()).run_with_input("--load old.json", "show json\nback 40\nrun\n");
    let now: serde_json::Value = serde_json::from_str(output.out.lines().next().unwrap()).unwrap();
    assert_eq!(
        (&now["tricks"], &now["players"][1]["name"], now["results"].as_array().unwrap().len()),
        (&60.into(), &"Ben".into(), 3)
    );
    insta::assert_snapshot!(output.out.rsplit("\n\n").next().unwrap());
}

#[test]
fn a_save_needs_no_other_file() {
    let (here, there) = (Folder::new(), Folder::new());
    here.ok("new ours");
    here.write("piles.txt", "7 7 *\n*");
    let played = here.run_with_input(
        "--rules ours.yaml --deal-file piles.txt --seed 18446744073709551615",
        "step 9\nsave g\ngoto 60\nshow json\n",
    );
    let resumed = there.write("g", here.read("g")).run_with_input("--load g", "goto 60\nshow json\n");
    assert_eq!((resumed.status, resumed.out.lines().last()), (Some(0), played.out.lines().last()));
}

#[test]
fn a_counted_game_is_saved_as_over() {
    let folder = Folder::new();
    let output = folder
        .run_with_input("--rules best-of-three --seed 2", "step 9\ncount\nshow json\nsave g\nnew\nload g\nshow json\n");
    let results: Vec<_> = output.out.lines().filter(|line| line.starts_with('{')).collect();
    assert_eq!(results[0], results[1]);
    assert_has(results[1], &["agreement"]);
}

#[test]
fn save_and_log_overwrite_only_their_own_kind() {
    let folder = Folder::new();
    folder.write("notes.txt", "precious");
    assert_eq!(folder.run_with_input("", "save g\nlog l\nstep\nsave g\nlog l\n").status, Some(0));
    let kept = ["notes.txt", "g", "l"].map(|name| folder.read(name));
    assert_has(&kept[1], &["\"trick\": 1"]);
    for command in ["save notes.txt", "log notes.txt", "save l", "log g"] {
        assert_has(folder.run_with_input("", command).err, &["is there already"]);
    }
    assert_eq!(["notes.txt", "g", "l"].map(|name| folder.read(name)), kept);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

/// Each fixture is a save of version 3 whose script would now mean something else, or be refused, and how that game ended.
#[test]
fn a_version_3_save_is_migrated_and_ends_as_it_did() {
    for name in ["ratio", "whole-ratio", "namesakes", "blind-flip", "slips", "strategy", "peeking"] {
        let fixture = |ending: &str| {
            fs::read_to_string(project(&format!("tests/fixtures/save-version-3/{name}.{ending}"))).unwrap()
        };
        let folder = Folder::new();
        folder.write("old.json", fixture("json"));
        for (save, commands) in [("old.json", "save new.json\nrun\nshow json\n"), ("new.json", "run\nshow json\n")] {
            let output = folder.run_with_input(&format!("--load {save}"), commands);
            assert_eq!(output.out.lines().last(), fixture("result.json").lines().next(), "{name}: {}", output.err);
        }
        if name == "peeking" {
            // Its strategy reads a secret, which only the saved game still shows it.
            continue;
        }
        // The migrated rules pass today's checks, and play the same game.
        folder.write("rules.yaml", Game::restore(&fixture("json")).unwrap().variant().to_yaml());
        assert_eq!(folder.ok("play rules.yaml --seed 5 --format json"), fixture("result.json"), "{name}");
    }
}

#[test]
fn a_real_clock_is_saved_and_ends_the_game_on_time() {
    let mut game = Game::new(&try_variant("timed", "end.after_minutes=1").unwrap(), 35).unwrap();
    game.start_real_clock().unwrap();
    // At three seconds a flip, table time would have stopped this by trick 20.
    game.go_to(30).unwrap();
    game.set_real_seconds(45.0);
    let mut again = Game::restore(&game.save()).unwrap();
    assert_eq!((again.trick(), again.real_seconds(), again.is_over()), (30, Some(45.0), false));

    // The 15 seconds that are left are at most five more flips in the program.
    let output = Folder::new().write("g.json", game.save()).run_with_input("--load g.json", "run\nshow json\n");
    let result: serde_json::Value = serde_json::from_str(output.out.lines().last().unwrap()).unwrap();
    assert!((31..=35).contains(&result["tricks"].as_u64().unwrap()), "{result}");

    again.set_real_seconds(60.0);
    assert_has(Game::restore(&again.save()).unwrap().result().reason.unwrap(), &["time is up"]);
}
