//! What is wrong with a game: a favoured seat, a card that stands out, or an option that is always right.

mod findings;
mod result;
mod skew;
mod study;
mod tallies;

pub use result::{BalanceResult, CardEffect, ChoiceBalance, SeatBalance};
pub use study::Balance;
