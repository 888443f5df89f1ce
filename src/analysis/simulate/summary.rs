//! The figures of a run, as data and as JSON.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{Distribution, Replay, Share, Totals, findings};
use crate::base::numbers::serialize_plain;
use crate::engine::Outcome;

/// What `simulate` prints, as data. [`Statistics`] are over the games that were won or drawn, and are
/// `None` if there were none.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Summary {
    /// The name of the rules.
    pub rules: String,
    /// `None` if every deal was played.
    pub seed: Option<u64>,
    /// Games played, or matches.
    pub games: u64,
    /// Whether every deal was played once.
    pub exact: bool,
    /// Whether the run was cut short.
    pub partial: bool,
    /// How the games came out.
    pub outcomes: Outcomes,
    /// By seat. Partners have the same.
    pub wins: Vec<u64>,
    /// By seat: the 95% interval of its share of wins.
    pub wins_ci95: Vec<Option<[f64; 2]>>,
    /// Tricks in a game.
    pub tricks: Option<Statistics>,
    /// Comparisons in a game.
    pub flips: Option<Statistics>,
    /// Wars in a game.
    pub wars: Option<Statistics>,
    /// Table time.
    pub minutes: Option<Statistics>,
    /// By seat.
    pub points: Vec<Option<Statistics>>,
    /// The script's counts, by name.
    pub tallies: BTreeMap<String, Option<Statistics>>,
    /// The share of all games that finish within the time that was asked about.
    pub within: Option<f64>,
    /// If the lead was tracked.
    pub leads: Option<LeadStatistics>,
    /// The longest game that was won or drawn.
    pub longest: Option<ExampleGame>,
    /// The first game that was proved endless.
    pub endless_example: Option<ExampleGame>,
    /// If the games were grouped: each value that occurred, lowest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Group>,
    #[serde(skip)]
    source: SourceTotals,
}

/// What a summary was made from, which its findings and its report need. It takes no part in `==`.
#[derive(Clone)]
struct SourceTotals(Arc<Totals>);

impl PartialEq for SourceTotals {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for SourceTotals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The games of a run that have one value of a tally, or one number of certain cards dealt to seat 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Group {
    /// That value or number.
    pub value: i64,
    /// Of those games alone.
    #[serde(flatten)]
    pub summary: Summary,
}

/// How many games had each [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Outcomes {
    /// Won by one side.
    pub win: u64,
    /// Ended with no winner.
    pub draw: u64,
    /// Proved never to end.
    pub endless: u64,
    /// Given up.
    pub unfinished: u64,
}

/// The spread of one measure over many games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Statistics {
    /// The average.
    pub mean: f64,
    /// The 95% interval of the mean; `None` for fewer than 30 games, or for only some of all deals.
    pub ci95: Option<[f64; 2]>,
    /// The standard deviation.
    pub sd: f64,
    /// The least.
    #[serde(serialize_with = "serialize_plain")]
    pub min: f64,
    /// The median.
    #[serde(serialize_with = "serialize_plain")]
    pub p50: f64,
    /// The 95th percentile.
    #[serde(serialize_with = "serialize_plain")]
    pub p95: f64,
    /// The most.
    #[serde(serialize_with = "serialize_plain")]
    pub max: f64,
}

/// How the lead moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LeadStatistics {
    /// Lead changes in a game.
    pub changes: Option<Statistics>,
    /// The share of winners who had been behind.
    pub winner_was_behind: Option<f64>,
    /// The share who were behind when half of the tricks had been played.
    pub winner_was_behind_at_half_time: Option<f64>,
}

/// One game of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ExampleGame {
    /// The seed that plays it again; `None` if the deal alone does.
    pub seed: Option<u64>,
    /// Its piles, as the `deal` key takes them.
    pub deal: String,
    /// Its length.
    pub tricks: u64,
}

impl Summary {
    pub(crate) fn of(totals: &Totals) -> Self {
        let rules = &totals.rules;
        let statistics = |spread: &Distribution| {
            let of = totals.figures(spread)?;
            let has_interval = totals.is_exact() || totals.margin(of).is_some();
            let ci95 = has_interval.then_some([of.mean - of.margin, of.mean + of.margin]);
            Some(Statistics { mean: of.mean, ci95, sd: of.sd, min: of.min, p50: of.p50, p95: of.p95, max: of.max })
        };
        let example = |(Replay { seed, deal, .. }, tricks)| ExampleGame { seed, deal, tricks };
        let wins = || rules.seats().iter().map(|seat| totals.wins(rules.side_of(seat)));
        let [win, draw, endless, unfinished] = Outcome::ALL.map(|outcome| totals.outcome(outcome).count);
        let leads = totals.leads.as_ref().map(|(changes, leads)| {
            let of_wins = |count: u64| (leads.games_won > 0).then(|| Share { count, of: leads.games_won }.fraction());
            LeadStatistics {
                changes: statistics(changes),
                winner_was_behind: of_wins(leads.comebacks),
                winner_was_behind_at_half_time: of_wins(leads.late_comebacks),
            }
        });
        Self {
            source: SourceTotals(Arc::new(totals.clone())),
            rules: rules.name.clone(),
            seed: totals.source.seed(),
            games: totals.games(),
            exact: totals.is_exact(),
            partial: totals.is_partial(),
            outcomes: Outcomes { win, draw, endless, unfinished },
            wins: wins().map(|share| share.count).collect(),
            wins_ci95: wins().map(|share| totals.interval(share)).collect(),
            tricks: statistics(&totals.tricks),
            flips: statistics(&totals.flips),
            wars: statistics(&totals.wars),
            minutes: statistics(&totals.minutes),
            points: totals.points.iter().map(statistics).collect(),
            tallies: totals.tallies.iter().map(|(name, tally)| (name.clone(), statistics(tally))).collect(),
            within: totals.within().map(Share::fraction),
            leads,
            longest: totals.longest().map(example),
            endless_example: totals.endless_example().map(example),
            groups: totals
                .groups
                .iter()
                .map(|(value, group)| Group { value: *value, summary: Self::of(group) })
                .collect(),
        }
    }

    pub(crate) fn totals(&self) -> &Totals {
        &self.source.0
    }

    /// What the games show, a sentence each, with the main one first.
    pub fn findings(&self) -> Vec<String> {
        findings::of_run(self.totals())
    }

    /// The object that `simulate --format json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a summary is plain data")
    }
}
