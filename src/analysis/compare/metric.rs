//! A figure of a run with its title and its unit, for findings and plots.

use super::Quantity;
use crate::analysis::simulate::{Share, Totals};
use crate::base::text::{self, counted};
use crate::words;

/// The share of games that have to end in time, unless another is asked for.
pub const NEARLY_ALL: f64 = 0.95;

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Number,
    /// A fraction, shown in percent.
    Share,
}

/// A measured value, with its interval if it has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

/// A dashed line across a plot, with its label.
pub type Guide = Option<(f64, String)>;

impl Unit {
    pub fn text(self, value: f64) -> String {
        match self {
            Self::Number => text::thousands(words::rounded(value)),
            Self::Share => words::percent(value),
        }
    }
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, interval: None }
    }

    pub fn ends(self) -> [f64; 2] {
        self.interval.unwrap_or([self.value; 2])
    }
}

pub struct Metric {
    pub quantity: Quantity,
    pub title: String,
    pub unit: Unit,
    pub guide: Guide,
}

pub fn estimate_share(run: &Totals, share: Share) -> Estimate {
    Estimate { value: share.fraction(), interval: run.interval(share).filter(|_| !run.is_exact()) }
}

pub fn time_guide(run: &Totals) -> Guide {
    run.within_minutes.map(|minutes| (minutes, counted(minutes, "minute")))
}

impl Metric {
    /// Named as under the rules of `run`.
    pub fn new(quantity: Quantity, run: &Totals) -> Self {
        let title: String = match &quantity {
            Quantity::Tricks => "Tricks in the average game".into(),
            Quantity::Wars => "Wars in the average game".into(),
            Quantity::Minutes => "Minutes in the average game".into(),
            Quantity::Within => {
                format!("Games that end within {}", counted(run.within_minutes.unwrap_or(0.0), "minute"))
            }
            Quantity::FirstSideWins => format!("Games that {}", words::first_side_wins(&run.rules)),
            Quantity::Outcome(outcome) => format!("Games that {}", words::fate(*outcome)),
            Quantity::FirstSeatPoints => format!("Points of {} in the average game", run.rules.names[0]),
            Quantity::LeadChanges => "Lead changes in the average game".into(),
            Quantity::Comebacks => "Winners who were behind at half-time".into(),
            Quantity::Tally(name) => format!("{} in the average game", words::capitalised(name)),
        };
        let unit = if quantity.share(run).is_some() { Unit::Share } else { Unit::Number };
        let guide: Guide = match quantity {
            Quantity::Minutes => time_guide(run),
            Quantity::Within => Some((NEARLY_ALL, "95% of games".into())),
            _ => None,
        };
        Self { quantity, title, unit, guide }
    }

    pub fn of(&self, run: &Totals) -> Option<Estimate> {
        if let Some(part) = self.quantity.share(run) {
            return (part.of > 0).then(|| estimate_share(run, part));
        }
        let figures = run.figures(self.quantity.distribution(run)?)?;
        let margin = run.margin(figures).filter(|_| !run.is_exact());
        Some(Estimate {
            value: figures.mean,
            interval: margin.map(|margin| [figures.mean - margin, figures.mean + margin]),
        })
    }

    /// Whether even the nearest ends of two runs' intervals are far enough apart to see. Runs with too few games are left out.
    pub fn varies<'a>(&self, runs: impl Iterator<Item = &'a Totals>) -> bool {
        let telling = runs.filter(|run| self.quantity.has_enough_games(run));
        let values: Vec<Estimate> = telling.filter_map(|run| self.of(run)).collect();
        let lowest = values.iter().map(|value| value.ends()[1]).fold(f64::INFINITY, f64::min);
        let highest = values.iter().map(|value| value.ends()[0]).fold(f64::NEG_INFINITY, f64::max);
        self.is_visible(lowest, highest)
    }

    /// Whether two values are far enough apart to see: by two points of a share, or a twentieth of a mean.
    pub fn is_visible(&self, lowest: f64, highest: f64) -> bool {
        let least_gap = match self.unit {
            Unit::Share => 0.02,
            Unit::Number => highest.abs().max(lowest.abs()) / 20.0,
        };
        highest - lowest > least_gap
    }
}
