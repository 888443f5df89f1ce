//! Text for a terminal.

pub mod balance;
pub mod best_play;
pub mod comparison;
pub mod deck;
mod game_text;
mod grid;
pub mod groups;
pub mod hunt;
pub mod presets;
pub mod question;
pub mod seen;
pub mod sheet;
pub mod solution;
pub mod style;
pub mod summary;
pub mod table_view;
pub mod tournament;
pub mod transcript;
pub mod tune;
mod working_width;
