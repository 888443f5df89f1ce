//! CSV and its relatives.

use super::grid::{Form, Grid, MOST_BYTES, Row};
use crate::base::numbers;

/// The delimiter is looked for in this many rows.
const SAMPLE_ROWS: usize = 40;

pub fn read_delimited(text: &str) -> Option<Grid> {
    if text.len() > MOST_BYTES {
        return None;
    }
    // Excel can open a file with a line that names its delimiter.
    let first_line = text.split_inclusive('\n').next().unwrap_or("");
    let named = first_line.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.chars().next());
    let delimiter = named.unwrap_or_else(|| find_delimiter(text));
    let mut grid = Grid::new(Form::Text { delimiter });
    let mut splitter = Splitter { text, delimiter, at: named.map_or(0, |_| first_line.len()), rows: 0 };
    let mut widest = 1;
    while let Some(Split { row, is_unclosed }) = splitter.next_row() {
        widest = widest.max(row.cells.len());
        // A second open quote closes the first, and the cell then holds whole rows.
        let holds_rows = |cell: &String| cell.lines().skip(1).any(|line| line.matches(delimiter).count() + 1 >= widest);
        if is_unclosed || row.cells.iter().any(holds_rows) {
            return None;
        }
        grid.push(row)?;
    }
    Some(grid)
}

/// Picks the delimiter that splits most rows, and splits them most evenly.
fn find_delimiter(text: &str) -> char {
    let sample = |delimiter: char| {
        let mut splitter = Splitter { text, delimiter, at: 0, rows: 0 };
        let rows = std::iter::from_fn(move || splitter.next_row()).map(|split| split.row.cells);
        rows.filter(|cells| cells.iter().any(|cell| !cell.trim().is_empty())).take(SAMPLE_ROWS).collect::<Vec<_>>()
    };
    let score = |delimiter: &char| {
        let widths: Vec<usize> = sample(*delimiter).iter().map(Vec::len).collect();
        let split: Vec<usize> = widths.iter().copied().filter(|&width| width > 1).collect();
        let alike = split.iter().map(|width| split.iter().filter(|other| *other == width).count()).max().unwrap_or(0);
        if split.len() * 3 > widths.len() { (split.len(), alike) } else { (0, 0) }
    };
    if has_one_column_with_decimal_commas(text) {
        return ';';
    }
    match [',', ';', '\t', '|'].into_iter().filter(|delimiter| score(delimiter).0 > 0).max_by_key(score) {
        Some(delimiter) => delimiter,
        None if are_words_in_columns(&sample(' ')) => ' ',
        None => ',',
    }
}

/// A spreadsheet that parts cells with semicolons needs none for one column, and no quotes round `0,5`.
fn has_one_column_with_decimal_commas(text: &str) -> bool {
    let is_number = |line: &str| numbers::decimal(&line.replacen(',', ".", 1).replace(['%', '€', ' '], "")).is_some();
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let has_heading = lines.next().is_some_and(|first| !first.contains([',', ';', '\t']));
    has_heading && text.contains(',') && lines.filter(|line| line.contains(',')).all(is_number)
}

/// Whether every row has the same three or more words, the last of which is a number in all but the first row.
fn are_words_in_columns(rows: &[Vec<String>]) -> bool {
    let ends_in_number = |row: &Vec<String>| row.last().is_some_and(|word| numbers::decimal(word).is_some());
    let [header, cards @ ..] = rows else { return false };
    header.len() > 2
        && !ends_in_number(header)
        && cards.iter().all(|row| row.len() == header.len() && ends_in_number(row))
}

struct Splitter<'a> {
    text: &'a str,
    delimiter: char,
    at: usize,
    rows: usize,
}

struct Split {
    row: Row,
    /// Whether its last cell opens a quote that is never closed.
    is_unclosed: bool,
}

impl Splitter<'_> {
    fn next_row(&mut self) -> Option<Split> {
        if self.at >= self.text.len() {
            return None;
        }
        self.rows += 1;
        let mut row = Row { number: self.rows, ..Row::default() };
        loop {
            let (cell, cell_end, is_unclosed) = self.next_cell();
            // Any number of spaces are one gap.
            if self.delimiter != ' ' || !cell.is_empty() || is_unclosed {
                row.cells.push(cell);
            }
            let end = self.text[cell_end..].chars().next();
            self.at = cell_end + end.map_or(0, char::len_utf8);
            if end != Some(self.delimiter) || is_unclosed {
                return Some(Split { row, is_unclosed });
            }
        }
    }

    /// Its text, where it ends, and whether a quote is left open.
    fn next_cell(&self) -> (String, usize, bool) {
        let start = self.at;
        let mut rest = &self.text[start..];
        let mut cell = String::new();
        let opening = if self.delimiter == ' ' { rest } else { rest.trim_start_matches(' ') };
        if let Some(inside) = opening.strip_prefix('"') {
            rest = inside;
            loop {
                let Some((part, after)) = rest.split_once('"') else {
                    return (rest.to_owned(), self.text.len(), true);
                };
                cell += part;
                let Some(after_second) = after.strip_prefix('"') else {
                    rest = after;
                    break;
                };
                cell.push('"');
                rest = after_second;
            }
        }
        let length = rest.find([self.delimiter, '\n']).unwrap_or(rest.len());
        // A quote that is closed on a later line, in the middle of a cell, was meant to open that cell.
        let is_unclosed = cell.contains('\n') && !rest[..length].trim().is_empty();
        cell += &rest[..length];
        (cell, self.text.len() - rest.len() + length, is_unclosed)
    }
}
