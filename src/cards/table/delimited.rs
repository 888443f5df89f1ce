//! CSV and its relatives. The `csv` crate gives no cell's place, and reads on past an open quote, so this splits the text.

use std::ops::Range;
use std::sync::Arc;

use super::entry::Entry;
use super::grid::{Form, Grid, Row, too_much_text};
use super::layout::is_number;
use crate::base::{Error, Result, Source, limits, numbers};

/// The delimiter is looked for in this many rows.
const SAMPLE_ROWS: usize = 40;

pub fn read_delimited(source: &Arc<Source>) -> Result<Grid> {
    let text = &source.text;
    if text.len() > limits::TABLE_BYTES {
        return Err(too_much_text());
    }
    // Excel can open a file with a line that names its delimiter.
    let first_line = text.split_inclusive('\n').next().unwrap_or("");
    let named = first_line.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.chars().next());
    let delimiter = named.unwrap_or_else(|| find_delimiter(text));
    let mut grid = Grid::new(&source.name, Form::Text { source: source.clone(), delimiter });
    let start = if named.is_some() { first_line.len() } else { 0 };
    let mut splitter = Splitter { text, delimiter, at: start, rows: 0 };
    while let Some(Split { row, is_unclosed }) = splitter.next_row() {
        if is_unclosed {
            let error = Error::new("the quote that opens this cell is not closed on its line")
                .help("close it, or delete it; a quote inside a cell is written twice");
            return Err(grid.at(&row, row.cells.len() - 1, error));
        }
        grid.push(row)?;
    }
    Ok(grid)
}

/// Picks the delimiter that splits most rows, and splits them most evenly.
fn find_delimiter(text: &str) -> char {
    if is_one_column_with_commas(text) {
        return ';';
    }
    let scores = [',', ';', '\t'].into_iter().filter_map(|delimiter| Some((delimiter, score(text, delimiter)?)));
    match scores.max_by_key(|&(_, score)| score) {
        Some((delimiter, _)) => delimiter,
        None if are_words_in_columns(&sample(text, ' ')) => ' ',
        None => ',',
    }
}

/// How many of the first rows a delimiter splits, and how many of those have the commonest width. `None` unless it splits
/// over a third of them.
fn score(text: &str, delimiter: char) -> Option<(usize, usize)> {
    let rows = sample(text, delimiter);
    let widths: Vec<usize> = rows.iter().map(Vec::len).filter(|&width| width > 1).collect();
    if 3 * widths.len() <= rows.len() {
        return None;
    }
    let count = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let alike = widths.iter().map(count).max()?;
    Some((widths.len(), alike))
}

/// The first rows that are not blank.
fn sample(text: &str, delimiter: char) -> Vec<Vec<Entry>> {
    let mut splitter = Splitter { text, delimiter, at: 0, rows: 0 };
    let rows = std::iter::from_fn(move || splitter.next_row()).map(|split| split.row.cells);
    rows.filter(|cells| cells.iter().any(|cell| !cell.is_empty())).take(SAMPLE_ROWS).collect()
}

/// A spreadsheet that parts cells with semicolons needs none for one column, and no quotes round `0,5` or `£1,200`.
fn is_one_column_with_commas(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let has_heading = lines.next().is_some_and(|first| !first.contains([',', ';', '\t']));
    has_heading && text.contains(',') && lines.filter(|line| line.contains(',')).all(|line| is_number(line.trim()))
}

/// Whether every row has the same three or more words, the last of which is a number in all but the first row.
fn are_words_in_columns(rows: &[Vec<Entry>]) -> bool {
    let ends_in_number = |row: &Vec<Entry>| row.last().is_some_and(|word| numbers::decimal(&word.text).is_some());
    let [header, cards @ ..] = rows else { return false };
    header.len() > 2
        && !ends_in_number(header)
        && cards.iter().all(|row| row.len() == header.len() && ends_in_number(row))
}

struct Split {
    row: Row,
    /// Whether its last cell opens a quote that is never closed.
    is_unclosed: bool,
}

struct Splitter<'a> {
    text: &'a str,
    delimiter: char,
    at: usize,
    rows: usize,
}

impl Splitter<'_> {
    fn next_row(&mut self) -> Option<Split> {
        if self.at >= self.text.len() {
            return None;
        }
        self.rows += 1;
        let mut row = Row { number: self.rows, ..Row::default() };
        loop {
            let (cell, span, is_unclosed) = self.next_cell();
            // Any number of spaces are one gap.
            if self.delimiter != ' ' || !cell.is_empty() || is_unclosed {
                row.cells.push(Entry::read(&cell));
                row.spans.push(span.clone());
            }
            let end = self.text[span.end..].chars().next();
            self.at = span.end + end.map_or(0, char::len_utf8);
            if end != Some(self.delimiter) || is_unclosed {
                return Some(Split { row, is_unclosed });
            }
        }
    }

    /// Its text, its place up to the delimiter or the end of the row, and whether a quote is left open.
    fn next_cell(&self) -> (String, Range<usize>, bool) {
        let start = self.at;
        let mut rest = &self.text[start..];
        let mut cell = String::new();
        let opening = if self.delimiter == ' ' { rest } else { rest.trim_start_matches(' ') };
        if let Some(inside) = opening.strip_prefix('"') {
            rest = inside;
            loop {
                let Some((part, after)) = rest.split_once('"') else {
                    return (rest.to_owned(), start..self.text.len(), true);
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
        let is_reopened = cell.contains('\n') && !rest[..length].trim().is_empty();
        // Two ditto marks would swallow the rows between them.
        let is_ditto =
            cell.starts_with(['\n', self.delimiter]) && cell.contains('\n') && cell.ends_with(self.delimiter);
        let is_unclosed = is_reopened || is_ditto;
        cell += &rest[..length];
        (cell, start..self.text.len() - rest.len() + length, is_unclosed)
    }
}
