//! What holds under any rules, any script and every preset.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::engine::{Hook, Match};
use crate::rules::Zone;
use crate::script::ScriptHooks;
use crate::test_support::rules::*;
use crate::test_support::*;
use crate::{Game, HouseRule, Step, Variant, ZoneCards};

/// Checks each trick of a game, and that it is the same game stepped, played out, or saved on the way.
fn check_game(variant: &Variant, seed: u64) {
    let rules = variant.rules();
    let mut game = Game::new(variant, seed).unwrap();
    let mut save = game.save();
    while let Step::Played(_) = game.advance().unwrap() {
        let now = game.result();
        let in_zones = now.zones.values().flat_map(|zone| match zone {
            ZoneCards::Shared(cards) => cards.clone(),
            ZoneCards::BySeat(cards) => cards.concat(),
        });
        let in_zones: Vec<String> = in_zones.collect();
        let in_play = cards(&now).iter().sum::<usize>() + now.pot + now.discarded + in_zones.len();
        assert_eq!(in_play + game.table().zone_size(Zone::Aside), rules.cards().count());
        let mut unseen = rules.ranks().spell_all(rules.cards());
        for card in now.players.iter().flat_map(|player| &player.pile).chain(&in_zones) {
            unseen.swap_remove(unseen.iter().position(|other| other == card).expect("a card is in two places"));
        }
        assert!(now.tricks <= 3 * rules.end.give_up_after);
        if now.tricks == 3 {
            save = game.save();
        }
    }
    assert_eq!(game.result(), Game::new(variant, seed).unwrap().finish().unwrap());
    assert_eq!(game.result(), Game::restore(&save).unwrap().finish().unwrap());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cards_are_conserved_and_every_game_stops(variant in any_rules(), seed: u64) {
        check_game(&variant, seed);
    }

    #[test]
    fn no_script_can_make_or_lose_a_card(variant in any_rules(), script in moving_script(), seed: u64) {
        let script = format!("script_text={}", serde_json::Value::from(script));
        // Ranks that do not rise need the `rank_card` that this script takes the place of.
        prop_assume!(variant.rules().flip == 1 || variant.rules().ranks().numbers_are_their_strength());
        check_game(&variant.with(&[&script, ZONES, "end.give_up_after=40"]).unwrap(), seed);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_same_holds_with_choices(variant in any_rules(), choices in choices(), script in moving_script(), seed: u64) {
        let variant = variant.with(&[&choices[0], &choices[1], &choices[2], "end.give_up_after=15"]).unwrap();
        check_game(&variant, seed);
        if !script.contains("choose_card") {
            let script = format!("script_text={}", serde_json::Value::from(script));
            check_game(&variant.with(&[&script, ZONES, "end.give_up_after=6", "match=null"]).unwrap(), seed);
        }
    }
}

/// Played on with the proof turned off, a game that is called endless neither ends nor leaves its loop.
#[test]
fn no_game_called_endless_ends() {
    const MOVES: [&str; 6] = [
        "game.move(1, game.zone(\"middle\"), game.zone(\"middle\"));",
        "game.move(1, game.zone(\"pile\", 1), game.zone(\"discard\")); game.move(1, game.zone(\"discard\"), game.zone(\"pile\", 1));",
        "game.move(1, game.zone(\"won\", 2), game.zone(\"jail\", 2)); game.move(1, game.zone(\"jail\", 2), game.zone(\"pile\", 2));",
        "if game.zone(\"won\", 1).len == 4 { game.move(1, game.zone(\"won\", 1), game.zone(\"pile\", 2)); }",
        "game.move(1, game.zone(\"pile\", 2), game.zone(\"middle\")); game.move(1, game.zone(\"middle\"), game.zone(\"pile\", 2));",
        "game.move(9, game.zone(\"won\", 1), game.zone(\"pile\", 1)); game.move(3, game.zone(\"won\", 2), game.zone(\"pile\", 2));",
    ];
    let mut endless = 0;
    for seed in 0..144_u64 {
        let nth = seed as usize;
        let settings = format!(
            "{ZONES}; deck.ranks=5; deck.suits=1; deck.copies=2; war.stake=0; pickup.order=seat; pickup.shuffle_won_pile=false; \
             end.give_up_after=500; pickup.to={}; tie={}",
            ["won_pile", "won_pile", "score_pile"][nth / 6 % 3],
            ["war", "discard", "carry", "back"][nth / 18 % 4],
        );
        let script = serde_json::Value::from(format!("fn on_trick(trick, game) {{ {} }}", MOVES[nth % 6]));
        let variant = try_variant("classic", &settings).unwrap().with(&[&format!("script_text={script}")]).unwrap();
        let claimed = Game::new(&variant, seed).unwrap().finish().unwrap();
        let Some(cycle) = claimed.cycle else { continue };
        let tricks = claimed.tricks + 3 * cycle.length;
        let unproved = variant.with(&[&format!("end.after_tricks={tricks}"), "end.give_up_after=1e6"]).unwrap();
        let later = Game::new(&unproved, seed).unwrap().finish().unwrap();
        assert_eq!((later.tricks, piles(&later), &later.zones), (tricks, piles(&claimed), &claimed.zones), "{seed}");
        endless += 1;
    }
    assert!(endless > 20, "only {endless} cycles were tested");
}

fn house_rule_names() -> Vec<String> {
    HouseRule::built_in().unwrap().into_iter().map(|rule| rule.name).collect()
}

/// Every built-in house rule suits each of these.
const TABLES: [&str; 5] = [
    "",
    "players=3; war.when_short=stake_less",
    "players=4; teams=[[1, 3], [2, 4]]",
    "players=5; war.fought_by=everyone; war.when_short=last_card; war.stake=1",
    "pickup.to=won_pile; pickup.order=played; deck.suits=2",
];

fn check_house_rules(names: &[&String], number: usize) {
    let added = names.iter().map(|name| format!("house_rules.{name}=on; ")).collect::<String>();
    let settings = format!("{added}deck.jokers=2; end.give_up_after=40; {}", TABLES[number % TABLES.len()]);
    let variant = try_variant("classic", &settings).unwrap_or_else(|error| panic!("{settings}: {error}"));
    check_game(&variant, number as u64);
}

#[test]
fn the_same_holds_for_every_pair_of_house_rules() {
    let names = house_rule_names();
    let pairs = names.iter().enumerate().flat_map(|(place, a)| names[..place].iter().map(move |b| [a, b]));
    for (number, mut pair) in pairs.enumerate() {
        pair.rotate_left(number % 2);
        check_house_rules(&pair, number);
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn and_for_larger_sets(names in subsequence(house_rule_names(), 3..16).prop_shuffle(), number: u16) {
        check_house_rules(&Vec::from_iter(&names), number.into());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_house_rule_suits_any_rules_or_is_refused_before_play(
        variant in any_rules(),
        name in select(house_rule_names()),
        seed: u64,
    ) {
        if let Ok(variant) = variant.with(&[&format!("house_rules.{name}=on"), "end.give_up_after=40"]) {
            check_game(&variant, seed);
        }
    }
}

#[test]
fn every_preset_conserves_its_cards() {
    for name in preset_names() {
        check_game(&try_variant(&name, "end.give_up_after=100").unwrap(), 5);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn going_back_is_exact_whatever_a_script_moves(script in moving_script(), seed: u64, back in 1..9_u64) {
        let script = serde_json::Value::from(script.replace("; ", ";\n"));
        let mut repl = Repl::new("battle", &format!("{ZONES}; players=3; script_text={script}"), seed);
        repl.type_in("goto 3");
        let early = (repl.json(), repl.type_in("peek"));
        repl.type_in(&format!("step {back}"));
        let late = repl.json();
        repl.type_in("goto 3");
        prop_assert_eq!((repl.json(), repl.type_in("peek")), early);
        repl.type_in(&format!("step {back}"));
        prop_assert_eq!(repl.json(), late);
    }
}

/// How often the script is called while a person answers each of `rounds` choices in `hook`, as does seat 2.
fn calls_for_answers(hook: Hook, opponent: &str, rounds: u64) -> u64 {
    let asks = "game.choose(1, \"?\", [1, 2]); game.choose(2, \"?\", [1, 2]);";
    let script = format!("fn {}(game) {{ for round in 0..{rounds} {{ {asks} }} }}", hook.name());
    let variant = with_script(&script, "A 2 / K 3", &format!("strategies=[human, {opponent}]")).unwrap();
    let hooks = ScriptHooks::new(variant.script().own(), false).unwrap();
    let log = hooks.call_log();
    let mut referee = variant.referee_with(Box::new(hooks));
    referee.choosing.log = Some(Vec::new());
    let mut game = Match::start(&mut referee, 1, None).unwrap();
    let mut answers = 0;
    while let Some(question) = game.advance(&mut referee, None).unwrap() {
        referee.log_answers(&question.table, ["2".to_owned()]);
        answers += 1;
    }
    assert_eq!(answers, rounds);
    log.by_hook[hook as usize].calls.get()
}

#[test]
fn each_answer_plays_its_trick_again_a_fixed_number_of_times() {
    for hook in [Hook::OnStart, Hook::OnTrickStart] {
        // A round plays up to the person's choice, on with the answer, and on again if seat 2 has to be asked.
        for (opponent, calls_a_round) in [("random", 2), ("highest", 3), ("search:10", 3)] {
            let [few, many] = [10, 30].map(|rounds| calls_for_answers(hook, opponent, rounds));
            assert_eq!(many - few, 20 * calls_a_round, "{opponent}");
        }
    }
}

#[test]
fn an_answer_that_was_taken_back_is_asked_again() {
    let script = "fn on_trick_start(game) { game.add_points(1, game.choose(1, \"?\", [1, 2])); }";
    let mut game = Game::new(&with_script(script, "A 2 / K 3", "strategies=human").unwrap(), 1).unwrap();
    for option in [0, 1] {
        assert!(matches!(game.advance().unwrap(), Step::Waiting(_)));
        game.choose(option).unwrap();
        game.advance().unwrap();
        assert_eq!(points(&game.result()), [option as i64 + 1, 0]);
        game.go_back(1).unwrap();
    }
}

#[test]
fn a_match_that_keeps_only_totals_ends_the_same_with_one_game_in_memory() {
    let variant = try_variant("classic", "match.rounds=20; end.after_tricks=3; points.trick=1").unwrap();
    let mut game = Game::new(&variant, 1).unwrap();
    game.keep_only_totals();
    game.play_to_end().unwrap();
    assert_eq!(game.position().games().count(), 1);
    assert_eq!(game.result().players, finish(&variant, 1).unwrap().players);
}
