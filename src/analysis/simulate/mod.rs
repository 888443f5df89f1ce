//! Many games become [`Totals`]. Everything is added up in integers, so neither the number of
//! threads nor the order of games can change a digit.

mod all_deals;
mod confidence;
mod distribution;
mod games;
mod grouping;
mod leads;
mod run;
mod simulation;
mod summary;
mod threads;
mod totals;
mod worker;

pub use all_deals::{AllDeals, arrangements};
pub use confidence::{FEWEST_GAMES, Z_95, Z_ONE_IN_1000, z_for_all, z_for_mean};
pub use distribution::{Distribution, Figures};
pub use games::{Games, Record, Replay};
pub use grouping::{Grouping, check_tally, check_tally_name};
pub use leads::lead_of;
pub use run::{Failure, LARGEST_BATCH, Run};
pub use simulation::Simulation;
pub use summary::{ExampleGame, Group, LeadStatistics, Outcomes, Statistics, Summary};
pub use threads::thread_pool;
pub use totals::{Share, Totals};
pub use worker::{instruction_set, outcome_of};
