//! What the tests inside the crate share.

mod repl;
pub mod rules;
pub mod scripts;
mod shared;

pub use repl::Repl;
pub use shared::*;

use crate::{Error, Game, GameResult, Variant};
