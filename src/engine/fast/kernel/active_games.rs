//! The active games. In a round, each plays a run and then the quick trick that ended it.
//!
//! What a game needs next cannot be predicted. So each kind of work has a loop of its own, over the set
//! of games that need it, and rare work waits until several games do. The processor overlaps the games
//! of a loop.

use fearless_simd::{Simd, dispatch};

use super::columns::Columns;
use super::comparison::{Comparer, Comparison};
use super::game::Game;
use super::game_set::GameSet;
use super::plan::{FIXED, Plan, RANDOM, WON_PILE};
use super::{quick_trick, run, trick};

pub struct ActiveGames<'a> {
    plan: &'a Plan,
    /// The fields of a game that is playing are out of date.
    pub games: &'a mut [Game],
    columns: Columns,
    playing: GameSet,
}

/// The games that have dropped out of the rounds.
#[derive(Default)]
struct Waiting {
    paused: GameSet,
    /// For a trick that is not quick, because a seat is short of cards,
    short: GameSet,
    /// or because of a further tie.
    tied: GameSet,
}

impl<'a> ActiveGames<'a> {
    pub fn new(plan: &'a Plan, games: &'a mut [Game]) -> Self {
        Self { plan, games, columns: Columns::new(), playing: GameSet::NONE }
    }

    /// Lets a game play on, once a review has set its `stop`.
    #[inline(always)]
    pub fn resume(&mut self, place: usize) {
        self.columns.copy_from(place, &self.games[place]);
        self.playing |= GameSet::only(place);
    }

    /// Plays until some games pause, and returns them. That is none only if none was playing.
    pub fn play(&mut self) -> GameSet {
        let mut paused = GameSet::NONE;
        while paused.is_empty() && !self.playing.is_empty() {
            paused = match self.plan.pickup {
                RANDOM => self.play_with::<RANDOM>(),
                FIXED => self.play_with::<FIXED>(),
                _ => self.play_with::<WON_PILE>(),
            };
        }
        for place in paused {
            self.columns.collect_counts(place, &mut self.games[place], self.plan);
        }
        paused
    }

    /// Each `dispatch!` is a function of its own, so each loop has every register to itself.
    #[inline(never)]
    fn play_with<const PICKUP: u8>(&mut self) -> GameSet {
        let plan = self.plan;
        let level = self.plan.instructions.level;
        match &plan.comparison {
            Comparison::Code(comparer) => self.play_rounds::<PICKUP>(comparer, |Self { columns, games, playing, .. }| {
                dispatch!(level, simd => run::play::<_, PICKUP>(simd, plan, comparer, columns, games, *playing))
            }),
            Comparison::Table(comparer) => self.play_rounds::<PICKUP>(comparer, |Self { columns, games, playing, .. }| {
                dispatch!(level, simd => run::play::<_, PICKUP>(simd, plan, comparer, columns, games, *playing))
            }),
            Comparison::Flip(comparer) => self.play_rounds::<PICKUP>(comparer, |active| active.playing),
        }
    }

    /// `play_runs` returns the games that then need a trick of another kind.
    #[inline(always)]
    fn play_rounds<const PICKUP: u8>(
        &mut self,
        comparer: &impl Comparer,
        play_runs: impl Fn(&mut Self) -> GameSet,
    ) -> GameSet {
        let level = self.plan.instructions.level;
        let fewest = self.playing.len() * 2 / 3;
        let mut waiting: Waiting = Waiting::default();
        while self.playing.len() > fewest {
            let due = play_runs(self);
            if PICKUP == WON_PILE {
                dispatch!(level, simd => self.turn_over(simd, due));
            }
            dispatch!(level, simd => self.play_quick_tricks::<_, PICKUP>(simd, comparer, due, &mut waiting));
        }
        for place in waiting.paused {
            self.columns.copy_to(place, &mut self.games[place]);
        }
        waiting.paused
            | self.play_tricks::<PICKUP>(comparer, waiting.short)
            | self.play_tricks::<PICKUP>(comparer, waiting.tied)
    }

    /// A shuffle takes table time, so a won pile is turned over only once a trick is sure to need it.
    #[inline(always)]
    fn turn_over<S: Simd>(&mut self, simd: S, due: GameSet) {
        let columns = &mut self.columns;
        let layers = self.plan.quick_trick.layers;
        let flipping = self.playing & columns.unpaused(simd, self.plan.rules.flip);
        let quick = due & columns.holding(simd, layers);
        for seat in 0..2 {
            for place in (flipping - columns.with_pile(simd, seat, 1)) | (quick - columns.with_pile(simd, seat, layers))
            {
                let start = columns.won_from[seat].get(place);
                let end = columns.end[seat].get(place);
                self.games[place].shuffle_won_pile(self.plan, seat, start..end);
                columns.won_from[seat].set(place, end);
            }
        }
    }

    #[inline(always)]
    fn play_quick_tricks<S: Simd, const PICKUP: u8>(
        &mut self,
        simd: S,
        comparer: &impl Comparer,
        due: GameSet,
        waiting: &mut Waiting,
    ) {
        let able = due & self.columns.holding(simd, self.plan.quick_trick.layers);
        let settled = quick_trick::play::<S, PICKUP>(simd, self.plan, comparer, &mut self.columns, self.games, able);
        let paused = self.playing - self.columns.unpaused(simd, comparer.flip());
        waiting.paused |= paused;
        waiting.short |= due - able;
        waiting.tied |= able - settled;
        self.playing = self.playing - paused - (due - settled);
    }

    /// Returns the games that have paused.
    #[inline(never)]
    fn play_tricks<const PICKUP: u8>(&mut self, comparer: &impl Comparer, places: GameSet) -> GameSet {
        let mut paused = GameSet::NONE;
        for place in places {
            self.columns.copy_to(place, &mut self.games[place]);
            if trick::play::<PICKUP>(self.plan, comparer, &mut self.games[place]) {
                paused |= GameSet::only(place);
            } else {
                self.resume(place);
            }
        }
        paused
    }
}
