//! One row of a comparison.

use std::collections::BTreeSet;

use super::Quantity;
use crate::analysis::simulate::{Summary, Totals};
use crate::base::text;
use crate::variant::Variant;

/// A row that is yet to be played.
#[derive(Clone, Debug)]
pub struct PlannedRow {
    pub name: String,
    pub settings: Vec<(String, String)>,
    pub variant: Variant,
}

impl PlannedRow {
    /// Each of `settings` is `key=value`, and is part of `variant` already.
    pub fn new(name: &str, settings: &[String], variant: Variant) -> Self {
        let pairs = settings.iter().filter_map(|setting| setting.split_once('='));
        let settings = pairs.map(|(key, value)| (text::clean(key), text::clean(value))).collect();
        Self { name: text::clean(name), settings, variant }
    }
}

/// One set of rules in a [`ComparisonResult`](crate::ComparisonResult).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ComparisonRow {
    /// What the rules are called, before any key is varied.
    pub name: String,
    /// The varied keys, with their values here.
    pub settings: Vec<(String, String)>,
    /// Its figures.
    pub summary: Summary,
    /// Where it differs from the first row by more than chance.
    pub(crate) differences: BTreeSet<Quantity>,
}

impl ComparisonRow {
    /// The rules of this row.
    pub fn variant(&self) -> &Variant {
        &self.totals().variant
    }

    pub(crate) fn totals(&self) -> &Totals {
        self.summary.totals()
    }
}
