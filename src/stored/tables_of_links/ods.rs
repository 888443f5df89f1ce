//! OpenDocument spreadsheets, as LibreOffice saves them.

use super::format::Format;
use super::grid::{Grid, MOST_BYTES, MOST_CARDS, MOST_COLUMNS, Row, refused};
use crate::base::Result;
use crate::cards::table::{Package, Xml};

/// A cell whose end is yet to come.
#[derive(Default)]
struct OpenCell {
    repeats: usize,
    number: Option<f64>,
    date: Option<String>,
    shown: String,
}

pub fn read(package: &mut Package<'_>, grid: &mut Grid) -> Result<()> {
    let mut row = Row::default();
    let mut row_repeats = 1;
    let mut column: usize = 0;
    let mut cell = OpenCell::default();
    let mut is_in_text = false;
    // A comment or a picture has text that is not the cell's.
    let mut asides: usize = 0;
    let mut is_done = false;
    package.walk("content.xml", |xml| {
        match xml {
            _ if is_done => {}
            Xml::Open("annotation" | "frame" | "custom-shape", _) => asides += 1,
            Xml::Close("annotation" | "frame" | "custom-shape") => asides = asides.saturating_sub(1),
            _ if asides > 0 => {}
            Xml::Open("table", _) => row.number = 0,
            Xml::Close("table") => is_done = !grid.rows.is_empty(),
            Xml::Open("table-row", attributes) => {
                row.number = row.number.saturating_add(1);
                row_repeats = attributes.number("number-rows-repeated").unwrap_or(1).max(1);
                column = 0;
            }
            Xml::Open("table-cell" | "covered-table-cell", attributes) => {
                let is_number = attributes
                    .get("value-type")
                    .is_some_and(|kind| ["float", "percentage", "currency"].contains(&kind.as_str()));
                cell = OpenCell {
                    repeats: attributes.number("number-columns-repeated").unwrap_or(1),
                    number: attributes.get("value").filter(|_| is_number).and_then(|value| value.parse().ok()),
                    date: attributes.get("date-value"),
                    shown: String::new(),
                };
            }
            Xml::Open("p", _) => {
                is_in_text = true;
                cell.shown.push(' ');
            }
            Xml::Close("p") => is_in_text = false,
            Xml::Open("s" | "tab" | "line-break", _) => cell.shown.push(' '),
            Xml::Text(text) if is_in_text => cell.shown += text,
            Xml::Close("table-cell" | "covered-table-cell") => {
                let text = cell.text();
                let end = column.saturating_add(cell.repeats);
                let is_too_wide = !text.is_empty() && end > MOST_COLUMNS;
                if is_too_wide || text.len().saturating_mul(cell.repeats) > MOST_BYTES {
                    return Err(refused());
                } else if !text.is_empty() {
                    row.cells.resize(column, String::new());
                    row.cells.resize(end, text);
                }
                column = end;
            }
            Xml::Close("table-row") => {
                let cells = std::mem::take(&mut row.cells);
                // A sheet ends in one blank row that is repeated a million times.
                let copies = if cells.is_empty() { 0 } else { row_repeats.min(2 * MOST_CARDS) };
                for copy in 0..copies {
                    grid.push(Row { number: row.number.saturating_add(copy), cells: cells.clone() })
                        .ok_or_else(refused)?;
                }
                row.number = row.number.saturating_add(row_repeats - 1);
            }
            _ => {}
        }
        Ok(())
    })
}

impl OpenCell {
    fn text(&self) -> String {
        let shown = self.shown.replace(['\u{feff}', '\u{200b}'], "");
        match (self.number.filter(|number| number.is_finite()), &self.date) {
            (Some(number), _) => Format::of_shown(shown.trim(), number).write(number),
            (_, Some(date)) => date.chars().take(10).collect(),
            _ => shown.trim().to_owned(),
        }
    }
}
