//! A seat goes by what it has been shown: all of that, and nothing else.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;
use war_sandbox::{Choice, Game, Simulation, Step, Variant};

use crate::support::*;

/// None of these shows seat 1 a card of seat 2's or of the cup, or a secret answer of seat 2's.
const STATEMENTS: [&str; 12] = [
    "game.shuffle(cup);",
    "game.shuffle(1);",
    "game.shuffle(2);",
    "game.move(1, game.zone(\"row\"), cup);",
    "game.move_to_top(1, game.zone(\"row\"), cup);",
    "game.move(1, game.zone(\"pile\", 2), cup);",
    "game.move_to_top(1, cup, game.zone(\"pile\", 1));",
    "game.move(1, cup, game.zone(\"sleeve\", 2));",
    "game.give(2, 1, 1);",
    "game.state.coin = game.choose(2, \"In secret\", [\"heads\", \"tails\"]);",
    "if game.choose(2, \"In secret\", [\"heads\", \"tails\"]) == \"heads\" { game.tally(\"heads\"); }",
    "game.say(game.choose_openly(2, \"Aloud\", [\"left\", \"right\"]));",
];

/// All that seat 1 is not shown.
#[derive(Clone, Debug)]
struct Hidden {
    /// Under the top cards: four for each seat.
    piles: Vec<&'static str>,
    /// The rules say which cards it has, so only their order is hidden.
    cup: Vec<&'static str>,
    secret_answer: usize,
}

fn hidden() -> impl Strategy<Value = Hidden> {
    let piles = Just(vec!["2S", "4S", "5S", "7S", "8S", "10S", "JS", "KS"]).prop_shuffle();
    let cup = Just(vec!["3S", "6S", "9S", "QS"]).prop_shuffle();
    (piles, cup, 0..2_usize).prop_map(|(piles, cup, secret_answer)| Hidden { piles, cup, secret_answer })
}

/// The game at seat 1's question, which comes in the second trick.
fn at_the_question(statements: &[&str], hidden: &Hidden) -> (Game, Choice) {
    let [first, second, cup] = [&hidden.piles[..4], &hidden.piles[4..], &hidden.cup].map(|cards| cards.join(" "));
    let statements = statements.join(" ");
    let yaml = format!(
        "deal: AH {first} / 2H {second}
strategies: human
zones: {{row: {{cards: 5D 9D KD}}, cup: {{face: down, cards: {cup}}}, sleeve: {{each_player: true, face: owner}}}}
end: {{after_tricks: 3, winner_by: points}}
script_text: |
  fn on_start(game) {{ game.state.coin = \"edge\"; }}
  fn on_trick_start(game) {{
      if game.trick != 2 {{ return; }}
      let cup = game.zone(\"cup\");
      {statements}
      let guess = game.choose(1, \"Call\", [\"high\", \"low\", \"heads\", \"tails\"]);
      let height = if game.pile(1)[0].rank > 7 {{ \"high\" }} else {{ \"low\" }};
      game.add_points(if guess == height || guess == game.state.coin {{ 1 }} else {{ 2 }}, 1);
  }}"
    );
    let mut game = Game::new(&Variant::from_yaml(&yaml).unwrap(), 1).unwrap();
    loop {
        match game.advance().unwrap() {
            Step::Waiting(choice) if choice.seat == 1 => return (game, choice),
            Step::Waiting(choice) if choice.question == "In secret" => game.choose(hidden.secret_answer).unwrap(),
            Step::Waiting(_) => game.choose(0).unwrap(),
            step => assert_ne!(step, Step::Over),
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn what_a_seat_was_not_shown_changes_nothing_for_it(
        statements in prop::collection::vec(select(&STATEMENTS[..]), 0..5),
        one in hidden(),
        other in hidden(),
    ) {
        let [for_one, for_other] = [one, other].map(|hidden| {
            let (mut game, choice) = at_the_question(&statements, &hidden);
            (choice, game.view(Some(1)).unwrap(), game.hint().unwrap(), game.odds(40).unwrap().wins)
        });
        prop_assert_eq!(for_one, for_other);
    }
}

/// One trick, in which `script` gives somebody a point.
fn one_trick(settings: &str, script: &str) -> Variant {
    let script = Value::from(script);
    Variant::from_yaml(&format!("end: {{after_tricks: 1, winner_by: points}}\n{settings}\nscript_text: {script}"))
        .unwrap()
}

/// Of 300 games, so that one standard error is at most 0.03.
fn first_seats_share(variant: &Variant, strategies: &str) -> f64 {
    let variant = variant.with(&[&format!("strategies={strategies}")]).unwrap();
    Simulation::new(&variant).games(300).seed(1).run().unwrap().wins[0] as f64 / 300.0
}

#[track_caller]
fn assert_about(share: f64, expected: f64) {
    assert!((share - expected).abs() < 0.1, "{share}, not about {expected}");
}

/// Four cards are turned down, and seat 1 wins by naming the top one.
fn shell_game(shuffle: &str) -> Variant {
    let script = format!(
        r#"fn on_trick_start(game) {{
            let shell = game.zone("shell");
            game.move(4, game.zone("row"), shell);
            {shuffle}
            let named = game.choose(1, "Name the top card", [8, 7, 6, 5]);
            game.add_points(if named == shell.cards[0].rank {{ 1 }} else {{ 2 }}, 1);
        }}"#
    );
    one_trick("deal: 2 2 / 3 3\nzones: {row: {cards: 6 5 7 8}, shell: {face: down}}", &script)
}

#[test]
fn search_follows_cards_until_they_are_shuffled() {
    assert_eq!(first_seats_share(&shell_game(""), "search:60"), 1.0);
    assert_about(first_seats_share(&shell_game("game.shuffle(shell);"), "search:60"), 0.25);
}

#[test]
fn odds_do_not_see_through_a_shuffle() {
    let script = r#"fn on_trick_start(game) {
        let shell = game.zone("shell");
        game.move(4, game.zone("row"), shell);
        game.shuffle(shell);
        game.choose(1, "Ready?", ["yes", "no"]);
        game.add_points(if shell.cards[0].rank == 5 { 1 } else { 2 }, 1);
    }"#;
    let rules = "deal: 2 2 / 3 3\nstrategies: [human, first]\nzones: {row: {cards: 6 5 7 8}, shell: {face: down}}";
    let mut game = Game::new(&one_trick(rules, script), 1).unwrap();
    assert_eq!(game.view(Some(1)).unwrap().waiting_for, Some(1));
    assert_about(game.odds(400).unwrap().wins[0] as f64 / 400.0, 0.25);
}

#[test]
fn search_knows_the_order_of_a_pickup_unless_it_is_random() {
    let script = r#"fn on_trick(trick, game) {
        let named = game.choose(1, "Name your last card", [9, 4]);
        game.add_points(if named == game.pile(1)[-1].rank { 1 } else { 2 }, 1);
    }"#;
    let share = |order: &str| {
        first_seats_share(&one_trick(&format!("deal: 9 2 / 4 3\npickup.order: {order}"), script), "search:60")
    };
    assert_eq!(share("winner_first"), 1.0);
    assert_about(share("random"), 0.5);
}

/// Seat 2 hides a stone in one fist, and seat 1 wins by finding it.
fn fists(method: &str, then: &str) -> Variant {
    let script = format!(
        r#"fn on_trick_start(game) {{
            game.state.stone = game.{method}(2, "Hide the stone", ["left", "right"]);
            {then}
            let found = game.choose(1, "Find the stone", ["left", "right"]) == game.state.stone;
            game.add_points(if found {{ 1 }} else {{ 2 }}, 1);
        }}"#
    );
    one_trick("deal: 2 2 / 3 3", &script)
}

#[test]
fn search_hears_a_choice_only_if_it_is_open_or_said() {
    assert_about(first_seats_share(&fists("choose", ""), "search:60,random"), 0.5);
    assert_eq!(first_seats_share(&fists("choose_openly", ""), "search:60,random"), 1.0);
    assert_eq!(first_seats_share(&fists("choose", "game.say(game.state.stone);"), "search:60,random"), 1.0);
}

#[test]
fn a_strategy_sees_the_state_as_it_was_before_a_secret_choice() {
    let strategies = "[{script_text: 'fn choose(choice, view) { view.state.stone ?? \"left\" }'}, random]";
    assert_about(first_seats_share(&fists("choose", ""), strategies), 0.5);
    assert_eq!(first_seats_share(&fists("choose_openly", ""), strategies), 1.0);
}

#[test]
fn a_strategys_error_shows_its_hand_only_if_no_person_plays() {
    let folder = Folder::new();
    folder.write("fails.rhai", "fn choose(choice, view) { throw choice.options[0] }");
    let game = "play --deal '2S 3S / QH KH' --set hand.size=2 --strategies first,fails.rhai";
    assert_has(folder.error(game), &["QH", "KH"]);
    let with_person = folder.error(&format!("{game} --human 1 --choices 2S"));
    assert_has(&with_person, &["the strategy of seat 2 failed"]);
    assert!(!with_person.contains("QH") && !with_person.contains("KH"), "{with_person}");
}

#[test]
fn a_strategy_may_read_only_its_own_part_of_an_owners_zone() {
    let script = r#"fn on_trick_start(game) {
        for seat in game.seats { game.move(1, game.zone("pile", seat), game.zone("sleeve", seat)); }
        game.add_points(1, game.choose(1, "Rank?", [4, 9]));
    }"#;
    let rules = "deal: 9 2 2 / 4 3 3\nzones: {sleeve: {each_player: true, face: owner}}";
    let variant = one_trick(rules, script);
    let reading = |seat: usize| {
        let strategy = format!("fn choose(choice, view) {{ view.zone(\"sleeve\", {seat}).cards[0].rank }}");
        finish(&variant.with(&[&format!("strategies=[{{script_text: '{strategy}'}}, first]")])?, 1)
    };
    assert_eq!(points(&reading(1).unwrap()), [9, 0]);
    assert_has(reading(2).unwrap_err(), &["cannot see the zone `sleeve` of seat 2"]);
}
