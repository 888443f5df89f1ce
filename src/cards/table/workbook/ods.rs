//! OpenDocument spreadsheets, as LibreOffice saves them.

use std::collections::{HashMap, HashSet};

use super::format::{shown_number, shown_time};
use super::package::{Attributes, Package, Xml};
use super::rich_text::Height;
use super::sheet::{Choice, SHEET_COLUMNS, Sheet};
use crate::base::Result;
use crate::cards::table::entry::Entry;
use crate::cards::table::grid::MOST_ROWS;

pub fn read(package: &mut Package<'_>, choice: &mut Choice<'_>) -> Result<()> {
    let mut styles = Styles::default();
    let mut open: Option<OpenSheet> = None;
    // A comment or a picture has text that is not the cell's.
    let mut asides: usize = 0;
    package.walk("content.xml", |xml| {
        match xml {
            Xml::Open("annotation" | "frame" | "custom-shape", _) => asides += 1,
            Xml::Close("annotation" | "frame" | "custom-shape") => asides = asides.saturating_sub(1),
            _ if asides > 0 => {}
            Xml::Open("table", attributes) => {
                let style = attributes.get("style-name").unwrap_or_default();
                let name = attributes.get("name").unwrap_or_default();
                if choice.offer(&name, styles.of_hidden_sheets.contains(&style)) {
                    open = Some(OpenSheet { row: 1, ..OpenSheet::default() });
                }
            }
            Xml::Close("table") => {
                if let Some(read) = open.take() {
                    choice.take(read.sheet)?;
                }
            }
            xml => match &mut open {
                Some(sheet) => sheet.visit(xml, &styles)?,
                None => styles.visit(xml),
            },
        }
        Ok(())
    })
}

/// What the styles say that changes how a sheet reads. They come before the sheets.
#[derive(Default)]
struct Styles {
    /// The name of the one that is being read.
    open: String,
    of_hidden_sheets: HashSet<String>,
    heights: HashMap<String, Height>,
}

impl Styles {
    fn visit(&mut self, xml: Xml<'_>) {
        match xml {
            Xml::Open("style", attributes) => self.open = attributes.get("name").unwrap_or_default(),
            Xml::Open("table-properties", attributes) if attributes.get("display").as_deref() == Some("false") => {
                self.of_hidden_sheets.insert(std::mem::take(&mut self.open));
            }
            Xml::Open("text-properties", attributes) => {
                if let Some(position) = attributes.get("text-position") {
                    self.heights.insert(std::mem::take(&mut self.open), height(&position));
                }
            }
            _ => {}
        }
    }
}

/// From `super 58%`, `sub`, or a percentage such as `-33% 58%`.
fn height(position: &str) -> Height {
    let offset = position.split([' ', '%']).next().unwrap_or("");
    let percent: f64 = offset.parse().unwrap_or(0.0);
    if offset == "super" || percent > 0.0 {
        Height::Raised
    } else if offset == "sub" || percent < 0.0 {
        Height::Lowered
    } else {
        Height::OnTheLine
    }
}

fn is_hidden(attributes: &Attributes<'_>) -> bool {
    attributes.get("visibility").is_some_and(|visibility| visibility != "visible")
}

/// A sheet whose end is yet to come.
#[derive(Default)]
struct OpenSheet {
    sheet: Sheet,
    columns_declared: usize,
    row: usize,
    row_repeats: usize,
    is_row_hidden: bool,
    column: usize,
    cell: OpenCell,
    is_in_text: bool,
    /// One for each span that is open.
    heights: Vec<Height>,
}

impl OpenSheet {
    fn visit(&mut self, xml: Xml<'_>, styles: &Styles) -> Result<()> {
        match xml {
            Xml::Open("table-column", attributes) => {
                let start = self.columns_declared;
                self.columns_declared = start.saturating_add(attributes.number("number-columns-repeated").unwrap_or(1));
                if is_hidden(&attributes) {
                    self.sheet.hide_columns(start..self.columns_declared);
                }
            }
            Xml::Open("table-row", attributes) => {
                self.row_repeats = attributes.number("number-rows-repeated").unwrap_or(1).max(1);
                self.is_row_hidden = is_hidden(&attributes);
                self.column = 0;
            }
            Xml::Close("table-row") => self.row = self.row.saturating_add(self.row_repeats),
            Xml::Open("table-cell" | "covered-table-cell", attributes) => {
                self.cell = OpenCell::of(&attributes);
                let rows = attributes.number("number-rows-spanned").unwrap_or(1);
                self.sheet.merge(self.column, self.row..self.row.saturating_add(rows));
            }
            Xml::Open("p", _) => {
                self.is_in_text = true;
                self.cell.shown.push(' ');
            }
            Xml::Close("p") => self.is_in_text = false,
            Xml::Open("span", attributes) => {
                let own = attributes.get("style-name").and_then(|name| styles.heights.get(&name));
                self.heights.push(own.or(self.heights.last()).copied().unwrap_or_default());
            }
            Xml::Close("span") => {
                self.heights.pop();
            }
            Xml::Open("s" | "tab" | "line-break", _) => self.cell.shown.push(' '),
            Xml::Text(text) if self.is_in_text => {
                self.cell.shown += &self.heights.last().copied().unwrap_or_default().write(text);
            }
            Xml::Close("table-cell") => self.put_cell()?,
            // What a merged cell covers is not shown.
            Xml::Close("covered-table-cell") => self.column = self.column.saturating_add(self.cell.repeats),
            _ => {}
        }
        Ok(())
    }

    fn put_cell(&mut self) -> Result<()> {
        let entry = self.cell.entry();
        let start = self.column.min(SHEET_COLUMNS);
        self.column = self.column.saturating_add(self.cell.repeats);
        // A sheet ends in one blank row that is repeated a million times.
        if entry.is_empty() {
            return Ok(());
        }
        for column in start..self.column.min(SHEET_COLUMNS + 1) {
            for copy in 0..self.row_repeats.min(MOST_ROWS + 1) {
                self.sheet.put(self.row.saturating_add(copy), self.is_row_hidden, column, &entry)?;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct OpenCell {
    repeats: usize,
    number: Option<f64>,
    seconds: Option<f64>,
    shown: String,
}

impl OpenCell {
    fn of(attributes: &Attributes<'_>) -> Self {
        let number = match attributes.get("value-type").as_deref() {
            Some("float" | "percentage" | "currency") => attributes.get("value").and_then(|value| value.parse().ok()),
            _ => None,
        };
        Self {
            repeats: attributes.number("number-columns-repeated").unwrap_or(1),
            number: number.filter(|number: &f64| number.is_finite()),
            seconds: attributes.get("time-value").and_then(|duration| seconds(&duration)),
            shown: String::new(),
        }
    }

    fn entry(&self) -> Entry {
        match (self.number, self.seconds) {
            (Some(number), _) => shown_number(&self.shown, number),
            (_, Some(seconds)) => shown_time(&self.shown, seconds),
            _ => Entry::read(&self.shown),
        }
    }
}

/// From `PT00H01M15.25S`.
fn seconds(duration: &str) -> Option<f64> {
    let (hours, rest) = duration.strip_prefix("PT")?.strip_suffix('S')?.split_once('H')?;
    let (minutes, seconds) = rest.split_once('M')?;
    let [hours, minutes, seconds] = [hours, minutes, seconds].map(|part| part.parse::<f64>().ok());
    Some(3600.0 * hours? + 60.0 * minutes? + seconds?).filter(|seconds| seconds.is_finite())
}
