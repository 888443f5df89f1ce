//! Whatever is typed gives a game with its cards accounted for, or an error that can be shown.

use std::sync::LazyLock;

use crate::analysis::tune::Goal;
use crate::analysis::{Games, Run, Totals};
use crate::repl::{complete, complete_answer};
use crate::rules::keys;
use crate::{Error, Game, Variant};
use proptest::prelude::*;
use proptest::sample::select;

use crate::base::Source;
use crate::rules::Draft;
use crate::test_support::*;
use crate::testing::{Snapshots, TestGame, unmet};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "A", "10", "T", "KS", "♥", "\u{fe0f}", "joker", "-", "--", "/", " / ", "*", " ", " ", "\n", "\r", "\t", ",", ";", ":", ": ", "#", "\"", "'", "“", "é", "李",
    "0", "1", "3", "-1", "1e3", "1e99", "0.5", ".nan", "18446744073709551616", "null", "yes", "[", "]", "{", "}", "&a ", "*a", "!", "|", "---", ".", "..", "=",
    "\\", "\0", "\u{1b}", "\u{2028}", "war", "stake", "game", "(", ")", "params",
];

fn noise() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..9).prop_map(|pieces| pieces.concat())
}

fn key() -> impl Strategy<Value = &'static str> {
    select(keys::KEYS.iter().map(|key| key.path).chain(["war", "params.x", "", "params.."]).collect::<Vec<_>>())
}

fn plays_or_explains(variant: Result<Variant, Error>) {
    match variant.and_then(|variant| variant.with(&["end.give_up_after=20", "match=null"])) {
        Ok(variant) => {
            let result = Game::new(&variant, 1).and_then(|mut game| game.finish()).unwrap();
            assert_eq!(
                cards(&result).iter().sum::<usize>() + result.pot + result.discarded,
                variant.rules().deal.cards_dealt()
            );
        }
        Err(error) => assert_fit_to_show(&error),
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn deals(a in noise(), b in noise()) {
        plays_or_explains(Variant::from_yaml(&format!("deal: {}", serde_json::Value::from(format!("{a}/{b}")))));
    }

    #[test]
    fn tables(header in select(&["", "name,value\n", "name;speed (km/h);count\n", "a\tb\n"][..]), rows in noise(), more in noise(), deal in noise()) {
        let table = serde_json::Value::from(format!("{header}{rows}\nx,1\n{more}"));
        let variant = Variant::from_yaml(&format!("deck.cards_text: {table}"));
        plays_or_explains(variant.clone().and_then(|variant| variant.with(&[&format!("deal=x {deal} / x")])));
        plays_or_explains(variant);
    }

    #[test]
    fn cards_to_group_by(preset in select(&["classic", "fraction-cards"][..]), cards in noise()) {
        let variant = Variant::load(preset).unwrap();
        if let Err(error) = crate::Simulation::new(&variant).games(0).threads(1).by_dealt(&cards).run() {
            assert_fit_to_show(&error);
            assert!(error.message().contains("group") || ["card", "quote"].iter().any(|word| error.to_string().contains(word)), "{error}");
        }
    }

    #[test]
    fn goals(
        start in select(&["", "wins.", "points.", "tallies.", "tricks.", "outcomes.", "leads.", "wins_ci95."][..]),
        path in prop_oneof![noise(), select(&["0", "17", "mean", "0.sd", "p95", "draw"][..]).prop_map(String::from)],
        sign in select(&["<=", ">=", "≥", "<", ""][..]),
        number in noise(),
    ) {
        static RUN: LazyLock<Totals> = LazyLock::new(|| {
            Run::new(&Variant::load("speed-war").unwrap(), Games::Sample { seed: 1, count: 40 }).play_now(None).unwrap()
        });
        match Goal::read(&format!("{start}{path}{sign}{number}"), 100) {
            Ok(goal) => prop_assert!(!goal.is_met(&RUN, 2.0) || goal.estimate(&RUN, 2.0).is_some()),
            Err(error) => assert_fit_to_show(&error),
        }
    }

    #[test]
    fn settings(key in key(), value in noise()) {
        plays_or_explains(Variant::from_yaml("").unwrap().with(&[&format!("{key}={value}")]));
    }

    #[test]
    fn rule_files(before in noise(), key in key(), value in noise()) {
        plays_or_explains(Variant::from_yaml(&format!("{before}\n{key}: {value}")));
        plays_or_explains(Variant::from_yaml(&format!("{key}: {value}")));
    }

    #[test]
    fn commands(command in select(&["", "step ", "back ", "goto ", "peek ", "set ", "deal ", "eval ", "until ", "help ", "new ", "trace "][..]), rest in noise()) {
        let line = format!("{command}{rest}");
        let mut repl = Repl::new("speed-war", "", 1);
        prop_assert!(line.is_char_boundary(complete(&line, repl.session.variant().rules()).0));
        repl.type_in(&line);
        prop_assert!(repl.json()["tricks"].is_u64());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn tests(field in select(&["name", "deal", "seed", "set", "choices", "expect", "expect: {players.0.pile", ""][..]), value in noise()) {
        let source = Source::new("v", format!("hand.size: 2\ndeal: A 2 / 3 4\nend.give_up_after: 9\ntests:\n- {field}: {value}"));
        let Ok(draft) = Draft::from_source(source) else { return Ok(()) };
        for test in draft.tests().unwrap() {
            let checked = TestGame::new(&draft, &test).and_then(|game| unmet(test.expect.as_deref().unwrap_or(&[]), &game.result()?, game.variant.rules()));
            if let Err(error) = checked {
                assert_fit_to_show(&error);
            }
        }
    }

    #[test]
    fn snapshots(before in noise(), name in noise(), lines in noise()) {
        let text = format!("{}{before}\ntest: {name}\n{lines}", Snapshots::default().write().unwrap());
        match Snapshots::read(&Source::new("v.snap", text)).and_then(|read| read.write()) {
            Ok(once) => prop_assert_eq!(Snapshots::read(&Source::new("v.snap", &once)).unwrap().write().unwrap(), once),
            Err(error) => assert_fit_to_show(&error),
        }
    }

    #[test]
    fn zones(name in noise(), field in select(&["cards", "face", "each_player"][..]), value in noise()) {
        let variant = Variant::from_yaml(&format!("deal: A / 2\nzones:\n  z{name}:\n    {field}: {value}"));
        match variant.and_then(|variant| Game::new(&variant, 1)?.finish()) {
            Ok(result) => prop_assert_eq!(result.winners, [1]),
            Err(error) => assert_fit_to_show(&error),
        }
    }

    #[test]
    fn answers(first in noise(), second in noise(), order in select(&["played", "chosen"][..])) {
        let mut repl = Repl::new("hand-of-three", &format!("strategies=human; pickup.order={order}; deal=A 10 KS / 2 3 joker"), 1);
        for line in ["", "A", "2", &first, &second] {
            if let Some(question) = repl.session.question() {
                prop_assert!(line.is_char_boundary(complete_answer(line, &question.choice, repl.session.variant().rules()).0));
            }
            repl.type_in(line);
        }
        prop_assert!(repl.json()["tricks"].is_u64());
    }

    #[test]
    fn saves(at: prop::sample::Index, cut in 0..4_usize, insert in noise()) {
        let mut save = std::fs::read_to_string(project("tests/fixtures/save-version-1.json")).unwrap();
        let at = at.index(save.len() - cut);
        save.replace_range(at..at + cut, &insert);
        let folder = Folder::new();
        let mut repl = Repl::new("classic", "", 1);
        let output = repl.type_in(&format!("load {}", folder.write("g", save).path("g").display()));
        prop_assert_eq!(repl.json()["tricks"].as_u64(), Some(if output.starts_with("error") { 0 } else { 60 }));
    }
}

/// It fits on a screen, cannot steer a terminal, and gives a place or advice beside its message.
fn assert_fit_to_show(error: &crate::Error) {
    let report = error.to_string();
    assert!(!report.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{report:?}");
    assert!(report.len() < 4_000 && (2..20).contains(&report.lines().count()), "{report}");
}
