//! Questions that take many games to answer. Nothing here prints.

mod simulate;

mod compare;

mod hunt;

mod tune;

mod solve;

mod tournament;
mod trial;

pub use compare::*;
pub use hunt::*;
pub use simulate::*;
pub use solve::{Solution, solve};
pub use tournament::{Pair, Standing, Standings, Tournament, lineups};
pub use trial::trial;
pub use tune::*;
