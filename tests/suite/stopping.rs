//! Signals, closed pipes, and what a real shell makes of the program.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::*;

const SLOW: &str = "print(1); fn beats(a, b) { let x = 0; for i in 0..5000 { x += i; } false }";

/// Sends a signal once the program has loaded its script and is at work.
fn stopped(folder: &Folder, arguments: &str, signal: &str) -> (Option<i32>, String) {
    let mut child =
        folder.command(arguments).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap());
    said.read_line(&mut String::new()).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

fn shell(folder: &Folder, shell: &str, line: &str) -> String {
    let bin = std::path::Path::new(PROGRAM).parent().unwrap().display();
    let path = format!("{bin}:{}", std::env::var("PATH").unwrap());
    let output =
        Command::new(shell).args(["-c", line]).env("PATH", path).current_dir(folder.path("")).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn ctrl_c_gives_status_1_and_keeps_earlier_files() {
    let folder = Folder::new();
    folder.write("s.rhai", SLOW);
    let game = "--set deck.ranks=250 --set players=16";
    for command in ["play -q --script s.rhai", "check s.rhai"] {
        assert_eq!(stopped(&folder, &format!("{command} {game}"), "INT").0, Some(1), "{command}");
    }
    folder.write("quick.rhai", "print(1); fn on_start(game) {}").ok("simulate --games 3 --csv g.csv");
    let earlier = folder.read("g.csv");
    assert_eq!(stopped(&folder, "simulate --script quick.rhai --games 1e9 --csv g.csv", "INT").0, Some(1));
    assert_eq!(folder.read("g.csv"), earlier);
    assert!(folder.read("g.partial.csv").starts_with("rules,game,"));
}

#[test]
fn some_of_all_deals_get_no_intervals() {
    let folder = Folder::new();
    let (_, json) =
        stopped(&folder, "simulate --all-deals --set deck.ranks=4 --set pickup.order=seat --format json", "INT");
    assert_has(json, &["\"partial\":true", "\"wins_ci95\":[null,null]", "\"ci95\":null"]);
}

#[test]
fn a_hunt_keeps_its_best_so_far() {
    let folder = Folder::new();
    folder.write("s.rhai", "print(1); fn on_start(game) {}");
    let (status, out) = stopped(&folder, "hunt --script s.rhai --set deck.ranks=3 --seconds 1000", "INT");
    assert_eq!(status, Some(1));
    assert_has(out, &["Partial result", "war-sandbox play"]);
}

#[test]
fn a_killed_run_leaves_no_draft() {
    let folder = Folder::new();
    folder.write("s.rhai", "print(1); fn on_start(game) {}");
    stopped(&folder, "simulate --script s.rhai --games 1e9 --csv g.csv --report r.html", "TERM");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn rows_can_go_to_a_pipe_that_closes() {
    let folder = Folder::new();
    for target in ["-", "/dev/stdout"] {
        let line = format!("rm -f k.html; war-sandbox simulate speed-war --csv {target} --report k.html | head -1");
        assert!(shell(&folder, "sh", &line).starts_with("rules,game,"));
        assert_has(folder.read("k.html"), &["10,000 games"]);
    }
    assert_eq!(folder.ok("simulate --games 3 --csv -").lines().count(), 4);
}

#[test]
fn bash_completes_after_a_command() {
    let line = "source <(war-sandbox completions bash); COMP_WORDS=(war-sandbox simulate --all); COMP_CWORD=2; \
                _war__sandbox war-sandbox --all simulate; echo $COMPREPLY";
    assert_eq!(shell(&Folder::new(), "bash", line), "--all-deals\n");
}

#[test]
fn a_replay_line_works_in_a_plain_shell() {
    let folder = Folder::new();
    folder.write("-r.yaml", "flip: 1").write("a–b.yaml", "flip: 1");
    for arguments in ["play -q --rules=-r.yaml", "--ascii play -q a–b.yaml", "play -q --deal '# 5% \\n\nA 2\nK 3'"] {
        let out = folder.ok(arguments);
        let again = shell(&folder, "sh", &format!("war-sandbox {} -q", replay_in(&out)));
        assert_eq!(again.lines().next(), out.lines().next(), "{arguments}");
    }
    assert_eq!(folder.run("--seed 1 play").status, Some(2));
}
