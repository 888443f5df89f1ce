//! Which differences between two runs on the same seeds are beyond chance.
//!
//! Shared seeds can make two runs alike or opposed, so the variance is that of paired differences.

use std::collections::BTreeSet;

use crate::analysis::simulate::{Distribution, FEWEST_GAMES, Record, Share, Totals, Z_ONE_IN_1000};
use crate::engine::Outcome;
use crate::rules::minutes;

/// The variance is found from at most this many pairs, so that memory stays flat.
pub const PAIRED_GAMES: u64 = 20_000;

/// A figure by which runs are compared.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Tricks,
    Wars,
    Minutes,
    Within,
    FirstSideWins,
    Outcome(Outcome),
    FirstSeatPoints,
    LeadChanges,
    Comebacks,
    Tally(String),
}

impl Quantity {
    /// If it is a mean.
    pub fn distribution<'a>(&self, run: &'a Totals) -> Option<&'a Distribution> {
        match self {
            Self::Tricks => Some(&run.tricks),
            Self::Wars => Some(&run.wars),
            Self::Minutes => Some(&run.minutes),
            Self::FirstSeatPoints => run.points.first(),
            Self::LeadChanges => run.leads.as_ref().map(|(changes, _)| changes),
            Self::Tally(name) => run.tallies.get(name),
            _ => None,
        }
    }

    /// If it is a share.
    pub fn share(&self, run: &Totals) -> Option<Share> {
        match self {
            Self::Within => run.within(),
            Self::FirstSideWins => Some(run.wins(run.rules.sides[0])),
            Self::Outcome(outcome) => Some(run.outcome(*outcome)),
            Self::Comebacks => {
                run.leads.as_ref().map(|(_, leads)| Share { count: leads.late_comebacks, of: leads.games_won })
            }
            _ => None,
        }
    }

    /// Whether the figure is exact, or comes from enough games to compare. A mean comes only from the games that ended.
    pub fn has_enough_games(&self, run: &Totals) -> bool {
        let games = match self.share(run) {
            Some(share) => share.of,
            None => self.distribution(run).map_or(0, Distribution::count),
        };
        if run.is_exact() { games > 0 } else { games >= FEWEST_GAMES && !run.is_biased() }
    }

    fn value(&self, run: &Totals) -> Option<f64> {
        self.share(run).map(Share::fraction).or_else(|| Some(run.figures(self.distribution(run)?)?.mean))
    }

    /// What one game adds to its numerator, and to its denominator.
    fn part(&self, run: &Totals, game: &Record) -> (f64, f64) {
        let is_finished = matches!(game.outcome, Outcome::Win | Outcome::Draw);
        let of_finished = |amount: f64| if is_finished { (amount, 1.0) } else { (0.0, 0.0) };
        let of_all = |holds: bool| (f64::from(holds), 1.0);
        match self {
            Self::Tricks => of_finished(game.counts.tricks as f64),
            Self::Wars => of_finished(game.counts.wars as f64),
            Self::Minutes => of_finished(minutes(game.counts.millis)),
            Self::FirstSeatPoints => of_finished(game.points.first().map_or(0.0, |&points| points as f64)),
            Self::LeadChanges => of_finished(game.leads.changes as f64),
            Self::Tally(name) => of_finished(game.tallies.get(name).map_or(0.0, |&amount| amount as f64)),
            Self::Within => of_all(run.is_within(game)),
            Self::FirstSideWins => of_all(game.winners == run.rules.sides[0]),
            Self::Outcome(outcome) => of_all(game.outcome == *outcome),
            Self::Comebacks => (game.leads.late_comebacks as f64, game.leads.games_won as f64),
        }
    }

    /// How far each kept game pulls the figure from `value`.
    fn influences(&self, run: &Totals, value: f64) -> Vec<f64> {
        let parts: Vec<(f64, f64)> = run.kept.iter().map(|game| self.part(run, game)).collect();
        let mean_weight = parts.iter().map(|(_, weight)| weight).sum::<f64>() / parts.len() as f64;
        parts.iter().map(|(amount, weight)| (amount - value * weight) / mean_weight).collect()
    }

    /// `None` if the runs cannot be compared in it.
    fn differs(&self, a: &Totals, b: &Totals) -> Option<bool> {
        if !self.has_enough_games(a) || !self.has_enough_games(b) {
            return None;
        }
        let value_a = self.value(a)?;
        let value_b = self.value(b)?;
        if a.is_exact() && b.is_exact() {
            return Some(value_a != value_b);
        }
        let games = a.games().min(b.games());
        let pairs: Vec<(f64, f64)> = self.influences(a, value_a).into_iter().zip(self.influences(b, value_b)).collect();
        let mean = |of: fn(&(f64, f64)) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
        // Taken about zero, which is what chance would have it be. That is also safe for few games.
        let mut variance = mean(|(a, b)| (a - b).powi(2)) + (value_a - value_b).powi(2);
        if games > PAIRED_GAMES {
            // Games that differ may be too rare to be among the pairs.
            variance += mean(|(a, b)| a * a + b * b) * 10.0 / PAIRED_GAMES as f64;
        }
        Some((value_a - value_b).abs() > Z_ONE_IN_1000 * (variance / games as f64).sqrt())
    }
}

/// What the table stars and the findings tell of. Both runs have kept their first [`PAIRED_GAMES`] games.
pub fn differences(first: &Totals, other: &Totals) -> BTreeSet<Quantity> {
    use Quantity::*;
    let fixed = [Tricks, Wars, Minutes, Within, FirstSideWins, FirstSeatPoints, LeadChanges, Comebacks];
    // The share of games that are won follows from the other outcomes.
    let outcomes = crate::engine::Outcome::ALL[1..].iter().copied().map(Outcome);
    let all = fixed.into_iter().chain(outcomes).chain(other.tallies.keys().cloned().map(Tally));
    all.filter(|quantity| quantity.differs(first, other) == Some(true)).collect()
}
