//! One test for each of Rhai's known traps. They run the program, which has the memory guard.

use crate::support::*;

/// Runs `body` when the game starts, with `helpers` beside it.
fn attempt(body: &str, helpers: &str) -> Output {
    let folder = Folder::new();
    folder
        .write("secret.rhai", "export const X = 1;")
        .write("s.rhai", format!("fn on_start(game) {{ {body} }}\n{helpers}"));
    folder.run("play --script s.rhai --deal 'A / 2' --format json")
}

#[track_caller]
fn is_stopped(body: &str, helpers: &str, any_of: &[&str]) {
    let output = attempt(body, helpers);
    assert_eq!((output.status, output.out.as_str()), (Some(1), ""), "{body}: {}", output.err);
    assert!(any_of.iter().any(|reason| output.err.contains(reason)), "{body}: {}", output.err);
}

#[track_caller]
fn prints(body: &str, helpers: &str, expected: &str) {
    let output = attempt(body, helpers);
    assert_eq!((output.status, output.err.trim()), (Some(0), format!("print: {expected}").as_str()));
    assert!(serde_json::from_str::<serde_json::Value>(&output.out).is_ok());
}

/// Which of the two comes first depends on the machine.
const RUNAWAY: &[&str] = &["too much memory", "ran too long"];

#[test]
fn no_import_and_no_eval() {
    is_stopped("import \"secret\" as s;", "", &["`import` is not available"]);
    is_stopped("eval(\"1\")", "", &["`eval` is not available"]);
}

#[test]
fn no_sleep_and_no_clock() {
    is_stopped("sleep(1e300)", "", &["no clock"]);
    is_stopped("timestamp()", "", &["no clock"]);
    is_stopped("Fn(\"sleep\").call(100)", "", &["there is no `sleep`"]);
}

#[test]
fn print_and_debug_stay_off_standard_output() {
    prints("print(1)", "", "1");
    prints("debug(2)", "", "2");
    is_stopped("let s = \"\"; s.pad(60000, 'x'); for i in 0..20 { game.say(s); }", "", &["over 1 MB"]);
}

#[test]
fn endless_loops_and_recursion_end() {
    is_stopped("loop {}", "", &["ran too long"]);
    is_stopped("", "loop {}", &["ran too long"]);
    is_stopped("down(1)", "fn down(n) { down(n + 1) }", &["nested over 64 deep"]);
    is_stopped("down(1)", "fn down(n) { [n].map(|x| down(x)) }", &["nested over 64 deep"]);
}

#[test]
fn calls_nest_64_deep_with_the_hook_as_the_first() {
    let down = "fn down(calls) { if calls == 1 { \"bottom\" } else { down(calls - 1) } }";
    prints("print(down(63))", down, "bottom");
    is_stopped("down(64)", down, &["nested over 64 deep"]);
}

#[test]
fn callbacks_cannot_hide_work_or_swallow_the_limit() {
    is_stopped(
        "many().map(|x| many().map(|y| y).len())",
        "fn many() { let a = []; a.pad(9000, 0); a }",
        &["ran too long"],
    );
    is_stopped("try { [1].for_each(|| { loop {} }); } catch {}", "", &["ran too long"]);
    is_stopped("try { [1, 2].sort(|a, b| { loop {} }); } catch {}", "", &["ran too long"]);
    is_stopped("[1, 2].dedup(|a, b| { loop {} });", "", &["ran too long"]);
}

#[test]
fn pad_and_replace_are_bounded() {
    is_stopped("let s = \"\"; s.pad(5, \"\");", "", &["empty text"]);
    is_stopped("let s = \"\"; s.pad(60000, \"a\"); let t = s; s.replace(\"a\", t);", "", &["too large"]);
    is_stopped("let key = \"\"; key.pad(60000, 'k'); let m = #{}; m[key] = 1; [].pad(90000, m);", "", RUNAWAY);
    prints("let s = \"ab\"; s.pad(5, \"xy\"); s.replace(\"x\", \"--\"); print(s)", "", "ab--y--");
}

#[test]
fn growth_that_rhai_does_not_count_is_stopped() {
    is_stopped(
        "let big = []; big.pad(90000, 0); let a = []; a.pad(999, 0); for i in 0..999 { a[i] = big; }",
        "",
        RUNAWAY,
    );
    is_stopped("let f = || 1; loop { let big = []; big.pad(9000, 0); let g = f; f = || [g, big]; }", "", RUNAWAY);
    is_stopped("let f = Fn(\"abs\"); loop { f = f.curry(f); }", "", RUNAWAY);
    is_stopped(
        "let key = \"\"; key.pad(60000, 'k'); let m = #{}; for i in 0..9999 { m[key + i] = 1; }",
        "",
        &["too much memory"],
    );
}

#[test]
fn a_leak_over_many_calls_is_stopped() {
    let folder = Folder::new();
    let leak =
        "let key = \"\"; key.pad(60000, 'k'); let m = #{}; for i in 0..200 { m[key + i] = 1; } let f = || m; m.f = f;";
    folder.write("s.rhai", format!("fn on_trick(trick, game) {{ {leak} }}"));
    assert_has(folder.error("simulate --script s.rhai --threads 1"), &["512 MB in all"]);
}

#[test]
fn deep_values_do_not_abort() {
    is_stopped("let a = [[]]; loop { let b = []; b.push(a.pop()); a.push(b); }", "", RUNAWAY);
    is_stopped("let f = || 1; loop { let g = f; f = || g; }", "", RUNAWAY);
    is_stopped("let a = []; for i in 0..40 { a = [a]; } game.state.a = a;", "", &["nest at most 32"]);
}

#[test]
fn no_state_hides_in_a_closure() {
    is_stopped("", "let n = 0; const COUNT = || { n += 1; n };", &["holds a closure"]);
    is_stopped("let n = 0; game.state.f = || n;", "", &["cannot hold a function"]);
    is_stopped("LIST.push(1)", "const LIST = [];", &["constant"]);
}

#[test]
fn game_can_be_used_inside_its_own_closure() {
    prints(
        "print(game.seats.some(|s| { game.state.last = s; game.pile(s)[0].rank == 2 }) && game.state.last == 2)",
        "",
        "true",
    );
}

#[test]
fn fractions_are_not_truncated_in_fraction_war() {
    assert_eq!(play_preset("fraction-war", "2 3 / A 2", "").winners, [1]);
}

#[test]
fn a_long_else_if_compiles_in_every_build() {
    let arms: String = (0..40).map(|n| format!("if n == {n} {{ {n} }} else ")).collect();
    prints(&format!("let n = 39; print({arms} {{ -1 }})"), "", "39");
}

#[test]
fn top_level_constants_are_seen_in_functions_and_closures() {
    prints("print([1].map(|n| n + twice() + BASE + KING))", "const BASE = 2 * 5; fn twice() { BASE * 2 }", "[44]");
}

#[test]
fn unlike_things_are_never_just_unequal() {
    is_stopped("let name = \"A\"; game.pile(1)[0].rank == name", "", &["cannot compare a whole number with text"]);
    is_stopped("() > 1", "", &["cannot compare `()`"]);
    prints("print(() == 1 || 1 != 1.0)", "", "false");
}

#[test]
fn misspelt_names_are_found_in_code_that_never_runs() {
    is_stopped("if false { nothing(1) }", "", &["unknown function"]);
    is_stopped("if false { game.nothing }", "", &["no property"]);
    is_stopped("", "fn on_trik(trick, game) {}", &["did you mean `on_trick`?"]);
}

#[test]
fn hooks_and_eval_get_the_functions_but_not_the_top_level() {
    let folder = Folder::new();
    folder.write("s.rhai", "print(\"top\"); fn rank_card(card) { 5 }");
    let output = folder.run_with_input("--script s.rhai --deal 'A / 2'", "eval rank_card(1)\nstep\n");
    assert!(output.out.starts_with("5\n") && !output.out.contains("top"), "{output:?}");
}

#[test]
fn a_reserved_word_in_params_is_named() {
    assert_has(Folder::new().error("play peace --set params.default=1"), &["`default` is reserved"]);
}
