//! What the cards are called, and whether those names are numbers.

use std::collections::HashMap;

use super::arithmetic::evaluate;
use super::columns::{self, Column};
use super::grid::Row;
use super::layout::Layout;
use super::numerals::{Amount, DecimalMark};
use crate::base::{Error, Result, limits, text};

const MONTHS: [&str; 18] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mär", "mrz", "mai", "okt",
    "dez", "ene",
];

pub struct Names<'a> {
    layout: &'a Layout<'a>,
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
    ) -> Result<Self> {
        let mut naming = Vec::new();
        for written in name_from {
            naming.push(columns.remove(columns::position(columns.iter(), "deck.name_from", written)?));
        }
        if naming.is_empty() {
            // From the right, so that the places of the others stay as they are.
            for place in usual_columns(layout, columns, reserved).into_iter().rev() {
                naming.insert(0, columns.remove(place));
            }
        }
        let all = if naming.is_empty() {
            (1..=layout.cards.len()).map(|number| format!("Card {number}")).collect()
        } else {
            joined(layout, &naming.iter().collect::<Vec<_>>())
        };
        let names = Self { layout, columns: naming, all };
        names.check()?;
        Ok(names)
    }

    /// Points an error at the name of the `card`th row.
    pub fn at(&self, card: usize, error: Error) -> Error {
        self.layout.at(self.layout.cards[card], self.columns.first().map_or(0, |column| column.index), error)
    }

    fn check(&self) -> Result<()> {
        for (card, name) in self.all.iter().enumerate() {
            let error = match name.chars().count() {
                0 => Error::new("this card has no name").help("give it one, or delete its row"),
                length if length > limits::CARD_NAME_CHARS => {
                    Error::new(format!("a card's name may have at most {} characters", limits::CARD_NAME_CHARS))
                        .help("shorten it, or set `deck.name_from` to another column")
                }
                _ if text::clean(name) != *name => {
                    Error::new("this name has a character that cannot be printed").help("type it again")
                }
                _ => continue,
            };
            return Err(self.at(card, error));
        }
        Ok(())
    }

    /// Each name's number, if it reads as one.
    pub fn numbers(&self) -> Result<Vec<Option<f64>>> {
        let Some(column) = self.columns.first() else { return Ok(vec![None; self.all.len()]) };
        let mark = if self.columns.len() == 1 { column.mark } else { DecimalMark::Point };
        numbers_of(&self.all.iter().map(String::as_str).collect::<Vec<_>>(), mark)
            .map_err(|(card, error)| self.at(card, error))
    }

    /// The first name that looks like a date, with its error.
    pub fn date(&self) -> Option<Error> {
        let card = self.all.iter().position(|name| is_date(name))?;
        let error =
            Error::new(format!("`{}` is a date, so the spreadsheet has probably changed a fraction", self.all[card]));
        let help = "format the column as text, and type the fraction again; if it is meant, set `deck.value_from` or `deck.in_order`";
        Some(self.at(card, error.help(help)))
    }
}

/// The cells as arithmetic, or else as amounts that all share a unit. An error comes with its cell's place.
pub fn numbers_of(cells: &[&str], mark: DecimalMark) -> std::result::Result<Vec<Option<f64>>, (usize, Error)> {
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
    for (place, (cell, amount)) in cells.iter().zip(&amounts).enumerate() {
        let size = amount.as_ref().map(|amount| amount.number(mark)).transpose().map_err(|error| (place, error))?;
        numbers.push(match (amount, unit) {
            (Some(amount), Some(unit)) if are_all_amounts && !is_in_unit(amount) => {
                let error = Error::new(format!("`{cell}` is not in `{unit}`, so these amounts cannot be compared"));
                return Err((place, error.help("give them one unit, or add a column `value`, or set `deck.in_order`")));
            }
            (Some(amount), _) if is_in_unit(amount) => size,
            _ if is_date(cell) => None,
            _ => evaluate(cell, mark),
        });
    }
    Ok(numbers.into_iter().map(|number| number.filter(|number| number.abs() < 1e15)).collect())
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
