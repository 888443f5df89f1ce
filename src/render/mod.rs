//! Events, rules and summaries become text, JSON, CSV and HTML. Nothing here changes a game.
//!
//! Text is always written in its richest form, with colour and symbols. Whoever prints it strips
//! what the reader cannot use.

pub mod comparison;
pub mod csv;
pub mod events;
mod grid;
mod plots;
pub mod report;
pub mod result;
pub mod seen;
pub mod sheet;
pub mod style;
pub mod summary;
pub mod summary_json;
pub mod table_view;
pub mod transcript;
pub mod words;
