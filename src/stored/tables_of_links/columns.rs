//! A table's columns. Each is all numbers or all text.

use super::arithmetic::evaluate;
use super::grid::Form;
use super::layout::{Layout, same_heading};
use super::numerals::{Amount, CURRENCY_SIGNS, DecimalMark, is_blank};
use crate::base::{numbers, text};
use crate::cards::own::{Attribute, Cell};

/// With no space before it, only one of these is taken for a unit, unless every cell has the same. So `26.1V` is text.
const COMMON_UNITS: &str =
    "mm cm m km in ft yd mi mg g kg t oz lb lbs ml cl l L h min ms mph km/h kph m/s k K M bn p kB MB GB TB";

pub struct Column<'a> {
    layout: &'a Layout<'a>,
    pub index: usize,
    pub attribute: Attribute,
    pub mark: DecimalMark,
}

/// The columns that have anything in them, from left to right.
pub fn find<'a>(layout: &'a Layout<'a>) -> Option<Vec<Column<'a>>> {
    let usual_mark = match layout.grid.form {
        Form::Text { delimiter: ';' | '\t' | '|' } => DecimalMark::Unknown,
        _ => DecimalMark::Point,
    };
    let mut columns: Vec<Column<'_>> = Vec::new();
    for index in 0..layout.width() {
        let mut attribute = Attribute::of(layout.heading(index));
        if let Some(unit) = layout.units.map(|units| units.cell(index)).filter(|unit| !is_blank(unit)) {
            attribute.unit = text::clean(unit.trim_matches(['(', ')', '[', ']']));
        }
        let mark = DecimalMark::of(layout.cards.iter().map(|row| row.cell(index)), usual_mark);
        let column = Column { layout, index, attribute, mark };
        if layout.heading(index).is_empty()
            && (column.filled().next().is_none() || (column.numbers_the_rows() && layout.header.is_some()))
        {
            continue;
        }
        if layout.header.is_some() && columns.iter().any(|other| other.attribute.name == column.attribute.name) {
            return None;
        }
        columns.push(column);
    }
    Some(columns)
}

impl<'a> Column<'a> {
    pub fn is_called(&self, written: &str) -> bool {
        same_heading(written, self.layout.heading(self.index))
    }

    /// Each card's cell here.
    pub fn texts(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let index = self.index;
        self.layout.cards.iter().map(move |&row| row.cell(index))
    }

    fn filled(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.texts().filter(|cell| !is_blank(cell))
    }

    /// Data tools write the rows' numbers in a first column with no heading.
    fn numbers_the_rows(&self) -> bool {
        let counts_from =
            |first: usize| self.texts().enumerate().all(|(place, cell)| cell == (first + place).to_string());
        counts_from(0) || counts_from(1)
    }

    /// Whether at least half of what it holds is numbers with no fraction bar.
    pub fn has_plain_numbers(&self) -> bool {
        let units = || self.filled().map(|cell| Amount::read(cell).map(|amount| amount.unit));
        let all_agree = units().all(|unit| unit == units().next().flatten());
        let is_unit = |amount: &Amount<'_>| {
            let is_word = amount.unit.starts_with(char::is_alphabetic);
            !is_word || all_agree || amount.is_spaced || COMMON_UNITS.split(' ').any(|unit| unit == amount.unit)
        };
        let numbers = self.filled().filter_map(Amount::read).filter(is_unit).count();
        numbers > 0 && 2 * numbers >= self.filled().count() && !self.has_fractions()
    }

    /// Whether it holds fractions, and otherwise nothing but decimals and percentages.
    fn has_fractions(&self) -> bool {
        let is_fraction = |cell: &str| Amount::read(cell).is_none() && numbers::fraction(cell).is_some();
        let is_number =
            |cell: &str| is_fraction(cell) || Amount::read(cell).is_some_and(|amount| matches!(amount.unit, "" | "%"));
        self.filled().any(is_fraction) && self.filled().all(is_number)
    }

    /// Reads a cell for each card. This also settles the attribute's unit.
    pub fn cells(&mut self) -> Option<Vec<Cell>> {
        if self.has_plain_numbers() {
            self.attribute.unit = self.unit()?;
            return self.texts().map(|cell| self.number(cell)).collect();
        }
        let has_fractions = self.has_fractions();
        let cell = |cell: &str| match evaluate(cell, self.mark).filter(|_| has_fractions) {
            Some(number) => Cell::Fraction(number, cell.to_owned()),
            None if cell.is_empty() || (has_fractions && is_blank(cell)) => Cell::Blank,
            None => Cell::Text(text::clean(cell)),
        };
        // A column with nothing but `n/a` has no text either.
        let is_empty = self.filled().next().is_none();
        Some(self.texts().map(|text| if is_empty { Cell::Blank } else { cell(text) }).collect())
    }

    fn number(&self, cell: &str) -> Option<Cell> {
        match Amount::read(cell) {
            Some(amount) => amount.number(self.mark).map(Cell::Number),
            None if is_blank(cell) => Some(Cell::Blank),
            None => None,
        }
    }

    /// The one unit of a column of numbers. A cell may leave out that of the heading, or a currency sign.
    fn unit(&self) -> Option<String> {
        let stated = self.attribute.unit.as_str();
        let is_stated = |unit: &str| stated == unit || stated.split(' ').any(|word| word == unit);
        let units = || self.texts().filter_map(Amount::read).map(|amount| amount.unit);
        let Some(first) = units().find(|unit| !unit.is_empty()) else {
            return Some(stated.to_owned());
        };
        let is_currency = first.starts_with(CURRENCY_SIGNS);
        let expected = if stated.is_empty() || is_stated(first) || is_currency { first } else { stated };
        let may_be_left_out = is_currency || !stated.is_empty();
        if units().any(|unit| unit != expected && !(unit.is_empty() && may_be_left_out)) {
            return None;
        }
        Some(if stated.is_empty() { text::clean(first) } else { stated.to_owned() })
    }
}
