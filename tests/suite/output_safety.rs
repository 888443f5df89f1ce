use std::io::{BufRead, BufReader};
use std::process::Stdio;

use unicode_width::UnicodeWidthStr;

use crate::support::*;

#[test]
fn a_long_game_streams_and_a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    for command in ["play", "play --format jsonl", ""] {
        let mut command = folder.command(&format!("{command} --set deck.ranks=5000 --set end.give_up_after=1e9"));
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(9).count(), 9);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
    }
}

#[test]
fn a_file_that_cannot_be_written_is_found_before_the_run() {
    let folder = Folder::new();
    folder.write("folder/x", "").ok("simulate --games 1 --csv kept.csv");
    let earlier = folder.read("kept.csv");
    for (path, reason) in [("no/such.html", "make the folder `no`"), ("folder", "cannot write")] {
        assert_has(folder.error(&format!("simulate --games 1e12 --csv kept.csv --report {path}")), &[reason]);
    }
    assert_eq!((folder.read("kept.csv"), std::fs::read_dir(folder.path("")).unwrap().count()), (earlier, 2));
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_fills_up_is_an_error_and_leaves_the_earlier_file() {
    let folder = Folder::new();
    let output = folder.command("play").stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    folder.ok("simulate --games 1 --csv kept.csv");
    let earlier = folder.read("kept.csv");
    let limited = "trap '' XFSZ; ulimit -f 100; exec \"$0\" simulate --games 1e9 --csv kept.csv";
    let output =
        std::process::Command::new("sh").args(["-c", limited, PROGRAM]).current_dir(folder.path("")).output().unwrap();
    assert_has(String::from_utf8_lossy(&output.stderr), &["cannot write `kept.csv`"]);
    assert_eq!((output.status.code(), folder.read("kept.csv")), (Some(1), earlier));
}

#[test]
fn control_characters_never_reach_the_output() {
    let folder = Folder::new();
    let evil = "x\\e[2J\\a\\x9b\\u202e";
    folder.write("r.yaml", format!("name: \"{evil}\"\ndescription: \"{evil}\"\nplayers: [\"{evil}\", b]\nparams: {{\"p\": \"{evil}\"}}\nscript: s.rhai"));
    folder.write("s.rhai", "/// \u{1b}[2J\nfn on_trick(trick, game) { game.say(params.p); print(params.p); game.tally(params.p); if game.trick == 3 { throw params.p } } // \u{9b}");
    for (arguments, input) in [
        ("play r.yaml --trace", ""),
        ("play r.yaml --format jsonl --set end.after_tricks=2", ""),
        ("simulate r.yaml --set end.after_tricks=2 --games 3", ""),
        ("explain r.yaml", ""),
        ("explain r.yaml --format yaml", ""),
        (
            "--rules r.yaml",
            "step 2\nshow\npeek\nseen\neval params\neval game.state[params.p] = 1; game.state\n\u{1b}[2J",
        ),
    ] {
        // With colour forced, nothing is stripped on the way out.
        let mut command = folder.command(arguments);
        folder.write("input", input);
        let output = command
            .env("CLICOLOR_FORCE", "1")
            .stdin(std::fs::File::open(folder.path("input")).unwrap())
            .output()
            .unwrap();
        let all = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            all.contains("2J") && !all.contains("\x1b[2J") && !all.contains(['\x07', '\u{9b}', '\u{202e}']),
            "{arguments}: {all:?}"
        );
    }
}

#[test]
fn wide_characters_keep_columns_aligned() {
    let transcript = Folder::new()
        .ok("play --players 李小龙,Zoë,🐻 --set deck.ranks=[一,二,三三,x] --deal '三三 x / 一 二 / 二 一'");
    let table: Vec<usize> = transcript.lines().skip(1).take(3).map(UnicodeWidthStr::width).collect();
    assert!(table.iter().all(|width| *width == table[0]), "{transcript}");
}

#[test]
fn ascii_mode_has_nothing_else() {
    let folder = Folder::new();
    for command in [
        "play points-war --players 'A very long name indeed,b'",
        "simulate --games 99",
        "compare classic peace --games 99",
        "",
    ] {
        let output = folder.run_with_input(&format!("{command} --ascii"), "step 30\nshow\nseen\npeek\nodds 9\n");
        assert!(output.status == Some(0) && output.out.is_ascii() && output.err.is_ascii(), "{output:?}");
    }
}

#[test]
fn names_stay_text_in_html_and_csv() {
    let folder = Folder::new();
    folder.write(
        "r.yaml",
        "name: '=1+1 <b>'\ndescription: <b>\nplayers: ['@a,\"<b>', '-b']\ndeal: A / 2\nscript: s.rhai",
    );
    folder.write("s.rhai", "/// <b>\nfn on_start(game) { game.tally(\"+<b>\"); }");
    for command in ["simulate r.yaml", "compare r.yaml --vary 'description=<b>'"] {
        folder.ok(&format!("{command} --games 1 --csv g.csv --report r.html"));
        assert!(!folder.read("r.html").contains("<b>") && folder.read("r.html").contains("&lt;b&gt;"));
        let row = csv::Reader::from_path(folder.path("g.csv")).unwrap().records().next().unwrap().unwrap();
        assert!(row[0].starts_with("'=1+1 <b>"));
        assert_eq!([&row[6], &row[13]], ["'@a,\"<b>", "'+<b>=1"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_output_file_replaces_another() {
    let folder = Folder::new();
    assert_has(folder.error("simulate --csv out --report ./out"), &["the same file"]);
    let all = std::fs::File::options().append(true).open(folder.write("all", "earlier\n").path("all")).unwrap();
    assert!(folder.command("simulate --games 2 --csv /dev/stdout").stdout(all).status().unwrap().success());
    assert_has(folder.read("all"), &["earlier\nrules,game", "median"]);
}

#[test]
fn output_never_replaces_the_runs_own_input() {
    let folder = Folder::new();
    let files = [
        ("r.yaml", "extends: base.yaml"),
        ("base.yaml", "script: s.rhai"),
        ("s.rhai", "fn on_start(game) {}"),
        ("d.csv", "A\n2"),
    ];
    for (name, text) in files {
        folder.write(name, text);
    }
    for (name, text) in files {
        for command in ["simulate r.yaml --csv", "compare peace r.yaml --report"] {
            assert_has(folder.error(&format!("{command} ./{name} --deal-file d.csv")), &["is there already"]);
            assert_eq!(folder.read(name), text);
        }
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), files.len());
}
