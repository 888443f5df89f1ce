//! Rows of cells, wherever they came from.

use std::ops::Range;
use std::sync::Arc;

use super::entry::{Entry, Meaning};
use crate::base::{Error, Result, Source, limits, text};

/// Twice the limit on attributes, since a table also has columns that are not attributes, such as names and counts.
pub const MOST_COLUMNS: usize = 2 * limits::ATTRIBUTES;
/// Cards, and the titles and headings above them.
pub const MOST_ROWS: usize = limits::CARDS + 100;

#[derive(Debug)]
pub struct Grid {
    /// What errors call the table.
    pub name: String,
    pub form: Form,
    /// The rows that have anything in them.
    pub rows: Vec<Row>,
    bytes: usize,
}

impl Grid {
    pub fn new(name: &str, form: Form) -> Self {
        Self { name: name.to_owned(), form, rows: Vec::new(), bytes: 0 }
    }

    /// A header and then cards, from a list in a rule file.
    pub fn of_list(key: &str, rows: Vec<Vec<String>>) -> Result<Self> {
        let mut grid = Self::new(key, Form::List);
        for (cells, number) in rows.into_iter().zip(1..) {
            let cells = cells.iter().map(|cell| Entry::read(cell)).collect();
            grid.push(Row { number, cells, spans: Vec::new() })?;
        }
        Ok(grid)
    }

    /// Adds a row, unless it is blank.
    pub fn push(&mut self, mut row: Row) -> Result<()> {
        let Some((last, _)) = row.filled().last() else { return Ok(()) };
        row.cells.truncate(last + 1);
        self.bytes += row.cells.iter().map(|entry| entry.text.len()).sum::<usize>() + last;
        if last >= MOST_COLUMNS {
            return Err(self.at(&row, last, too_many_attributes()));
        } else if self.rows.len() == MOST_ROWS {
            return Err(too_many_rows());
        } else if self.bytes > limits::TABLE_BYTES {
            return Err(too_much_text());
        }
        self.rows.push(row);
        Ok(())
    }

    /// Points an error at a cell, and names that as a spreadsheet does.
    pub fn at(&self, row: &Row, column: usize, error: Error) -> Error {
        let cell = format!("{}{}", column_letters(column), row.number);
        match &self.form {
            Form::Text { source, .. } => {
                let end = row.spans.last().map_or(0, |last| last.end);
                let span = row.spans.get(column).cloned().unwrap_or(end..end);
                error.at(source.place(span)).note(format!("in cell {cell}"))
            }
            Form::Workbook(_) => error.note(format!("in cell {cell} of `{}`", self.name)),
            Form::List if row.number == 1 => error,
            Form::List => error.note(format!("in card {} of `{}`", row.number - 1, self.name)),
        }
    }
}

#[derive(Debug)]
pub enum Form {
    Text {
        source: Arc<Source>,
        delimiter: char,
    },
    Workbook(Workbook),
    /// A list in a rule file. Its first row is the header, and all the others are cards.
    List,
}

#[derive(Debug)]
pub struct Workbook {
    /// The file, from which another sheet may be asked for.
    pub bytes: Arc<[u8]>,
    /// The sheet that was asked for.
    pub sheet: Option<String>,
    pub hidden: Hidden,
}

/// How much was left out because it is hidden.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hidden {
    pub sheets: usize,
    pub rows: usize,
    pub columns: usize,
}

#[derive(Debug, Default)]
pub struct Row {
    /// As a spreadsheet counts them, from 1.
    pub number: usize,
    /// Without the empty ones at the end.
    pub cells: Vec<Entry>,
    /// Where each cell is, if the table is text.
    pub spans: Vec<Range<usize>>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        &self.entry(column).text
    }

    pub fn entry(&self, column: usize) -> &Entry {
        static EMPTY: Entry = Entry { text: String::new(), meaning: Meaning::Unstated };
        self.cells.get(column).unwrap_or(&EMPTY)
    }

    /// Each cell that has anything in it, with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.cells.iter().map(|entry| entry.text.as_str()).enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

pub fn too_many_attributes() -> Error {
    Error::new(format!("a card may have at most {} attributes", limits::ATTRIBUTES)).help("delete some columns")
}

pub fn too_many_rows() -> Error {
    Error::new(format!("a table may have at most {}", text::counted(limits::CARDS, "row")))
}

pub fn too_much_text() -> Error {
    Error::new(format!("the cells of a table may hold {} KB", limits::TABLE_BYTES >> 10))
        .help("delete some rows or columns")
}

/// `A` for 0, and `AA` for 26.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
