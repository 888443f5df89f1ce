//! What the cards are called, and whether those names are numbers.

use std::collections::HashMap;

use super::columns::{self, Column};
use super::entry::{Entry, Meaning};
use super::grid::{Form, Row};
use super::layout::{Layout, NAME_HEADINGS};
use super::numerals::DecimalMark;
use super::settings::Settings;
use super::worth::{Worth, with_time};
use crate::base::{Error, Result, limits, text};

/// When the rule file does not say, a name is made from at most this many columns.
const MOST_NAMING_COLUMNS: usize = 3;
/// What a spreadsheet shows for a formula that failed.
const FORMULA_ERRORS: [&str; 9] =
    ["#REF!", "#DIV/0!", "#NAME?", "#VALUE!", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"];

pub struct Names<'a> {
    layout: &'a Layout<'a>,
    /// The columns that the names come from; none for `Card 1`, `Card 2`.
    pub columns: Vec<Column<'a>>,
    /// One for each row.
    pub all: Vec<String>,
    reads_times: bool,
}

impl<'a> Names<'a> {
    /// Takes the columns that name the cards out of `columns`.
    pub fn take(layout: &'a Layout<'a>, columns: &mut Vec<Column<'a>>, settings: &Settings) -> Result<Self> {
        let mut naming = Vec::new();
        for written in &settings.name_from {
            naming.push(columns.remove(columns::position(columns.iter(), "deck.name_from", written)?));
        }
        if naming.is_empty() {
            // From the right, so that the places of the others stay as they are.
            for place in usual_columns(layout, columns, settings.value_from.as_deref()).into_iter().rev() {
                naming.insert(0, columns.remove(place));
            }
        }
        let all = if naming.is_empty() {
            (1..=layout.cards.len()).map(|number| format!("Card {number}")).collect()
        } else {
            joined(layout, &naming.iter().collect::<Vec<_>>())
        };
        let names = Self { layout, columns: naming, all, reads_times: settings.reads_times };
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
                _ if FORMULA_ERRORS.contains(&name.as_str()) && self.entry(card).meaning == Meaning::Unstated => {
                    Error::new(format!("`{name}` is a formula that failed, and no name"))
                        .help("correct the formula, or delete its row")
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

    fn entry(&self, card: usize) -> Entry {
        match &self.columns[..] {
            [column] => with_time(self.layout.cards[card].entry(column.index).clone(), self.reads_times),
            _ => Entry::stated(&self.all[card], Meaning::Unstated),
        }
    }

    fn entries(&self) -> Vec<Entry> {
        (0..self.all.len()).map(|card| self.entry(card)).collect()
    }

    fn mark(&self) -> DecimalMark {
        self.columns.first().map_or(DecimalMark::Point, |column| column.mark)
    }

    /// Each name's number, if it reads as one.
    pub fn numbers(&self) -> Result<Vec<Option<f64>>> {
        let entries = self.entries();
        let worth = Worth::of(entries.iter(), self.mark());
        let number = |(card, entry): (usize, &Entry)| worth.number(entry).map_err(|error| self.at(card, error));
        entries.iter().enumerate().map(number).collect()
    }

    /// Why a name is no number, if there is more to say than that.
    pub fn doubt(&self, card: usize) -> Option<Error> {
        let entries = self.entries();
        Worth::of(entries.iter(), self.mark()).doubt(&entries[card])
    }

    /// Whether they are a list in a rule file, and none has a digit.
    pub fn are_listed_words(&self) -> bool {
        matches!(self.layout.grid.form, Form::List) && !self.all.iter().any(|name| name.contains(char::is_numeric))
    }
}

/// The places of the columns that name the cards when the rule file does not say. The first of these that there is:
///
/// 1. the column `name`, `title` or `card`;
/// 2. the first one, two or three columns of text, as few as tell the cards apart;
/// 3. the first column of text;
/// 4. the only column.
///
/// Pictures and colours are passed over if the others will do. `reserved` cannot name the cards, as it ranks them.
fn usual_columns(layout: &Layout<'_>, columns: &[Column<'_>], reserved: Option<&str>) -> Vec<usize> {
    let is_free = |column: &Column<'_>| {
        column.attribute.name != "value" && reserved.is_none_or(|reserved| !column.is_called(reserved))
    };
    // `name` names the cards even where it ranks them too.
    let called = |heading: &&str| {
        columns.iter().position(|column| column.attribute.name == *heading && (*heading == "name" || is_free(column)))
    };
    if let Some(place) = NAME_HEADINGS.iter().find_map(called) {
        return vec![place];
    }
    let first = layout.first_column();
    let is_corner = |column: &Column<'_>| column.attribute.name.is_empty() && column.index == first;
    let is_text = |column: &Column<'_>| is_corner(column) || !column.has_plain_numbers();
    // A column with no heading and with gaps holds remarks.
    let is_remarks = |column: &Column<'_>| {
        column.attribute.name.is_empty() && !is_corner(column) && column.entries().any(Entry::is_empty)
    };
    let could_name = |column: &Column<'_>| is_free(column) && is_text(column) && !is_remarks(column);
    let texts: Vec<usize> = (0..columns.len()).filter(|&place| could_name(&columns[place])).collect();
    let plain: Vec<usize> = texts.iter().copied().filter(|&place| columns[place].look().is_none()).collect();
    for candidates in [&plain, &texts] {
        for count in 1..=candidates.len().min(MOST_NAMING_COLUMNS) {
            if tell_cards_apart(layout, columns, &candidates[..count]) {
                return candidates[..count].to_vec();
            }
        }
    }
    match texts.first() {
        Some(&place) => vec![place],
        None if columns.len() == 1 => vec![0],
        None => Vec::new(),
    }
}

/// Whether rows that the columns at `places` give one name are alike in every column.
fn tell_cards_apart(layout: &Layout<'_>, columns: &[Column<'_>], places: &[usize]) -> bool {
    let naming: Vec<&Column<'_>> = places.iter().map(|&place| &columns[place]).collect();
    let mut first_with_name = HashMap::new();
    for (name, &row) in joined(layout, &naming).into_iter().zip(&layout.cards) {
        let first = *first_with_name.entry(name).or_insert(row);
        if columns.iter().any(|column| first.cell(column.index) != row.cell(column.index)) {
            return false;
        }
    }
    true
}

fn joined(layout: &Layout<'_>, columns: &[&Column<'_>]) -> Vec<String> {
    let name = |row: &&Row| {
        text::join(columns.iter().map(|column| row.cell(column.index)).filter(|cell| !cell.is_empty()), " ")
    };
    layout.cards.iter().map(name).collect()
}
