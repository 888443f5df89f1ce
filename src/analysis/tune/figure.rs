//! A number in a summary's JSON, and how surely a run has measured it.

use serde_json::Value;

use crate::analysis::compare::Quantity;
use crate::analysis::compare::metric::Estimate;
use crate::analysis::simulate::{Distribution, FEWEST_GAMES, Share, Summary, Totals, z_for_mean};
use crate::engine::Outcome;
use crate::rules::Seat;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Figure {
    Within,
    /// From 0.
    Wins(usize),
    Outcome(Outcome),
    Comebacks {
        at_half_time: bool,
    },
    Of(Subject, Statistic),
    /// Any other number, by its JSON pointer.
    Other(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Flips,
    /// From 0.
    Points(usize),
    Compared(Quantity),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Statistic {
    Mean,
    Deviation,
    Least,
    /// In thousandths.
    Percentile(u64),
    Most,
}

impl Figure {
    /// From a dotted path.
    pub fn read(path: &str) -> Self {
        let parts: Vec<&str> = path.split('.').collect();
        let known: Option<Self> = match parts[..] {
            ["within"] => Some(Self::Within),
            ["wins", seat] => seat.parse().ok().map(Self::Wins),
            ["outcomes", name] => {
                Outcome::ALL.into_iter().find(|outcome| serde_json::json!(outcome) == name).map(Self::Outcome)
            }
            ["leads", "winner_was_behind"] => Some(Self::Comebacks { at_half_time: false }),
            ["leads", "winner_was_behind_at_half_time"] => Some(Self::Comebacks { at_half_time: true }),
            [ref subject @ .., last] => {
                Subject::read(subject).zip(Statistic::read(last)).map(|(of, which)| Self::Of(of, which))
            }
            [] => None,
        };
        known.unwrap_or_else(|| Self::Other(format!("/{}", parts.join("/"))))
    }

    /// Whether JSON has it as a number of games.
    pub fn is_count(&self) -> bool {
        matches!(self, Self::Wins(_) | Self::Outcome(_))
    }

    pub fn is_share(&self) -> bool {
        !matches!(self, Self::Of(..) | Self::Other(_))
    }

    /// With an interval of `z` standard errors. `None` if the run has no such number.
    pub fn estimate(&self, run: &Totals, z: f64) -> Option<Estimate> {
        let seat = |index: usize| (index < run.rules.players()).then(|| Seat::from_index(index));
        let share: Share = match self {
            Self::Within => run.within()?,
            Self::Wins(index) => run.wins(run.rules.side_of(seat(*index)?)),
            Self::Outcome(outcome) => run.outcome(*outcome),
            Self::Comebacks { at_half_time } => {
                let (_, leads) = run.leads.as_ref()?;
                Share { count: if *at_half_time { leads.late_comebacks } else { leads.comebacks }, of: leads.games_won }
            }
            // A tally that no game mentions is 0 in all of them.
            Self::Of(Subject::Compared(Quantity::Tally(name)), _) if !run.tallies.contains_key(name) => {
                return Some(Estimate { value: 0.0, interval: None });
            }
            Self::Of(subject, statistic) => return statistic.estimate(subject.distribution(run)?, z),
            Self::Other(pointer) => {
                return Some(Estimate { value: as_json(run).pointer(pointer)?.as_f64()?, interval: None });
            }
        };
        (share.of > 0).then(|| Estimate { value: share.fraction(), interval: Some(share.interval_at(z)) })
    }
}

fn as_json(run: &Totals) -> Value {
    serde_json::json!(Summary::of(run))
}

/// The dotted path of every number in a run's summary.
pub(super) fn paths(run: &Totals) -> Vec<String> {
    fn under(value: &Value) -> Vec<String> {
        let join = |name: String, value: &Value| under(value).into_iter().map(move |rest| format!(".{name}{rest}"));
        match value {
            Value::Number(_) => vec![String::new()],
            Value::Array(items) => {
                items.iter().zip(0_usize..).flat_map(|(item, at)| join(at.to_string(), item)).collect()
            }
            Value::Object(fields) => fields.iter().flat_map(|(name, value)| join(name.clone(), value)).collect(),
            _ => Vec::new(),
        }
    }
    under(&as_json(run)).iter().map(|path| path[1..].to_owned()).collect()
}

impl Subject {
    fn read(parts: &[&str]) -> Option<Self> {
        Some(Self::Compared(match parts {
            ["flips"] => return Some(Self::Flips),
            ["points", seat] => return seat.parse().ok().map(Self::Points),
            ["tricks"] => Quantity::Tricks,
            ["wars"] => Quantity::Wars,
            ["minutes"] => Quantity::Minutes,
            ["leads", "changes"] => Quantity::LeadChanges,
            ["tallies", name @ ..] if !name.is_empty() => Quantity::Tally(name.join(".")),
            _ => return None,
        }))
    }

    fn distribution<'a>(&self, run: &'a Totals) -> Option<&'a Distribution> {
        match self {
            Self::Flips => Some(&run.flips),
            Self::Points(index) => run.points.get(*index),
            Self::Compared(quantity) => quantity.distribution(run),
        }
    }
}

impl Statistic {
    fn read(name: &str) -> Option<Self> {
        Some(match name {
            "mean" => Self::Mean,
            "sd" => Self::Deviation,
            "min" => Self::Least,
            "p50" => Self::Percentile(500),
            "p95" => Self::Percentile(950),
            "max" => Self::Most,
            _ => return None,
        })
    }

    fn estimate(self, spread: &Distribution, z: f64) -> Option<Estimate> {
        let figures = spread.figures(false)?;
        let games = figures.count as f64;
        let about = |value: f64, error: f64| (value, [value - z * error, value + z * error]);
        let (value, interval): (f64, [f64; 2]) = match self {
            Self::Least => return Some(Estimate { value: figures.min, interval: None }),
            Self::Most => return Some(Estimate { value: figures.max, interval: None }),
            Self::Mean => {
                let skewness = spread.moment(3, figures.mean, figures.sd);
                let margin = z_for_mean(z, figures.count, skewness) * figures.sd / games.sqrt();
                (figures.mean, [figures.mean - margin, figures.mean + margin])
            }
            Self::Deviation if figures.sd == 0.0 => about(0.0, 0.0),
            Self::Deviation => {
                let kurtosis = spread.moment(4, figures.mean, figures.sd);
                about(figures.sd, figures.sd * ((kurtosis - 1.0).max(0.0) / (4.0 * games)).sqrt())
            }
            Self::Percentile(per_mille) => {
                let share = per_mille as f64 / 1000.0;
                let (_, [low, high]) = about(per_mille as f64, 1000.0 * (share * (1.0 - share) / games).sqrt());
                let high = if high < 1000.0 { spread.percentile(high.ceil() as u64) } else { f64::INFINITY };
                (if per_mille == 500 { figures.p50 } else { figures.p95 }, [spread.percentile(low as u64), high])
            }
        };
        let interval = if figures.count < FEWEST_GAMES { [f64::NEG_INFINITY, f64::INFINITY] } else { interval };
        Some(Estimate { value, interval: Some(interval) })
    }
}
