//! Deals as programs, judges and spreadsheets write them.

use serde_json::Value;

use crate::support::*;

/// The piles that a deal file gives, and what was said about it.
fn read(deal: &str, options: &str) -> (String, String) {
    let output = Folder::new().write("d", deal).run(&format!("play --deal-file d --format jsonl {options}"));
    let first: Value = serde_json::from_str(output.out.lines().next().unwrap_or("{\"piles\": []}")).unwrap();
    let piles: Vec<Vec<String>> = serde_json::from_value(first["piles"].clone()).unwrap();
    (piles.iter().map(|pile| pile.join(" ")).collect::<Vec<_>>().join(" / "), output.err)
}

#[test]
fn each_layout_gives_its_piles_with_no_warning() {
    let four = "--set deck.ranks=4";
    for (deal, options, piles) in [
        ("3\nAD\nKC\nQC\n3\nKH\nQS\nJC\n", "", "AD KC QC / KH QS JC"),
        ("2\nAD KC\n1\nKH\n", "", "AD KC / KH"),
        ("9\n2\n6\n\n5\n8\n4\n", "", "9 2 6 / 5 8 4"),
        ("4\n2 1 3\n2 4 2\n", four, "1 3 / 4 2"),
        ("3\n1 2\n2 1 3\n", four, "2 / 1 3"),
        ("Ana,Ben\nAS,KH\n2C,QS\n,3D\n", "", "AS 2C / KH QS 3D"),
        ("Player 1\tPlayer 2\r\nAS\tKH\r\n2C\tQS\r\n", "", "AS 2C / KH QS"),
        ("AS,KH\n2C,QS\n4C,3D\n", "--players 2", "AS 2C 4C / KH QS 3D"),
        ("AS,KH\n2C,QS\n4C,3D\n", "--players 3", "AS KH / 2C QS / 4C 3D"),
        ("3\nA\nK\nQ\n3\n2\n4\n5\n", "--players 8", "3 / A / K / Q / 3 / 2 / 4 / 5"),
        ("A\nK\n3\n", "", "A / K / 3"),
        ("A K\n\nQ J\n", "", "A K / Q J"),
        ("5-9-K / 4-8-Q", "", "5 9 K / 4 8 Q"),
        ("10S-AH / JD-QC", "", "10S AH / JD QC"),
        ("-K-Q / J--A", "", "2 K 2 Q / J 2 2 A"),
        ("HA DT / ♠A c10", "", "AH 10D / AS 10C"),
        ("3J65T / AsKd", "", "3 J 6 5 10 / AS KD"),
        ("Ace of Spades, ten of hearts\n2 of Clubs, King", "", "AS 10H / 2C K"),
        ("['AS', '10H']\n['KD']", "", "AS 10H / KD"),
        ("[[\n\"AS\",\n\"2H\"\n], [\"KD\", \"3C\"]]", "", "AS 2H / KD 3C"),
        ("14 2 11 / 13H 12", "", "A 2 J / KH Q"),
        ("AAKK/--QJ-", "", "A A K K / 2 2 Q J 2"),
    ] {
        assert_eq!(read(deal, options), (piles.into(), String::new()), "{deal}");
    }
    let tall = read(&"AS;KH\n".repeat(20), "").0;
    assert_eq!(tall, format!("{} / {}", ["AS"; 20].join(" "), ["KH"; 20].join(" ")));
}

#[test]
fn an_ambiguous_layout_is_refused_with_its_reason() {
    for (deal, why) in [
        ("AS,KH\n2C,QS\n4C,3D\n", "each column may be a pile"),
        ("2 A 3\n2 4 K\n", "may be its count"),
        ("A K\nQ J\n\n2 3\n4 5\n", "each block"),
        ("K-Q / A-J", "or be a card"),
    ] {
        assert_has(read(deal, "").1, &["error", why]);
    }
}

#[test]
fn a_word_that_only_looks_like_a_run_is_refused() {
    for (deal, options) in
        [("25 / 34", ""), ("Kat\nAS\nKH", ""), ("A 234 / K", ""), ("111213 / 456", "--set deck.ranks=13")]
    {
        assert_has(read(deal, options).1, &["is not a card"]);
    }
}

#[test]
fn a_save_opens_as_the_game_that_it_was() {
    let folder = Folder::new();
    let piles_after = |commands: &str, options: &str| {
        let shown = folder.run_with_input(options, format!("{commands}\nshow json\n"));
        let result: Value = serde_json::from_str(shown.out.lines().last().expect(&shown.err)).unwrap();
        result["players"][0]["pile"].to_string()
    };
    assert_eq!(piles_after("save new\nload new", "--deal '5-9 / 4-8'"), r#"["5","9"]"#);
    // The first release read each `-` as a two.
    piles_after("save old", "--deal '5 2 9 / 4 2 8'");
    folder.write("old", folder.read("old").replace("5 2 9 / 4 2 8", "5-9 / 4-8"));
    assert_eq!(piles_after("save again\nload again", "--load old"), r#"["5","2","9"]"#);
}

#[test]
fn a_title_shows_unequal_piles() {
    assert_has(Folder::new().ok("simulate --games 1 --deal 'A A A A * / *'"), &["fixed deal of 28 against 24"]);
}
