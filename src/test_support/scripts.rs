//! Seeded Rhai programs, written to reach the corners of the language.

use crate::cards::chance::{Purpose, Stream};

/// Every function has these variables, so that a template can use any. A closure or a loop shadows one.
const VARIABLES: &str = "let x = 2.5; let b = true; let s = \"Q\"; let c = card(\"7H\"); let ms = [9, 300, -4]; \
    let cs = game.pile(2); let m = #{ a: 1, longer_key: 2 }; let deep = #{ rows: [[1], [2, 3]] };";

const CONSTANTS: &str = "const TEN = 10; const PRIMES = [2, 3, 5, 7]; const TABLE = #{ a: 5, Q: 2, list: [1, 2] };";

/// For each kind of hole, what can fill it. Those with no holes of their own come first.
#[rustfmt::skip]
const TEMPLATES: &[(&str, &[&str])] = &[
    ("int", &[
        "i", "j", "i", "0", "1", "2", "3", "(-1)", "(-7)", "256", "TEN", "ACE", "global::TEN", "params.n", "c.rank",
        "m.a", "game.state.n", "game.trick", "game.depth", "ns.len()", "cs.len", "ns.sum()", "game.random(5)",
        "(<int> + <int>)", "(<int> - <int>)", "(<int> * <int>)", "(<int> / <divisor>)", "(<int> % <divisor>)",
        "(<int> ** <small>)", "(<int> & <int>)", "(<int> << <small>)", "(-(<int>))", "abs(<int>)", "max(<int>, <int>)",
        "min(i, <int>)", "<ints>.len()", "<ints>.sum()", "(<ints>.max() ?? <int>)", "(<ints>.min() ?? 0)",
        "<ints>.index_of(<int>)", "<ints>.index_of(|i| <bool>)", "<cards>.index_of(<card>)", "ns[<small>]", "PRIMES[<small>]",
        "(<ints>.find(|i, j| <bool>) ?? 4)", "<ints>.reduce(|i, j| <int>, <int>)", "(<ints>.find_map(|i| if <bool> { i }) ?? 0)",
        "(<map>[<text>] ?? <int>)", "(m?.z?.y ?? <int>)", "(deep.rows?[<small> % 2]?.len() ?? 0)", "<card>.strength", "<text>.len()",
        "<float>.to_int()", "(if <bool> { <int> } else { <int> })", "({ <statement> <int> })", "({ i += 1; <int> })",
        "(switch <int> { 0 => <int>, 1 | 2 if <bool> => <int>, 2 => 7, 3..9 => <int>, _ => <int> })",
        "(switch <text> { \"Q\" => <int>, \"\" => 1, _ => <int> })", "(ms.pop() ?? <int>)", "(game.state.list.shift() ?? <int>)",
        "game.cards(<seat>)", "game.points(<seat>)", "game.zone(\"pile\", <seat>).len", "helper(<int>, <ints>, game)",
        "helper(i, <ints>, game)", "double(<int>)", "(for i in <ints> { if <bool> { break <int>; } } ?? 0)",
        "(game.state.list.pop()?.abs() ?? <int>)", "game.state.list.drain(|i| <bool>).len()", "(game.state?.none?.pop().abs() ?? 1)",
        "(switch <float> { 0.3 => 1, 2 => <int>, -1.25 | 5.0 => 3, _ => <int> })", "(<card>.rank / <card>.rank).to_int()",
        "(switch <int> { 1 => { let i = <int>; i }, 2 => j = <int>, _ => i } ?? j)", "<ints>.filter(|i| <any>).len()",
        "game.pile(<seat>)[<small>].rank", "deep.rows[<small> % 2][0]", "game.choose(<seat>, \"?\", [1, <int>])",
    ]),
    ("small", &["0", "1", "2", "0", "1", "game.random(2)", "(<int>.abs() % 3)"]),
    ("divisor", &["2", "(-3)", "7", "(-1)", "(<int> | 1)"]),
    ("seat", &["1", "2", "game.next_seat(1)", "(1 + game.random(2))", "(1 + <int>.abs() % 2)"]),
    ("float", &[
        "x", "0.5", "(-1.25)", "(0.1 + 0.2)", "0.3", "params.share", "game.minutes",
        "(<float> + <int>)", "(<int> * <float>)", "(<float> / <divisor>)", "(<float> - <float>)", "(<float> % 2)",
        "<int>.to_float()", "max(<float>, <int>)", "<float>.floor()", "(-(<float>))",
    ]),
    ("bool", &[
        "b", "true", "false", "c.is_red", "c.is_face", "ns.is_empty()",
        "(<int> == <int>)", "(<int> != <int>)", "(<int> < <int>)", "(i >= <int>)", "(<float> <= <int>)", "(<float> == <float>)",
        "(<float> > <float>)", "(<text> == <text>)", "(<text> < <text>)", "(<card> == <card>)", "(<ints> == <ints>)",
        "(<cards> != <cards>)", "(<map> == <map>)", "(<bool> && <bool>)", "(<bool> || <bool>)", "(!<bool>)", "(<bool> ^ <bool>)",
        "(<int> in <ints>)", "(<int> !in ns)", "(<card> in <cards>)", "(<text> in <map>)", "(<int> in 1..=<int>)",
        "<text>.contains(<text>)", "<ints>.some(|i| <bool>)", "<cards>.all(|c, j| <bool>)", "ns.all(|i| i <= ns[0] + <int>)",
        "game.seats.some(|j| game.cards(j) > <int>)", "(<map>.z == ())", "<int>.is_odd()", "(labelled(<int>, \"a\") > <float>)", "(\"n\" in game.state)",
    ]),
    ("text", &[
        "s", "\"a\"", "\"\"", "\"longer_key\"", "\"é♥\"", "c.name", "c.suit", "params.word",
        "`${<int>}/${<float>}`", "`${<card>} ${<bool>}${()}`", "`${<ints>}`", "(<text> + <text>)", "(<text> + <int>)",
        "(<card> + <text>)", "<int>.to_string()", "<text>.to_upper()", "game.name(<seat>)", "type_of(<any>)", "<card>.name",
    ]),
    ("card", &[
        "c", "cs[0]", "cs[-1]", "card(\"7\")", "card(\"AS\")", "game.pile(1)[0]",
        "cs[<small>]", "(<cards>.find(|c| <bool>) ?? c)", "(game.flip(<seat>) ?? c)",
    ]),
    ("ints", &[
        "ns", "ms", "PRIMES", "TABLE.list", "[]", "[3, 1, 2]", "[JACK, 1]", "game.seats", "game.state.list", "params.list",
        "[<int>, <int>]", "(<ints> + <ints>)", "<ints>.map(|i| <int>)", "<ints>.map(double)", "<cards>.map(|c, i| <int>)",
        "<ints>.filter(|i| <bool>)", "ns.extract(<int>)", "ms.extract(<int>, <int>)", "ns.extract(0..<small>)",
        "<ints>.order(|i, j| <int>)", "<map>.values()", "ms.retain(|i| i > 2)", "game.state.list.drain(|i| <bool>)",
    ]),
    ("cards", &[
        "cs", "game.pot", "[c]", "game.pile(<seat>)", "game.shown(<seat>)", "<cards>.filter(|c| <bool>)", "[<card>, <card>]",
        "cs.extract(<small>, 3)", "game.move(<small>, game.zone(\"pile\", <seat>), game.zone(\"discard\"))",
    ]),
    ("map", &["m", "TABLE", "game.state.map", "#{ a: <int>, Q: <int> }", "(m + #{ z: <int> })"]),
    ("any", &[
        "i", "x", "b", "s", "c", "ns", "cs", "m", "m.z", "game", "(9223372036854775807 - i)", "(i - 9223372036854775807)", "(i - i)",
        "<int>", "<float>", "<text>", "<ints>", "<map>",
    ]),
    ("statement", &[
        "i += 1;", "ns.push(i);", "ns.reverse();", "ms.sort();", "ms.dedup();", "game.state.n += 1;", "game.tally(\"t\");", "cs.shift();",
        "i = <int>;", "j -= <int>;", "i *= <small>;", "j /= <divisor>;", "x += <int>;", "x *= <float>;", "b = <bool>;", "b |= <bool>;",
        "s = <text>;", "s += <any>;", "c = <card>;", "let i = <int>;", "let ns = <ints> + [1, 2, 3];", "let m = <map>;",
        "ms = <ints>;", "ms += <int>;", "ms += <ints>;", "ms.push(<int>);", "ms.append(<ints>);", "ms.insert(<int>, <int>);",
        "ms.remove(<int>);", "ms.truncate(<int>);", "ms.chop(<small>);", "ns[<small>] = <int>;", "ns[<small>] += <int>;",
        "ns.sort(|i, j| <int>);", "cs.sort(|c, j| c.rank > j.rank);", "ms.retain(|i| <bool>);", "m[<text>] = <int>;", "m.a += <int>;",
        "m.remove(<text>);", "m += #{ y: <int> };", "deep.rows[<small> % 2].push(<int>);", "deep.rows[0][0] -= <int>;", "deep.rows[1].reverse();",
        "game.state.n = <int>;", "game.state.n -= <int>;", "game.state.other = <any>;", "game.state[<text>] = <cards>;",
        "game.state.list.push(<int>);", "game.state.list += <ints>;", "game.state.list.sort(|i, j| <int>);", "game.state.list.pop();",
        "game.state.map[<text>] = <int>;", "game.state.map.remove(<text>);", "game.state.list.map(|i| { <statement> i });",
        "{ let copy = game.state; <statement> copy.n = <int>; game.state = copy; }", "game.pot.pop();",
        "{ let mixed = [<int>, <float>, <int>]; mixed.sort(); x = mixed[0] + 0.0; }", "game.state.list.push(<int>)?.len();",
        "game.add_points(<seat>, <small>);", "game.give(<seat>, <seat>, <small>);", "game.shuffle(<seat>);", "game.say(<any>);",
        "print(<any>);", "game.tally(<text>, <small>);",
        "if <bool> { <statement> <statement> }", "if <bool> { <statement> } else if <bool> { <statement> } else { <statement> }",
        "for i in <ints> { <statement> if <bool> { continue; } <statement> }", "for (c, j) in <cards> { <statement> if <bool> { break; } }",
        "for j in 0..<small> { <statement> }", "for j in range(<small>, -3, -2) { <statement> }", "for i in <ints> { i += 1; ms.push(i); }",
        "{ let n = 0; while n < 3 && <bool> { n += 1; <statement> } }",
        "{ let n = 0; do { n += 1; if n == 2 { continue; } <statement> } until n >= 2; }",
        "{ let f = |j| { <statement> <int> }; i = f.call(f.call(<int>)); ms = PRIMES.map(f); }",
        "try { <statement> if <bool> { throw <any>; } <statement> } catch { <statement> }", "if <bool> { return <int>; }",
    ]),
];

pub struct Generator(Stream);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Stream::new(seed, Purpose::Script))
    }

    /// A script with a function of each name. Each takes `game`, and returns its variables.
    pub fn script(&mut self, names: &[&str]) -> String {
        let mut script = format!("{CONSTANTS}\nfn double(n) {{ if n > 99 {{ TEN }} else {{ 2 * n }} }}\n");
        let body = self.fill("<statement> <int>", 2).replace("helper(", "base(");
        script +=
            &format!("fn base(i, ns, game) {{ i }}\nfn helper(i, ns, game) {{ let j = 1; {VARIABLES} {body} }}\n");
        for name in names {
            let body = self.fill("<statement>\n<statement>\n<statement>", 3);
            script += &format!("fn {name}(game) {{ let i = 3; let j = -2; let ns = [4, 0, 6]; {VARIABLES}\n{body}\n");
            script += "[i, j, x, b, s, c, ns, ms, cs, m, deep] }\n";
        }
        script
    }

    fn fill(&mut self, template: &str, depth: usize) -> String {
        let hole = |&(kind, _): &(&str, _)| template.find(&format!("<{kind}>"));
        let Some((at, (kind, _))) = TEMPLATES.iter().filter_map(|entry| Some((hole(entry)?, entry))).min() else {
            return template.to_owned();
        };
        // Now and then a value of the wrong kind, or one that overflows.
        let is_mistake = *kind != "statement" && self.0.below(60) == 0;
        let wanted = if is_mistake { "any" } else { kind };
        let (_, all) = TEMPLATES.iter().find(|(kind, _)| *kind == wanted).unwrap();
        let leaves = all.iter().take_while(|template| !template.contains('<')).count();
        let chosen = all[self.0.below(if depth == 0 || is_mistake { leaves } else { all.len() } as u64) as usize];
        let filled = self.fill(chosen, depth.saturating_sub(1));
        format!("{}{filled}{}", &template[..at], self.fill(&template[at + kind.len() + 2..], depth))
    }
}
