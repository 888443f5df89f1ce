//! One row of a comparison.

use std::collections::BTreeSet;

use super::Quantity;
use crate::analysis::simulate::{Summary, Totals};
use crate::variant::Variant;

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
