//! [`Game`]: play, going back and forth, hints, odds, a change of rules, and saves.

pub mod answers;
mod change;
mod clock;
mod driver;
mod odds;
mod save;
mod timeline;
mod view;

pub use change::RuleChange;
pub use driver::{Game, Step};
pub use view::{EndingView, Prompt, PromptOption, SeatView, ShownEvent, View, ZoneView};

#[cfg(test)]
mod tests;
