//! What loads, and plays, but is unlikely to be what was meant.

use crate::support::*;

fn said(script: &str, options: &str) -> String {
    let output = Folder::new().write("s.rhai", script).run(&format!("check s.rhai {options}"));
    assert_eq!(output.status, Some(0), "{}", output.err);
    output.err
}

#[test]
fn sound_comparisons_get_none() {
    let script = "fn worth(a) { switch a { \"K\" | \"Q\" => 1, _ => 0 } }
        fn beats(a, b) { a.suit in [\"H\", 'D'] && a.name != \"joker\" && a.rank == 2 && worth(b.name) > 0 }";
    assert_eq!(said(script, "--set end.after_tricks=30"), "");
}

#[test]
fn no_ties_and_a_favoured_seat() {
    let distinct = "fn rank_card(card) { card.rank * 4 + \"SHDC\".index_of(card.suit) }";
    assert_has(said(distinct, "--set end.after_tricks=20"), &["no trick was tied"]);
    let unfair = "fn judge(leaders, game) { if leaders.len() > 1 { 1 } }";
    assert_has(said(unfair, "--set deck.ranks=4"), &["Player 1 won", "beyond a fair share"]);
    for on_purpose in ["--set 'deal=A A A A * / *'", "--set 'teams=[[1, 2, 3]]' --set players=4"] {
        assert_eq!(Folder::new().run(&format!("check classic {on_purpose}")).err, "");
    }
}

#[test]
fn end_rules_out_of_reach() {
    let said = |setting: &str| Folder::new().run(&format!("check tod-und-leben --set {setting}")).err;
    // Each player has 16 cards, and plays them once.
    assert_has(said("end.after_tricks=17"), &["`end.after_tricks` can never be reached"]);
    assert_has(said("end.after_minutes=10"), &["`end.after_minutes` can never be reached"]);
    assert_has(said("end.tricks_won=17"), &["nobody reached `end.tricks_won`"]);
    assert_eq!([said("end.after_tricks=16"), said("end.tricks_won=5")], ["", ""]);
}
