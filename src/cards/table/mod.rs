//! A table of cards, as spreadsheets save it, becomes [`OwnCards`](super::own::OwnCards).
//!
//! `delimited` and `workbook` make a [`Grid`] of cells. `layout` accounts for each of its rows, and `columns` says which
//! cells are numbers. `names` and `values` then follow the rules that `docs/cards.md` states.

mod arithmetic;
mod columns;
mod delimited;
mod grid;
mod layout;
mod names;
mod numerals;
mod read;
mod values;
mod workbook;

pub use arithmetic::is_a_sum;
pub use delimited::{read_delimited, write_delimited};
pub use grid::{Form, Grid};
pub use read::read;
pub use values::{ScriptUse, Settings};
pub use workbook::{is_workbook, read_workbook};

#[cfg(test)]
mod tests;
