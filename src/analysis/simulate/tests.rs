//! Every shortcut gives the general engine's games, seed for seed.

use proptest::prelude::*;
use proptest::sample::select;

use super::{AllDeals, Games, Record, Run, Totals};
use crate::analysis::Runner;
use crate::engine::{InstructionSet, Kernel, KernelResult, Outcome, Referee};
use crate::test_support::rules::*;
use crate::test_support::*;
use crate::{Summary, Variant};

/// Played as one batch, and more than the kernel keeps in flight.
const GAMES: u64 = 72;

fn sample(seed: u64) -> Games {
    Games::Sample { seed, count: GAMES }
}

fn run(
    variant: &Variant,
    games: Games,
    threads: usize,
    use_fast_paths: bool,
) -> (Totals, Vec<(Outcome, KernelResult, Vec<i64>)>) {
    let mut played = Vec::new();
    let run = Run {
        runner: Runner::on_threads(threads),
        use_fast_paths,
        batch_size: Some(GAMES / threads as u64),
        ..Run::new(variant, games)
    };
    let row = |game: &Record| {
        let points = [0, 1].map(|seat| game.points.get(seat).copied().unwrap_or(0));
        let result = KernelResult { winners: game.winners, counts: game.counts, cycle: game.cycle, points };
        (game.outcome, result, game.points.clone())
    };
    let totals = run.play_now(Some(&mut |records| {
        played.extend(records.iter().map(row));
        Ok(())
    }));
    (totals.unwrap(), played)
}

fn kernel(variant: &Variant, instructions: InstructionSet) -> Option<(Kernel, Referee)> {
    let mut referee = variant.referee(false).unwrap();
    let comparisons = referee.comparison_table()?;
    referee.prepare_shortcut(&comparisons);
    Some((Kernel::new(&mut referee, &comparisons, instructions)?, referee))
}

/// Holds the kernel to the general engine under every instruction set of this processor. Returns the
/// general engine's games, each with whether the kernel played it too.
fn check_kernel(variant: &Variant, seed: u64) -> Vec<(Outcome, KernelResult, bool)> {
    let (totals, expected) = run(variant, sample(seed), 1, false);
    assert_eq!(totals.kernel_games, 0);
    let seeds: Vec<u64> = (0..GAMES).map(|index| sample(seed).seed_of(index).unwrap()).collect();
    let mut games: Vec<_> = expected.into_iter().map(|(outcome, result, _)| (outcome, result, true)).collect();
    for instructions in InstructionSet::available() {
        let (mut kernel, mut referee) = kernel(variant, instructions).expect("the kernel takes these rules");
        let results = kernel.play(&mut referee, &seeds, None);
        assert_eq!(results.len(), games.len());
        for ((result, (_, expected, is_played)), seed) in results.into_iter().zip(&mut games).zip(&seeds) {
            assert_eq!(result.unwrap_or(*expected), *expected, "{} with seed {seed}: {variant:?}", instructions.name);
            *is_played &= result.is_some();
        }
    }
    games
}

#[test]
fn any_number_of_pure_house_rules_stay_on_the_kernel() {
    let settings = "house_rules=[peace, beats, trump-suit, always, beats-own-suit, razboi, stake-the-rank]";
    let games = check_kernel(&try_variant("classic", settings).unwrap(), 1);
    assert!(games.iter().all(|&(outcome, _, is_played)| is_played || outcome == Outcome::Unfinished));
}

/// What the kernel follows beyond [`two_player_rules`].
fn more_kernel_rules() -> Vec<BoxedStrategy<String>> {
    let one_of = |settings: &'static [&'static str]| select(settings).prop_map(String::from).boxed();
    vec![
        one_of(&["", "", "war.stake=2", "war.stake=4"]),
        one_of(&[
            "",
            "",
            "",
            "",
            "flip=2; script_text=null",
            "flip=3; script_text='fn stake_size(card, depth) { card.rank % 3 }'",
            "flip=2; script_text='fn rank_hand(cards) { [cards[1].rank / 2, cards[0].rank % 2] }'",
            "flip=2; script_text='fn rank_hand(cards) { if cards[0].rank > 2 { 9 - cards[0].rank } }'",
        ]),
        one_of(&["", "", "", "", "pickup.to=score_pile"]),
        one_of(&["", "points.trick=1; points.war=3", "points.trick=-1; points.war=5"]),
        one_of(&["", "", "end.tricks_won=9", "end.points=6", "end.after_tricks=30", "end.after_minutes=2"]),
        one_of(&["", "", "end.first_out=true", "end.after_minutes=1; pace.flip=0.5; pace.stake=4"]),
        one_of(&["", "end.winner_by=tricks", "end.winner_by=points"]),
        one_of(&["", "", "", "match.best_of=3", "match.rounds=2"]),
    ]
}

proptest! {
#![proptest_config(seeded(100))]

    #[test]
    fn the_kernel_gives_the_general_engines_games(settings in two_player_rules(), seed: u64) {
        let variant = try_variant("classic", &settings.join("; "));
        prop_assume!(variant.is_ok());
        let variant = variant.unwrap();
        // It may hand back only games that reach their limit, and wars too deep for the table of stakes.
        let is_excused = |outcome, game: KernelResult| {
            outcome == Outcome::Unfinished
                || game.counts.wars > 8 && settings.iter().any(|setting| setting.contains("stake_size"))
                || game.cycle.is_some() && game.counts.tricks * 4 > variant.rules().end.give_up_after.min(400)
                || game.cycle.is_some() && variant.rules().deal.cards_dealt() > 24
        };
        for (outcome, game, is_played) in check_kernel(&variant, seed) {
            prop_assert!(is_played || is_excused(outcome, game), "{game:?}");
        }
    }

    #[test]
    fn the_kernel_follows_flips_targets_points_and_matches(a in two_player_rules(), b in more_kernel_rules(), seed: u64) {
        let variant = try_variant("classic", &[a, b, vec!["end.give_up_after=300".into()]].concat().join("; "));
        prop_assume!(variant.is_ok());
        let variant = variant.unwrap();
        let is_short = |game: KernelResult| game.counts.tricks < 300 && game.counts.wars <= 8 && game.cycle.is_none();
        for (_, game, is_played) in check_kernel(&variant, seed) {
            prop_assert!(is_played || !is_short(game) || variant.rules().series.is_some(), "{game:?}");
        }
    }

    #[test]
    fn shortcuts_and_threads_change_nothing(variant in any_rules(), seed: u64) {
        let (fast, fast_games) = run(&variant, sample(seed), 3, true);
        let (plain, plain_games) = run(&variant, sample(seed), 1, false);
        prop_assert_eq!(fast_games, plain_games);
        prop_assert_eq!(Summary::of(&fast), Summary::of(&plain));
    }
}

#[test]
fn the_kernel_plays_every_game_of_these_rules() {
    let mut outcomes = Vec::new();
    for (preset, settings) in [
        ("classic", ""),
        ("classic", "war.when_short=draw"),
        ("classic", "war.stake=0; pickup.order=newest_first"),
        ("classic", "pickup.order=seat; points.trick=1"),
        ("addition-war", "deck.ranks=5; pickup.order=seat"),
        ("classic", "deck.ranks=4; pickup.order=seat; war.when_short=last_card; match.best_of=3"),
        ("classic", "deck.copies=4; deck.jokers=47; war.stake=5"),
        ("double-deck", "pickup.to=won_pile; war.when_short=last_card"),
        ("battle", "end.after_minutes=20"),
        ("peace", ""),
        ("pyanitsa", ""),
        ("razboi", ""),
        ("best-of-three", ""),
        ("timed", ""),
        ("speed-war", ""),
        ("points-war", ""),
        ("multiplication-war", ""),
        ("fraction-cards", "flip=2"),
        ("addition-war", "pickup.to=won_pile"),
        ("three-card-war", ""),
        ("four-players", ""),
        ("four-players", "pickup.to=won_pile; war.when_short=stake_less; match.best_of=2"),
        ("team-war", ""),
    ] {
        let variant = try_variant(preset, settings).unwrap();
        let games = check_kernel(&variant, 1);
        assert!(games.iter().all(|(.., is_played)| *is_played), "{preset} {settings}");
        assert_eq!(run(&variant, sample(1), 1, true).0.kernel_games, GAMES, "{preset} {settings}");
        outcomes.extend(games.iter().map(|(outcome, ..)| *outcome));
    }
    assert!([Outcome::Win, Outcome::Draw, Outcome::Endless].iter().all(|outcome| outcomes.contains(outcome)));
}

#[test]
fn the_kernel_declines_these_rules() {
    for (preset, settings) in [
        ("classic", "deck.copies=4; deck.jokers=48"),
        ("classic", "tie=carry"),
        ("classic", "flip=4"),
        ("multiplication-war", "flip=1"),
        ("three-players", "end.first_out=true"),
        ("three-players", "pickup.order=seat"),
        ("three-wars", ""),
        ("classic", "hand.size=3"),
        ("classic", "pickup.order=chosen"),
    ] {
        let variant = try_variant(preset, settings).unwrap();
        assert!(kernel(&variant, InstructionSet::available()[0]).is_none(), "{preset} {settings}");
    }
}

#[test]
fn the_kernel_plays_all_deals() {
    let variant = try_variant("classic", "deck.ranks=4; deck.suits=2; war.stake=0; pickup.order=seat").unwrap();
    let deals = Games::Every(AllDeals::of(&variant).unwrap());
    let (totals, games) = run(&variant, deals.clone(), 2, true);
    assert_eq!((totals.kernel_games, games), (2520, run(&variant, deals, 1, false).1));
    assert!(totals.outcome(Outcome::Endless).count > 0);
}

#[test]
fn an_interrupt_stops_the_kernel() {
    let (mut kernel, mut referee) = kernel(&Variant::load("classic").unwrap(), InstructionSet::available()[0]).unwrap();
    referee.interrupt.raise();
    assert_eq!(kernel.play(&mut referee, &[1, 2, 3], None), [None; 3]);
}
