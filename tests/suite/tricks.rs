//! Tricks, wars and pickups on fixed deals. Every answer is worked out from the rules.

use war_sandbox::{GameResult, Outcome};

use crate::support::*;

/// Plays the first trick with the piles turned round the table, so that each sits in every seat.
/// `expected` is each pile's size afterwards, and the result is that of the last seating.
#[track_caller]
fn from_each_seat(deal: &str, settings: &str, expected: &[usize], [flips, wars]: [u64; 2]) -> GameResult {
    let (mut piles, mut expected): (Vec<_>, _) = (deal.split(" / ").collect(), expected.to_vec());
    let results = (0..piles.len()).map(|_| {
        piles.rotate_left(1);
        expected.rotate_left(1);
        let result = first_trick(&piles.join(" / "), settings);
        assert_eq!((cards(&result), result.flips, result.wars), (expected.clone(), flips, wars), "{piles:?}");
        let most = expected.iter().max().unwrap();
        let richest: Vec<_> = (1..=piles.len()).filter(|seat| expected[seat - 1] == *most).collect();
        if richest.len() == 1 && result.outcome == Some(Outcome::Win) {
            assert_eq!(result.winners, richest, "{piles:?}");
        }
        result
    });
    results.last().unwrap()
}

#[test]
fn each_rank_beats_the_one_below() {
    for pair in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "joker"].windows(2) {
        from_each_seat(&format!("{} / {}", pair[1], pair[0]), "", &[2, 0], [1, 0]);
    }
}

#[test]
fn suits_do_not_break_a_tie_and_jokers_tie() {
    from_each_seat("9S 5 / 9H 4", "war.stake=0", &[4, 0], [2, 1]);
    from_each_seat("joker 5 / joker 4", "war.stake=0", &[4, 0], [2, 1]);
}

#[test]
fn a_war_is_decided_by_the_fourth_card() {
    let result = from_each_seat("7 2 2 2 K 5 / 7 A A A Q 6", "", &[11, 1], [2, 1]);
    assert_eq!(piles(&result), "5 7 7 2 A 2 A 2 A K Q / 6");
    assert_eq!(result.minutes, 9.0 / 60.0);
}

#[test]
fn a_double_war_is_one_trick() {
    let result = from_each_seat("7 2 2 2 9 3 3 3 5 / 7 A A A 9 K K K 4 8", "", &[18, 1], [3, 2]);
    assert_eq!((result.tricks, result.players[0].tricks_won, result.players[0].wars_won), (1, 1, 2));
}

#[test]
fn a_player_with_too_few_cards_for_a_war_is_out() {
    let result = from_each_seat("7 A A A / 7 2 3 4 5", "", &[0, 9], [1, 1]);
    assert_eq!(piles(&result), "- / 2 3 4 5 7 7 A A A");
}

#[test]
fn four_cards_are_just_enough() {
    from_each_seat("7 2 2 2 A / 7 3 3 3 K 9", "", &[10, 1], [2, 1]);
}

#[test]
fn when_both_are_short_the_longer_pile_wins_and_equals_draw() {
    from_each_seat("7 2 2 / 7 A", "", &[5, 0], [1, 1]);
    let result = from_each_seat("7 2 2 / 7 A A", "", &[0, 0], [1, 1]);
    assert_eq!((result.outcome, result.pot), (Some(Outcome::Draw), 6));
}

#[test]
fn three_equal_cards_fight_one_war() {
    from_each_seat("7 2 2 2 9 / 7 3 3 3 K / 7 4 4 4 5 6", "", &[0, 15, 1], [2, 1]);
}

#[test]
fn only_those_who_tie_again_fight_on() {
    from_each_seat("7 K 3 / 7 K 4 / 7 5 A", "war.stake=0", &[0, 8, 1], [3, 2]);
}

#[test]
fn a_tie_below_the_top_is_nothing() {
    from_each_seat("7 2 / 7 2 / 8", "", &[1, 1, 3], [1, 0]);
}

#[test]
fn a_bystander_loses_one_card_unless_everyone_fights() {
    from_each_seat("9 5 / 9 4 / 3 A", "war.stake=0", &[5, 0, 1], [2, 1]);
    from_each_seat("9 5 / 9 4 / 3 A", "war.stake=0; war.fought_by=everyone", &[0, 0, 6], [2, 1]);
}

#[test]
fn a_last_card_that_ties_is_out() {
    from_each_seat("A / A 2 2 2 2", "", &[0, 6], [1, 1]);
    from_each_seat("A / A 2 2 2 2", "war.when_short=stake_less", &[0, 6], [1, 1]);
}

#[test]
fn a_last_card_can_fight_on_and_win_or_lose() {
    from_each_seat("9 / 9 2 2 2 8 3", "war.when_short=last_card", &[6, 1], [2, 1]);
    from_each_seat("9 / 9 2 2 2 10 3", "war.when_short=last_card", &[0, 7], [2, 1]);
    let result = from_each_seat("9 / 9 2 9", "war.when_short=last_card", &[0, 0], [2, 2]);
    assert_eq!((result.outcome, result.pot), (Some(Outcome::Draw), 4));
}

#[test]
fn a_short_stake_fills_the_earliest_layers() {
    let result = from_each_seat("7 2 A / 7 3 4 5 K 6", "war.when_short=stake_less", &[8, 1], [2, 1]);
    assert_eq!(piles(&result), "7 7 2 3 4 5 A K / 6");
    assert_eq!(result.minutes, 9.0 / 60.0);
}

#[test]
fn a_short_war_can_draw_the_game() {
    let result = from_each_seat("7 2 / 7 3 4 5 6", "war.when_short=draw", &[1, 4], [1, 1]);
    assert_eq!((result.outcome, result.pot, result.tricks), (Some(Outcome::Draw), 2, 1));
}

#[test]
fn a_fighter_who_goes_out_lays_before_the_others_stake() {
    let result = from_each_seat("7 2 A / 7 Q / 7 3 K", "war.stake=1", &[8, 0, 0], [2, 1]);
    assert_eq!(piles(&result), "7 7 7 Q 2 3 A K / - / -");
}

#[test]
fn a_pot_that_nobody_takes_goes_to_the_next_trick() {
    let result = play("K 2 / K 3 / 4 9 / 5 8", "");
    assert_eq!((piles(&result).as_str(), result.tricks), ("- / - / K K 4 5 2 3 9 8 / -", 2));
    assert_eq!(result.players[2].wars_won, 0);
}

#[test]
fn a_won_pile_is_turned_over_in_mid_war() {
    // Ace takes two, and then sevens tie. The stake is the 3 and the ace, and the two loses to the 6.
    let settings =
        "pickup.to=won_pile; pickup.shuffle_won_pile=false; pickup.order=winner_first; war.stake=2; end.after_tricks=2";
    assert_eq!(cards(&play("A 7 3 / 2 7 4 5 6", settings)), [0, 8]);
    assert_eq!(cards(&play("2 7 4 5 6 / A 7 3", settings)), [8, 0]);
    let shuffled = play("A 7 3 / K 7 4 5 6", &format!("{settings}; pickup.shuffle_won_pile=true"));
    assert_eq!((cards(&shuffled), shuffled.minutes), (vec![8, 0], (3.0 * 3.0 + 2.0 + 15.0) / 60.0));
}

#[test]
fn a_discarded_tie_leaves_the_game_and_is_no_war() {
    assert_eq!(from_each_seat("7 A / 7 2 3", "tie=discard", &[1, 2], [1, 0]).discarded, 2);
}

#[test]
fn each_pickup_order() {
    for (order, expected) in [
        ("seat", "9S 2 4 9H 3 K 5"),
        ("winner_first", "9H 3 K 9S 2 4 5"),
        ("winner_last", "9S 2 4 5 9H 3 K"),
        ("played", "9S 9H 5 2 3 4 K"),
        ("newest_first", "K 4 3 2 9H 9S 5"),
        ("high_first", "K 9S 9H 5 4 3 2"),
    ] {
        assert_eq!(
            piles(&play("9S 2 4 / 9H 3 K / 5", &format!("war.stake=1; pickup.order={order}"))),
            format!("- / {expected} / -"),
            "{order}"
        );
    }
}

#[test]
fn a_random_pickup_gives_every_order_equally_often() {
    for (deal, orders) in [("A / 2", 2), ("A / 2 / 3", 6)] {
        let variant = try_variant("classic", &format!("deal={deal}")).unwrap();
        let mut counts = std::collections::BTreeMap::<_, i32>::new();
        for seed in 0..orders * 400 {
            *counts.entry(piles(&finish(&variant, seed).unwrap())).or_default() += 1;
        }
        assert_eq!(counts.len() as u64, orders);
        assert!(counts.values().all(|count| (count - 400).abs() < 70), "{counts:?}");
    }
}

#[test]
fn a_flip_of_two_is_a_sum_and_an_odd_card_is_discarded() {
    let result = from_each_seat("A 2 9 / 9 8", "flip=2", &[0, 4], [1, 0]);
    assert_eq!((piles(&result).as_str(), result.discarded), ("- / A 9 2 8", 1));
}

#[test]
fn partners_do_not_fight_and_the_poorer_collects() {
    let teams = "teams=[[1,3],[2,4]]";
    assert_eq!(cards(&first_trick("K 2 2 / 3 2 / K 2 / 4 2", teams)), [2, 1, 5, 1]);
    assert_eq!(cards(&first_trick("K 2 / 3 2 / K 2 / 4 2", teams)), [5, 1, 1, 1]);
    assert_eq!(play("2 / A / 3 / 4", teams).winners, [2, 4]);
}

#[test]
fn short_partners_with_the_most_cards_are_spared_together() {
    let result = play("K 2 2 / K 3 / K 4 4 / 5", "teams=[[1,3],[2,4]]");
    assert_eq!((cards(&result), result.winners), (vec![7, 0, 2, 0], vec![1, 3]));
}

#[test]
fn points_go_by_trick_and_by_war() {
    assert_eq!(points(&first_trick("7 9 A / 7 9 2", "war.stake=0; points.trick=-1; points.war=10")), [19, 0]);
}

#[test]
fn the_deck_is_shared_equally_among_2_to_16_players() {
    for players in 2..=16 {
        let variant = try_variant("classic", &format!("players={players}")).unwrap();
        let dealt = war_sandbox::Game::new(&variant, 5).unwrap().result();
        let distinct: std::collections::BTreeSet<_> = dealt.players.iter().flat_map(|player| &player.pile).collect();
        assert_eq!((cards(&dealt), distinct.len()), (vec![52 / players; players], 52 / players * players));
    }
}

#[test]
fn a_star_shares_the_cards_that_are_not_named() {
    let variant = try_variant("classic", "deck.ranks=[Q,K,A]; deal=A AS * / KH / *").unwrap();
    let dealt = war_sandbox::Game::new(&variant, 5).unwrap().result();
    assert_eq!(cards(&dealt), [2 + 4, 1, 4]);
    assert_eq!(dealt.players[0].pile[..2], ["A", "AS"]);
    let shared = [&dealt.players[0].pile[2..], &dealt.players[2].pile].concat();
    assert!(!shared.iter().any(|card| ["AS", "KH"].contains(&card.as_str())));
    assert!(shared.iter().filter(|card| card.starts_with('A')).count() <= 2);
}

#[test]
fn teams_can_be_given_by_name() {
    let with_teams = |teams: &str| format!("players=[Mum, Dad, Zoë, zoë]; teams={teams}");
    assert_eq!(play("2 / 3 / 4 / A", &with_teams("[[mum, zoë], [DAD, 3]]")).winners, [1, 4]);
    let refusal = |teams: &str| try_variant("classic", &with_teams(teams)).unwrap_err();
    assert_has(refusal("[[Mun, Dad]]"), &["`Mun`, who is not a player", "did you mean `Mum`?"]);
    assert_has(refusal("[[Mum, Dad], [1, 3]]"), &["seat 1 is in `teams` twice"]);
    assert_has(refusal("[[0, 1]]"), &["seats count from 1"]);
}
