//! The rules of a trick, which a [`Referee`] applies to a table.

mod answers;
mod compare;
mod ending;
mod flip;
mod pickup;
mod referee;
mod trick;
mod war;

pub use answers::{AnswerLog, Strategies, Turn};
pub(super) use pickup::sort_key;
pub(super) use referee::KindBits;
pub use referee::Referee;
