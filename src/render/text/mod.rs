//! Text for a terminal.

pub mod balance;
pub mod comparison;
pub mod deck;
mod grid;
pub mod groups;
pub mod hunt;
pub mod narration;
mod notes;
pub mod presets;
pub mod question;
pub mod score_label;
pub mod seen;
pub mod sheet;
pub mod solution;
pub mod style;
pub mod summary;
pub mod table_view;
pub mod tournament;
pub mod transcript;
pub mod tune;
