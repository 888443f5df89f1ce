//! What a comparison shows, in sentences.

use std::collections::BTreeSet;

use super::metric::{Estimate, Metric, NEARLY_ALL, Unit};
use super::sweep::{self, Sweep, label};
use super::{ComparisonRow, Quantity};
use crate::base::text::{self, counted};
use crate::engine::Outcome;
use crate::rules::keys;
use crate::words;

/// The metrics in which the rows differ beyond chance, and by enough to see. The main one comes first.
pub fn differing(rows: &[ComparisonRow]) -> Vec<Metric> {
    let differences: BTreeSet<&Quantity> = rows.iter().flat_map(|row| &row.differences).collect();
    let metrics = differences.into_iter().map(|quantity| Metric::new(quantity.clone(), rows[0].totals()));
    let mut metrics: Vec<Metric> =
        metrics.filter(|metric| metric.varies(rows.iter().map(|row| row.totals()))).collect();
    // Tricks say what minutes do, and wins what the other outcomes do.
    let has_minutes = metrics.iter().any(|metric| metric.quantity == Quantity::Minutes);
    metrics.retain(|metric| match metric.quantity {
        Quantity::Tricks => !has_minutes,
        Quantity::FirstSideWins => rows.iter().any(|row| row.totals().is_uneven()),
        ref other => *other != Quantity::Outcome(Outcome::Win),
    });
    metrics.sort_by_key(|metric| (metric.quantity != Quantity::Within, metric.quantity != Quantity::Minutes));
    metrics
}

pub fn of_comparison(rows: &[ComparisonRow]) -> Vec<String> {
    let sweeps = sweep::sweeps(rows);
    let mut findings: Vec<String> = Vec::new();
    for metric in &differing(rows) {
        let valued = || rows.iter().filter_map(|row| Some((row, metric.of(row.totals())?.value)));
        let by_value = |a: &(&ComparisonRow, f64), b: &(&ComparisonRow, f64)| a.1.total_cmp(&b.1);
        let Some((least, most)) = valued().min_by(by_value).zip(valued().max_by(by_value)) else { continue };
        let low = label(least.0, rows);
        let high = label(most.0, rows);
        let [from, to] = [least.1, most.1].map(|value| metric.unit.text(value));
        match metric.quantity {
            Quantity::Within => {
                let time = counted(rows[0].totals().within_minutes.unwrap_or(0.0), "minute");
                let of_all = format!("of these {} sets of rules", rows.len());
                findings.push(match valued().filter(|&(_, share)| share >= NEARLY_ALL).count() {
                    0 => format!("None {of_all} ends 95% of games within {time}. The nearest is {high}, with {to}."),
                    1 => format!("One {of_all} ends 95% of games within {time}: {high}."),
                    count => format!("{count} {of_all} end 95% of games within {time}."),
                });
            }
            Quantity::Minutes => {
                findings.extend(sweeps.iter().filter_map(|sweep| effect_on_length(sweep, metric)));
                let [from, to] = [least.1, most.1].map(words::minutes_long);
                findings.push(format!("The average game takes from {from} ({low}) to {to} ({high})."));
            }
            _ => findings.push(format!("{}: from {from} ({low}) to {to} ({high}).", metric.title)),
        }
    }
    match rows {
        [only] => only.summary.findings(),
        _ if findings.is_empty() => {
            let first = rows[0].summary.findings().into_iter().take(1);
            let first = first.map(|finding| format!("{}: {finding}", label(&rows[0], rows)));
            ["These games show no clear difference between the rules, or only a slight one.".to_owned()]
                .into_iter()
                .chain(first)
                .collect()
        }
        _ => findings,
    }
}

/// `None` unless the key's highest value moves the length the same way from its lowest, whatever else is set.
fn effect_on_length(sweep: &Sweep<'_>, minutes: &Metric) -> Option<String> {
    let lowest = sweep.values[0];
    let highest = sweep.values[sweep.values.len() - 1];
    let mut ratios: Vec<f64> = Vec::new();
    for line in &sweep.lines {
        let at =
            |value: f64| -> Option<Estimate> { minutes.of(line.rows.iter().find(|row| row.0 == value)?.1.totals()) };
        let from = at(lowest)?;
        let to = at(highest)?;
        let are_apart = from.ends()[1] < to.ends()[0] || to.ends()[1] < from.ends()[0];
        ratios.push((are_apart && from.value > 0.0).then(|| to.value / from.value)?);
    }
    ratios.sort_by(f64::total_cmp);
    let least = ratios[0];
    let most = ratios[ratios.len() - 1];
    let range = |ends: [f64; 2]| {
        let mut ends = ends.map(|end| Unit::Number.text(end)).to_vec();
        ends.dedup();
        ends.join(" to ")
    };
    let effect: String = match (least, most) {
        (_, ..1.0) => format!("{}% shorter", range([most, least].map(|ratio| 100.0 * (1.0 - ratio)))),
        (2.0.., _) => format!("{} times as long", range([least, most])),
        (1.0.., _) => format!("{}% longer", range([least, most].map(|ratio| 100.0 * (ratio - 1.0)))),
        _ => return None,
    };
    Some(format!(
        "Raising {} from {} to {} makes the average game {effect}.",
        keys::in_words(sweep.key),
        text::thousands(lowest),
        text::thousands(highest)
    ))
}
