//! Mistakes that can be found in a script's text, before it runs.

pub mod attributes;
pub mod captures;
pub mod comparisons;
pub mod definitions;
pub mod division;
mod holds;
pub mod lint;
pub mod lost_answers;
pub mod signatures;
pub mod spelling;
pub mod strategy;
pub mod usage;
pub mod zones;
