//! Excel's workbooks.

use std::collections::HashMap;

use super::format::Format;
use super::grid::{Grid, MOST_BYTES, MOST_COLUMNS, Row, refused};
use crate::base::Result;
use crate::cards::table::{Package, Xml};

/// A cell whose end is yet to come.
#[derive(Default)]
struct OpenCell {
    column: usize,
    kind: String,
    style: usize,
    has_formula: bool,
    value: String,
}

pub fn read(package: &mut Package<'_>, grid: &mut Grid) -> Result<()> {
    let sheets = sheets(package)?;
    let strings = shared_strings(package)?;
    let formats = formats(package)?;
    for sheet in sheets {
        read_sheet(package, &sheet, &strings, &formats, grid)?;
        if !grid.rows.is_empty() {
            break;
        }
    }
    Ok(())
}

/// The part of each sheet that is not hidden, in order.
fn sheets(package: &mut Package<'_>) -> Result<Vec<String>> {
    let mut targets = HashMap::new();
    package.walk("xl/_rels/workbook.xml.rels", |xml| {
        if let Xml::Open("Relationship", attributes) = xml
            && let Some(id) = attributes.get("Id")
            && let Some(target) = attributes.get("Target")
        {
            targets.insert(id, target);
        }
        Ok(())
    })?;
    let mut parts = Vec::new();
    package.walk("xl/workbook.xml", |xml| {
        if let Xml::Open("sheet", attributes) = xml
            && attributes.get("state").is_none_or(|state| state == "visible")
            && let Some(target) = attributes.get("id").and_then(|id| targets.remove(&id))
        {
            parts.push(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from));
        }
        Ok(())
    })?;
    Ok(parts)
}

fn shared_strings(package: &mut Package<'_>) -> Result<Vec<String>> {
    const PART: &str = "xl/sharedStrings.xml";
    let mut strings: Vec<String> = Vec::new();
    let mut is_in_text = false;
    // Japanese text can carry its pronunciation.
    let mut is_in_reading = false;
    if package.has(PART) {
        package.walk(PART, |xml| {
            match (xml, strings.last_mut()) {
                (Xml::Open("si", _), _) => strings.push(String::new()),
                (Xml::Open("rPh", _), _) => is_in_reading = true,
                (Xml::Close("rPh"), _) => is_in_reading = false,
                (Xml::Open("t", _), _) => is_in_text = !is_in_reading,
                (Xml::Close("t"), _) => is_in_text = false,
                (Xml::Text(text), Some(string)) if is_in_text => *string += text,
                _ => {}
            }
            Ok(())
        })?;
    }
    Ok(strings)
}

/// The number format of each cell style, by the style's index.
fn formats(package: &mut Package<'_>) -> Result<Vec<Format>> {
    const PART: &str = "xl/styles.xml";
    let mut own_formats = HashMap::new();
    let mut formats = Vec::new();
    let mut is_in_cell_styles = false;
    if package.has(PART) {
        package.walk(PART, |xml| {
            match xml {
                Xml::Open("numFmt", attributes) => {
                    if let Some(id) = attributes.number("numFmtId")
                        && let Some(code) = attributes.get("formatCode")
                    {
                        own_formats.insert(id, Format::of_code(&code));
                    }
                }
                Xml::Open("cellXfs", _) => is_in_cell_styles = true,
                Xml::Close("cellXfs") => is_in_cell_styles = false,
                Xml::Open("xf", attributes) if is_in_cell_styles && formats.len() < usize::from(u16::MAX) => {
                    let id = attributes.number("numFmtId").unwrap_or(0);
                    formats.push(own_formats.get(&id).cloned().unwrap_or_else(|| Format::built_in(id)));
                }
                _ => {}
            }
            Ok(())
        })?;
    }
    Ok(formats)
}

fn read_sheet(
    package: &mut Package<'_>,
    part: &str,
    strings: &[String],
    formats: &[Format],
    grid: &mut Grid,
) -> Result<()> {
    let mut row = Row::default();
    let mut cell = OpenCell::default();
    let mut next_column = 0;
    let mut is_in_value = false;
    // Text is counted cell by cell, because a small file can put one long shared string in every cell.
    let mut bytes = 0;
    package.walk(part, |xml| {
        match xml {
            Xml::Open("row", attributes) => {
                row.number = attributes.number("r").unwrap_or(row.number.saturating_add(1));
                next_column = 0;
            }
            Xml::Open("c", attributes) => {
                let column = attributes.get("r").map_or(next_column, |reference| column_of(&reference));
                let style = attributes.number("s").unwrap_or(0);
                cell = OpenCell { column, kind: attributes.get("t").unwrap_or_default(), style, ..OpenCell::default() };
                next_column = column + 1;
            }
            Xml::Open("f", _) => cell.has_formula = true,
            Xml::Open("v" | "t", _) => is_in_value = true,
            Xml::Close("v" | "t") => is_in_value = false,
            Xml::Text(text) if is_in_value => cell.value += text,
            Xml::Close("c") => {
                let text = cell.text(strings, formats).ok_or_else(refused)?;
                bytes += text.len();
                if bytes > MOST_BYTES || (!text.is_empty() && cell.column >= MOST_COLUMNS) {
                    return Err(refused());
                } else if !text.is_empty() {
                    row.cells.resize(row.cells.len().max(cell.column + 1), String::new());
                    row.cells[cell.column] = text;
                }
            }
            Xml::Close("row") => {
                grid.push(Row { cells: std::mem::take(&mut row.cells), number: row.number }).ok_or_else(refused)?
            }
            _ => {}
        }
        Ok(())
    })
}

impl OpenCell {
    fn text(&self, strings: &[String], formats: &[Format]) -> Option<String> {
        let number = self.value.parse::<f64>().ok().filter(|number| number.is_finite());
        Some(match (self.kind.as_str(), number) {
            ("" | "n", None) if self.has_formula => return None,
            ("" | "n", Some(number)) => formats.get(self.style).cloned().unwrap_or_default().write(number),
            ("s", Some(index)) => strings.get(index as usize).cloned().unwrap_or_default(),
            ("b", _) => if self.value == "1" { "TRUE" } else { "FALSE" }.into(),
            _ => self.value.clone(),
        })
    }
}

/// 0 for `A7`, and 26 for `AA7`.
fn column_of(reference: &str) -> usize {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(4);
    letters.fold(0, |column: usize, letter| 26 * column + usize::from(letter - b'A') + 1).saturating_sub(1)
}
