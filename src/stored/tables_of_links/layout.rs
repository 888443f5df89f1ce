//! Accounts for every row: it is a title, the header, a row of units or a card. Any other refuses the table.

use super::arithmetic::evaluate;
use super::grid::{Form, Grid, Row};
use super::numerals::{Amount, DecimalMark, is_blank};
use crate::base::text;
use crate::cards::own::Attribute;

/// A header has to be among the first rows.
const MOST_TITLES: usize = 20;
/// These are never cards.
const TOTALS: [&str; 10] =
    ["total", "totals", "grand total", "subtotal", "summe", "gesamt", "totaal", "totale", "somme", "suma"];
/// These are no cards in the last rows.
const CLOSING_FIGURES: [&str; 6] = ["sum", "average", "mean", "median", "avg", "averages"];

pub struct Layout<'a> {
    pub grid: &'a Grid,
    /// `None` for a bare list of numbers.
    pub header: Option<&'a Row>,
    pub units: Option<&'a Row>,
    pub cards: Vec<&'a Row>,
}

pub fn is_number(cell: &str) -> bool {
    Amount::read(cell).is_some() || evaluate(cell, DecimalMark::Point).is_some()
}

impl<'a> Layout<'a> {
    /// `named` are headings that the rule file speaks of, which settle which row is the header.
    pub fn of(grid: &'a Grid, named: &[&str]) -> Option<Self> {
        if grid.rows.is_empty() {
            return None;
        } else if matches!(grid.form, Form::List) {
            return Some(Self { grid, header: grid.rows.first(), units: None, cards: grid.rows[1..].iter().collect() });
        }
        let is_known =
            |cell: &str| ["name", "names", "card", "cards"].iter().chain(named).any(|known| same_heading(known, cell));
        let start = first_row(&grid.rows, &is_known);
        let first = &grid.rows[start];
        let is_list_of_numbers = grid.rows[start..].iter().all(|row| row.filled().count() == 1)
            && first.filled().all(|(_, cell)| is_number(cell) && !is_known(cell));
        if is_list_of_numbers {
            return Some(Self { grid, header: None, units: None, cards: grid.rows[start..].iter().collect() });
        }
        // Some exports repeat the header on every page, and Markdown underlines it.
        let is_rule =
            |row: &Row| row.filled().all(|(_, cell)| cell.len() > 2 && cell.chars().all(|c| "-:=".contains(c)));
        let cards = grid.rows[start + 1..].iter().filter(|row| row.cells != first.cells && !is_rule(row)).collect();
        let mut layout = Self { grid, header: Some(first), units: None, cards };
        if layout.cards.first().is_some_and(|row| layout.is_units(row)) {
            layout.units = Some(layout.cards.remove(0));
        }
        let is_named = first.filled().any(|(_, cell)| is_known(cell));
        let is_refused = layout.cards.is_empty()
            || layout.has_cell_without_heading(first)
            || !(is_named || layout.is_clear_header(first))
            || layout.has_total_or_note(first);
        if is_refused { None } else { Some(layout) }
    }

    pub fn heading(&self, column: usize) -> &'a str {
        self.header.map_or("", |header| header.cell(column))
    }

    /// The first column that has anything in it. Only this one may lack a heading.
    pub fn first_column(&self) -> usize {
        self.header
            .into_iter()
            .chain(self.cards.iter().copied())
            .filter_map(|row| row.filled().next())
            .map(|(column, _)| column)
            .min()
            .unwrap_or(0)
    }

    pub fn width(&self) -> usize {
        self.header.into_iter().chain(self.cards.iter().copied()).map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// Whether most of what a column has among `rows` is numbers.
    fn has_numbers(rows: &[&Row], column: usize) -> bool {
        let cells = || rows.iter().map(|row| row.cell(column)).filter(|cell| !is_blank(cell));
        let numbers = cells().filter(|cell| is_number(cell)).count();
        numbers > 0 && 2 * numbers >= cells().count()
    }

    /// A row of units has no name, and words above numbers.
    fn is_units(&self, row: &Row) -> bool {
        let is_label = |cell: &str| ["unit", "units"].iter().any(|label| same_heading(label, cell));
        let mut units = row.filled().filter(|(_, cell)| !is_label(cell)).peekable();
        let is_unit = |(column, cell): (usize, &str)| !is_number(cell) && Self::has_numbers(&self.cards[1..], column);
        let first = self.first_column();
        (row.cell(first).is_empty() || is_label(row.cell(first))) && units.peek().is_some() && units.all(is_unit)
    }

    fn has_cell_without_heading(&self, header: &Row) -> bool {
        let first = self.first_column();
        let mut cells = self.cards.iter().flat_map(|row| row.filled());
        cells.any(|(column, _)| column > first && header.cell(column).is_empty())
    }

    /// A first row is clearly a header if it has a word above numbers, or a blank corner.
    fn is_clear_header(&self, header: &Row) -> bool {
        let first = self.first_column();
        let is_heading = |(column, cell): (usize, &str)| {
            !is_number(cell) && !is_blank(cell) && Self::has_numbers(&self.cards, column)
        };
        header.cell(first).is_empty() || header.filled().any(is_heading)
    }

    fn has_total_or_note(&self, header: &Row) -> bool {
        let has_facts = header.filled().filter(|(_, cell)| !same_heading("count", cell)).count() > 1;
        self.cards.iter().enumerate().any(|(place, row)| {
            let Some((_, first)) = row.filled().next() else { return false };
            let is_last = place + 1 == self.cards.len();
            let word = first.trim_end_matches(':').to_lowercase();
            let has_figures = row.filled().count() > 1;
            let is_total = TOTALS.contains(&word.as_str()) || (is_last && CLOSING_FIGURES.contains(&word.as_str()));
            let looks_like_note = first.contains(": ") || first.starts_with(['`', '*', '©']);
            let is_note = !has_figures && (has_facts || (is_last && looks_like_note && !is_number(first)));
            is_note || (is_total && has_figures) || (is_last && adds_up(row, &self.cards[..place]))
        })
    }
}

/// Whether `row` has the sums of at least two columns of three or more rows, and no other numbers.
fn adds_up(row: &Row, above: &[&Row]) -> bool {
    let number = |cell: &str| Amount::read(cell)?.number(DecimalMark::Point);
    let figures: Vec<(usize, f64)> = row.filled().filter_map(|(column, cell)| Some((column, number(cell)?))).collect();
    let is_sum = |&(column, figure): &(usize, f64)| {
        let sum: f64 = above.iter().filter_map(|row| number(row.cell(column))).sum();
        figure != 0.0 && (sum - figure).abs() < 1e-9 * figure.abs()
    };
    above.len() >= 3 && figures.len() >= 2 && figures.iter().all(is_sum)
}

/// The place of the first row that is no title. A title is far shorter than the table.
fn first_row(rows: &[Row], is_known: &dyn Fn(&str) -> bool) -> usize {
    let count = |width: usize| rows.iter().take(200).filter(|row| row.cells.len() == width).count();
    let usual_width =
        rows.iter().take(200).map(|row| row.cells.len()).max_by_key(|&width| (count(width), width)).unwrap_or(1);
    let top = &rows[..rows.len().min(MOST_TITLES)];
    let is_short = |row: &Row, width: usize| row.cells.len() < width && row.filled().count() <= (width / 2).max(1);
    let by_heading = top.iter().position(|row| row.filled().any(|(_, cell)| is_known(cell))).filter(|&place| {
        let width = top[place].cells.len();
        top[..place].iter().all(|title| {
            is_short(title, width) || title.filled().all(|(_, cell)| !is_number(cell)) && title.filled().count() == 1
        })
    });
    // In one column, a title has a blank row under it, and then a heading over numbers.
    let above_list = || match top {
        [title, heading, first, ..] if usual_width == 1 && heading.number > title.number + 1 => {
            (!is_number(title.cell(0)) && !is_number(heading.cell(0)) && is_number(first.cell(0))).then_some(1)
        }
        _ => None,
    };
    by_heading.or_else(above_list).or_else(|| top.iter().position(|row| !is_short(row, usual_width))).unwrap_or(0)
}

/// Whether a heading is the one that someone wrote, in any letter case and with or without its unit.
pub fn same_heading(written: &str, heading: &str) -> bool {
    let whole = |heading: &str| text::snake_case(&text::nfc(heading));
    whole(written) == whole(heading)
        || (!Attribute::of(written).name.is_empty() && Attribute::of(written).name == Attribute::of(heading).name)
}
