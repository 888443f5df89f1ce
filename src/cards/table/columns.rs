//! A table's columns. Each is all numbers or all text.

use super::arithmetic::{SUPERSCRIPTS, evaluate};
use super::entry::{Entry, Meaning};
use super::grid::Form;
use super::layout::{Layout, is_number, same_heading};
use super::numerals::{Amount, CURRENCY_SIGNS, DecimalMark};
use super::units;
use crate::base::{Error, Result, numbers, text};
use crate::cards::own::{Attribute, Cell, Look, with_unit};

/// With no space before it, only one of these is taken for a unit, unless every cell has the same. So `26.1V` is text.
const COMMON_UNITS: &str =
    "mm cm m km in ft yd mi mg g kg t oz lb lbs ml cl l L h min ms mph km/h kph m/s k K M bn p c kB MB GB TB";

/// The columns that have a heading or anything in them, from left to right.
pub fn find<'a>(layout: &'a Layout<'a>) -> Vec<Column<'a>> {
    let usual_mark = usual_mark(layout);
    let mut columns: Vec<Column<'_>> = Vec::new();
    for index in 0..layout.width() {
        let mut attribute = Attribute::of(layout.heading(index));
        if let Some(unit) = layout.unit(index) {
            attribute.unit = text::clean(unit.trim_matches(['(', ')', '[', ']']));
        }
        let mark = DecimalMark::of(layout.cards.iter().map(|row| row.cell(index)), usual_mark);
        let column = Column { layout, index, attribute, mark };
        let is_idle = column.filled().next().is_none() || (column.numbers_the_rows() && layout.header.is_some());
        if !layout.heading(index).is_empty() || !is_idle {
            columns.push(column);
        }
    }
    columns
}

/// The decimal mark of a column whose own numbers do not show it: that of the table's other numbers, or else of its form.
fn usual_mark(layout: &Layout<'_>) -> DecimalMark {
    let cells = layout.cards.iter().flat_map(|row| row.filled()).map(|(_, cell)| cell);
    let numbers = cells.filter(|cell| cell.contains(['.', ',']) && is_number(cell));
    let of_form = match layout.grid.form {
        Form::Text { delimiter: ',' | ' ', .. } | Form::Workbook(_) => DecimalMark::NotComma,
        Form::Text { .. } => DecimalMark::Unknown,
        // Elsewhere in a rule file too, `1.125` is a decimal and `1.000` is refused.
        Form::List if numbers.clone().any(|cell| numbers::refuse_two_readings(cell).is_err()) => DecimalMark::NotComma,
        Form::List => DecimalMark::Point,
    };
    DecimalMark::of(numbers, of_form)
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

pub struct Column<'a> {
    layout: &'a Layout<'a>,
    pub index: usize,
    pub attribute: Attribute,
    pub mark: DecimalMark,
}

impl<'a> Column<'a> {
    pub fn is_called(&self, written: &str) -> bool {
        same_heading(written, self.layout.heading(self.index))
    }

    /// What its heading makes of it, if it holds text. A heading that is stated to be text is only a title.
    pub fn look(&self) -> Option<Look> {
        let is_stated = self.layout.header.is_some_and(|header| header.entry(self.index).meaning == Meaning::Text);
        if is_stated { None } else { Look::called(&self.attribute.name) }
    }

    /// Each card's cell.
    pub fn entries(&self) -> impl Iterator<Item = &'a Entry> + Clone + use<'a> {
        let index = self.index;
        self.layout.cards.iter().map(move |&row| row.entry(index))
    }

    pub fn at_card(&self, card: usize, error: Error) -> Error {
        self.layout.at(self.layout.cards[card], self.index, error)
    }

    pub fn at_heading(&self, error: Error) -> Error {
        self.layout.grid.at(self.layout.header.unwrap_or(self.layout.cards[0]), self.index, error)
    }

    /// The cells that could be numbers.
    fn filled(&self) -> impl Iterator<Item = &'a Entry> + Clone + use<'a> {
        self.entries().filter(|entry| !entry.is_blank() && entry.meaning != Meaning::Text)
    }

    /// Data tools write the rows' numbers in a first column with no heading.
    fn numbers_the_rows(&self) -> bool {
        let counts_from =
            |first: usize| self.entries().enumerate().all(|(place, entry)| entry.text == (first + place).to_string());
        counts_from(0) || counts_from(1)
    }

    /// Whether at least half of what it holds is numbers with no fraction bar.
    pub fn has_plain_numbers(&self) -> bool {
        let mut units = self.filled().map(|entry| fact_amount(entry).map(|amount| amount.unit));
        let first = units.next().flatten();
        let all_agree = units.all(|unit| unit == first);
        let is_unit = |amount: &Amount<'_>| {
            let is_word = amount.unit.starts_with(char::is_alphabetic);
            !is_word || all_agree || amount.is_spaced || COMMON_UNITS.split(' ').any(|unit| unit == amount.unit)
        };
        let numbers = self.filled().filter_map(fact_amount).filter(is_unit).count();
        numbers > 0 && 2 * numbers >= self.filled().count() && !self.has_fractions()
    }

    /// Whether it holds fractions, and otherwise nothing but decimals and percentages.
    fn has_fractions(&self) -> bool {
        let is_fraction = |entry: &Entry| entry.amount().is_none() && numbers::fraction(&entry.text).is_some();
        let is_number =
            |entry: &Entry| is_fraction(entry) || entry.amount().is_some_and(|amount| matches!(amount.unit, "" | "%"));
        self.filled().any(is_fraction) && self.filled().all(is_number)
    }

    fn texts(&self) -> Vec<Cell> {
        // A column with nothing but `n/a` has no text either.
        let is_empty = self.entries().all(Entry::is_blank);
        let cell = |entry: &Entry| if is_empty || entry.is_empty() { Cell::Blank } else { text_cell(entry) };
        self.entries().map(cell).collect()
    }

    /// Reads every cell that is neither blank nor stated to be text.
    fn each_number(&self, read: impl Fn(&Entry) -> Result<Cell>) -> Result<Vec<Cell>> {
        let cell = |(card, entry): (usize, &Entry)| match entry.meaning {
            Meaning::Text => Ok(text_cell(entry)),
            _ if entry.is_blank() => Ok(Cell::Blank),
            _ => read(entry).map_err(|error| self.at_card(card, error)),
        };
        self.entries().enumerate().map(cell).collect()
    }

    fn fractions(&self) -> Result<Vec<Cell>> {
        self.each_number(|entry| {
            let number = match entry.amount() {
                Some(amount) if amount.unit == "%" => amount.number(self.mark)? / 100.0,
                Some(amount) => amount.number(self.mark)?,
                None => evaluate(&entry.text, self.mark).ok_or_else(|| not_a_number(entry))?,
            };
            Ok(Cell::Fraction(number, text::clean(&entry.text)))
        })
    }

    /// This also settles the attribute's unit.
    fn numbers(&mut self) -> Result<Vec<Cell>> {
        let stated = self.attribute.unit.as_str();
        let unit = self.unit();
        // A cell may leave out the unit of its heading, or a currency sign.
        let may_be_left_out = !stated.is_empty() || unit.starts_with(CURRENCY_SIGNS);
        if !may_be_left_out {
            self.refuse_odd_unit()?;
        }
        let column_unit = if stated.is_empty() { text::clean(&unit) } else { stated.to_owned() };
        let cells = self.each_number(|entry| {
            let amount = fact_amount(entry).ok_or_else(|| not_a_number(entry))?;
            let takes_unit = amount.unit.is_empty() && (may_be_left_out || !amount.is_as_shown());
            let own_unit = if takes_unit { &unit } else { amount.unit };
            let written = amount.number(self.mark)?;
            let Some(number) = units::convert(written, own_unit, &unit) else {
                let error = Error::new(format!("`{}` is not in `{unit}`, as the rest of its column is", entry.text));
                return Err(error.help("give the whole column one unit"));
            };
            let shown = text::clean(&entry.text);
            let is_formatted = entry.is_stated_number() && shown != number.to_string();
            Ok(if !is_formatted && number == written {
                Cell::Number(number)
            } else if amount.unit.is_empty() && amount.is_as_shown() {
                Cell::Fraction(number, with_unit(&shown, &column_unit))
            } else {
                Cell::Fraction(number, shown)
            })
        })?;
        self.attribute.unit = column_unit;
        Ok(cells)
    }

    /// The unit that the numbers are counted in: the heading's, or else the one that the cells have in common.
    fn unit(&self) -> String {
        let stated = self.attribute.unit.as_str();
        let in_cells = self.filled().filter_map(fact_amount).map(|amount| amount.unit).filter(|unit| !unit.is_empty());
        // The heading may say more than the unit, as `$ per capita` does.
        let is_stated = |unit: &&str| stated.split(' ').any(|word| word == *unit);
        if let Some(unit) = in_cells.clone().find(is_stated) {
            return unit.to_owned();
        }
        let common = units::common(in_cells).unwrap_or(stated);
        let overrules_heading = stated.is_empty() || common.starts_with(CURRENCY_SIGNS);
        if overrules_heading { common.to_owned() } else { stated.to_owned() }
    }

    /// Where most cells are plain numbers, the odd one out is the one with a unit.
    fn refuse_odd_unit(&self) -> Result<()> {
        let has_unit = |entry: &Entry| fact_amount(entry).is_some_and(|amount| !amount.unit.is_empty());
        let is_plain = |entry: &&Entry| fact_amount(entry).is_some_and(|it| it.unit.is_empty() && it.is_as_shown());
        let are_most_plain = 2 * self.filled().filter(is_plain).count() > self.filled().count();
        match self.entries().enumerate().find(|(_, entry)| has_unit(entry)) {
            Some((card, entry)) if are_most_plain => {
                let error = Error::new(format!("`{}` has a unit, and most of its column has none", entry.text));
                Err(self.at_card(card, error.help("write it as a plain number, or give the whole column one unit")))
            }
            _ => Ok(()),
        }
    }
}

/// A column that is an attribute, with a cell for each card.
pub struct Fact<'a> {
    pub column: Column<'a>,
    pub cells: Vec<Cell>,
    /// Whether it is meant as numbers, even if it has a fault.
    pub is_numbers: bool,
    /// Why it cannot be played on. Its cells are then text.
    pub fault: Option<Error>,
}

impl<'a> Fact<'a> {
    pub fn read(mut column: Column<'a>) -> Self {
        let is_plain = column.has_plain_numbers();
        if !is_plain && !column.has_fractions() {
            column.attribute.look = column.look();
            return Self { cells: column.texts(), column, is_numbers: false, fault: None };
        }
        let cells = if is_plain { column.numbers() } else { column.fractions() };
        match cells {
            Ok(cells) => Self { column, cells, is_numbers: true, fault: None },
            Err(fault) => Self { cells: column.texts(), column, is_numbers: true, fault: Some(fault) },
        }
    }

    /// For a column that is played on.
    pub fn refuse_fault(&self) -> Result<()> {
        let Some(fault) = self.fault.clone() else { return Ok(()) };
        Err(fault
            .help(format!("or leave the column out, by adding `{}` to `deck.ignore`", self.column.attribute.title)))
    }
}

/// In a column of numbers, the raised digit of `6650¹` marks a footnote. Those of `2⁵` and `100²` could be powers.
fn fact_amount(entry: &Entry) -> Option<Amount<'_>> {
    let number = entry.text.trim_end_matches(|c| SUPERSCRIPTS.contains(c));
    let digits: String = number.chars().filter(char::is_ascii_digit).collect();
    let could_be_base = digits.len() < 3 || digits.trim_end_matches('0') == "1";
    match entry.amount() {
        None if entry.meaning == Meaning::Unstated && !could_be_base => Amount::read(number),
        amount => amount,
    }
}

fn text_cell(entry: &Entry) -> Cell {
    Cell::Text(text::clean(&entry.text))
}

fn not_a_number(entry: &Entry) -> Error {
    let text = &entry.text;
    let base = text.trim_end_matches(|c| SUPERSCRIPTS.contains(c));
    let error = if Amount::read(base).is_some() {
        Error::new(format!("`{text}` could be a power, or {base} with a footnote"))
    } else {
        Error::new(format!("`{text}` is text, in a column of numbers"))
    };
    error.help("write only the number, or leave the cell blank")
}
