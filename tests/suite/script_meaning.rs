//! Where Rhai alone would silently give another answer than the script says.

use crate::support::*;

/// What `code` comes to, compiled and in Rhai, which must agree.
fn said(code: &str) -> String {
    let folder = Folder::new();
    let cards = "deck: {cards: [{name: A, power: 190, mass: 100}, {name: B, power: 110, mass: 99.5}], in_order: true}\ndeal: A / B";
    folder.write("v.yaml", format!("{cards}\nscript: s.rhai"));
    folder.write("s.rhai", format!("fn ratio(x, y) {{ x / y }}\nfn on_start(game) {{ game.say({{ {code} }}); }}"));
    let [compiled, interpreted] = ["0", "1"].map(|switch| {
        let output =
            folder.command("play v.yaml --format jsonl").env("WAR_SANDBOX_INTERPRET", switch).output().unwrap();
        let out = String::from_utf8(output.stdout).unwrap();
        match out.lines().find(|line| line.contains(r#""event":"say""#)) {
            Some(line) => serde_json::from_str::<serde_json::Value>(line).unwrap()["text"].as_str().unwrap().to_owned(),
            None => String::from_utf8(output.stderr).unwrap().lines().filter(|line| !line.contains("seed")).collect(),
        }
    });
    assert_eq!(compiled, interpreted, "{code}");
    compiled
}

#[test]
fn a_change_in_the_middle_of_a_chain_lands() {
    let start = "game.state.n = [-1, -2, -3]; game.state.rows = [[[1], [2]]];";
    for (code, answer) in [
        ("let last = game.state.n.pop().abs(); [last, game.state.n]", "[3, [-1, -2]]"),
        ("let first = game.state.rows[0].shift()[0]; [first, game.state.rows]", "[1, [[[2]]]]"),
        ("`${game.state.n.remove(1).abs()} ${game.state.n.len()}`", "2 2"),
        ("let all = [game]; all[0].state.n.pop().abs(); game.state.n", "[-1, -2]"),
        ("game.state.n.drain(|n| n < -1).len(); game.state.n", "[-1]"),
        ("game.state.none = (); game.state.none?.pop().abs() ?? 7", "7"),
    ] {
        assert_eq!(said(&format!("{start} {code}")), answer);
    }
}

#[test]
fn a_switch_matches_what_is_equal() {
    for code in [
        "switch 4 / 2.0 { 2 => 1, _ => 0 }",
        "switch 2 { 1 | 2.0 if 2.0 / 4 > 0 => 1, _ => 0 }",
        "switch 0.1 + 0.2 { 0.3 => 1, _ => 0 }",
        "switch -2 { 5 => { 0 } -2.0 => 1, _ => 0 }",
        "switch \"H\" { 'H' => 1, _ => 0 }",
        "switch \"AH\"[1] { \"H\" => 1, _ => 0 }",
        "switch [1.0, 'a'] { [1, \"a\"] => 1, _ => 0 }",
        "switch switch 1 { 1 => 3.0 } { 3 => 1, _ => 0 }",
        "switch if true { 2.5 } else { 9 } { 2..3 => 1, _ => 0 }",
    ] {
        assert_eq!(said(code), "1", "{code}");
    }
    assert_has(said("switch game.pile(1)[0] { \"A\" => 1 }"), &["no label of a `switch` can match a card"]);
    assert_has(said("let y = 1; switch 1 { 1 => let y = 5, _ => 3 }; y"), &["gone as soon as", "s.rhai:2:59"]);
}

#[test]
fn a_switch_can_ask_whether_there_is_a_card() {
    for (rank, answer) in [("A", "some"), ("B", "none")] {
        let found = format!("let c = game.pile(1).find(|c| c.name == \"{rank}\");");
        assert_eq!(said(&format!("{found} switch c {{ () => \"none\", _ => \"some\" }}")), answer);
    }
}

/// The top card has a power of 190 and a mass of 100.
const TOP_CARD: &str = "let a = game.pile(1)[0]; let p = \"power\"; let m = \"mass\";";

#[test]
fn a_cards_number_over_anothers_is_refused_with_both_fixes() {
    for code in [
        "a.power / a.mass",
        "(a.power + 10) / (a[\"mass\"] * 4)",
        "let top = min(a.power, 150); top / a.mass",
        "let n = a.power; n /= a.mass; n",
        "[ratio(a.mass, a.power), ratio(7, 2)]",
        "game.state.best = a.mass; a.power / game.state.best",
        "let ns = [a].map(|c| c.power); ns.sum() / a.mass",
        "game.pile(1).map(|c| c[p] / c[m])",
        "game.state.mass = 1; a.power / a.mass",
        "(a.power / a.mass).to_float()",
        "a.power.to_float().to_int() / a.mass",
        "game.say(`${game.name(1)} and ${game.name(2)}`); a.power / a.mass",
    ] {
        let error = said(&format!("{TOP_CARD} {code}"));
        assert_has(error, &["divides one card's number by another's", "a.to_float() / b", "(a / b).to_int()"]);
    }
}

#[test]
fn a_division_is_rhais() {
    for (code, answer) in [
        ("a.power.to_float() / a.mass", "1.9"),
        ("a.power / to_float(a.mass)", "1.9"),
        ("let sum = 0.0; sum += a.power; sum / a.mass", "1.9"),
        ("[ratio(a.power * 1.0, a.mass), ratio(7, 2)]", "[1.9, 3]"),
        ("(a.power / a.mass).to_int()", "1"),
        ("to_int(10 * a.power / a.mass + 1)", "20"),
        // These divide by something else.
        ("a.power / 100", "1"),
        ("199 / a.mass", "1"),
        ("let ns = [a.power, 1]; ns.sum() / ns.len()", "95"),
        ("game.state.power = 7; game.state.mass = 2; game.state.power / game.state.mass", "3"),
        ("let own = #{power: 7, mass: 2}; own.power / own.mass", "3"),
    ] {
        assert_eq!(said(&format!("{TOP_CARD} {code}")), answer, "{code}");
    }
}

#[test]
fn an_error_points_into_the_script_as_it_was_written() {
    assert_has(
        said("let x = switch 1.0 { 1.0 => 1 }; [1][4]"),
        &["no item 4", "s.rhai:2:69", "switch 1.0 { 1.0 => 1 }"],
    );
}

#[test]
fn a_labelled_strength_compares_as_its_number() {
    assert_eq!(
        said("let l = labelled(3, \"a\"); [l > 2, 3.0 == l, l < labelled(4, \"b\"), l == ()]"),
        "[true, true, true, false]"
    );
    assert_has(said("game.zone(\"pot\") > 0"), &["cannot compare a zone with a whole number"]);
    assert_eq!(
        said("[game.zone(\"pot\") == game.zone(\"pot\"), win(1) == (), win(1) != win(2)]"),
        "[true, false, true]"
    );
}

#[test]
fn a_test_of_each_item_must_be_true_or_false() {
    for method in ["filter", "some", "all", "find", "index_of", "retain", "drain"] {
        let error = said(&format!("let list = [3, 1, 2]; list.{method}(|x| x % 2)"));
        assert_has(error, &[&format!("given to `{method}` must return true or false, not a whole number")]);
    }
    assert_has(said("#{a: 1}.filter(|key, value| value)"), &["must return true or false"]);
    assert_eq!(said("[[3, 1, 2].filter(|x| if x > 1 { true }), [5, 6, 5].index_of(|x| x == 5, -1)]"), "[[3, 2], 2]");
    assert_eq!(said("let m = #{a: 1, b: 2}; [m.drain(|key| this > 1), m]"), "[#{b: 2}, #{a: 1}]");
}

#[test]
fn whole_numbers_and_decimals_sort_together() {
    assert_eq!(said("let list = [1, 0.5, -2]; list.sort(); [list, list.order_desc()]"), "[[-2, 0.5, 1], [1, 0.5, -2]]");
}

#[test]
fn a_strategy_can_read_the_state_that_its_variant_keeps() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn choose(choice, view) { print(view.state.caller); choice.options[0] }");
    assert_has(folder.ok("play trumps --strategies s.rhai --seed 1"), &["print: 1"]);
    folder.write("s.rhai", "fn choose(choice, view) { print(view.state.calller); choice.options[0] }");
    assert_has(folder.error("play trumps --strategies s.rhai"), &["did you mean `caller`"]);
}
