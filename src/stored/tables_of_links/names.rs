//! What the cards are called, and whether those names are numbers.

use std::collections::HashMap;

use super::arithmetic::evaluate;
use super::columns::Column;
use super::grid::Row;
use super::layout::Layout;
use super::numerals::{Amount, DecimalMark};
use crate::base::text;

const LONGEST_NAME: usize = 40;

const MONTHS: [&str; 18] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mär", "mrz", "mai", "okt",
    "dez", "ene",
];

pub struct Names<'a> {
    /// The columns that the names come from; none for `Card 1`, `Card 2`.
    pub columns: Vec<Column<'a>>,
    /// One for each row.
    pub all: Vec<String>,
}

impl<'a> Names<'a> {
    /// Takes the columns that name the cards out of `columns`. `reserved` is one that cannot, as it ranks them.
    pub fn take(
        layout: &'a Layout<'a>,
        columns: &mut Vec<Column<'a>>,
        name_from: &[String],
        reserved: Option<&str>,
    ) -> Option<Self> {
        let mut naming = Vec::new();
        for written in name_from {
            let place = columns.iter().position(|column| column.is_called(written))?;
            naming.push(columns.remove(place));
        }
        if naming.is_empty() {
            // From the right, so that the places of the others stay as they are.
            for place in usual_columns(layout, columns, reserved).into_iter().rev() {
                naming.insert(0, columns.remove(place));
            }
        }
        let all: Vec<String> = if naming.is_empty() {
            (1..=layout.cards.len()).map(|number| format!("Card {number}")).collect()
        } else {
            joined(layout, &naming.iter().collect::<Vec<_>>())
        };
        let is_sound = |name: &String| (1..=LONGEST_NAME).contains(&name.chars().count()) && text::clean(name) == *name;
        all.iter().all(is_sound).then_some(Self { columns: naming, all })
    }

    /// Each name's number, if it reads as one.
    pub fn numbers(&self) -> Option<Vec<Option<f64>>> {
        let Some(column) = self.columns.first() else { return Some(vec![None; self.all.len()]) };
        let mark = if self.columns.len() == 1 { column.mark } else { DecimalMark::Point };
        numbers_of(&self.all.iter().map(String::as_str).collect::<Vec<_>>(), mark)
    }

    pub fn has_date(&self) -> bool {
        self.all.iter().any(|name| is_date(name))
    }
}

/// The cells as arithmetic, or else as amounts that all share a unit.
pub fn numbers_of(cells: &[&str], mark: DecimalMark) -> Option<Vec<Option<f64>>> {
    let amounts: Vec<Option<Amount<'_>>> = cells.iter().map(|cell| Amount::read(cell)).collect();
    let has_unit = |amount: &&Amount<'_>| !matches!(amount.unit, "" | "%");
    let unit = amounts.iter().flatten().find(has_unit).map(|amount| amount.unit);
    // `1 litre` goes with `2 litres`.
    let is_in_unit = |amount: &Amount<'_>| {
        unit.is_some_and(|unit| {
            unit.trim_end_matches('s') == amount.unit.trim_end_matches('s') && (unit == amount.unit || unit.len() > 3)
        })
    };
    let are_all_amounts = amounts.iter().all(Option::is_some);
    let mut numbers = Vec::new();
    for (cell, amount) in cells.iter().zip(&amounts) {
        let size = match amount {
            Some(amount) => Some(amount.number(mark)?),
            None => None,
        };
        numbers.push(match (amount, unit) {
            (Some(amount), Some(_)) if are_all_amounts && !is_in_unit(amount) => return None,
            (Some(amount), _) if is_in_unit(amount) => size,
            _ if is_date(cell) => None,
            _ => evaluate(cell, mark),
        });
    }
    Some(numbers.into_iter().map(|number| number.filter(|number| number.abs() < 1e15)).collect())
}

/// `02-Jan`, `Jan 2`, `01/02/2024` or `2024-01-02`.
fn is_date(name: &str) -> bool {
    let day = name.split([' ', 'T']).next().filter(|_| name.contains(':')).unwrap_or(name);
    let parts: Vec<&str> = day.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect();
    let is_digits = |part: &&str| part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &&str| MONTHS.contains(&part.to_lowercase().as_str());
    let numbers = parts.iter().copied().filter(is_digits).count();
    let has_one_mark = ['-', '/', '.'].iter().any(|&mark| day.matches(mark).count() == 2) && !day.contains(' ');
    // `9-4-2` is a sum, and a spreadsheet writes a year with at least two digits.
    let has_year = parts.iter().any(|part| part.len() == 4)
        || (day.contains('/') && parts.last().is_some_and(|year| year.len() == 2));
    match parts.len() {
        2 | 3 if parts.iter().any(is_month) => numbers == parts.len() - 1,
        3 => numbers == 3 && has_one_mark && has_year,
        _ => false,
    }
}

/// The places of the columns that name the cards when the rule file does not say. The first of these that there is:
///
/// 1. the column `name`;
/// 2. the first one, two or three columns of text, as few as tell the cards apart;
/// 3. the first column of text;
/// 4. the only column.
fn usual_columns(layout: &Layout<'_>, columns: &[Column<'_>], reserved: Option<&str>) -> Vec<usize> {
    if let Some(place) = columns.iter().position(|column| column.attribute.name == "name") {
        return vec![place];
    }
    let is_free = |column: &Column<'_>| {
        column.attribute.name != "value" && reserved.is_none_or(|reserved| !column.is_called(reserved))
    };
    let is_text = |column: &Column<'_>| column.attribute.name.is_empty() || !column.has_plain_numbers();
    let texts: Vec<usize> =
        (0..columns.len()).filter(|&place| is_free(&columns[place]) && is_text(&columns[place])).collect();
    let tells_apart = |count: &usize| {
        let naming: Vec<&Column<'_>> = texts[..*count].iter().map(|&place| &columns[place]).collect();
        let facts =
            |card: usize| columns.iter().map(|column| layout.cards[card].cell(column.index)).collect::<Vec<_>>();
        let mut first_with = HashMap::new();
        joined(layout, &naming).into_iter().enumerate().all(|(card, name)| {
            let first = *first_with.entry(name).or_insert(card);
            first == card || facts(first) == facts(card)
        })
    };
    match (1..=texts.len().min(3)).find(tells_apart) {
        Some(count) => texts[..count].to_vec(),
        None if !texts.is_empty() => vec![texts[0]],
        None if columns.len() == 1 => vec![0],
        None => Vec::new(),
    }
}

fn joined(layout: &Layout<'_>, columns: &[&Column<'_>]) -> Vec<String> {
    let name = |row: &&Row| {
        text::join(columns.iter().map(|column| row.cell(column.index)).filter(|cell| !cell.is_empty()), " ")
    };
    layout.cards.iter().map(name).collect()
}
