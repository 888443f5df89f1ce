//! Self-contained HTML pages. The templates escape all text.

mod chart;
mod printout;
pub mod report;

pub use chart::Plot;
pub use printout::Printout;
