//! A script means the same compiled as it does in Rhai.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::Variant;
use crate::base::limits;
use crate::engine::{Event, Hook, Match, Table, Value};
use crate::rules::Seat;
use crate::script::{Caller, Program, Script, ScriptHooks};
use crate::test_support::scripts::Generator;
use crate::test_support::*;

const PARAMS: &str = "params: {n: 4, share: 0.25, word: ten, list: [5, 1, 5]}";

/// One script, compiled and not.
struct Pair {
    programs: RefCell<[Program; 2]>,
    table: Table,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum RanBy {
    CompiledCode,
    /// After compiled code had failed.
    Fallback,
    RhaiAlone,
}
use RanBy::*;

impl Pair {
    fn new(script: &str) -> crate::base::Result<Self> {
        let yaml = format!(
            "{PARAMS}\ndeal: 2S 7H KD 7C 9D / 7D AS 3H QC 4S 5S 6S 8H 10C JD\nscript_text: {}",
            serde_json::json!(format!("{script}\nfn on_start(game) {{}}"))
        );
        let variant = Variant::from_yaml(&yaml)?;
        let rules = variant.rules();
        let mut table = Table::dealt(rules.clone(), 1, &rules.deal.shuffled_stock(1));
        let list = || [5_i64, 2, 8].into_iter().collect();
        table.state = Value::map([("n".into(), 1_i64.into()), ("list".into(), list()), ("map".into(), Value::map([]))]);
        let program = |is_compiled| Ok::<_, crate::Error>(Program::new(variant.script().own().runtime()?, is_compiled));
        Ok(Self { programs: [program(true)?, program(false)?].into(), table })
    }

    /// Much quicker than `call`.
    fn stays_compiled(&self, name: &'static str, arguments: &[Value]) -> bool {
        let program = &mut self.programs.borrow_mut()[0];
        let entry = program.entry(name, arguments.len());
        let fallbacks = program.fallbacks;
        program.call(entry, Caller::Outside, &mut self.table.clone(), arguments).is_ok()
            && program.fallbacks == fallbacks
    }

    /// Calls a function both ways, and asserts that nothing differs. `context` is for a failure's message.
    fn call(&self, name: &'static str, arguments: &[Value], context: &str) -> (RanBy, Result<Value, String>) {
        let mut programs = self.programs.borrow_mut();
        let fallbacks = programs[0].fallbacks;
        let [(answer, table, events), (expected, expected_table, expected_events)] =
            programs.each_mut().map(|program| {
                let mut table = self.table.clone();
                let entry = program.entry(name, arguments.len());
                let call = |table: &mut Table| program.call(entry, Caller::Hook(Hook::PlayTrick), table, arguments);
                let (answer, events) = table.watch(call);
                (answer.map_err(|error| error.to_string()), table, events)
            });
        let ran_by = match programs[0].why_not_compiled(name, arguments.len()) {
            Some(_) => RhaiAlone,
            None if programs[0].fallbacks > fallbacks => Fallback,
            None => CompiledCode,
        };
        assert_eq!((&answer, events), (&expected, expected_events), "{ran_by:?} {context}");
        assert_eq!(seen_by_play(&table), seen_by_play(&expected_table), "{ran_by:?} {context}");
        if ran_by == CompiledCode {
            let counted = programs[0].operations();
            let by_rhai = programs[1].runtime().operations();
            assert!(counted >= by_rhai, "counted {counted} operations, and Rhai {by_rhai}: {context}");
        }
        (ran_by, answer)
    }
}

/// The whole table. Of the counts for cycle proofs, only whether they have risen matters.
fn seen_by_play(table: &Table) -> String {
    let text = format!("{table:?}");
    let field = |field: &str| match field.split_once(": ") {
        Some((name @ ("suit_reads" | "zone_uses"), count)) => format!("{name}: {}", count != "0"),
        Some(("depth", _)) => String::new(),
        _ => field.to_owned(),
    };
    text[text.rfind(" seed: ").unwrap()..].split(", ").map(field).collect::<Vec<_>>().join(", ")
}

fn run(body: &str) -> (RanBy, Result<Value, String>) {
    let helpers = "const TEN = 10; const LIST = [1, 2]; fn same(x) { x } fn ten() { TEN } fn list() { LIST }
        fn down(n) { if n == 0 { 0 } else { 1 + down(n - 1) } }
        fn down_by_map(n) { if n == 0 { 0 } else { [n].map(|n| down_by_map(n - 1))[0] } }
        fn down_by_call(n) { let f = |n| down_by_call(n - 1); if n == 0 { 0 } else { f.call(n) } }";
    Pair::new(&format!("{helpers}\nfn test(game) {{ {body} }}")).unwrap().call("test", &[Value::Game], body)
}

#[test]
fn generated_programs_mean_the_same() {
    const NAMES: [&str; 10] = ["f0", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9"];
    let scripts: u64 = std::env::var("GENERATED_SCRIPTS").map_or(80, |count| count.parse().unwrap());
    let mut outcomes: Vec<(RanBy, bool)> = Vec::new();
    for seed in 0..scripts {
        let script = Generator::new(seed).script(&NAMES);
        let Ok(pair) = Pair::new(&script) else { continue };
        for name in NAMES {
            let start = script.find("fn f0").unwrap();
            let own = &script[script.find(&format!("fn {name}")).unwrap()..];
            let context = format!("seed {seed}:\n{}{}", &script[..start], own.split("deep] }").next().unwrap());
            let (ran_by, answer) = pair.call(name, &[Value::Game], &context);
            outcomes.push((ran_by, answer.is_ok()));
        }
    }
    let percent = |outcome| 10 * outcomes.iter().filter(|&&other| other == outcome).count() as u64 / scripts;
    let shares = [(CompiledCode, true), (Fallback, true), (Fallback, false)].map(percent);
    assert!(shares[0] >= 55 && shares[1] >= 1 && shares[2] >= 5, "{shares:?}");
}

#[test]
fn operators_and_library_functions_agree_on_every_kind_of_value() {
    let samples = "[(), true, false, 0, 1, -1, 2, 7, -8, 255, 256, 9223372036854775807, -9223372036854775807 - 1,
        0.0, -0.0, 0.3, 0.1 + 0.2, -2.5, 7.0, 1e-17, 1e300, 1.0 / 0.0, 0.0 / 0.0, 'a', \"\", \"a\", \"ab\", \"é♥\", \"name\",
        \"longer text\", card(\"7\"), card(\"7H\"), card(\"7D\"), [], [1], [2, 1, 7], [1, 2.5], [\"b\", \"a\"], [[1], ()],
        [9, 8, 7, 6, 5, 4, 300, 2], [card(\"7H\"), card(\"2S\")], #{}, #{ a: 1, ab: () }, 1..3, 0..=7, game.zone(\"pot\"), draw()]";
    let operators = ["+", "-", "*", "/", "%", "**", "==", "!=", "<", "<=", ">", ">=", "..", "..=", "in", "??"];
    let of_one = "len is_empty keys values sum max min abs to_float to_int is_even is_odd to_string type_of pop shift clear reverse sort";
    let of_two =
        "contains index_of get extract max min starts_with ends_with text labelled push append remove truncate chop";
    let mut unary: Vec<String> = of_one.split(' ').map(|name| format!("a.{name}()")).collect();
    unary
        .extend(["-a", "!a", "`${a}`", "a.len", "a.name", "a.suit", "a?.a", "for x in a { b += x }"].map(String::from));
    unary.push("switch a { 1 | \"a\" => 1, 'a' => 2, () => 3, [1] => 4, 0.3 => 5, true => 6, 2..8 => 7 }".into());
    let mut binary: Vec<String> = of_two.split(' ').map(|name| format!("a.{name}(b)")).collect();
    binary.extend(operators.map(|operator| format!("a {operator} b")));
    binary.extend(["+", "-", "*", "/", "%", "**"].map(|operator| format!("{{ a {operator}= b; }}")));
    binary.extend(
        ["a[b]", "{ a[b] = 5; }", "a.insert(b, 5)", "a.set(b, 5)", "a.extract(b, 2)", "a.extract(1, b)"]
            .map(String::from),
    );

    for (code, has_b) in unary.iter().map(|code| (code, false)).chain(binary.iter().map(|code| (code, true))) {
        let pair =
            Pair::new(&format!("fn samples(game) {{ {samples} }} fn test(a, b) {{ let r = {code}; [r, a, b] }}"))
                .unwrap();
        let values: Vec<Value> = pair.call("samples", &[Value::Game], "").1.unwrap().items().unwrap().collect();
        let mut compiled = 0;
        for (a, b) in
            values.iter().flat_map(|a| values[if has_b { 0..values.len() } else { 3..4 }].iter().map(move |b| (a, b)))
        {
            let arguments = [a.clone(), b.clone()];
            if pair.stays_compiled("test", &arguments) {
                compiled +=
                    usize::from(pair.call("test", &arguments, &format!("{code} of {a:?}, {b:?}")).0 == CompiledCode);
            }
        }
        assert!(compiled > 0, "{code}");
    }
}

#[test]
fn rhais_order_and_copies_are_kept() {
    for (body, expected) in [
        ("let x = 1; x + { x = 10; 1 }", 11),
        ("let x = 1; ({ x }) + { x = 10; 1 }", 2),
        ("let x = [1, 2, 3]; x.len() + x.pop()", 6),
        ("let x = [1, 2, 3]; max(x[2], { x.pop(); 0 })", 3),
        ("let x = [[5, 6], [7, 8]]; let i = 0; x[i][{ i = 1; 1 }]", 6),
        ("let x = [1, 2]; x[{ x = [7, 8]; 0 }]", 7),
        ("let x = [0, 0]; let i = 0; x[{ i += 1; i }] = i + 5; x[1]", 5),
        ("game.pile(1)[{ game.flip(1); 0 }].rank", 7),
        ("let x = [1]; let y = x; y.push(2); x.len()", 1),
        ("let x = [1, 2]; for i in x { x.push(i); } x.len()", 4),
        ("let n = 0; [1, 2, 3].map(|i| n += i); n", 6),
        ("let n = 1; let f = |i| i + n; n = 5; let n = 9; f.call(1)", 6),
        ("let x = [3, 1]; x.filter(|i| i < x[0]).len()", 1),
        ("let s = game.state; s.n = 7; game.state.n", 1),
        ("let s = game.state; s.n = 7; game.state = s; game.state.n", 7),
        ("game.pot.push(1); game.pot.len()", 0),
        ("let n = 0; do { n += 1; if n < 4 { continue; } } while false; n", 4),
        ("-7 / 2 * 10 + -7 % 2", -31),
        ("let n = 0; for i in range(9, 0, -4) { n += i; } n", 15),
        ("let x = []; x.push(ten()); x.len()", 1),
        ("down(40)", 40),
    ] {
        assert_eq!(run(body), (CompiledCode, Ok(Value::Whole(expected))), "{body}");
    }
}

#[test]
fn what_is_worked_out_for_every_card_in_advance_is_right() {
    let constants = "const PAY = #{ K: 3, \"7\": 1 }; const RED = #{ H: 1, D: 1 }; const FEW = [0, 0, 5];";
    for (owner, expression, expected) in [
        ("card(\"KD\")", "PAY[c.name] ?? 9", Some(3)),
        ("card(\"7\")", "PAY[c.name] ?? 9", Some(1)),
        ("game.pile(1)[0]", "PAY[c.name] ?? 9", Some(9)),
        ("game.pile(1)[1]", "RED[c.suit] ?? 0", Some(1)),
        ("game.pile(1)[0]", "RED[c.suit] ?? 0", Some(0)),
        ("game.pile(1)[0]", "FEW[c.rank]", Some(5)),
        ("game.pile(1)[1]", "FEW[c.rank]", None),
        ("#{ name: \"K\" }", "PAY[c.name] ?? 9", Some(3)),
        ("card(\"KD\")", "c = card(\"7H\"); PAY[c.name]", Some(1)),
        ("()", "PAY[c.name] ?? 9", None),
    ] {
        let script = format!("{constants} fn test(game) {{ let c = {owner}; {expression} }}");
        let (ran_by, answer) = Pair::new(&script).unwrap().call("test", &[Value::Game], &script);
        assert_eq!((ran_by == CompiledCode, answer.ok()), (expected.is_some(), expected.map(Value::Whole)), "{script}");
    }
}

#[test]
fn what_rhai_refuses_is_refused() {
    for body in [
        "let x = []; x.push(TEN); x[0] = 1;",
        "let x = []; x += TEN; x[0] = 1;",
        "let x = [1]; x.set(0, ten()); x[0] += 1;",
        "for i in LIST { i += 1; }",
        "for i in [1].map(|i| ten()) { i += 1; }",
        "list().push(3);",
        "params.list.extract(1)",
        "let x = [1, 2]; x.sort(|a, b| x.len());",
        "let f = |i| [i]; f.call(1).map(|i| f.call(i));",
        "[1].map(|i| { let f = |i| LIST[0]; LIST.map(f) });",
        "let x = [[2, 1]]; x[0].retain(|a| x.len() > 0);",
        "let s = game.state; game.state.n = 2; s.n = 3; game.state = s;",
        "game.state.list.map(|i| game.state.n += 1);",
        "game.state.list.push(game.zone(\"pot\"));",
        "game.state = 1;",
        "let f = || game.trick; game = 1;",
        "game.flip(1); game.state.list.push(1); game.state.list.shift(); game.state.k = 1; print(1); 1 / (game.trick - game.trick)",
        "let s = \"ab\"; loop { s += s; }",
        "let x = [1]; loop { x += x; }",
        "let x = [1]; for i in 0..40 { x = [x]; } game.state.x = x;",
        "let x = []; x.pad(59990, 0); game.state.x = x;",
        "let s = \"\"; s.pad(40000, 'a'); game.state.a = s; game.state.b = s;",
        "let s = \"\"; s.pad(60000, 'a'); for i in 0..20 { game.say(s); }",
        "down(64)",
    ] {
        assert!(run(body).1.is_err(), "{body}");
    }
}

#[test]
fn a_caught_error_keeps_what_came_before_it_once() {
    let body = "game.state.list.push(game.flip(1)); game.say(\"a\"); print(game.random(1000)); game.tally(\"t\");
        try { game.flip(9); } catch { game.flip(2); } game.state.list.len() + game.cards(1) * 10";
    assert_eq!(run(body), (Fallback, Ok(Value::Whole(44))));
}

#[test]
fn a_change_through_a_copy_of_the_game_is_not_lost() {
    for body in
        ["same(game).state.list.push(1);", "let x = [game]; x[0].state.list.push(1);", "game?.state.list.push(1);"]
    {
        assert_eq!(run(&format!("{body} game.state.list.len()")).1, Ok(Value::Whole(4)), "{body}");
    }
}

#[test]
fn calls_nest_no_deeper_than_in_rhai() {
    for function in ["down", "down_by_map", "down_by_call"] {
        let pair = |depth: usize| run(&format!("{function}({depth})"));
        let outcomes: BTreeSet<_> = (1..=limits::SCRIPT_CALL_DEPTH)
            .map(pair)
            .map(|(by, answer)| (by == CompiledCode, answer.is_ok()))
            .collect();
        assert!(outcomes.contains(&(true, true)) && outcomes.contains(&(false, false)), "{function}");
    }
}

/// Every event of a few games, and how many calls were compiled and how many handed to Rhai.
fn games(variant: &Variant, is_compiled: bool) -> (Vec<Event>, u64, u64) {
    let mut script = Script::load(variant.rules()).unwrap();
    script.is_compiled = is_compiled;
    let hooks = ScriptHooks::new(&script, true).unwrap();
    let log = hooks.call_log();
    let mut events = Vec::new();
    let mut referee = variant.referee_with(Box::new(hooks));
    for seed in 0..3 {
        let mut game = Match::start(&mut referee, seed, Some(&mut events)).unwrap();
        while game.ending().is_none() && game.counts().tricks < 100 {
            game.step(&mut referee, Some(&mut events)).unwrap();
        }
    }
    (
        events,
        log.by_hook.iter().map(|hook| hook.calls.get()).sum(),
        log.by_hook.iter().map(|hook| hook.fallbacks.get()).sum(),
    )
}

#[test]
fn every_script_in_the_repository_compiles_whole_and_plays_the_same() {
    let files = |folder: &str| project(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_yaml = |path: &std::path::PathBuf| path.extension().is_some_and(|ending| ending == "yaml");
    let rule_files = ["rules", "rules/house", "benches/scripts"].into_iter().flat_map(files).filter(is_yaml);
    let mut variants: Vec<Variant> = rule_files.map(|path| Variant::load(path.to_str().unwrap()).unwrap()).collect();
    for path in files("scripts").filter(|path| std::fs::read_to_string(path).unwrap().contains("fn choose(")) {
        variants.push(Variant::load("goofspiel").unwrap().with(&[&format!("strategies={}", path.display())]).unwrap());
    }
    let mut scripts = 0;
    for variant in variants.iter().filter(|variant| !variant.hooks().is_empty()) {
        assert!(variant.scripts().all(|script| script.not_compiled().unwrap().is_empty()), "{}", variant.name());
        let (events, calls, fallbacks) = games(variant, true);
        let (expected, ..) = games(variant, false);
        assert!(events == expected && calls > 0 && fallbacks == 0, "{}: {fallbacks} of {calls}", variant.name());
        scripts += 1;
    }
    assert!(scripts >= files("scripts").count());
}

#[test]
fn the_shortcut_beside_live_hooks_changes_no_game() {
    let in_hand = "script_text='fn on_war(game) { game.move(2, game.zone(\"pile\", 1), game.zone(\"hand\", 1)) }'";
    let head_start = project("benches/scripts/head-start.yaml");
    for (rules, settings, plays_ordinary) in [
        ("three-wars", "", true),
        ("equal-force", "pickup.order=seat; deck.ranks=4", true),
        ("equal-force", "players=3; pickup.to=won_pile", true),
        (head_start.to_str().unwrap(), "", true),
        ("classic", in_hand, true),
        ("underdog", "deck.ranks=6", false),
        ("hand-war", "deck.ranks=6", false),
    ] {
        let variant = try_variant(rules, settings).unwrap();
        let [(fast, tricks_seen), (plain, tricks)] = [true, false].map(|has_shortcut| {
            let mut referee = variant.referee(false).unwrap();
            let mut tricks_seen = 0;
            if has_shortcut {
                referee.prepare_shortcut_beside_hooks();
            }
            let play = |seed| {
                let mut game = Match::start(&mut referee, seed, None).unwrap();
                // The shortcut lays no card in the pot.
                let is_laid = |table: &Table| table.pot.laid_by(table.rules.seats()).next().is_some();
                let ending = game.finish(&mut referee, |table| tricks_seen += u64::from(is_laid(table))).unwrap();
                (ending, game.counts(), game.table().player(Seat::from_index(0)).playable().collect::<Vec<_>>())
            };
            ((0..20).map(play).collect::<Vec<_>>(), tricks_seen)
        });
        assert_eq!(fast, plain, "{rules} {settings}");
        assert_eq!(tricks_seen < tricks, plays_ordinary, "{rules} {settings}");
    }
}
