//! What holds under any rules.

use proptest::prelude::*;
use proptest::sample::select;
use war_sandbox::internal::{Games, Run, Summary, summary_json};
use war_sandbox::{Game, GameResult, Outcome, Variant};

use crate::support::*;

fn one_of(key: &'static str, values: &'static [&'static str]) -> BoxedStrategy<String> {
    select(values).prop_map(move |value| format!("{key}={value}")).boxed()
}

/// The rules that the tuned loop has to follow.
fn two_player_rules() -> Vec<BoxedStrategy<String>> {
    vec![
        one_of("deck.ranks", &["2", "3", "5", "8", "13", "[K, A, 2, 3]"]),
        one_of("deck.suits", &["2", "3", "4"]),
        one_of("deck.jokers", &["0", "1", "3"]),
        one_of("war.stake", &["0", "1", "3", "6"]),
        one_of("war.fought_by", &["tied", "everyone"]),
        one_of("war.when_short", &["out", "stake_less", "last_card", "draw"]),
        one_of("pickup.to", &["bottom", "won_pile"]),
        one_of("pickup.shuffle_won_pile", &["true", "false"]),
        one_of(
            "pickup.order",
            &[
                "random",
                "random",
                "random",
                "seat",
                "winner_first",
                "winner_last",
                "played",
                "newest_first",
                "high_first",
            ],
        ),
        one_of("end.give_up_after", &["7", "1500", "1500"]),
        one_of("deal", &["null", "null", "null", "joker 2 / *", "2 * / joker joker *"]),
        one_of(
            "script_text",
            &[
                "null",
                "null",
                "'fn rank_card(card) { -card.rank / 2 }'",
                "'fn beats(a, b) { a.is_red && (a.rank + b.rank) % 3 == 0 }'",
                "'fn stake_size(card, depth) { (card.rank + depth) % 5 }'",
            ],
        ),
    ]
}

fn any_rules() -> impl Strategy<Value = Variant> {
    let more = vec![
        one_of("deal", &["null"]),
        one_of("players", &["2", "3", "4", "5", "16"]),
        one_of("teams", &["null", "null", "[[1, 3]]", "[[1, 3], [2, 4]]"]),
        one_of("flip", &["1", "1", "1", "2", "3"]),
        one_of("tie", &["war", "war", "war", "discard"]),
        one_of("points.trick", &["0", "1", "-2"]),
        select(
            &[
                "",
                "",
                "",
                "pickup.to=score_pile",
                "end.first_out=true",
                "end.tricks_won=9",
                "end.points=6",
                "end.after_minutes=2",
                "match.best_of=3",
            ][..],
        )
        .prop_map(String::from)
        .boxed(),
    ];
    (two_player_rules(), more)
        .prop_filter_map("rules that cannot work", |(a, b)| try_variant("classic", &[a, b].concat().join("; ")).ok())
}

fn summary(variant: &Variant, seed: u64, threads: usize, may_tune: bool) -> (Summary, Vec<String>) {
    let mut games = Vec::new();
    let run = Run { threads, may_tune, ..Run::new(variant, Games::Sample { seed, count: 12 }) };
    let summary = run.play(Some(&mut |records| {
        games.extend(records.iter().map(|game| {
            format!("{:?}", (game.index, game.outcome, game.winners, game.counts, game.cycle, &game.points))
        }));
        Ok(())
    }));
    (summary.unwrap(), games)
}

fn ranks_only(result: &GameResult) -> String {
    piles(result).replace(['S', 'H', 'D', 'C'], "")
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cards_are_conserved_and_every_game_stops(variant in any_rules(), seed: u64) {
        let dealt = variant.rules().deal.cards_dealt();
        let mut game = Game::new(&variant, seed).unwrap();
        while game.step().unwrap().is_some() {
            let now = game.result();
            prop_assert_eq!(cards(&now).iter().sum::<usize>() + now.pot + now.discarded, dealt);
            let mut held: Vec<_> = now.players.iter().flat_map(|player| &player.pile).filter(|card| *card != "joker").collect();
            held.sort();
            prop_assert!(held.windows(2).all(|pair| pair[0] != pair[1]), "a card is in two places");
            prop_assert!(now.tricks <= 3 * 1500);
        }
        // One seed is one game, stepped or not.
        prop_assert_eq!(game.result(), Game::new(&variant, seed).unwrap().finish().unwrap());
    }

    #[test]
    fn the_tuned_loop_gives_the_general_engines_games(settings in two_player_rules(), seed: u64) {
        let variant = try_variant("classic", &settings.join("; "));
        prop_assume!(variant.is_ok());
        let variant = variant.unwrap();
        let ((tuned, tuned_games), (general, general_games)) = (summary(&variant, seed, 1, true), summary(&variant, seed, 1, false));
        prop_assert_eq!(tuned_games, general_games);
        prop_assert_eq!(general.tuned_games, 0);
        // It may hand back only long games and deep wars.
        let short_and_calm = tuned.figures(&tuned.tricks).is_some_and(|tricks| tricks.max <= 64.0)
            && tuned.figures(&tuned.wars).is_some_and(|wars| wars.max <= 8.0);
        prop_assert!(!short_and_calm || tuned.tuned_games == tuned.tricks.count());
    }

    #[test]
    fn shortcuts_and_threads_change_nothing(variant in any_rules(), seed: u64) {
        let ((fast, fast_games), (plain, plain_games)) = (summary(&variant, seed, 3, true), summary(&variant, seed, 1, false));
        prop_assert_eq!(fast_games, plain_games);
        prop_assert_eq!(summary_json::json(&fast), summary_json::json(&plain));
    }
}

#[test]
fn the_tuned_loop_runs_where_it_should_and_agrees_on_long_games() {
    for (preset, settings, tuned_games) in [
        ("classic", "", 12),
        ("classic", "deck.copies=4; deck.jokers=47; deal=null; war.stake=5", 12),
        ("double-deck", "pickup.to=won_pile; war.when_short=last_card", 12),
        ("peace", "", 12),
        ("pyanitsa", "", 12),
        ("razboi", "", 12),
        ("classic", "deck.copies=4; deck.jokers=48; war.stake=5", 0),
        ("timed", "", 0),
        ("three-players", "", 0),
        ("three-wars", "", 0),
    ] {
        let variant = try_variant(preset, settings).unwrap();
        let (tuned, games) = summary(&variant, 1, 1, true);
        assert_eq!((tuned.tuned_games, games), (tuned_games, summary(&variant, 1, 1, false).1), "{preset} {settings}");
    }
}

#[test]
fn a_claimed_cycle_is_the_first_repeat_and_none_is_missed() {
    let mut endless = 0;
    for (seed, order) in
        (0..240).zip(["seat", "winner_first", "winner_last", "newest_first", "high_first"].iter().cycle())
    {
        let settings = format!(
            "deck.ranks={}; deck.suits={}; players={}; war.stake=0; pickup.order={order}",
            5 + seed % 4,
            1 + seed % 3 / 2,
            2 + seed / 7 % 2
        );
        let claimed = finish(&try_variant("classic", &settings).unwrap(), seed).unwrap();
        // A trick limit turns the detector off, so this game runs on through any cycle.
        let mut game =
            Game::new(&try_variant("classic", &format!("{settings}; end.after_tricks=1e6")).unwrap(), seed).unwrap();
        let mut seen = std::collections::HashMap::new();
        let first_repeat = loop {
            let now = game.result();
            if let Some(start) = seen.insert((ranks_only(&now), now.pot), now.tricks) {
                break Some((start, now.tricks - start));
            } else if game.step().unwrap().is_none() {
                break None;
            }
        };
        assert_eq!(claimed.cycle.map(|cycle| (cycle.start, cycle.length)), first_repeat, "{settings} {seed}");
        assert_eq!(piles(&claimed), piles(&game.result()));
        endless += u32::from(claimed.outcome == Some(Outcome::Endless));
    }
    assert!(endless > 30, "only {endless} cycles were tested");
}

#[test]
fn no_seat_is_favoured() {
    for (rules, games) in [("classic", 40_000), ("battle", 40_000), ("three-players", 15_000), ("team-war", 15_000)] {
        let summary = Folder::new().json(&format!("simulate {rules} --set deck.ranks=6 --games {games} --seed 1"));
        let wins: Vec<f64> = summary["wins"].as_array().unwrap().iter().map(|wins| wins.as_f64().unwrap()).collect();
        let mean = wins.iter().sum::<f64>() / wins.len() as f64;
        assert!(wins.iter().all(|wins| (wins - mean).abs() < 3.0 * mean.sqrt()), "{rules}: {wins:?}");
    }
}

#[test]
fn one_deck_and_one_seed_give_one_deal_under_any_rules() {
    let deal = |preset| piles(&Game::new(&Variant::load(preset).unwrap(), 8).unwrap().result());
    assert!(["battle", "peace", "points-war", "hand-war"].iter().all(|preset| deal(preset) == deal("classic")));
}
