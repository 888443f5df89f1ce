//! Valid Rhai that Rhai itself, or the checks at load, could get wrong.

use crate::support::*;

/// What `body` gives in a hook, on the deal `AS 2S / KH 3H`.
fn value_of(top_level: &str, body: &str) -> String {
    let script =
        format!("{top_level}\nfn value(game) {{\n{body}\n}}\nfn on_start(game) {{ throw `=${{value(game)}}`; }}");
    let variant = with_script(&script, "AS 2S / KH 3H", "");
    let error = variant.and_then(|variant| finish(&variant, 1)).unwrap_err();
    error.message().strip_prefix('=').map_or_else(|| error.to_string(), String::from)
}

#[test]
fn each_gives_its_value() {
    for (top_level, body, value) in [
        ("", "[3.0, 1.0, 2.5].order(|a, b| a - b)", "[1.0, 2.5, 3.0]"),
        ("", "let l = [1, 3, 4]; l.dedup(|a, b| a % 2 == b % 2); l", "[1, 4]"),
        ("", "try { 1 / 0; } catch (e) { return e.message; }", "Division by zero: 1 / 0"),
        ("", "try { game.cards(9); } catch (e) { return e.message; }", "there is no seat 9"),
        ("const N = 4;", "global::N", "4"),
        ("const N = 4; const F = |x| x + N + ACE;", "F.call(1)", "19"),
        ("", "let cards = game.pile(1); cards.all(|c| c.suit == cards[0].suit)", "true"),
        ("", "let l = [2, 1]; let n = l.map(|x| x + l[0]).filter(|x| x > l[1] + 2); l.push(n[0]); l", "[2, 1, 4]"),
        ("", "[[1, 1], [1, 2]].map(|l| l.all(|x| x == l[0]))", "[true, false]"),
    ] {
        assert_eq!(value_of(top_level, body), value);
    }
}

#[test]
fn each_gets_the_right_advice() {
    for (body, words) in [
        ("[1, 2].order(|a, b| throw \"inside\")", "inside"),
        ("[1, 2].order_by(|a, b| a / 0)", "division by zero"),
        ("let l = [1, 2]; l.dedup(|a, b| throw \"inside\")", "inside"),
        ("let l = [2, 1];\nl.sort(|a, b| l[0])", "script_text:4:1"),
        ("switch 14 { ACE => 1 }", "if value == ACE"),
        ("game.give(1, 2, game.pile(1)[0])", "game.move"),
        ("assert(true)", "throw"),
        ("let l = [1]; l.shuffle()", "a list has no `shuffle`"),
    ] {
        assert_has(value_of("", body), &[words]);
    }
    assert_has(value_of("let n = 0; const F = || { n += 1; n };", "F.call()"), &["captures variables"]);
}

#[test]
fn all_deals_sees_chance_and_suits_as_they_happen() {
    let run = |script: &str| {
        let options = "--all-deals --set deck.ranks=2 --set pickup.order=seat --script s.rhai";
        Folder::new().write("s.rhai", script).run(&format!("simulate {options}"))
    };
    assert_has(run("fn on_start(game) { game.call(Fn(\"ran\" + \"dom\"), 2); }").err, &["draws on chance"]);
    for exact in
        ["fn on_start(game) { game.tally(\"shuffle\"); }", "fn beats(a, b) { a == card(\"1\") && b == card(\"2\") }"]
    {
        assert_has(run(exact).out, &["all 70 deals"]);
    }
    assert_has(run("fn beats(a, b) { a == b }").err, &["sees suits"]);
}
