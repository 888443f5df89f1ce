//! Hands, chosen pickups and `game.choose`, under the built-in strategies.

use war_sandbox::{Game, GameEvent, Outcome, Step};

use crate::support::*;

#[test]
fn each_strategy_picks_its_card_from_the_hand() {
    // Seat 2 plays its 6 or, as `highest`, its 8. The ace is not in the hand yet.
    for (strategies, expected) in [
        ("first", "K 2 A / 7 8 9 5 6"),
        ("highest,first", "5 2 A K 6 / 7 8 9"),
        ("lowest,highest", "5 K A / 6 7 9 2 8"),
    ] {
        assert_eq!(
            piles(&first_trick("5 K 2 A / 6 7 8 9", &format!("hand.size=3; strategies={strategies}"))),
            expected
        );
    }
}

#[test]
fn highest_goes_by_rank_card_and_takes_the_first_of_equals() {
    let script = "fn rank_card(card) { -card.rank }";
    let result = play_script(script, "KS 3H 3D / 9 9 9", "hand.size=3; strategies=highest; end.after_tricks=1");
    assert_eq!(piles(&result), "KS 3D 3H 9 / 9 9");
}

#[test]
fn a_war_stakes_from_the_pile_and_then_refills_the_hand() {
    // 5 ties with 5. The stakes are 3 and 6, the hands become 2 A and 4 K, and A beats K.
    let result = first_trick("5 2 3 A 9 / 5 4 6 K 8", "hand.size=2; war.stake=1; strategies=highest");
    assert_eq!(piles(&result), "2 9 5 5 3 6 A K / 4 8");
    assert_eq!(result.players[0].hand, Some(vec!["2".into()]));
}

#[test]
fn a_stake_takes_from_the_hand_oldest_first_once_the_pile_is_gone() {
    let result = first_trick("5 2 A 3 / 5 6 7 8", "hand.size=3; war.stake=2; strategies=first");
    assert_eq!(piles(&result), "5 5 3 8 2 6 A 7 / -");
}

#[test]
fn a_hand_of_one_is_the_game_without_a_hand() {
    for preset in ["classic", "battle", "last-card", "four-players", "razboi", "prisoners"] {
        for seed in 0..4 {
            let [plain, mut held] =
                ["", "hand.size=1"].map(|hand| finish(&try_variant(preset, hand).unwrap(), seed).unwrap());
            for player in &mut held.players {
                player.hand = None;
            }
            assert_eq!(plain, held, "{preset} {seed}");
        }
    }
}

#[test]
fn a_flip_of_two_is_chosen_card_by_card() {
    let result = first_trick("2 9 K / 3 4 5", "hand.size=3; flip=2; strategies=highest,lowest");
    assert_eq!(piles(&result), "2 K 3 9 4 / -");
}

#[test]
fn hands_that_cannot_work_are_refused() {
    assert_has(
        try_variant("classic", "flip=3; hand.size=2").unwrap_err(),
        &["a hand of 2 is too small for a flip of 3"],
    );
    assert_has(try_variant("hand-war", "hand.size=2").unwrap_err(), &["`choose_card` cannot be used with `hand.size`"]);
}

#[test]
fn a_chosen_pickup_goes_under_in_the_order_chosen() {
    let settings = |strategy: &str| format!("pickup.order=chosen; war.stake=1; strategies={strategy}");
    for (strategy, order) in [("first", "5 5 2 9 K 3"), ("highest", "K 9 5 5 3 2"), ("lowest", "2 3 5 5 9 K")] {
        assert_eq!(piles(&first_trick("5 2 K / 5 9 3", &settings(strategy))), format!("{order} / -"));
    }
}

const BID: &str = r#"fn on_trick(trick, game) {
    game.add_points(1, 100);
    for seat in game.seats { game.add_points(seat, game.choose(seat, "bid", [2, 7, 1])); }
    try { game.add_points(2, game.choose(2, "again", ["x", 10, 20])); } catch { game.add_points(2, 1000); }
}"#;

/// The trick is played again for each of the three answers, and must count once.
#[test]
fn a_scripts_choice_has_its_effects_once_and_cannot_be_caught() {
    let result = play_script(BID, "A / 2", "strategies=highest,lowest");
    assert_eq!(points(&result), [107, 11]);
}

#[test]
fn a_program_is_asked_in_turn_and_can_save_in_mid_trick() {
    let mut game = Game::new(&with_script(BID, "A / 2", "strategies=human").unwrap(), 1).unwrap();
    assert_has(game.finish().unwrap_err(), &["Player 1 has to choose"]);
    let mut asked = Vec::new();
    while let Step::Waiting(choice) = game.advance().unwrap() {
        assert!(choice.events.iter().any(|event| matches!(event, GameEvent::Take { seat: 1, .. })));
        assert_has(game.choose(3).unwrap_err(), &["there is no option 3"]);
        asked.push(format!("{} {} {}", choice.seat, choice.question, choice.options.join(" ")));
        game.choose(1).unwrap();
        game = Game::restore(&game.save()).unwrap();
    }
    assert_eq!(asked, ["1 bid 2 7 1", "2 bid 2 7 1", "2 again x 10 20"]);
    assert_eq!(points(&game.result()), [107, 17]);
    assert_has(game.choose(0).unwrap_err(), &["no choice is waiting"]);
}

#[test]
fn a_choice_before_the_first_trick_waits_too_in_every_game_of_a_match() {
    let script = r#"fn on_start(game) { game.add_points(1, game.choose(1, "start", [1, 10])); }"#;
    let mut game =
        Game::new(&with_script(script, "A / 2", "strategies=human; points.war=1; match.rounds=2").unwrap(), 1).unwrap();
    for option in [1, 0] {
        assert!(matches!(game.advance().unwrap(), Step::Waiting(choice) if choice.trick == 0));
        game.choose(option).unwrap();
        assert!(matches!(game.advance().unwrap(), Step::Played(_)));
        game = Game::restore(&game.save()).unwrap();
    }
    assert_eq!((points(&game.result()), game.result().outcome), (vec![11, 0], Some(Outcome::Win)));
}

#[test]
fn an_own_strategy_sees_its_hand_only_and_plays_in_simulations() {
    let variant = try_variant("classic", "deal=2 K / Q 3; hand.size=2; strategies=first; end.after_tricks=1").unwrap();
    let newest = variant.with_strategy(1, |choice| {
        assert_eq!((&choice.players[0].hand, &choice.players[1].hand), (&Some(choice.options.clone()), &None));
        1
    });
    assert_eq!(war_sandbox::Simulation::new(&newest.unwrap()).games(10).run().unwrap().wins, [10, 0]);
    let lost = variant.with_strategy(1, |_| 2).unwrap();
    assert_has(Game::new(&lost, 1).unwrap().finish().unwrap_err(), &["there is no option 2"]);
}

/// Each side takes the other's 2 with its ace, and the cards come round.
#[test]
fn only_a_choice_that_is_bound_to_repeat_proves_a_cycle() {
    let script = r#"fn on_trick(trick, game) { game.choose(1, "idle", [1, 2]); }"#;
    let outcome = |script: &str, strategy: &str| {
        let settings = format!("pickup.order=seat; end.give_up_after=40; strategies={strategy}");
        play_script(script, "A 2 / 2 A", &settings).outcome.unwrap()
    };
    for (strategy, expected) in [
        ("first", Outcome::Endless),
        ("highest", Outcome::Endless),
        ("[{script_text: 'fn choose(choice, view) { 2 }'}]", Outcome::Endless),
        ("[{script_text: 'fn choose(choice, view) { view.random(2) + 1 }'}]", Outcome::Unfinished),
        ("[{script_text: 'fn choose(choice, view) { view.trick % 2 + 1 }'}]", Outcome::Unfinished),
        ("random", Outcome::Unfinished),
        ("search:2", Outcome::Unfinished),
    ] {
        assert_eq!(outcome(script, strategy), expected, "{strategy}");
    }
    let once = r#"fn on_start(game) { game.choose(1, "idle", [1, 2]); }"#;
    assert_eq!(outcome(once, "search:2"), Outcome::Endless);
}

#[test]
fn wrong_choices_are_explained() {
    for (call, message) in [
        ("game.choose(1, \"q\", [])", "this choice has 0 options"),
        ("game.choose(1, \"q\", [true, false])", "an option is a card, a number or text"),
        ("game.choose(1, [1, 2], \"q\")", "a question is text"),
        ("game.choose(3, \"q\", [1, 2])", "there is no seat 3"),
        ("let all = []; all.pad(5001, 1); game.choose(1, \"q\", all)", "a choice has 1 to 5,000"),
        ("loop { game.choose(1, \"q\", [1, 2]); }", "over 1,000 times in one trick"),
    ] {
        let variant = with_script(&format!("fn on_trick(trick, game) {{ {call}; }}"), "A / 2", "strategies=highest");
        assert_has(Game::new(&variant.unwrap(), 1).unwrap().finish().unwrap_err(), &[message]);
    }
    let ranking = with_script("fn rank_card(card, game) { game.choose(1, \"q\", [1, 2]) }", "A / 2", "").unwrap();
    assert_has(finish(&ranking, 1).unwrap_err(), &["`rank_card` may not call `game.choose`"]);
}

#[test]
fn a_script_may_still_have_a_function_called_choose() {
    let script = "fn choose(a, b) { a } fn stake_size(card, depth) { choose(0, 1) }";
    assert_eq!(cards(&play_script(script, "5 A / 5 2", "")), [4, 0]);
}
