//! Plays many two-player games at once, with vector instructions. Here a card is a one-byte code.
//!
//! It gives the general engine's result for every seed, or else no result: a game that reaches its
//! limit on tricks, or has a war deeper than the table of stakes, is handed back to be played there.

mod active_games;
mod batch;
mod coins;
mod columns;
mod comparison;
mod deal;
mod ending;
mod game;
mod game_set;
mod instruction_set;
mod pickup;
mod plan;
mod proof;
mod quick_trick;
mod run;
mod series;
mod shuffle;
mod stocks;
mod trick;

use super::comparison_table::ComparisonTable;
use super::eligibility::allows_kernel;
use crate::cards::Card;
use crate::engine::play::Referee;
use crate::engine::state::{Counts, Cycle};
use crate::rules::Seats;
use deal::Deals;
use game::Game;
use game_set::GAMES_IN_FLIGHT;
pub use instruction_set::InstructionSet;
use plan::Plan;

pub struct Kernel {
    plan: Plan,
    games: Vec<Game>,
}

/// One game or match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KernelResult {
    pub winners: Seats,
    pub counts: Counts,
    pub cycle: Option<Cycle>,
    /// By seat. Only games of two players score any here.
    pub points: [i64; 2],
}

impl Kernel {
    /// `None` if these rules need the general engine.
    pub fn new(referee: &mut Referee, comparisons: &ComparisonTable, instructions: InstructionSet) -> Option<Self> {
        if !allows_kernel(&referee.rules) {
            return None;
        }
        Some(Self { plan: Plan::new(referee, comparisons, instructions)?, games: vec![Game::new(); GAMES_IN_FLIGHT] })
    }

    /// Returns a result for each seed, or `None` where it is handed back or play was interrupted.
    /// `stocks`, if given, has each game's stock in turn, in place of its seed's shuffle.
    pub fn play(&mut self, referee: &mut Referee, seeds: &[u64], stocks: Option<&[Card]>) -> Vec<Option<KernelResult>> {
        let mut play_games = |seeds: &[u64], stocks: Option<&[Card]>| {
            batch::play(&self.plan, referee, Deals::new(&self.plan, seeds, stocks), &mut self.games)
        };
        let first_games = play_games(seeds, stocks);
        match self.plan.rules.series {
            None => first_games,
            Some(series) => series::play(&self.plan.rules, series, seeds, first_games, |seeds| play_games(seeds, None)),
        }
    }
}
