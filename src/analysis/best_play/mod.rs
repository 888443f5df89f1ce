//! Who is ahead if both players choose as well as they can, and how they then choose.

mod findings;
mod refusal;
mod result;
mod study;

pub use result::{BestPlayResult, GivenPlay, OptionShare, Situation, UnusedOption};
pub use study::BestPlay;
