//! Several sets of rules on the same seeds.

mod comparison;
mod difference;
pub mod findings;
pub mod metric;
mod row;
pub mod sweep;
mod vary;

pub use comparison::{Comparison, ComparisonResult, PlannedRow};
pub use difference::Quantity;
pub use row::ComparisonRow;
pub use vary::{combinations, varied_keys};
