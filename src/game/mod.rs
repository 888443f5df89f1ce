//! [`Game`]: play, going back and forth, hints, odds, a change of rules, and saves.

pub mod answers;
mod change;
mod driver;
mod early_tables;
mod odds;
mod save;
mod timeline;

pub use change::RuleChange;
pub use driver::{Game, Step};

#[cfg(test)]
mod tests;
