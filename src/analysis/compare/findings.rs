//! What a comparison shows, in sentences. They tell of the figures that its table stars, and of no others.

use std::collections::BTreeSet;

use super::metric::{Metric, NEARLY_ALL, Unit};
use super::sweep::{self, Sweep, label};
use super::{ComparisonRow, Quantity};
use crate::base::text::{self, counted};
use crate::rules::keys;
use crate::words;

/// A figure in which some row differs from the first beyond chance.
struct Difference<'a> {
    metric: Metric,
    /// The rows that have enough games for it, with their values, lowest first. There are at least two.
    values: Vec<(&'a ComparisonRow, f64)>,
}

impl<'a> Difference<'a> {
    fn of(quantity: &Quantity, rows: &'a [ComparisonRow]) -> Self {
        let metric = Metric::new(quantity.clone(), rows[0].totals());
        let telling = rows.iter().filter(|row| quantity.has_enough_games(row.totals()));
        let mut values: Vec<_> = telling.filter_map(|row| Some((row, metric.of(row.totals())?.value))).collect();
        values.sort_by(|a, b| a.1.total_cmp(&b.1));
        Self { metric, values }
    }

    fn ends(&self) -> [(&'a ComparisonRow, f64); 2] {
        [self.values[0], self.values[self.values.len() - 1]]
    }

    fn is_visible(&self) -> bool {
        let [(_, lowest), (_, highest)] = self.ends();
        self.metric.is_visible(lowest, highest)
    }

    fn sentences(&self, rows: &[ComparisonRow]) -> Vec<String> {
        let metric = &self.metric;
        let [low, high] = self.ends().map(|(row, _)| label(row, rows));
        let [from, to] = self.ends().map(|(_, value)| metric.unit.text(value));
        match metric.quantity {
            Quantity::Within => {
                let time = counted(rows[0].totals().within_minutes.unwrap_or(0.0), "minute");
                let of_all = format!("of these {} sets of rules", self.values.len());
                vec![match self.values.iter().filter(|&&(_, share)| share >= NEARLY_ALL).count() {
                    0 => format!("None {of_all} ends 95% of games within {time}. The nearest is {high}, with {to}."),
                    1 => format!("One {of_all} ends 95% of games within {time}: {high}."),
                    count => format!("{count} {of_all} end 95% of games within {time}."),
                }]
            }
            Quantity::Minutes => {
                let sweeps = sweep::sweeps(rows);
                let mut sentences = Vec::from_iter(sweeps.iter().filter_map(|sweep| effect_on_length(sweep, metric)));
                let [from, to] = self.ends().map(|(_, minutes)| words::minutes_long(minutes));
                sentences.push(format!("The average game takes from {from} ({low}) to {to} ({high})."));
                sentences
            }
            _ => vec![format!("{}: from {from} ({low}) to {to} ({high}).", metric.title)],
        }
    }
}

/// The main one comes first.
fn differences(rows: &[ComparisonRow]) -> Vec<Difference<'_>> {
    let starred: BTreeSet<&Quantity> = rows.iter().flat_map(|row| &row.differences).collect();
    let mut all: Vec<Difference<'_>> = starred.into_iter().map(|quantity| Difference::of(quantity, rows)).collect();
    // Tricks say what minutes do.
    if all.iter().any(|difference| difference.metric.quantity == Quantity::Minutes && difference.is_visible()) {
        all.retain(|difference| difference.metric.quantity != Quantity::Tricks);
    }
    all.sort_by_key(|difference| match difference.metric.quantity {
        Quantity::Within => 0,
        Quantity::Minutes => 1,
        _ => 2,
    });
    all
}

/// The metrics in which the rows differ beyond chance, and by enough to see. The main one comes first.
pub fn differing(rows: &[ComparisonRow]) -> Vec<Metric> {
    differences(rows).into_iter().filter(Difference::is_visible).map(|difference| difference.metric).collect()
}

pub fn of_comparison(rows: &[ComparisonRow]) -> Vec<String> {
    if let [only] = rows {
        return only.summary.findings();
    }
    let first = &rows[0];
    let (visible, slight): (Vec<_>, Vec<_>) = differences(rows).into_iter().partition(Difference::is_visible);
    let mut findings: Vec<String> = visible.iter().flat_map(|difference| difference.sentences(rows)).collect();
    for difference in slight {
        findings.push(format!("{}: the rules differ beyond chance, but only slightly.", difference.metric.title));
    }
    findings.extend(too_few_games(rows));
    if findings.is_empty() {
        findings.push("These games show no clear difference between the first set of rules and any other.".into());
        let of_first = first.summary.findings().into_iter().next();
        findings.extend(of_first.map(|finding| format!("{}: {finding}", label(first, rows))));
    }
    findings
}

/// Names the rows whose means cannot be compared, if there are any.
fn too_few_games(rows: &[ComparisonRow]) -> Option<String> {
    let scant: Vec<_> = rows.iter().filter(|row| !Quantity::Minutes.has_enough_games(row.totals())).collect();
    let which = match scant[..] {
        [] => return None,
        [only] => format!("one set of rules ({})", label(only, rows)),
        _ if scant.len() == rows.len() => "any of these rules".to_owned(),
        _ => format!("{} of these {} sets of rules", scant.len(), rows.len()),
    };
    Some(format!("Too few games ended to compare the averages of {which}."))
}

/// `None` unless the key's highest value moves the length the same way from its lowest, whatever else is set.
fn effect_on_length(sweep: &Sweep<'_>, minutes: &Metric) -> Option<String> {
    let lowest = sweep.values[0];
    let highest = sweep.values[sweep.values.len() - 1];
    let mut ratios: Vec<f64> = Vec::new();
    for line in &sweep.lines {
        let row_at = |value: f64| {
            let (_, row) = line.rows.iter().find(|row| row.0 == value)?;
            minutes.quantity.has_enough_games(row.totals()).then_some(*row)
        };
        let ends = [row_at(lowest)?, row_at(highest)?];
        if !ends.iter().any(|row| row.differences.contains(&minutes.quantity)) {
            return None;
        }
        let from = minutes.of(ends[0].totals())?;
        let to = minutes.of(ends[1].totals())?;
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
