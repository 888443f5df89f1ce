//! Files as people really save them give the same game as the clean form.

use crate::support::*;

const RULES: &str = "players: [Åsa, 李]\nwar:\n  stake: 2\n  when_short: stake_less\npickup:\n  to: won_pile\n  shuffle_won_pile: false\n";

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    vec![
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        marked.into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
    ]
}

#[track_caller]
fn all_play_alike(file: &str, arguments: &str, clean: &str, others: &[&str]) {
    let folder = Folder::new();
    let game =
        |bytes: &[u8]| folder.write(file, bytes).json(&format!("play {arguments} --seed 1 --set end.after_tricks=40"));
    let expected = game(clean.as_bytes());
    assert_ne!(expected, folder.json("play --seed 1 --set end.after_tricks=40"));
    for form in encodings(clean).into_iter().chain(others.iter().map(|text| text.as_bytes().to_vec())) {
        assert_eq!(game(&form), expected, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn rule_files() {
    let forms = [
        format!("---\n{RULES}---\n"),
        format!("%YAML 1.2\n---\n{RULES}...\n"),
        format!("{RULES}end:\n  # nothing yet\nparams:\n\t\n"),
        RULES.replace("  ", "\t"),
        RULES.replace(' ', "\u{a0}"),
        RULES.replace("false", "no"),
        RULES.replace("false", "OFF"),
        RULES.replace('2', "\"2\""),
        RULES.replace('2', "2.0"),
        RULES.replace('_', "-"),
        RULES.replace('_', " "),
        RULES.replace("war", "War").replace("stake_less", "STAKE_LESS").replace("to:", "TO :"),
        RULES.replace("won_pile\n", "“won_pile”\n").replace("Åsa", "‘Åsa’"),
        RULES.replace("[Åsa, 李]", "Åsa, 李"),
        RULES.replace("war:\n  stake: 2\n  when", "war.stake: 2\nwar.when"),
    ];
    all_play_alike("my rules/r.yml", "'my rules\\r.yml'", RULES, &forms.each_ref().map(String::as_str));
}

#[test]
fn an_empty_rule_file_is_classic_war() {
    let folder = Folder::new();
    for text in ["", "\n", "# soon\n", "---\n", "\u{feff}"] {
        assert_eq!(
            folder.write("Classic War.yaml", text).json("play 'Classic War.yaml' --seed 1"),
            folder.json("play --seed 1")
        );
    }
}

#[test]
fn scripts() {
    all_play_alike(
        "a b/s.rhai",
        "--script 'a b\\s.rhai'",
        "// Låg vinner\nfn rank_card(card) {\n\t-card.rank\n}\n",
        &[],
    );
}

#[test]
fn params_in_another_spelling() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn stake_size(card, depth) { if params.is_big { params.big_stake } }");
    let game =
        |params: &str| folder.write("r.yaml", format!("script: s.rhai\nparams: {params}")).json("play r.yaml --seed 1");
    assert_eq!(game("{Is-Big: yes, big stake: 1_0}"), game("{is_big: true, big_stake: 10}"));
}

#[test]
fn deals() {
    let forms = [
        "AS 10H 2C / KD 3S",
        "AS 10H 2C /\n\n KD 3S /\n",
        "AS 10H 2C\n/ KD 3S",
        "as,th,2c\nkd,3s,\n,,\n",
        "sep=;\nAS;10H;2C;;\nKD;3S;;;\n",
        "\"AS\"\t\"10H\"\t\"2C\"\n\"KD\"\t\"3S\"\t\"\"\n",
        "A♠ 10♥ 2♣\nK♦\u{fe0f} 3♠\u{fe0f}\n",
        "# Friday's game\nAS 10H 2C # mine\nKD 3S\n",
        "Player 1: AS 10H 2C\nPlayer 2:,KD,3S\n",
        "Ana: AS 10H 2C / 2: KD 3S",
        "Player 0: AS 10H\n  2C\nPlayer 1: KD\n  3S\n",
        "Player 1:\nAS\n10H\n2C\n\nPlayer 2:\nKD\n3S\n",
    ];
    all_play_alike("d.csv", "--deal-file d.csv", "AS 10H 2C\nKD 3S\n", &forms);
    let in_rules =
        ["deal: |\n  AS 10H 2C\n  KD 3S\n", "deal: [AS 10H 2C, KD 3S]", "deal:\n- [AS, 10H, 2C]\n- [KD, 3S]"];
    all_play_alike("r.yaml", "r.yaml", "deal: AS 10H 2C / KD 3S\n", &in_rules);
}

#[test]
fn commands_in_a_file() {
    let folder = Folder::new();
    let expected = folder.run_with_input("--seed 1", "step 2\nshow json\n").out;
    for form in encodings("step 2\nshow json\n") {
        assert_eq!(folder.run_with_input("--seed 1", form).out, expected);
    }
}

#[test]
fn numbers_on_the_command_line() {
    let summary = Folder::new().json("simulate --games 1e2 --seed 1_000_000 --threads 1_0 --set end.after_tricks=1e0");
    assert_eq!([&summary["games"], &summary["seed"], &summary["tricks"]["max"]], [100, 1_000_000, 1]);
}

#[test]
fn labels_never_send_a_pile_to_the_wrong_seat() {
    for (deal, expected) in [
        ("Player 1:\nPlayer 2: 2 3\nPlayer 3: 4", &["this label has no cards", "d.txt:1:1"]),
        ("P1: A\nP2: 2\nP3:\n", &["this label has no cards", "d.txt:3:1"]),
        ("Player 2: A\nPlayer 1: 2", &["would go to seat 2", "d.txt:2:1"]),
        ("\"ben:\",A\n\"ana:\",2", &["would go to seat 1", "d.txt:1:1"]),
    ] {
        assert_has(Folder::new().write("d.txt", deal).error("play --players Ana,Ben --deal-file d.txt"), expected);
    }
}

#[test]
fn a_ten_is_t_or_10_whichever_the_deck_says() {
    assert_eq!(piles(&play("10H / 9", "deck.ranks=[9, T]")), "TH 9 / -");
}

#[test]
fn yaml_values_arrive_as_written() {
    let folder = Folder::new();
    let script = "script_text: 'fn on_start(game) { throw `${params}` }'";
    folder.write(
        "r.yaml",
        format!("name: 1.10\n{script}\nparams:\n  worth: &w {{'1': 10, B: 2}}\n  more: {{<<: *w, B: 3}}\n  list: [a]"),
    );
    let said = folder.error("play r.yaml --set 'params.worth={\"-1\": 99, B-: 1}'");
    assert_has(said, &[r#""more": #{"1": 10, "B": 3}"#, r#""worth": #{"-1": 99, "1": 10, "B": 2, "B-": 1}"#]);
    assert_has(folder.ok("explain r.yaml"), &["1.10\n"]);
    assert_has(folder.error("compare r.yaml --vary params.list.1=a,b"), &["`list` is a list", "list=[a]"]);
    assert_has(
        folder.error("play --set 'script_text=// one\nfn on_start(game) { let m = #{}; throw 7 }'"),
        &["threw 7"],
    );
    assert_has(folder.error("play --set deck.suits=6"), &["deck.copies"]);
    folder.run_with_input("", "save g.json\n");
    assert_has(folder.error("check g.json"), &["is a saved game", "load it as a game"]);
}
