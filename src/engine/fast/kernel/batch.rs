//! Keeps games active until a batch is played: each one that ends makes room for the next.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::active_games::ActiveGames;
use super::deal::Deals;
use super::ending::Status;
use super::game::Game;
use super::game_set::GameSet;
use super::plan::Plan;
use super::{KernelResult, proof};
use crate::engine::play::Referee;

struct Batch<'a> {
    plan: &'a Plan,
    referee: &'a mut Referee,
    deals: Deals<'a>,
    waiting: Range<usize>,
    /// Games that reached the horizon, and wait to be searched for cycles together.
    long_games: Vec<Game>,
    results: Vec<Option<KernelResult>>,
}

/// Returns a result for each deal, or `None` where it is handed back or play was interrupted.
pub fn play(plan: &Plan, referee: &mut Referee, deals: Deals<'_>, games: &mut [Game]) -> Vec<Option<KernelResult>> {
    let count = deals.seeds.len();
    let mut batch: Batch<'_> =
        Batch { plan, referee, deals, waiting: 0..count, long_games: Vec::new(), results: vec![None; count] };
    dispatch!(plan.instructions.level, simd => batch.play(simd, games));
    batch.finish_long_games();
    batch.results
}

impl Batch<'_> {
    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, games: &mut [Game]) {
        let mut vacant = GameSet::first(games.len());
        let mut active = ActiveGames::new(self.plan, games);
        while !self.referee.interrupt.is_raised() {
            for place in std::mem::take(&mut vacant) {
                if self.start_next(simd, &mut active.games[place]) {
                    active.resume(place);
                }
            }
            let paused = active.play();
            if paused.is_empty() {
                return;
            }
            for place in paused {
                if self.goes_on(&mut active.games[place]) {
                    active.resume(place);
                } else {
                    vacant |= GameSet::only(place);
                }
            }
        }
    }

    /// False if no game is left to play.
    #[inline(always)]
    fn start_next<S: Simd>(&mut self, simd: S, game: &mut Game) -> bool {
        while let Some(index) = self.waiting.next() {
            match self.deals.start(simd, self.plan, self.referee, index, game) {
                Ok(()) if self.goes_on(game) => return true,
                Ok(()) => {}
                Err(result) => self.results[index] = result,
            }
        }
        false
    }

    /// Reviews a game, and keeps its result if it does not go on.
    #[inline(always)]
    fn goes_on(&mut self, game: &mut Game) -> bool {
        match game.review(self.plan, self.plan.horizon) {
            Status::Playing => return true,
            Status::Over(winners) => self.results[game.index] = Some(game.result(self.plan, winners)),
            Status::AtHorizon if self.plan.proves_cycles => self.keep_long_game(game),
            Status::AtHorizon | Status::HandedBack => {}
        }
        false
    }

    #[inline(never)]
    fn keep_long_game(&mut self, game: &Game) {
        self.long_games.push(game.clone());
        if self.long_games.len() == proof::MOST_GAMES {
            self.finish_long_games();
        }
    }

    fn finish_long_games(&mut self) {
        let (plan, mut endless): (&Plan, Vec<(Game, u64)>) = (self.plan, Vec::new());
        let endings = proof::find_cycle_lengths(plan, &mut self.long_games, &self.referee.interrupt);
        for (mut game, ending) in self.long_games.drain(..).zip(endings) {
            match ending {
                Ok(length) => {
                    let dealt = dispatch!(plan.instructions.level, simd => self.deals.start(simd, plan, self.referee, game.index, &mut game));
                    endless.extend(dealt.ok().map(|()| (game, length)));
                }
                Err(Status::Over(winners)) => self.results[game.index] = Some(game.result(plan, winners)),
                Err(_) => {}
            }
        }
        for (index, result) in proof::first_repeats(plan, endless) {
            self.results[index] = Some(result);
        }
    }
}
