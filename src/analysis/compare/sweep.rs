//! The rows of a comparison, arranged by a key that was varied through numbers.

use super::ComparisonRow;
use crate::base::{numbers, text};

pub struct Sweep<'a> {
    pub key: &'a str,
    /// Rising, and at least two.
    pub values: Vec<f64>,
    pub lines: Vec<Line<'a>>,
}
use crate::rules::keys;

/// The rows that differ only in the key.
pub struct Line<'a> {
    /// What they have in common, and other lines do not.
    pub label: String,
    /// By the key's value.
    pub rows: Vec<(f64, &'a ComparisonRow)>,
}

/// What tells a row from the others: its name if they differ, and each setting that does.
pub fn traits(row: &ComparisonRow, rows: &[ComparisonRow]) -> Vec<String> {
    let first = &rows[0];
    let others = &rows[1..];
    let name = others.iter().any(|other| other.name != first.name).then(|| row.name.clone());
    let is_varied = |&index: &usize| others.iter().any(|other| other.settings[index] != first.settings[index]);
    let settings = (0..row.settings.len()).filter(is_varied).map(|index| &row.settings[index]);
    name.into_iter().chain(settings.map(|(key, value)| setting_in_words(key, value))).collect()
}

fn setting_in_words(key: &str, value: &str) -> String {
    format!("{}: {}", keys::in_words(key), value.replace('_', " "))
}

pub fn label(row: &ComparisonRow, rows: &[ComparisonRow]) -> String {
    Some(traits(row, rows).join(", ")).filter(|label| !label.is_empty()).unwrap_or_else(|| row.name.clone())
}

/// The key with the most values comes first.
pub fn sweeps(rows: &[ComparisonRow]) -> Vec<Sweep<'_>> {
    let mut all: Vec<Sweep<'_>> = (0..rows[0].settings.len()).filter_map(|index| Sweep::of(rows, index)).collect();
    all.sort_by_key(|sweep| std::cmp::Reverse(sweep.values.len()));
    all
}

impl<'a> Sweep<'a> {
    fn of(rows: &'a [ComparisonRow], index: usize) -> Option<Self> {
        let (key, mut lines): (&str, Vec<Line<'_>>) = (&rows[0].settings[index].0, Vec::new());
        let mut values: Vec<f64> = Vec::new();
        for row in rows {
            let written = &row.settings[index].1;
            let value = numbers::decimal(written).filter(|value| value.abs() < 1e15)?;
            let own = setting_in_words(key, written);
            let label = text::join(traits(row, rows).iter().filter(|&other| *other != own), ", ");
            match lines.iter_mut().find(|line| line.label == label) {
                Some(line) => line.rows.push((value, row)),
                None => lines.push(Line { label, rows: vec![(value, row)] }),
            }
            values.push(value);
        }
        for line in lines.iter_mut() {
            line.rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        values.sort_by(f64::total_cmp);
        values.dedup();
        (values.len() > 1).then_some(Self { key, values, lines })
    }
}
