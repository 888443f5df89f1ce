//! Finds the smallest change of rules that meets some goals.
//!
//! Candidates are tried smallest first, on samples that grow until one is plainly short of a goal. One that
//! lasts is then confirmed on other seeds, so that the luck that got it through does not count twice.

mod changes;
mod figure;
mod goal;
mod instruction;
mod result;
mod search;
mod sentences;
mod tuning;
mod win_goal;

pub use goal::Goal;
pub use result::{Suggestion, TuningResult};
pub use tuning::Tuning;

#[cfg(test)]
mod tests;
