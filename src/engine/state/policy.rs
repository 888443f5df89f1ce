//! A quick way to choose, for the games that a strategy imagines.

use std::fmt::Debug;

use super::{Choice, Table};

pub trait Policy: Debug + Send + Sync {
    /// The place of the answer among the options. `luck` is a number from 0 up to 1, drawn for this choice.
    fn choose(&self, table: &Table, choice: &Choice, luck: f64) -> usize;
}
