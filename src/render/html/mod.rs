//! Self-contained HTML pages. The templates escape all text.

mod chart;
pub mod report;
pub mod sheet;

pub use chart::Plot;
