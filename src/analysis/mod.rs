//! Many games become a [`Summary`]. Everything is added up in integers, so neither the number of
//! threads nor the order of games can change a digit.

mod all_deals;
mod difference;
mod distribution;
mod leads;
mod record;
mod run;
mod summary;
mod trial;
mod vary;

pub use all_deals::AllDeals;
pub use difference::{means_differ, shares_differ};
pub use distribution::{Distribution, Figures};
pub use leads::lead_of;
pub use record::{Games, Record, Replay};
pub use run::{Failure, Run, Sink};
pub use summary::{Share, Summary};
pub use trial::trial;
pub use vary::combinations;
