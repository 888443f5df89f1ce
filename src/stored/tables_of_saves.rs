//! Saved games of version 2 hold the text of a table. This reads it as it was read then, and so must never change.
//!
//! Those tables had been accepted once, so nothing here explains a fault.

use std::collections::HashMap;

use crate::base::{limits, numbers, text};
use crate::cards::own::{Attribute, Cell, OwnCard, OwnCards, Ranking};

const SAMPLE_ROWS: usize = 40;

struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

pub fn read_table_of_save(text: &str) -> Option<OwnCards> {
    let table = Table::read(text)?;
    let named = (0..table.header.len())
        .map(|column| (column, Attribute { is_index: false, ..Attribute::of(&table.header[column]) }));
    let mut columns: Vec<(usize, Attribute)> =
        named.filter(|(_, attribute)| !attribute.name.is_empty()).take(2 * limits::ATTRIBUTES).collect();
    let mut take =
        |is_it: &dyn Fn(&(usize, Attribute)) -> bool| columns.iter().position(is_it).map(|place| columns.remove(place));
    let count = take(&|(_, attribute)| attribute.name == "count").map(|(column, _)| table.cells(column, ""));
    let value = take(&|(_, attribute)| attribute.name == "value").map(|(column, _)| column);
    let name = take(&|(_, attribute)| attribute.name == "name").or_else(|| take(&|(column, _)| table.is_text(*column)));

    let names: Vec<String> = match &name {
        Some((column, _)) => table.column(*column).map(String::from).collect(),
        None => (1..=table.rows.len()).map(|number| format!("Card {number}")).collect(),
    };
    let values: Option<Vec<f64>> = match value {
        Some(column) => {
            let cells = table.cells(column, "").into_iter().zip(table.column(column));
            Some(
                cells
                    .map(|(cell, written)| cell.number().or_else(|| numbers::fraction(written)))
                    .collect::<Option<_>>()?,
            )
        }
        None => names.iter().map(|name| numbers::fraction(name).filter(|number| number.abs() < 1e15)).collect(),
    };
    let mut facts = Vec::new();
    for (column, attribute) in &mut columns {
        let unit = table.unit_in_cells(*column);
        if let Some(unit) = unit {
            attribute.unit = text::clean(unit);
        }
        facts.push(table.cells(*column, unit.unwrap_or("")));
    }

    let mut cards: Vec<OwnCard> = Vec::new();
    let mut places = HashMap::new();
    for (row, name) in names.iter().enumerate() {
        let place = *places.entry(name).or_insert(cards.len());
        let count = count.as_ref().and_then(|counts| counts[row].number()).map_or(1, |count| count as usize);
        match cards.get_mut(place) {
            Some(same) => same.count = same.count.saturating_add(count),
            None => {
                let value = values.as_ref().map_or(place as f64 + 1.0, |values| values[row]);
                cards.push(OwnCard {
                    name: name.clone(),
                    count,
                    value,
                    cells: facts.iter().map(|cells| cells[row].clone()).collect(),
                });
            }
        }
    }
    let ranking = match (value, values) {
        (Some(_), _) => Ranking::Value,
        (None, Some(_)) => Ranking::Names,
        (None, None) => Ranking::Place,
    };
    let named_by = name.into_iter().map(|(_, attribute)| attribute.title).collect();
    Some(OwnCards {
        named_by,
        ranking,
        attributes: columns.into_iter().map(|(_, attribute)| attribute).collect(),
        cards,
    })
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Vec<String>> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().filter_map(|record| {
        let tidy = |cell: &str| text::join(cell.trim_matches(['\u{feff}', '\u{200b}']).split_whitespace(), " ");
        let mut cells: Vec<String> = record.iter().map(tidy).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(cells)
    })
}

fn find_delimiter(text: &str) -> u8 {
    let score = |&delimiter: &u8| {
        let widths: Vec<usize> = rows(text, delimiter).take(SAMPLE_ROWS).map(|row| row.len()).collect();
        let split: Vec<usize> = widths.iter().copied().filter(|&width| width > 1).collect();
        let alike = split.iter().map(|width| split.iter().filter(|other| *other == width).count()).max().unwrap_or(0);
        if split.len() * 3 > widths.len() { (split.len(), alike) } else { (0, 0) }
    };
    [b',', b';', b'\t'].into_iter().filter(|delimiter| score(delimiter).0 > 0).max_by_key(score).unwrap_or(b',')
}

/// What a cell is if `.` is the decimal mark, and if `,` is.
fn readings(cell: &str) -> [Option<f64>; 2] {
    let cell = cell.replace('−', "-");
    let read = |decimal: char, thousands: char| {
        let (units, rest) = cell.split_once(decimal).unwrap_or((&cell, ""));
        let groups: Vec<&str> = units.split([thousands, ' ', '\'', '’']).collect();
        let is_group = |group: &&str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
        let first = groups[0].trim_start_matches(['-', '+']);
        let is_grouped = groups.len() == 1
            || ((1..=3).contains(&first.len()) && !first.starts_with('0') && groups[1..].iter().all(is_group));
        let plain = if cell.contains(decimal) { format!("{}.{rest}", groups.concat()) } else { groups.concat() };
        plain.parse::<f64>().ok().filter(|number| is_grouped && number.is_finite())
    };
    [read('.', ','), read(',', '.')]
}

impl Table {
    fn read(text: &str) -> Option<Self> {
        let named = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
        let delimiter = named.unwrap_or_else(|| find_delimiter(text));
        let mut rows: Vec<Vec<String>> =
            rows(text, delimiter).skip(named.is_some().into()).take(limits::CARDS + SAMPLE_ROWS).collect();
        let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
        let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
        let has_name = |row: &Vec<String>| row.iter().any(|cell| cell.eq_ignore_ascii_case("name"));
        let width = sample.iter().map(filled).max()?;
        let is_header = |row: &Vec<String>| {
            filled(row) == width || (filled(row) > 1 && filled(row) + 1 >= width && row.len() >= width) || has_name(row)
        };
        let by_name = sample.iter().position(has_name).filter(|_| width == 1);
        let start = by_name.or_else(|| sample.iter().position(is_header))?;
        let header = rows.drain(..=start).next_back()?;
        rows.retain(|row| *row != header);
        Some(Self { header, rows })
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.get(column).map_or("", String::as_str))
    }

    fn filled(&self, column: usize) -> impl Iterator<Item = &str> {
        self.column(column).filter(|cell| !cell.is_empty())
    }

    fn is_text(&self, column: usize) -> bool {
        let is_text = |cell: &&str| readings(cell.trim_end_matches([' ', '%'])) == [None; 2];
        self.unit_in_cells(column).is_none()
            && self.filled(column).filter(is_text).count() * 2 > self.filled(column).count()
    }

    fn unit_in_cells(&self, column: usize) -> Option<&str> {
        let first = self.filled(column).next()?;
        let after = first.trim_start_matches(|c: char| c.is_ascii_digit() || " .,'’+-−".contains(c));
        let has_it =
            |cell: &str| cell.strip_suffix(after).is_some_and(|number| readings(number.trim_end()) != [None; 2]);
        let is_ending = ["s", "th"].contains(&after) && !first.contains(' ');
        (!after.is_empty() && !after.contains(' ') && !is_ending && self.filled(column).all(has_it)).then_some(after)
    }

    fn cells(&self, column: usize, unit: &str) -> Vec<Cell> {
        let all: Vec<_> =
            self.column(column).map(|cell| readings(cell.strip_suffix(unit).unwrap_or("").trim_end())).collect();
        let has_commas = all.iter().any(|readings| matches!(readings, [None, Some(_)]));
        let cell = |(written, readings): (&str, &[Option<f64>; 2])| match *readings {
            [None, None] if written.is_empty() => Cell::Blank,
            [None, None] => Cell::Text(text::clean(written)),
            [_, Some(number)] if has_commas => Cell::Number(number),
            [Some(number), _] | [_, Some(number)] => Cell::Number(number),
        };
        self.column(column).zip(&all).map(cell).collect()
    }
}
