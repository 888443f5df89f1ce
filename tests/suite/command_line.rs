use std::fs;

use serde_json::Value;

use crate::support::*;

#[test]
fn exit_status_tells_a_wrong_command_line_from_other_errors() {
    let folder = Folder::new();
    for (arguments, status) in [
        ("play --deal 'A / A'", 0),
        ("--version", 0),
        ("completions zsh", 0),
        ("play --nonsense", 2),
        ("play --seed -1", 2),
        ("play --set war.stake", 2),
        ("simulate --games 0", 2),
        ("simulate --games 5 --all-deals", 2),
        ("--load g.json --seed 1", 2),
        ("play --rules missing.yaml", 1),
        ("play --set war.stake=-1", 1),
        ("play --deal 'A / Z'", 1),
    ] {
        let output = folder.run(arguments);
        assert_eq!(
            (output.status, output.out.is_empty(), output.err.is_empty()),
            (Some(status), status != 0, status == 0),
            "{arguments}"
        );
    }
}

#[test]
#[cfg(unix)]
fn the_replay_command_gives_the_same_transcript() {
    let folder = Folder::new();
    let first = folder.ok("play timed --players \"Ana O'Hara,Ben\" --deal '# aces\nA A *\n*' --set 'name=A: b'");
    let again = std::process::Command::new("sh")
        .args(["-c", &format!("\"$0\" {}", replay_in(&first)), PROGRAM])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(again.stdout).unwrap(), first);
}

#[test]
fn jsonl_is_events_and_then_the_result() {
    let folder = Folder::new();
    let arguments = "play --deal '7 2 K / 7 3 4 / 5' --set war.stake=1 --set points.war=2 --seed 1";
    let lines = folder.ok(&format!("{arguments} --format jsonl"));
    assert_eq!(serde_json::from_str::<Value>(lines.lines().last().unwrap()).unwrap(), folder.json(arguments));
    insta::assert_snapshot!(lines);
}

#[test]
fn a_missing_source_tree_falls_back_to_the_presets_and_says_so() {
    let folder = Folder::new();
    let output = folder.run("--rules rules/double-deck.yaml --seed 1");
    assert_has(output.out, &["104 cards"]);
    assert_has(output.err, &["no file `rules/double-deck.yaml`, so the built-in one is used"]);
    assert_has(
        folder.write("rules/double-deck.yaml", "deck: {copies: 3}").ok("play rules/double-deck.yaml"),
        &["156 cards"],
    );
}

#[test]
fn a_printed_preset_is_a_rule_file_that_plays() {
    let folder = Folder::new();
    let printed = folder.ok("presets peace");
    assert_has(&printed, &["fn rank_card"]);
    assert_eq!(
        folder.write("sub/copy.yaml", printed).json("play sub/copy.yaml --seed 1"),
        folder.json("play peace --seed 1")
    );
    assert_eq!(folder.ok("presets peace --script"), fs::read_to_string(project("scripts/peace.rhai")).unwrap());
}

#[test]
fn extends_merges_resets_and_finds_paths_from_the_file_that_wrote_them() {
    let folder = Folder::new();
    folder.write("a/base.yaml", "name: Base\ndescription: d\nscript: s.rhai\nparams: {x: 1, y: {a: 1, b: 2}}\nwar: {stake: 1, fought_by: everyone}\nend: {points: 5}\nmatch: {best_of: 3}\npace: {flip: 9}");
    folder.write("a/s.rhai", "fn on_start(game) { params; }").write("t.rhai", "fn on_start(game) {}");
    folder.write("b/child.yaml", "extends: ../a/base.yaml\nparams: {y: {b: 3}}\nwar: {stake: null}\nend: null\nmatch: {rounds: 2}\npoints.trick: 1\npace:");
    let explain = |more: &str| -> Value {
        serde_yaml::from_str(&folder.ok(&format!("explain b/child.yaml --format yaml {more}"))).unwrap()
    };
    let rules = explain("--set params.x=4 --set pace.stake=0.5");
    let found = ["/name", "/description", "/params", "/war", "/end/points", "/match", "/pace"]
        .map(|path| rules.pointer(path).unwrap().to_string());
    let expected = [
        r#""child""#,
        r#""""#,
        r#"{"x":4,"y":{"a":1,"b":3}}"#,
        r#"{"stake":3,"fought_by":"everyone","when_short":"out"}"#,
        "null",
        r#"{"best_of":null,"rounds":2}"#,
        r#"{"flip":9,"stake":0.5,"shuffle":15}"#,
    ];
    assert_eq!(found, expected);
    assert_eq!(explain("--script t.rhai")["params"].to_string(), "{}");
}

#[test]
fn set_can_replace_what_the_rules_extend() {
    let folder = Folder::new();
    folder.write("r.yaml", "extends: jokers\nwar: {stake: 1}");
    assert_has(folder.ok("play r.yaml --set extends=double-deck"), &["r: 2 players, 104 cards, wars stake 1"]);
    assert_has(folder.ok("play r.yaml --set extends=null"), &["52 cards"]);
    assert_has(folder.ok("play --set extends=r.yaml"), &["54 cards, wars stake 1"]);
}

#[test]
fn a_deal_or_teams_overrule_an_inherited_number_of_players() {
    let players = |arguments| Folder::new().json(arguments)["players"].as_array().unwrap().len();
    assert_eq!(players("play four-players --deal 'A / 2'"), 2);
    assert_eq!(players("play classic --set 'teams=[[1,3],[2,4]]'"), 4);
    assert_eq!(players("play team-war --players 5"), 5);
}

#[test]
fn exported_rules_keep_awkward_values() {
    let folder = Folder::new();
    let rules = r#"--players '[no, "1e3", "a: #b"]' --set 'deck.ranks=[-1, 0, "null", Ober]' --deal '* / Ober * / -1' --set 'params.p=["no", no, "7", 1.0, "\e"]' --script s.rhai"#;
    folder.write("s.rhai", "\n\tfn on_start(game) {\r\n game.tally(`${params.p}`); } // \u{1b} \n\n");
    folder.write("out.yaml", folder.ok(&format!("explain {rules} --format yaml")));
    assert_eq!(folder.json("play out.yaml --seed 1"), folder.json(&format!("play {rules} --seed 1")));
}

#[test]
fn rule_sheets() {
    let folder = Folder::new();
    let sheets = [
        "team-war --players Ana,Ben,Cy,Di --set end.after_minutes=10 --set deck.jokers=2",
        "honorable-war",
        "points-war",
        "beggar-my-neighbour",
    ];
    insta::assert_snapshot!(sheets.map(|rules| folder.ok(&format!("explain {rules}"))).join("\n=====\n\n"));
}

#[test]
fn new_writes_files_that_run_and_overwrites_nothing() {
    let folder = Folder::new();
    folder.ok("new 'our war: 2'");
    let checked = folder.run("check 'our war: 2.yaml' 'our war: 2.rhai'");
    assert_eq!((checked.status, checked.err.as_str()), (Some(0), ""));
    // What is offered in comments works too.
    let script = folder.read("our war: 2.rhai");
    let (own, offered) = script.split_once("// More hooks to try:").unwrap();
    folder.write("our war: 2.rhai", format!("{own}{}", offered.replace("\n//", "\n"))).ok("play 'our war: 2.yaml'");

    folder.write("taken.rhai", "mine");
    assert_has(folder.error("new taken"), &["taken.rhai"]);
    assert!(folder.read("taken.rhai") == "mine" && !folder.path("taken.yaml").exists());
}

#[test]
fn check_warns_of_idle_hooks_and_endless_games_and_goes_on_after_an_error() {
    let folder = Folder::new();
    folder.write("idle.yaml", "tie: discard\ndeck: {ranks: 3}\nscript_text: 'fn stake_size(card, depth) { 1 }'");
    folder
        .write("loop.yaml", "deal: 3 / 2 4\npickup: {order: winner_last}")
        .write("bad.rhai", "fn judge(leaders, game) { 9 }");
    folder.write("mute.rhai", "fn pick_up(cards, seat) { cards.reverse() }");
    let output = folder.run("check bad.rhai idle.yaml loop.yaml mute.rhai");
    assert_eq!((output.status, output.out.lines().count()), (Some(1), 3));
    assert_has(
        output.err,
        &[
            "no seat 9",
            "`stake_size` never ran",
            "200 of 200 games never end",
            "`pick_up` ran, but never",
            "1 of 4 files failed",
        ],
    );
}

#[test]
fn the_schema_in_the_docs_is_current() {
    let schema = Folder::new().ok("schema");
    assert!(
        schema == fs::read_to_string(project("docs/rules.schema.json")).unwrap(),
        "run `war-sandbox schema > docs/rules.schema.json`"
    );
    let schema: Value = serde_json::from_str(&schema).unwrap();
    assert_eq!(
        schema["properties"]["war"]["properties"]["fought_by"]["anyOf"][0]["enum"].to_string(),
        r#"["tied","everyone"]"#
    );
}

#[test]
fn a_new_parent_that_the_rules_outrank_is_pointed_out() {
    let warned = |rules: &str| Folder::new().run(&format!("play {rules} -q --set extends=battle")).err;
    assert_has(warned("classic"), &["set `pickup.to` themselves"]);
    assert_eq!(warned("jokers"), "");
}

#[test]
fn exported_rules_keep_a_no_break_space_in_their_script() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn on_start(game) {\n    game.tally(\"a\u{a0}b\");\n}\n");
    folder.write("r.yaml", folder.ok("explain --script s.rhai --format yaml"));
    assert_eq!(folder.json("play r.yaml")["tallies"]["a\u{a0}b"], 1);
}

#[test]
fn a_sheet_says_what_wins_and_what_cards_count() {
    let folder = Folder::new();
    assert_has(folder.ok("explain addition-war"), &["In a total, A is 1, J is 11, Q is 12 and K is 13."]);
    assert_has(folder.ok("explain pyanitsa"), &["highest card takes"]);
    assert_has(folder.error("explain --set flip=2 --set deck.ranks=3,2,1"), &["these ranks do not rise"]);
    assert_eq!(folder.run("explain addition-war").err, "");
}

#[test]
fn check_waits_for_a_rare_hook_in_short_games() {
    // Its `judge` answers only when a war ties, about once in 200 hands.
    let checked = Folder::new().run("check casino-war");
    assert_eq!((checked.status, checked.err.as_str()), (Some(0), ""));
}

#[test]
fn titles_and_sheets_say_only_what_is_true() {
    let folder = Folder::new();
    let title = |options: &str| folder.ok(&format!("play {options}")).lines().next().unwrap().to_owned();
    assert!(!title("razboi --set war.stake=1").contains("wars stake"));
    assert_has(title("--set deck.jokers=2"), &["Classic War, changed: ", "deck.jokers=2"]);
    assert!(!folder.ok("explain peace").contains("From low to high"));
    assert_has(folder.ok("explain multiplication-war"), &["A is 1, J is 11"]);
    assert!(!folder.ok("explain multiplication-war --set deck.ranks=10").contains("11"));
    assert_has(folder.run_with_input("--seed 1", "rules peace\n").out, &["The game first differs at trick 1."]);
}

#[test]
fn help_has_every_command_in_a_group() {
    let (help, completions) = (Folder::new().ok("--help"), Folder::new().ok("completions elvish"));
    let commands =
        completions.lines().filter_map(|line| line.trim().strip_prefix("&'war-sandbox;")?.strip_suffix("'= {"));
    let commands: Vec<&str> = commands.filter(|name| !name.starts_with("help")).collect();
    assert!(commands.len() > 10);
    for name in &commands {
        assert_has(&help, &[&format!("\n  {name} ")]);
    }
    assert_has(help, &["Play:", "Write a variant:", "Measure:"]);
}
