use war_sandbox::Outcome::{Draw, Unfinished, Win};

use crate::support::*;

#[test]
fn a_target_of_tricks_comes_before_the_cards() {
    let result = play("A A 2 / 2 2 A 3 3 3 3 3 3", "end.tricks_won=2");
    assert_eq!((result.winners.clone(), result.tricks, cards(&result)), (vec![1], 2, vec![5, 7]));
}

#[test]
fn a_team_adds_up_its_tricks_and_points() {
    let deal = "A 2 2 / 2 2 2 / 3 A 2 / 4 3 2";
    for target in ["end.tricks_won=2", "points.trick=5; end.points=10"] {
        let result = play(deal, &format!("teams=[[1,3],[2,4]]; {target}"));
        assert_eq!((result.winners, result.tricks), (vec![1, 3], 2));
    }
}

#[test]
fn each_measure_can_pick_its_own_winner() {
    // Seat 1 takes two tricks, seat 2 takes one with a war, and seat 3 starts rich.
    let deal = "A A 9 2 / 2 2 9 K / 3 3 3 3 3 3 3 3 3 3";
    for (measure, winner) in [("tricks", 1), ("points", 2), ("cards", 3)] {
        let settings = format!("war.stake=0; points.war=5; end.after_tricks=3; end.winner_by={measure}");
        assert_eq!(play(deal, &settings).winners, [winner], "{measure}");
    }
}

#[test]
fn a_shared_top_is_a_draw() {
    assert_eq!(play("A 2 5 / 2 A 5", "end.after_tricks=2").outcome, Some(Draw));
}

#[test]
fn first_out_stops_and_counts() {
    let result = play("2 / 9 3 / 5 4 4 4 4 4", "end.first_out=true");
    assert_eq!((result.winners, result.tricks), (vec![3], 1));
}

#[test]
fn table_time_ends_a_game_when_it_reaches_the_limit() {
    let deal = "A A A A A A / 2 2 2 2 2 2";
    assert_eq!(play(deal, "pace.flip=20; end.after_minutes=1").tricks, 3);
    assert_eq!(play(deal, "pace.flip=19.9; end.after_minutes=1").tricks, 4);
}

#[test]
fn a_score_pile_is_counted_even_for_a_player_who_is_out() {
    let result = play("A A / 2 2 3", "pickup.to=score_pile");
    assert_eq!((result.winners.clone(), cards(&result), piles(&result)), (vec![1], vec![4, 1], "- / 3".into()));
}

#[test]
fn a_game_can_end_before_its_first_trick() {
    let result = play("A / 2 3", "flip=2");
    assert_eq!((result.winners, result.tricks, result.discarded), (vec![2], 0, 1));
}

#[test]
fn giving_up_is_the_last_resort() {
    assert_eq!(play("A A A / 2 2 2", "end.give_up_after=2").outcome, Some(Unfinished));
    assert_eq!(play("A A A / 2 2 2", "end.give_up_after=3").outcome, Some(Win));
}

#[test]
fn a_best_of_stops_once_it_is_won() {
    let result = play("A / 2", "match.best_of=5");
    assert_eq!((result.results.len(), result.winners, result.tricks, result.players[0].tricks_won), (3, vec![1], 3, 3));
}

#[test]
fn games_that_nobody_wins_still_count_in_a_match() {
    for deal in ["A / A", "3 / 2 4"] {
        let result = play(deal, "match.best_of=3; pickup.order=winner_last");
        assert_eq!((result.results.len(), result.outcome), (3, Some(Draw)), "{deal}");
    }
}

#[test]
fn rounds_are_won_on_total_points() {
    let result = play("A A / 2 2", "match.rounds=4; points.trick=-1");
    assert_eq!((result.results.len(), points(&result), result.winners), (4, vec![-8, 0], vec![2]));
    assert!(result.results.iter().all(|game| game.winners == [1]));
}

#[test]
fn each_game_of_a_match_replays_from_its_own_seed() {
    let games = finish(&try_variant("best-of-three", "deck.ranks=5").unwrap(), 9).unwrap().results;
    let single = try_variant("best-of-three", "deck.ranks=5; match=null").unwrap();
    assert_ne!(games[0].seed, games[1].seed);
    for game in games {
        assert_eq!(finish(&single, game.seed).unwrap(), game);
    }
}
