//! Several sets of rules on the same seeds.

mod comparison;
mod difference;
mod each_rule;
pub mod findings;
pub mod metric;
mod row;
pub mod sweep;
mod vary;

pub use comparison::{Comparison, ComparisonResult};
pub use difference::Quantity;
pub use each_rule::RuleEffect;
pub use row::{ComparisonRow, PlannedRow};
pub use vary::{combinations, varied_keys};
