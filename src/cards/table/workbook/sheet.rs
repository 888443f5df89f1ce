//! A sheet as it is on the screen, whichever kind of file it is in, and which sheet that is.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::base::{Error, Result, limits, text};
use crate::cards::table::entry::Entry;
use crate::cards::table::grid::{
    Hidden, MOST_COLUMNS, MOST_ROWS, Row, column_letters, too_many_attributes, too_many_rows, too_much_text,
};

/// As many as Excel has.
pub const SHEET_COLUMNS: usize = 1 << 14;

/// Rows count from 1, and columns from 0.
#[derive(Default)]
pub struct Sheet {
    rows: BTreeMap<usize, SheetRow>,
    /// For each column, as far as the last that is hidden.
    is_column_hidden: Vec<bool>,
    /// The hidden columns that have anything in them.
    left_out: BTreeSet<usize>,
    /// Each merged cell's column and rows.
    merged: Vec<(usize, Range<usize>)>,
    /// Counted cell by cell, because a small file can put one long text in every cell.
    bytes: usize,
}

impl Sheet {
    /// Columns are hidden from left to right, and before any cell is put.
    pub fn hide_columns(&mut self, columns: Range<usize>) {
        let start = columns.start.clamp(self.is_column_hidden.len(), SHEET_COLUMNS);
        self.is_column_hidden.resize(start, false);
        self.is_column_hidden.resize(columns.end.clamp(start, SHEET_COLUMNS), true);
    }

    pub fn is_hidden(&self, column: usize) -> bool {
        self.is_column_hidden.get(column) == Some(&true)
    }

    /// A hidden row is kept until the end, since a merged cell may start in it and show below it.
    pub fn put(&mut self, row: usize, is_row_hidden: bool, column: usize, entry: &Entry) -> Result<()> {
        if entry.is_empty() {
            return Ok(());
        }
        count_bytes(&mut self.bytes, entry.text.len())?;
        if self.is_hidden(column) {
            self.left_out.insert(column);
            return Ok(());
        } else if column >= MOST_COLUMNS {
            return Err(too_many_attributes().note(format!("in cell {}{row}", column_letters(column))));
        }
        let row = self.rows.entry(row.max(1)).or_default();
        row.is_hidden = is_row_hidden;
        row.set(column, entry);
        if self.rows.len() > MOST_ROWS { Err(too_many_rows()) } else { Ok(()) }
    }

    pub fn merge(&mut self, column: usize, rows: Range<usize>) {
        if rows.len() > 1 {
            self.merged.push((column, rows));
        }
    }

    /// A merged cell belongs to each row beside it that has a cell of its own.
    fn fill_merged_cells(&mut self) -> Result<()> {
        for (column, rows) in std::mem::take(&mut self.merged) {
            let first = self.rows.get(&rows.start).and_then(|row| row.cells.get(column));
            let Some(entry) = first.filter(|entry| !entry.is_empty()).cloned() else { continue };
            for (_, row) in self.rows.range_mut(rows).skip(1) {
                row.set(column, &entry);
                count_bytes(&mut self.bytes, entry.text.len())?;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct SheetRow {
    cells: Vec<Entry>,
    is_hidden: bool,
}

impl SheetRow {
    fn set(&mut self, column: usize, entry: &Entry) {
        self.cells.resize(self.cells.len().max(column + 1), Entry::default());
        self.cells[column] = entry.clone();
    }
}

/// Picks a sheet from those that a workbook offers.
pub struct Choice<'a> {
    workbook: &'a str,
    wanted: Option<&'a str>,
    visible_names: Vec<String>,
    hidden: Hidden,
    rows: Option<Vec<Row>>,
    /// Of all the sheets that were read, since any number of them may have only hidden cells.
    bytes: usize,
}

impl<'a> Choice<'a> {
    pub fn new(workbook: &'a str, wanted: Option<&'a str>) -> Self {
        Self { workbook, wanted, visible_names: Vec::new(), hidden: Hidden::default(), rows: None, bytes: 0 }
    }

    pub fn workbook(&self) -> &'a str {
        self.workbook
    }

    /// Whether the next sheet has to be read, and given to [`Self::take`].
    pub fn offer(&mut self, name: &str, is_hidden: bool) -> bool {
        if is_hidden {
            self.hidden.sheets += 1;
            return false;
        }
        self.visible_names.push(text::clean(name));
        let folded = |name: &str| text::nfc(name).trim().to_lowercase();
        self.rows.is_none() && self.wanted.is_none_or(|wanted| folded(wanted) == folded(name))
    }

    pub fn take(&mut self, mut sheet: Sheet) -> Result<()> {
        sheet.fill_merged_cells()?;
        count_bytes(&mut self.bytes, sheet.bytes)?;
        self.hidden.columns += sheet.left_out.len();
        let mut rows = Vec::new();
        for (number, row) in sheet.rows {
            if row.is_hidden {
                self.hidden.rows += 1;
            } else {
                rows.push(Row { number, cells: row.cells, spans: Vec::new() });
            }
        }
        if !rows.is_empty() || self.wanted.is_some() {
            self.rows = Some(rows);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(Vec<Row>, Hidden)> {
        if let Some(rows) = self.rows {
            return Ok((rows, self.hidden));
        }
        let Some(wanted) = self.wanted else { return Ok((Vec::new(), self.hidden)) };
        let names = || self.visible_names.iter().map(String::as_str);
        let help = format!("it shows {}", text::list(names().map(|name| format!("`{name}`")), "and"));
        let error = Error::new(format!("`deck.sheet` is `{wanted}`, and `{}` shows no such sheet", self.workbook));
        Err(error.about_key("deck.sheet").suggest(wanted, names(), text::brief(&help)))
    }
}

/// Adds to a total of text, and refuses one that is over the limit.
fn count_bytes(total: &mut usize, more: usize) -> Result<()> {
    *total += more;
    if *total > limits::TABLE_BYTES { Err(too_much_text()) } else { Ok(()) }
}
