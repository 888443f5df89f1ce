//! Rows of cells, wherever they came from.

use crate::base::{Error, text};

pub const MOST_ATTRIBUTES: usize = 64;
pub const MOST_BYTES: usize = 1 << 20;
pub const MOST_CARDS: usize = 50_000;
pub const MOST_COLUMNS: usize = 2 * MOST_ATTRIBUTES;
const MOST_ROWS: usize = MOST_CARDS + 100;

pub struct Grid {
    pub form: Form,
    /// The rows that have anything in them.
    pub rows: Vec<Row>,
    bytes: usize,
}

pub enum Form {
    Text {
        delimiter: char,
    },
    Workbook,
    /// A list in a rule file. Its first row is the header, and all the others are cards.
    List,
}

#[derive(Default)]
pub struct Row {
    /// As a spreadsheet counts them, from 1.
    pub number: usize,
    /// Tidied, and without the empty ones at the end.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Each cell that has anything in it, with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

impl Grid {
    pub fn new(form: Form) -> Self {
        Self { form, rows: Vec::new(), bytes: 0 }
    }

    pub fn of_list(rows: Vec<Vec<String>>) -> Option<Self> {
        let mut grid = Self::new(Form::List);
        for (cells, number) in rows.into_iter().zip(1..) {
            grid.push(Row { number, cells })?;
        }
        Some(grid)
    }

    /// Tidies a row, and adds it unless it is blank. `None` if the table is too large.
    pub fn push(&mut self, mut row: Row) -> Option<()> {
        for cell in &mut row.cells {
            *cell = text::join(cell.replace(['\u{feff}', '\u{200b}'], "").split_whitespace(), " ");
        }
        let Some((last, _)) = row.filled().last() else { return Some(()) };
        row.cells.truncate(last + 1);
        self.bytes += row.cells.iter().map(String::len).sum::<usize>() + last;
        if last >= MOST_COLUMNS || self.rows.len() == MOST_ROWS || self.bytes > MOST_BYTES {
            return None;
        }
        self.rows.push(row);
        Some(())
    }
}

/// Stops the walk through a workbook. Nobody is shown it.
pub fn refused() -> Error {
    Error::new("the table is refused")
}
