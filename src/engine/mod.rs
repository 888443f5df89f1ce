//! The fixed engine. It does no I/O and knows no preset and no script language.
//!
//! A [`Table`] is one game's plain data. A [`Referee`] plays tricks on it, asking [`Hooks`] where
//! a script has a say. A [`Match`] is one game or several, stepped through or played out.

mod compare;
mod cycle;
mod duel;
mod ending;
mod event;
mod hooks;
mod matches;
mod opening;
mod ordinary;
mod pecking;
mod pickup;
mod player;
mod referee;
mod state;
mod table;
mod trick;

pub use duel::Duel;
pub use ending::{Cycle, Ending, Outcome, Reason, Stop};
pub use event::{Event, Hand, OutBecause};
pub use hooks::{Hook, HookSet, Hooks, Verdict};
pub use matches::Match;
pub use player::Score;
pub use referee::Referee;
pub use state::{State, StateValue};
pub use table::{Counts, Table};
