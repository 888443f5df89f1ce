//! A variant's own tests, for `war-sandbox test`.

mod expectation;
mod results;
mod snapshot;
mod test_game;

pub use expectation::unmet;
pub use results::{TestResult, run_tests};
pub use snapshot::{Snapshot, Snapshots};
pub use test_game::TestGame;
