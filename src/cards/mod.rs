//! Cards, decks, deals and seeded chance. Nothing here knows a rule.

mod card;
pub mod chance;
mod deal;
mod deck;
pub mod notation;
mod pile;

pub use card::{Card, Suit};
pub use deal::Deal;
pub use deck::{Deck, Ranks};
pub use pile::Pile;
