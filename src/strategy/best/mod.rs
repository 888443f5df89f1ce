//! Best play for two players: the game is listed as a tree of what each can know, and then solved by regret matching.

mod builder;
mod knows;
mod regret;
mod solution;
mod tree;

pub use builder::{Builder, Excess, Refusal};
pub use regret::Solver;
pub use solution::{Reached, Solution};
pub use tree::Worth;
