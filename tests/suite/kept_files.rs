//! An output replaces only an earlier one of its kind, and a rule file has only its own kinds of file read.

use crate::support::*;

#[test]
fn an_output_replaces_only_its_own_kind() {
    let folder = Folder::new();
    let notes = "Tuesday · seed 5\nMia won.\n";
    let annotated = "rules,game,seed,deal,outcome,winners,winner_names,tricks,flips,wars,minutes,cycle_start,cycle_length,tallies,notes\n";
    let sheet = folder.ok("explain --format html");
    for contents in ["war: {stake: 1}\n", "name,speed\nA,1\n", notes, annotated, &sheet] {
        folder.write("mine", contents);
        for command in ["simulate --csv", "simulate --report", "compare classic --csv", "tournament trumps --report"] {
            assert_has(folder.error(&format!("{command} mine --games 2")), &["`mine` is there already"]);
        }
        for command in ["log mine", "save mine"] {
            assert_has(folder.run_with_input("", command).err, &["`mine` is there already"]);
        }
        assert_eq!(folder.read("mine"), contents);
    }
    for seed in ["11", "22"] {
        folder.ok(&format!("compare --vary war.stake=1,2 --games 2 --seed {seed} --csv a.csv --report a.html"));
        assert_eq!(folder.run_with_input(&format!("--seed {seed}"), "log a.txt\nsave a.json").status, Some(0));
    }
    assert_has(folder.read("a.html") + folder.read("a.txt").as_str(), &["--seed 22", "· seed 22\n"]);
}

#[test]
fn a_rule_file_names_only_files_of_the_right_kind() {
    let folder = Folder::new();
    folder.write("private", "name\nhunter2\nswordfish\n");
    for key in ["deck.cards: private", "script: private", "extends: ./private", "tests: [{set: [deck.cards=private]}]"]
    {
        folder.write("v.yaml", key);
        let output = folder.run(if key.starts_with("tests") { "test v.yaml" } else { "play v.yaml" });
        let said = output.out + output.err.as_str();
        assert!(said.contains("its name does not end in") && !said.contains("hunter2"), "{said}");
    }
    // Whoever types a path means it.
    assert_has(folder.ok("play --set deck.cards=private --set deck.in_order=true"), &["hunter2"]);
}

#[test]
#[cfg(unix)]
fn a_rule_file_cannot_name_a_pipe_or_a_link_to_another_kind() {
    let folder = Folder::new();
    folder.write("private", "name\nhunter2\nswordfish\n");
    std::os::unix::fs::symlink("private", folder.path("link.csv")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe.csv")).status().unwrap().success());
    assert_has(folder.write("v.yaml", "deck.cards: link.csv").error("play v.yaml"), &["a link to another kind"]);
    assert_has(folder.write("v.yaml", "deck.cards: pipe.csv").error("play v.yaml"), &["a pipe or a device"]);
}

#[test]
fn a_report_is_known_by_its_mark_or_by_the_early_style() {
    let folder = Folder::new();
    let command = "simulate --games 10 --report r.html";
    folder.ok(command);
    let restyled = folder.read("r.html").replace("<style>", "<style>p { margin: 0 } ");
    folder.write("r.html", restyled).ok(command);
    let head = r#"<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>War</title><style>"#;
    folder.write("r.html", format!("{head}body {{ margin: 0 auto; max-width: 62rem; }}")).ok(command);
    assert_has(folder.write("r.html", head).error(command), &["is not an earlier report"]);
}
