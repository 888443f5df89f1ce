//! The report of each analysis: the finding, its plots, and then the figures and the rules.

mod balance;
mod best_play;
mod comparison;
mod finish_times;
mod page;
mod rules;
mod simulation;
mod tournament;
mod tuning;

pub use page::{Report, ReportTable, is_report};
