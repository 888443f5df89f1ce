//! Excel's workbooks.

use std::collections::HashMap;
use std::rc::Rc;

use ssfmt::DateSystem;

use super::format::Format;
use super::package::{Attributes, Package, Xml};
use super::rich_text::Height;
use super::sheet::{Choice, Sheet};
use crate::base::{Error, Result};
use crate::cards::table::entry::{Entry, tidy};
use crate::cards::table::grid::column_letters;

/// As many as Excel allows.
const MOST_STYLES: usize = 65_535;
const MOST_OWN_FORMATS: usize = 1_000;

/// What the cells of every sheet refer to.
struct Shared {
    strings: Vec<String>,
    /// By the index of a cell's style.
    formats: Vec<Rc<Format>>,
    date_system: DateSystem,
}

pub fn read(package: &mut Package<'_>, choice: &mut Choice<'_>) -> Result<()> {
    let mut targets = targets(package)?;
    let mut parts = Vec::new();
    let mut date_system = DateSystem::Date1900;
    package.walk("xl/workbook.xml", |xml| {
        match xml {
            Xml::Open("workbookPr", attributes) if is_on(&attributes, "date1904") => date_system = DateSystem::Date1904,
            Xml::Open("sheet", attributes) => {
                if let Some(part) = attributes.get("id").and_then(|id| targets.remove(&id)) {
                    let is_hidden = attributes.get("state").is_some_and(|state| state != "visible");
                    parts.push((attributes.get("name").unwrap_or_default(), is_hidden, part));
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    let shared = Shared { strings: shared_strings(package)?, formats: formats(package)?, date_system };
    for (name, is_hidden, part) in parts {
        if choice.offer(&name, is_hidden) {
            let sheet = read_sheet(package, &part, &shared, choice.workbook())?;
            choice.take(sheet)?;
        }
    }
    Ok(())
}

fn is_on(attributes: &Attributes<'_>, name: &str) -> bool {
    matches!(attributes.get(name).as_deref(), Some("1" | "true"))
}

/// A row or a column is hidden too if it was dragged to no `size` at all.
fn is_hidden(attributes: &Attributes<'_>, size: &str) -> bool {
    is_on(attributes, "hidden") || attributes.get(size).is_some_and(|size| size.parse() == Ok(0.0))
}

/// The workbook's parts, by the ids that it knows them by.
fn targets(package: &mut Package<'_>) -> Result<HashMap<String, String>> {
    let mut targets = HashMap::new();
    package.walk("xl/_rels/workbook.xml.rels", |xml| {
        if let Xml::Open("Relationship", attributes) = xml
            && let Some(id) = attributes.get("Id")
            && let Some(target) = attributes.get("Target")
        {
            targets.insert(id, target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from));
        }
        Ok(())
    })?;
    Ok(targets)
}

fn shared_strings(package: &mut Package<'_>) -> Result<Vec<String>> {
    const PART: &str = "xl/sharedStrings.xml";
    let mut strings = Vec::new();
    let mut open = OpenText::default();
    if package.has(PART) {
        package.walk(PART, |xml| {
            match xml {
                Xml::Close("si") => strings.push(tidy(&std::mem::take(&mut open).text)),
                xml => open.visit(xml),
            }
            Ok(())
        })?;
    }
    Ok(strings)
}

fn formats(package: &mut Package<'_>) -> Result<Vec<Rc<Format>>> {
    const PART: &str = "xl/styles.xml";
    let mut by_id = HashMap::new();
    let mut formats = Vec::new();
    let mut is_in_cell_styles = false;
    if package.has(PART) {
        package.walk(PART, |xml| {
            match xml {
                Xml::Open("numFmt", attributes) if by_id.len() < MOST_OWN_FORMATS => {
                    if let Some(id) = attributes.number("numFmtId")
                        && let Some(code) = attributes.get("formatCode")
                    {
                        by_id.entry(id).or_insert_with(|| Rc::new(Format::of_code(&code)));
                    }
                }
                Xml::Open("cellXfs", _) => is_in_cell_styles = true,
                Xml::Close("cellXfs") => is_in_cell_styles = false,
                Xml::Open("xf", attributes) if is_in_cell_styles && formats.len() < MOST_STYLES => {
                    let id = attributes.number("numFmtId").unwrap_or(0);
                    formats.push(by_id.entry(id).or_insert_with(|| Rc::new(Format::built_in(id))).clone());
                }
                _ => {}
            }
            Ok(())
        })?;
    }
    Ok(formats)
}

fn read_sheet(package: &mut Package<'_>, part: &str, shared: &Shared, workbook: &str) -> Result<Sheet> {
    let mut sheet = Sheet::default();
    let mut row: usize = 0;
    let mut is_row_hidden = false;
    let mut cell = OpenCell::default();
    let mut next_column = 0;
    package.walk(part, |xml| {
        match xml {
            Xml::Open("col", attributes) if is_hidden(&attributes, "width") => {
                if let (Some(first), Some(last)) = (attributes.number("min"), attributes.number("max")) {
                    sheet.hide_columns(first.saturating_sub(1)..last);
                }
            }
            Xml::Open("row", attributes) => {
                row = attributes.number("r").unwrap_or(row.saturating_add(1));
                is_row_hidden = is_hidden(&attributes, "ht");
                next_column = 0;
            }
            Xml::Open("c", attributes) => {
                let column = attributes.get("r").map_or(next_column, |reference| column_of(&reference));
                let style = attributes.number("s").unwrap_or(0);
                cell = OpenCell { column, kind: attributes.get("t").unwrap_or_default(), style, ..OpenCell::default() };
                next_column = column + 1;
            }
            Xml::Open("f", _) => cell.has_formula = true,
            Xml::Open("v", _) => cell.is_in_value = true,
            Xml::Close("v") => cell.is_in_value = false,
            Xml::Text(text) if cell.is_in_value => cell.value += text,
            Xml::Close("c") => {
                if cell.lacks_its_result() && !is_row_hidden && !sheet.is_hidden(cell.column) {
                    return Err(Error::new("this formula has never been worked out")
                        .note(format!("in cell {}{row} of `{workbook}`", column_letters(cell.column)))
                        .help("open the workbook in a spreadsheet program, and save it again"));
                }
                sheet.put(row, is_row_hidden, cell.column, &cell.entry(shared))?;
            }
            Xml::Open("mergeCell", attributes) => {
                if let Some((first, last)) = attributes.get("ref").unwrap_or_default().split_once(':') {
                    sheet.merge(column_of(first), row_of(first)..row_of(last).saturating_add(1));
                }
            }
            xml => cell.inline.visit(xml),
        }
        Ok(())
    })?;
    Ok(sheet)
}

/// A cell whose end is yet to come.
#[derive(Default)]
struct OpenCell {
    column: usize,
    kind: String,
    style: usize,
    has_formula: bool,
    is_in_value: bool,
    value: String,
    inline: OpenText,
}

impl OpenCell {
    fn lacks_its_result(&self) -> bool {
        self.has_formula && self.value.is_empty() && matches!(self.kind.as_str(), "" | "n")
    }

    fn entry(&self, shared: &Shared) -> Entry {
        let general = Format::default();
        let format = shared.formats.get(self.style).map_or(&general, Rc::as_ref);
        let number = self.value.parse::<f64>().ok().filter(|number| number.is_finite());
        match (self.kind.as_str(), number) {
            _ if !self.inline.text.is_empty() => format.text(&self.inline.text),
            _ if self.value.is_empty() => Entry::default(),
            ("" | "n", Some(number)) => format.number(number, shared.date_system),
            ("s", Some(index)) => format.text(shared.strings.get(index as usize).map_or("", String::as_str)),
            ("b", _) => Entry::read(if self.value == "1" { "TRUE" } else { "FALSE" }),
            _ => format.text(&unescaped(&self.value)),
        }
    }
}

/// A string whose end is yet to come. It is made of runs, each in one font.
#[derive(Default)]
struct OpenText {
    text: String,
    run: Option<String>,
    height: Height,
    /// Japanese text can carry its pronunciation.
    is_in_reading: bool,
}

impl OpenText {
    fn visit(&mut self, xml: Xml<'_>) {
        match xml {
            Xml::Open("rPh", _) => self.is_in_reading = true,
            Xml::Close("rPh") => self.is_in_reading = false,
            Xml::Open("vertAlign", attributes) => {
                self.height = match attributes.get("val").as_deref() {
                    Some("superscript") => Height::Raised,
                    Some("subscript") => Height::Lowered,
                    _ => Height::OnTheLine,
                }
            }
            Xml::Close("r") => self.height = Height::OnTheLine,
            Xml::Open("t", _) if !self.is_in_reading => self.run = Some(String::new()),
            Xml::Text(text) => {
                if let Some(run) = &mut self.run {
                    *run += text;
                }
            }
            Xml::Close("t") => self.text += &self.height.write(&unescaped(&self.run.take().unwrap_or_default())),
            _ => {}
        }
    }
}

/// Excel writes a character that XML cannot hold as `_x000D_`.
fn unescaped(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("_x") {
        plain += before;
        let code = after.get(..5).and_then(|code| code.strip_suffix('_'));
        match code.and_then(|code| u32::from_str_radix(code, 16).ok()).and_then(char::from_u32) {
            Some(character) => {
                plain.push(character);
                rest = &after[5..];
            }
            None => {
                plain += "_x";
                rest = after;
            }
        }
    }
    plain + rest
}

/// 0 for `A7`, and 26 for `AA7`.
fn column_of(reference: &str) -> usize {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(4);
    letters.fold(0, |column: usize, letter| 26 * column + usize::from(letter - b'A') + 1).saturating_sub(1)
}

/// 7 for `A7`.
fn row_of(reference: &str) -> usize {
    reference.trim_start_matches(|c: char| c.is_ascii_uppercase()).parse().unwrap_or(0)
}
