//! One game as plain data. Nothing here asks a script, or decides who wins a trick.

mod card_move;
mod chance;
mod choice;
mod count;
mod ending;
mod enumeration;
mod event;
mod hidden;
mod memory;
mod moves;
mod policy;
mod position;
mod pot;
mod seat;
mod sight;
mod strength;
mod table;
mod zones;

pub use card_move::CardMove;
pub use chance::Chance;
pub use choice::{Answer, Choice, Choices, FLIP, GivenAnswers, Guess, Input, PICK_UP};
use count::CountReads;
pub use count::{Count, CountSet};
pub use ending::{Cycle, Ending, Outcome, Reason, Stop};
pub use enumeration::Enumeration;
pub use event::{Event, Flipped, OutBecause};
pub use hidden::KnownTable;
pub use memory::{Decision, Memory};
pub use policy::{Policies, Policy, Situation, Tactic};
pub use position::{Position, Scope};
pub use pot::{Laid, Pot, Role};
pub use seat::{Score, SeatState};
pub use sight::{latest_trick, shown_in_mid_trick, shown_so_far, shown_to};
pub use strength::Strength;
pub use table::{Counts, Table};
pub use zones::{Selection, ZoneEnd};
