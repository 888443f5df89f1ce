//! `endless` is a proof, never a guess.

use war_sandbox::Outcome::{Endless, Unfinished, Win};
use war_sandbox::{GameResult, Outcome};

use crate::support::*;

/// Under these, `2 / 1 3` goes to `1 2 / 3` and back again.
const SETTINGS: &str = "deck.ranks=3; pickup.order=winner_last";

fn cycle(result: &GameResult) -> Option<(u64, u64)> {
    result.cycle.map(|cycle| (cycle.start, cycle.length))
}

/// A script whose tricks move no card, so that only `game.state` can change.
fn idle(body: &str, settings: &str) -> GameResult {
    let script = format!("fn on_start(game) {{ game.state.n = 0; }} fn play_trick(game) {{ {body}; 0 }}");
    play_script(&script, "2S 2H / 3", &format!("end.give_up_after=200; {settings}"))
}

#[test]
fn a_looping_deal_stops_where_it_first_comes_back() {
    let result = play("2 / 1 3", SETTINGS);
    assert_eq!((result.outcome, cycle(&result), result.tricks), (Some(Endless), Some((0, 2)), 2));
    assert_eq!(piles(&result), "2 / 1 3");
}

#[test]
fn it_is_endless_exactly_when_the_repeat_is_within_the_limit() {
    // The count goes 0 to 69, and then back to 30.
    let body = "game.state.n = if game.state.n == 69 { 30 } else { game.state.n + 1 }";
    for (limit, outcome) in [(69, Unfinished), (70, Endless), (71, Endless), (5000, Endless)] {
        let result = idle(body, &format!("end.give_up_after={limit}"));
        assert_eq!((result.outcome, result.tricks), (Some(outcome), limit.min(70)), "{limit}");
        assert_eq!(cycle(&result), (outcome == Endless).then_some((30, 40)));
    }
}

#[test]
fn a_watched_count_spoils_the_proof_and_an_unwatched_one_does_not() {
    for (setting, outcome) in [
        ("end.after_tricks=1000", Unfinished),
        ("end.after_minutes=1000", Unfinished),
        ("end.after_minutes=1000; pace.flip=0", Endless),
        ("end.tricks_won=1000", Unfinished),
        ("end.points=1000; points.trick=1", Unfinished),
        ("end.points=1000; points.war=1", Endless),
        ("end.winner_by=points; points.trick=1", Endless),
    ] {
        assert_eq!(
            play("2 / 1 3", &format!("{SETTINGS}; end.give_up_after=100; {setting}")).outcome,
            Some(outcome),
            "{setting}"
        );
    }
}

#[test]
fn a_script_that_reads_beyond_the_position_spoils_the_proof() {
    let outcome = |body, settings| -> Outcome { idle(body, settings).outcome.unwrap() };
    for read in [
        "game.trick",
        "game.minutes",
        "game.points(1)",
        "game.tricks_won(1)",
        "game.wars_won(1)",
        "game.random(2)",
        "game.shuffle(1)",
    ] {
        assert_eq!(outcome(read, ""), Unfinished, "{read}");
    }
    assert_eq!(outcome("game.cards(1)", "pickup.to=score_pile"), Unfinished);
    for harmless in ["game.cards(1)", "game.pile(1)", "game.add_points(1, 1)", "game.tally(\"x\")"] {
        assert_eq!(outcome(harmless, ""), Endless, "{harmless}");
    }
}

#[test]
fn a_script_can_end_a_game_that_has_already_repeated() {
    let result = play_script("fn end_condition(game) { if game.trick == 90 { win(2) } }", "2 / 1 3", SETTINGS);
    assert_eq!((result.outcome, result.tricks), (Some(Win), 90));
}

#[test]
fn a_cycle_can_start_after_chance_has_stopped() {
    let result = idle("if game.state.n < 50 { game.state.n += 1; game.random(9); }", "");
    assert_eq!(cycle(&result), Some((50, 1)));
}

#[test]
fn suits_count_only_if_the_script_can_see_them() {
    // Seat 1's two twos change places each trick.
    assert_eq!(cycle(&idle("game.give(1, 1, 1)", "")), Some((0, 1)));
    for look in
        ["game.pile(1)[0].suit", "game.pile(1)[0].is_red", "`${game.pile(1)[0]}`", "game.pile(1)[0] == game.pile(1)[1]"]
    {
        assert_eq!(cycle(&idle(&format!("game.give(1, 1, 1); {look}"), "")), Some((0, 2)), "{look}");
    }
}

#[test]
fn an_unshuffled_won_pile_is_the_bottom_of_the_pile() {
    let result = play("2 / 1 3", &format!("{SETTINGS}; pickup.to=won_pile; pickup.shuffle_won_pile=false"));
    assert_eq!(cycle(&result), Some((0, 2)));
}

#[test]
fn chance_never_makes_an_endless_game() {
    for settings in ["pickup.order=random", "pickup.to=won_pile"] {
        let variant = try_variant("classic", &format!("{SETTINGS}; deal=2 / 1 3; {settings}")).unwrap();
        assert!((0..50).all(|seed| finish(&variant, seed).unwrap().winners == [2]));
    }
}
