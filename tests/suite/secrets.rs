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

#[test]
fn a_secret_choice_with_one_option_is_still_secret() {
    let script = r#"fn on_trick_start(game) {
        game.state.card = game.choose(2, "Lay a card face down", game.zone("hand", 2).cards);
        let is_right = (game.choose(1, "Its colour?", ["red", "black"]) == "red") == game.state.card.is_red;
        game.add_points(if is_right { 1 } else { 2 }, 1);
    }"#;
    let variant = one_trick("hand.size: 1", script);
    let reads_state = r#"fn choose(choice, view) { if view.state.card?.is_red ?? false { "red" } else { "black" } }"#;
    assert_about(first_seats_share(&variant, "search:60,random"), 0.5);
    assert_about(first_seats_share(&variant, &format!("[{{script_text: '{reads_state}'}}, random]")), 0.5);
}

/// Seat 2 takes a 9 and a 4 in the first trick, and seat 1 wins by naming its last card in trick `asked_in`.
fn last_card_of_a_pickup(order: &str, hook: &str, asked_in: u64) -> Variant {
    let script = format!(
        r#"{hook}
        fn on_trick(trick, game) {{
            if game.trick == {asked_in} {{
                let last = game.pile(2).filter(|card| card.rank == 9 || card.rank == 4)[-1];
                game.add_points(if game.choose(1, "Name the later card", [9, 4]) == last.rank {{ 1 }} else {{ 2 }}, 1);
            }}
        }}"#
    );
    let variant = one_trick(&format!("deal: 4 K 2 / 9 3 3\npickup.order: {order}"), &script);
    variant.with(&[&format!("end.after_tricks={asked_in}")]).unwrap()
}

#[test]
fn the_order_of_a_pickup_is_hidden_if_a_hook_that_takes_game_has_a_say() {
    let by_chance = "fn pick_up(cards, seat, game) { if game.random(2) == 0 { cards.reverse(); } cards }";
    let by_choice = r#"fn pick_up(cards, seat, game) {
        if game.trick == 1 && game.choose(2, "Which first?", cards) != cards[0] { cards.reverse(); }
        cards
    }"#;
    let by_rule = "fn pick_up(cards, seat) { cards.reverse(); cards }";
    for asked_in in [1, 2] {
        let share = |hook: &str| first_seats_share(&last_card_of_a_pickup("seat", hook, asked_in), "search:60,random");
        assert_about(share(by_chance), 0.5);
        assert_about(share(by_choice), 0.5);
        assert_eq!(share(by_rule), 1.0);
    }
}

#[test]
fn a_view_does_not_show_the_order_that_a_hook_gives_by_a_secret() {
    // Each hook goes by seat 1's last card, which nobody has seen. The 5 is a stake, so its strength is never shown.
    let ranks = r#"fn rank_card(card, game) { if card.rank == 5 && game.pile(1)[0].rank == 2 { 7 } }"#;
    let picks_up = r#"fn pick_up(cards, seat, game) { if game.pile(1)[0].rank == 2 { cards.reverse(); } cards }"#;
    for script in [ranks, picks_up] {
        let [one, other] = ["2", "3"].map(|secret| {
            let rules =
                format!("deal: 8 5 9 {secret} / 8 6 K 4\nwar.stake: 1\npickup.order: high_first\npoints.trick: 1");
            let mut game = Game::new(&one_trick(&rules, script), 1).unwrap();
            game.advance().unwrap();
            (game.result().players[1].pile.clone(), game.view(Some(2)).unwrap())
        });
        assert_ne!(one.0, other.0);
        assert_eq!(one.1, other.1);
    }
}

#[test]
fn a_stake_that_leaves_the_pot_face_down_is_not_shown_for_its_twin() {
    // Seat 2's first stake goes to the cup unseen. It is a queen, or a king like its last flip.
    let script = r#"fn on_war(game) {
        if game.depth == 2 { game.move(game.laid(2)[1], game.zone("pot"), game.zone("cup")); }
    }"#;
    let [queen, king] = ["Q", "K"].map(|stake| {
        let rules = format!(
            "deal: 8 2 9 3 4 2 / 8 {stake} 9 5 K 2\nwar.stake: 1\npoints.trick: 1\nzones: {{cup: {{face: down}}}}"
        );
        let mut game = Game::new(&one_trick(&rules, script), 1).unwrap();
        game.advance().unwrap();
        game.view(Some(1)).unwrap()
    });
    assert_eq!(queen.zones[0].count, 1);
    assert_eq!(queen, king);
}

/// Seat 2 hides a stone before the game, and seat 1 wins by finding it in trick `asked_in`.
fn fists_at_the_start(method: &str, asked_in: u64) -> Variant {
    let script = format!(
        r#"fn on_start(game) {{ game.state.stone = game.{method}(2, "Hide the stone", ["left", "right"]); }}
        fn on_trick_start(game) {{
            if game.trick == {asked_in} {{
                let found = game.choose(1, "Find the stone", ["left", "right"]) == game.state.stone;
                game.add_points(if found {{ 1 }} else {{ 2 }}, 1);
            }}
        }}"#
    );
    one_trick("deal: 2 2 2 / 3 3 3", &script).with(&[&format!("end.after_tricks={asked_in}")]).unwrap()
}

#[test]
fn a_secret_of_the_start_lasts_through_the_first_trick() {
    let reads_state = "[{script_text: 'fn choose(choice, view) { view.state.stone ?? \"left\" }'}, random]";
    for strategies in ["search:60,random", reads_state] {
        assert_about(first_seats_share(&fists_at_the_start("choose", 1), strategies), 0.5);
        assert_eq!(first_seats_share(&fists_at_the_start("choose_openly", 1), strategies), 1.0);
        assert_eq!(first_seats_share(&fists_at_the_start("choose", 2), strategies), 1.0);
    }
}

/// Seat 1 is a person, and seat 2 always hides the stone in `fist`.
fn against_a_fixed_fist(variant: &Variant, fist: &str) -> Game {
    let strategies = format!("strategies=[human, {{script_text: 'fn choose(choice, view) {{ \"{fist}\" }}'}}]");
    Game::new(&variant.with(&[&strategies]).unwrap(), 1).unwrap()
}

#[test]
fn a_person_learns_nothing_of_a_secret_of_the_start() {
    let [left, right] = ["left", "right"].map(|fist| {
        let mut game = against_a_fixed_fist(&fists_at_the_start("choose", 1), fist);
        let before_the_question = (game.state(), game.transcript(9).unwrap(), game.odds(40).unwrap().wins);
        let choice = game.advance().unwrap();
        let at_the_question = (game.state(), game.hint().unwrap(), game.odds(40).unwrap().wins);
        let view = game.view(Some(1)).unwrap();
        game.choose(0).unwrap();
        game.advance().unwrap();
        assert_has(game.transcript(9).unwrap(), &[&format!("Player 2 chooses {fist}")]);
        (before_the_question, choice, at_the_question, view)
    });
    assert_eq!(left, right);
}

#[test]
fn odds_do_not_know_a_secret_of_the_start() {
    let start = r#"fn on_start(game) { game.state.stone = game.choose(2, "Hide the stone", ["left", "right"]); }"#;
    let scores = r#"game.add_points(if game.state.stone == "left" { 1 } else { 2 }, 1);"#;
    for asks in ["", r#"game.choose(1, "Ready?", ["yes", "no"]);"#] {
        let script = format!("{start} fn on_trick_start(game) {{ {asks} {scores} }}");
        let mut game = against_a_fixed_fist(&one_trick("deal: 2 3 / 4 5", &script), "left");
        game.view(Some(1)).unwrap();
        assert_about(game.odds(400).unwrap().wins[0] as f64 / 400.0, 0.5);
    }
}

#[test]
fn the_terminal_keeps_a_secret_of_the_start_until_the_first_trick_is_over() {
    let folder = Folder::new();
    folder.write(
        "s.rhai",
        r#"fn on_start(game) { game.state.word = game.choose(2, "Which?", ["sesame", "barley"]); }
        fn on_trick_start(game) { game.choose(1, "Ready?", ["yes", "no"]); }"#,
    );
    let session = |lines: &str| folder.run_with_input("--script s.rhai --strategies human,first --seed 1", lines).out;
    let before = session("show\nlog\n");
    assert!(before.contains("Ready?") && !before.contains("sesame"), "{before}");
    assert_has(session("yes\n"), &["Player 2 chooses sesame"]);
}
