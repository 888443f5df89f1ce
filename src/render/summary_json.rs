//! What `simulate --format json` prints.

use serde_json::{Map, Value, json};

use super::comparison::Entry;
use super::words;
use crate::analysis::{Distribution, Replay, Share, Summary};
use crate::engine::Outcome;

pub fn json(summary: &Summary) -> Value {
    let rules = &summary.rules;
    let figures = |spread: &Distribution| {
        summary.figures(spread).map(|of| {
            json!({
                "mean": of.mean, "ci95": [of.mean - of.margin, of.mean + of.margin], "sd": of.sd,
                "min": number(of.min), "p50": number(of.p50), "p95": number(of.p95), "max": number(of.max),
            })
        })
    };
    let example =
        |(replay, tricks): (Replay, u64)| json!({ "seed": replay.seed, "deal": replay.deal, "tricks": tricks });
    let wins = || rules.seats().iter().map(|seat| summary.wins(rules.side_of(seat)));
    let outcomes =
        Outcome::ALL.map(|outcome| (words::outcome(outcome).to_owned(), json!(summary.outcome(outcome).count)));
    let leads = summary.leads.as_ref().map(|(changes, leads)| {
        let of_wins = |count: u64| (leads.games_won > 0).then(|| Share { count, of: leads.games_won }.fraction());
        json!({ "changes": figures(changes), "winner_was_behind": of_wins(leads.comebacks), "winner_was_behind_at_half_time": of_wins(leads.late_comebacks) })
    });
    json!({
        "rules": rules.name,
        "seed": summary.source.seed(),
        "games": summary.games(),
        "exact": summary.is_exact(),
        "partial": summary.is_partial(),
        "outcomes": Map::from_iter(outcomes),
        "wins": wins().map(|share| share.count).collect::<Value>(),
        "wins_ci95": wins().map(|share| json!(summary.interval(share))).collect::<Value>(),
        "tricks": figures(&summary.tricks),
        "flips": figures(&summary.flips),
        "wars": figures(&summary.wars),
        "minutes": figures(&summary.minutes),
        "points": summary.points.iter().map(|points| json!(figures(points))).collect::<Value>(),
        "tallies": summary.tallies.iter().map(|(name, tally)| (name.clone(), json!(figures(tally)))).collect::<Map<_, _>>(),
        "within": summary.within().map(Share::fraction),
        "leads": leads,
        "longest": summary.longest().map(example),
        "endless_example": summary.endless_example().map(example),
    })
}

/// Each run's object, with the keys that were varied for it.
pub fn comparison(entries: &[Entry]) -> Value {
    let object = |entry: &Entry| {
        let mut object = json(&entry.summary);
        object["vary"] =
            entry.settings.iter().map(|(key, value)| (key.clone(), json!(value))).collect::<Map<_, _>>().into();
        object
    };
    entries.iter().map(object).collect()
}

/// Whole values print without a `.0`.
pub(super) fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}
