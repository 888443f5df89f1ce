//! A table's columns. Each is all numbers or all text.

use super::arithmetic::evaluate;
use super::grid::{Form, Row};
use super::layout::{Layout, same_heading};
use super::numerals::{Amount, CURRENCY_SIGNS, DecimalMark, is_blank};
use crate::base::{Error, Result, numbers, text};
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
pub fn find<'a>(layout: &'a Layout<'a>) -> Result<Vec<Column<'a>>> {
    let usual_mark = match layout.grid.form {
        Form::Text { delimiter: ';' | '\t' | '|', .. } => DecimalMark::Unknown,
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
        if let Some(header) = layout.header
            && columns.iter().any(|other| other.attribute.name == column.attribute.name)
        {
            let error =
                Error::new(format!("two columns are called `{}`", column.attribute.name)).help("rename one of them");
            return Err(layout.grid.at(header, index, error));
        }
        columns.push(column);
    }
    Ok(columns)
}

/// The place of the column that `key` names.
pub fn position<'a>(
    columns: impl Iterator<Item = &'a Column<'a>> + Clone,
    key: &'static str,
    written: &str,
) -> Result<usize> {
    columns.clone().position(|column| column.is_called(written)).ok_or_else(|| {
        let titles = || columns.clone().map(|column| column.attribute.title.as_str()).filter(|title| !title.is_empty());
        let help = format!("the headings are {}", text::list(titles().map(|title| format!("`{title}`")), "and"));
        let error = Error::new(format!("`{key}` is `{written}`, and the cards have no such column"));
        error.about_key(key).suggest(written, titles(), text::brief(&help))
    })
}

impl<'a> Column<'a> {
    pub fn is_called(&self, written: &str) -> bool {
        same_heading(written, self.layout.heading(self.index))
    }

    /// Each card's row, with its cell here.
    pub fn rows(&self) -> impl Iterator<Item = (&'a Row, &'a str)> + Clone + use<'a> {
        let index = self.index;
        self.layout.cards.iter().map(move |&row| (row, row.cell(index)))
    }

    pub fn at(&self, row: &Row, error: Error) -> Error {
        self.layout.at(row, self.index, error)
    }

    pub fn at_card(&self, card: usize, error: Error) -> Error {
        self.at(self.layout.cards[card], error)
    }

    fn filled(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.rows().map(|(_, cell)| cell).filter(|cell| !is_blank(cell))
    }

    /// Data tools write the rows' numbers in a first column with no heading.
    fn numbers_the_rows(&self) -> bool {
        let counts_from =
            |first: usize| self.rows().enumerate().all(|(place, (_, cell))| cell == (first + place).to_string());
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
    pub fn cells(&mut self) -> Result<Vec<Cell>> {
        if self.has_plain_numbers() {
            self.attribute.unit = self.unit()?;
            return self.rows().map(|(row, cell)| self.number(cell).map_err(|error| self.at(row, error))).collect();
        }
        let has_fractions = self.has_fractions();
        let cell = |(_, cell): (&Row, &str)| match evaluate(cell, self.mark).filter(|_| has_fractions) {
            Some(number) => Cell::Fraction(number, cell.to_owned()),
            None if cell.is_empty() || (has_fractions && is_blank(cell)) => Cell::Blank,
            None => Cell::Text(text::clean(cell)),
        };
        // A column with nothing but `n/a` has no text either.
        let is_empty = self.filled().next().is_none();
        Ok(self.rows().map(|row| if is_empty { Cell::Blank } else { cell(row) }).collect())
    }

    fn number(&self, cell: &str) -> Result<Cell> {
        match Amount::read(cell) {
            Some(amount) => amount.number(self.mark).map(Cell::Number),
            None if is_blank(cell) => Ok(Cell::Blank),
            None => {
                let error = Error::new(format!("`{cell}` is text, in a column of numbers"));
                Err(error.help("write only the number, or leave the cell blank"))
            }
        }
    }

    /// The one unit of a column of numbers. A cell may leave out that of the heading, or a currency sign.
    fn unit(&self) -> Result<String> {
        let stated = self.attribute.unit.as_str();
        let is_stated = |unit: &str| stated == unit || stated.split(' ').any(|word| word == unit);
        let amounts = || self.rows().filter_map(|(row, cell)| Some((row, cell, Amount::read(cell)?.unit)));
        let Some(first) = amounts().map(|(.., unit)| unit).find(|unit| !unit.is_empty()) else {
            return Ok(stated.to_owned());
        };
        let is_currency = first.starts_with(CURRENCY_SIGNS);
        let expected = if stated.is_empty() || is_stated(first) || is_currency { first } else { stated };
        let may_be_left_out = is_currency || !stated.is_empty();
        // Where most cells are plain numbers, the odd one out is the one with a unit.
        let plain = amounts().filter(|(.., unit)| unit.is_empty()).count();
        if !may_be_left_out
            && plain * 2 > amounts().count()
            && let Some((row, cell, _)) = amounts().find(|(.., unit)| !unit.is_empty())
        {
            let error = Error::new(format!("`{cell}` has a unit, and most of its column has none"));
            return Err(self.at(row, error.help("write it as a plain number, or give the whole column one unit")));
        }
        match amounts().find(|&(.., unit)| unit != expected && !(unit.is_empty() && may_be_left_out)) {
            Some((row, cell, _)) => {
                let error = Error::new(format!("`{cell}` is not in `{expected}`, as the rest of its column is"));
                Err(self.at(row, error.help("give the whole column one unit")))
            }
            None if stated.is_empty() => Ok(text::clean(first)),
            None => Ok(stated.to_owned()),
        }
    }
}
