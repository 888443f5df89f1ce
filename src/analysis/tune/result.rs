//! What a tuning found.

use serde_json::{Value, json};

use crate::analysis::simulate::Summary;
use crate::rules::Seats;
use crate::variant::Variant;

/// What a [`Tuning`](crate::Tuning) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TuningResult {
    /// The seed that repeats the search.
    pub seed: u64,
    /// Whether it was stopped before its end.
    pub partial: bool,
    /// How many sets of rules were tried, those given included.
    pub tried: usize,
    /// The games under the rules as they are.
    pub before: Summary,
    /// The changes that meet the goals, best first. One that changes nothing says that the rules meet them already.
    pub found: Vec<Suggestion>,
    /// If nothing was found, and some change comes nearer than the rules as they are.
    pub nearest: Option<Suggestion>,
    /// The goals in words, as in "at least 95% of games end within 10 minutes".
    pub(crate) wanted: String,
    /// How the rules as they are do, in the same terms.
    pub(crate) now: String,
    /// The side whose wins were asked about.
    pub(crate) favoured: Option<Seats>,
}

/// A change of rules, and the games that confirm what it does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// The change, as [`Variant::with`] takes it.
    pub set: Vec<String>,
    /// What to do at the table, as in "Take out the 2s to 6s."
    pub instruction: String,
    /// What comes of it, in sentences.
    pub effect: String,
    /// The confirming games.
    pub summary: Summary,
}

impl Suggestion {
    /// The rules with this change.
    pub fn variant(&self) -> &Variant {
        &self.summary.totals().variant
    }
}

impl TuningResult {
    /// The answer in sentences, with the main one first.
    pub fn findings(&self) -> Vec<String> {
        let mut findings = Vec::from_iter(self.verdict().map(String::from));
        for suggestion in self.found.iter().chain(&self.nearest).filter(|suggestion| !suggestion.set.is_empty()) {
            findings.push(format!("{} {}", suggestion.instruction, suggestion.effect));
        }
        findings.push(format!("The goal is that {}. Now, {}.", self.wanted, self.now));
        findings
    }

    /// What has to be said where there is no change to recommend.
    pub(crate) fn verdict(&self) -> Option<&'static str> {
        match (&self.found[..], &self.nearest) {
            ([only], _) if only.set.is_empty() => Some("These rules already meet the goal."),
            ([], _) if self.partial => None,
            ([], Some(_)) => Some("No change surely meets the goal. This is the nearest."),
            ([], None) => Some("No change meets the goal, and the rules as they are come nearest."),
            _ => None,
        }
    }

    /// The object that `tune --format json` prints.
    pub fn to_json(&self) -> String {
        let found: Vec<Value> =
            self.found.iter().map(|found| json!({ "set": found.set, "summary": found.summary })).collect();
        json!({ "seed": self.seed, "partial": self.partial, "tried": self.tried, "found": found }).to_string()
    }
}
