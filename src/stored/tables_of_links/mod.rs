//! Links and browser drafts of version 1 hold a table as its owner gave it. This reads it as it was read then, and so
//! must never change. Nothing here explains a fault: a table that was refused gives `None`.

mod arithmetic;
mod columns;
mod delimited;
mod format;
mod grid;
mod layout;
mod names;
mod numerals;
mod ods;
mod read;
mod values;
mod workbook;
mod xlsx;

use serde_json::{Map, Value};

use self::grid::Grid;
use self::values::Settings;
use crate::base::files;
use crate::cards::own::OwnCards;
use crate::cards::table::{self, ScriptUse};

pub enum StoredTable<'a> {
    /// The bytes of a text file or a workbook, or of `deck.cards_text`.
    File(&'a [u8]),
    /// `deck.cards` in its checked form: rows of text, of which the first is the header.
    List(&'a Value),
}

pub struct ExplicitTable {
    /// As they were read then.
    pub cards: OwnCards,
    /// With `keys`, this gives those cards today.
    pub csv: String,
    /// Every key for reading a table, by its path. A null is to be unset.
    pub keys: Map<String, Value>,
}

/// `deck` has the keys `name_from`, `value_from` and `in_order`, where they were set. `adds_values` is whether a flip
/// has several cards.
pub fn explicit(table: &StoredTable<'_>, deck: &Value, adds_values: bool, script: ScriptUse) -> Option<ExplicitTable> {
    let grid = match *table {
        StoredTable::File(bytes) if table::is_workbook(bytes) => workbook::read_workbook(bytes)?,
        StoredTable::File(bytes) => delimited::read_delimited(&files::decode("", bytes).ok()?.text)?,
        StoredTable::List(rows) => Grid::of_list(serde_json::from_value(rows.clone()).ok()?)?,
    };
    let name_from = match &deck["name_from"] {
        Value::String(heading) => vec![heading.clone()],
        headings => serde_json::from_value(headings.clone()).unwrap_or_default(),
    };
    let value_from = deck["value_from"].as_str().map(String::from);
    let settings = Settings { name_from, value_from, in_order: deck["in_order"] == true, adds_values, script };
    let cards = read::read(&grid, &settings)?;
    let written = table::write(&cards, false);
    Some(ExplicitTable { keys: written.keys(), csv: written.text, cards })
}

#[cfg(test)]
mod tests;
