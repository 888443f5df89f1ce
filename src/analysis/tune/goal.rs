//! A goal such as `wars.mean>=5`, and whether a run meets it.

use super::figure::{self, Figure, Statistic, Subject};
use crate::analysis::compare::Quantity;
use crate::analysis::compare::metric::Estimate;
use crate::analysis::simulate::Totals;
use crate::base::{Error, Result, limits, numbers, text};
use crate::engine::Outcome;

#[derive(Clone, Debug)]
pub struct Goal {
    /// The number's dotted path in a summary.
    pub path: String,
    pub is_upper_bound: bool,
    /// For a count of games, their share.
    pub bound: f64,
    figure: Figure,
}

impl Goal {
    /// At least this share of games end in time.
    pub fn within(share: f64) -> Self {
        Self { path: "within".into(), is_upper_bound: false, bound: share, figure: Figure::Within }
    }

    /// A count in the goal is out of this many `games`.
    pub fn read(written: &str, games: u64) -> Result<Self> {
        let wrong = |why: &str| Error::new(format!("the goal `{}` {why}", text::brief(written)));
        let example = "write it as `wars.mean>=5` or `outcomes.draw<=1%`; a shell needs quotes round that";
        if written.chars().count() > limits::GOAL_CHARS {
            return Err(wrong(&format!("has more than {} characters", limits::GOAL_CHARS)));
        }
        let plain = written.replace('≤', "<=").replace('≥', ">=");
        let split = |sign: &str| plain.rsplit_once(sign).map(|(path, number)| (path, sign == "<=", number.trim()));
        let (path, is_upper_bound, number) =
            split("<=").or_else(|| split(">=")).ok_or_else(|| wrong("has no `<=` or `>=`").help(example))?;
        let path = match path.trim() {
            tally if tally.starts_with("tallies.") => tally.to_owned(),
            other => other.to_lowercase().replace('[', ".").replace(']', ""),
        };
        let figure = Figure::read(&path);
        let mut bound = numbers::setting(number)
            .map_err(Error::new)?
            .ok_or_else(|| wrong("does not end in a number").help(example))?;
        if number.ends_with('%') && !figure.is_share() && !path.starts_with("wins_ci95") {
            return Err(wrong("has a `%`, but is not about a share of games").help(example));
        } else if figure.is_count() && number == "1" && !is_upper_bound {
            let one = format!("1/{games}");
            return Err(
                wrong("could mean one game or all of them").help(format!("write `100%` for all, or `{one}` for one"))
            );
        } else if figure.is_count() && numbers::whole(number).is_some() && (bound > 1.0 || number == "1") {
            bound /= games as f64;
        }
        if figure.is_share() && !(0.0..=1.0).contains(&bound) {
            let count: String = if figure.is_count() {
                format!(", or a count of the {}", text::counted(games, "game"))
            } else {
                String::new()
            };
            return Err(
                wrong("is not between none and all of the games").help(format!("give a share such as `45%`{count}"))
            );
        }
        Ok(Self { path, is_upper_bound, bound, figure })
    }

    pub fn is_share(&self) -> bool {
        self.figure.is_share()
    }

    pub fn is_about_within(&self) -> bool {
        self.figure == Figure::Within
    }

    pub fn is_about_unended_games(&self) -> bool {
        matches!(self.figure, Figure::Outcome(Outcome::Endless | Outcome::Unfinished))
    }

    /// Whether it bounds the time, or may take longer games to meet: more wars do, and so does playing every game to its end.
    pub fn decides_length(&self) -> bool {
        match self.figure {
            Figure::Within | Figure::Of(Subject::Compared(Quantity::Minutes), _) => true,
            Figure::Of(..) => !self.is_upper_bound,
            _ => self.is_about_unended_games(),
        }
    }

    pub fn needs_leads(&self) -> bool {
        self.path.starts_with("leads.")
    }

    /// With an interval of `z` standard errors.
    pub fn estimate(&self, run: &Totals, z: f64) -> Option<Estimate> {
        self.figure.estimate(run, z)
    }

    /// Whether the whole interval is inside the goal. No interval is inside "none" or "all", so the games decide those.
    pub fn is_met(&self, run: &Totals, z: f64) -> bool {
        let is_absolute = self.is_share() && self.bound == f64::from(!self.is_upper_bound);
        self.estimate(run, z).is_some_and(|Estimate { value, interval }| {
            interval.filter(|_| !is_absolute).unwrap_or([value; 2]).iter().all(|&end| self.allows(end))
        })
    }

    /// Whether a sample misses it by more than `z` standard errors, or in a way that more games cannot mend.
    pub(super) fn is_missed(&self, run: &Totals, z: f64) -> bool {
        self.figure.estimate(run, z).is_none_or(|Estimate { value, interval }| {
            let reach = match self.figure {
                Figure::Of(_, Statistic::Most) => [value, f64::INFINITY],
                Figure::Of(_, Statistic::Least) => [f64::NEG_INFINITY, value],
                _ => interval.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]),
            };
            !reach.iter().any(|&end| self.allows(end))
        })
    }

    /// How far a run is from the goal, as a part of the bound; 0 inside it.
    pub(super) fn shortfall(&self, run: &Totals) -> f64 {
        let scale: f64 = if self.bound == 0.0 { 1.0 } else { self.bound.abs() };
        let miss = |Estimate { value, .. }| if self.allows(value) { 0.0 } else { (value - self.bound).abs() / scale };
        self.estimate(run, 0.0).map_or(f64::INFINITY, miss)
    }

    /// The most minutes that it allows, if it is such a goal.
    pub(super) fn time_limit(&self, within_minutes: Option<f64>) -> Option<f64> {
        match self.figure {
            Figure::Within if !self.is_upper_bound => within_minutes,
            Figure::Of(Subject::Compared(Quantity::Minutes), _) if self.is_upper_bound => Some(self.bound),
            _ => None,
        }
    }

    /// Refuses a path that is no number in the summary of `run`.
    pub(super) fn check_path(&self, run: &Totals) -> Result<()> {
        let error = Error::new(format!("a goal names `{}`, which is no number in a summary", text::brief(&self.path)));
        match &self.figure {
            Figure::Within if run.within_minutes.is_none() => Err(error.help("say within how many minutes")),
            Figure::Of(Subject::Compared(Quantity::Tally(name)), _) => run.check_tally(name),
            Figure::Wins(index) | Figure::Of(Subject::Points(index), _) if *index >= run.rules.players() => {
                Err(error.help("lists count from 0, so seat 1 has `wins.0` and `points.0`"))
            }
            Figure::Other(_) if self.estimate(run, 0.0).is_none() => {
                let help = "a summary's JSON shows them all, such as `minutes.p95`, `wars.mean` and `wins.0`";
                Err(error.suggest(&self.path, figure::paths(run).iter().map(String::as_str), help))
            }
            _ => Ok(()),
        }
    }

    fn allows(&self, value: f64) -> bool {
        if self.is_upper_bound { value <= self.bound } else { value >= self.bound }
    }
}
