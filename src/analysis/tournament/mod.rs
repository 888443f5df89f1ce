//! Every pair of some strategies, on the same seeds and from every side.

pub mod findings;
mod pair;
mod round_robin;

pub use pair::{Meeting, Pair, Standing};
pub use round_robin::{Tournament, TournamentResult};
