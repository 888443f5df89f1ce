//! One page about a run, a comparison or a tournament: the finding, its plots, and then the figures and the rules.

mod comparison;
mod findings;
mod measure;
mod page;
mod rules;
mod simulation;
mod sweep;
mod tournament;

pub use comparison::comparison;
pub use page::is_report;
pub use simulation::simulation;
pub use tournament::tournament;
