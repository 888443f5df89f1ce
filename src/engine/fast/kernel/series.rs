//! Matches. All their first games are one batch, then all their second games, and so on.

use super::KernelResult;
use super::game::by_seat;
use crate::base::limits;
use crate::cards::chance::{Purpose, derived_seed};
use crate::engine::state::{Ending, Reason};
use crate::rules::{Rules, Seats, Series};

/// A match that is being played.
struct Standing {
    /// Its place in the batch.
    index: usize,
    totals: KernelResult,
    /// By seat, at the first seat of each side.
    games_won: [u16; limits::PLAYERS],
}

/// `games` has the first game of each seed's match. A match is handed back if any of its games is.
pub fn play(
    rules: &Rules,
    series: Series,
    seeds: &[u64],
    mut games: Vec<Option<KernelResult>>,
    mut play_games: impl FnMut(&[u64]) -> Vec<Option<KernelResult>>,
) -> Vec<Option<KernelResult>> {
    let mut results: Vec<Option<KernelResult>> = vec![None; seeds.len()];
    let standing = |index: usize| Standing { index, totals: KernelResult::default(), games_won: [0; _] };
    let mut unsettled: Vec<Standing> = (0..seeds.len()).map(standing).collect();
    let mut played: usize = 1;
    while !unsettled.is_empty() {
        let mut latest = games.into_iter();
        unsettled.retain_mut(|standing| {
            let Some(game) = latest.next().flatten() else { return false };
            standing.add(game);
            let winners = standing.winners(rules, series, played);
            results[standing.index] = winners.map(|winners| KernelResult { winners, ..standing.totals });
            winners.is_none()
        });
        played += 1;
        let next_seed = |standing: &Standing| derived_seed(seeds[standing.index], Purpose::Match, played as u64);
        games = play_games(&unsettled.iter().map(next_seed).collect::<Vec<u64>>());
    }
    results
}

impl Standing {
    fn add(&mut self, game: KernelResult) {
        self.totals.counts += game.counts;
        self.totals.points = by_seat(|seat| self.totals.points[seat].saturating_add(game.points[seat]));
        if let Some(seat) = game.winners.first() {
            self.games_won[seat.index()] += 1;
        }
    }

    /// `None` while the match goes on.
    fn winners(&self, rules: &Rules, series: Series, played: usize) -> Option<Seats> {
        let total = |side: Seats| -> i64 {
            side.first().map_or(0, |seat| match series {
                Series::BestOf(_) => self.games_won[seat.index()].into(),
                Series::Rounds(_) => self.totals.points.get(seat.index()).copied().unwrap_or(0),
            })
        };
        let is_over = match series {
            Series::BestOf(games) => played == games || self.games_won.iter().any(|&won| usize::from(won) * 2 > games),
            Series::Rounds(games) => played == games,
        };
        is_over.then(|| Ending::by_most(&rules.sides, total, |best, second| Reason::Games { best, second }).winners)
    }
}
