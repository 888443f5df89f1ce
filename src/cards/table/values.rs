//! What decides tricks: the first of four rules that applies.

use super::columns::{self, Column};
use super::names::{Names, numbers_of};
use crate::base::{Error, Result, text};
use crate::cards::own::{Cell, Ranking};

/// The keys of the rule file that bear on reading a table.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub name_from: Vec<String>,
    pub value_from: Option<String>,
    pub in_order: bool,
    /// Whether a flip has several cards.
    pub adds_values: bool,
    pub script: ScriptUse,
}

/// What the rules' script makes of the cards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScriptUse {
    pub ranks_cards: bool,
    pub reads_values: bool,
}

/// A value for each row, unless the cards go by their places.
pub type Values = (Ranking, Option<Vec<f64>>);

/// `value` is the column of that name, and `facts` are the other columns with their cells.
pub fn find(
    names: &Names<'_>,
    value: Option<&Column<'_>>,
    facts: &[(Column<'_>, Vec<Cell>)],
    settings: &Settings,
) -> Result<Values> {
    if settings.in_order {
        return Ok((Ranking::Place, None));
    } else if let Some(values) = stated(names, value, facts, settings)? {
        return Ok(values);
    }
    let numbers = match names.numbers() {
        // Names such as `747` and `350r` are no trouble to a script that never asks for a card's value.
        Err(_) if settings.script.ranks_cards && !settings.script.reads_values => vec![None; names.all.len()],
        numbers => numbers?,
    };
    if let Some(all) = numbers.iter().copied().collect() {
        return Ok((Ranking::Names, Some(all)));
    } else if settings.script.ranks_cards && !settings.script.reads_values {
        return Ok((Ranking::Place, None));
    }
    if let Some(error) = names.date().filter(|_| numbers.iter().any(Option::is_some)) {
        return Err(error);
    }
    if !settings.script.ranks_cards
        && let Some(place) = only_number_column(facts)?
    {
        return from_fact(place, &facts[place]);
    }
    refuse_contradiction(names, &numbers, settings)?;
    Ok((Ranking::Place, None))
}

/// The values from the column that `deck.value_from` names, or else from the column `value`. `None` if there is neither.
fn stated(
    names: &Names<'_>,
    value: Option<&Column<'_>>,
    facts: &[(Column<'_>, Vec<Cell>)],
    settings: &Settings,
) -> Result<Option<Values>> {
    let by_value = |column: &Column<'_>| Ok(Some((Ranking::Value, Some(from_text(column)?))));
    let Some(written) = &settings.value_from else {
        return match value {
            Some(column) => by_value(column),
            None => Ok(None),
        };
    };
    if let Some(column) = value.filter(|column| column.is_called(written)) {
        by_value(column)
    } else if let Some(column) = names.columns.iter().find(|column| column.is_called(written)) {
        Ok(Some((if names.columns.len() == 1 { Ranking::Names } else { Ranking::Value }, Some(from_text(column)?))))
    } else {
        let place = columns::position(facts.iter().map(|(column, _)| column), "deck.value_from", written)?;
        from_fact(place, &facts[place]).map(Some)
    }
}

fn from_fact(place: usize, (column, cells): &(Column<'_>, Vec<Cell>)) -> Result<Values> {
    if cells.iter().any(|cell| matches!(cell, Cell::Text(_))) {
        return Ok((Ranking::Value, Some(from_text(column)?)));
    }
    let values = complete(column, cells.iter().map(Cell::number))?;
    Ok((Ranking::Attribute(place), Some(values)))
}

/// Reads a column as names are read, so that it may mix fractions, percentages and sums.
fn from_text(column: &Column<'_>) -> Result<Vec<f64>> {
    let cells: Vec<&str> = column.rows().map(|(_, cell)| cell).collect();
    let numbers = numbers_of(&cells, column.mark).map_err(|(place, error)| column.at_card(place, error))?;
    complete(column, numbers.into_iter())
}

fn complete(column: &Column<'_>, numbers: impl Iterator<Item = Option<f64>>) -> Result<Vec<f64>> {
    let missing = |place: usize| {
        let error = Error::new(format!("`{}` decides tricks, and this card's is not a number", column.attribute.title));
        column.at_card(place, error.help("give every card a number of up to 15 digits there, or delete this row"))
    };
    numbers
        .enumerate()
        .map(|(place, number)| number.filter(|number| number.abs() < 1e15).ok_or_else(|| missing(place)))
        .collect()
}

fn only_number_column(facts: &[(Column<'_>, Vec<Cell>)]) -> Result<Option<usize>> {
    let has_numbers = |&place: &usize| {
        !facts[place].0.attribute.is_index && facts[place].1.iter().any(|cell| cell.number().is_some())
    };
    let places: Vec<usize> = (0..facts.len()).filter(has_numbers).collect();
    if places.len() <= 1 {
        return Ok(places.first().copied());
    }
    let title = |&place: &usize| format!("`{}`", facts[place].0.attribute.title);
    let more = (places.len() > 6).then(|| "another".to_owned());
    let titles = text::list(places.iter().take(6).map(title).chain(more), "or");
    Err(Error::new(format!(
        "these cards have {} of numbers, and nothing says which decides tricks",
        text::counted(places.len(), "column")
    ))
    .help(format!("set `deck.value_from` to {titles}"))
    .help("or let the players call one in each trick, with `extends: trumps`"))
}

/// Refuses to rank cards by their places in the list if the names that are numbers are in another order, or if a flip
/// would add the places up.
fn refuse_contradiction(names: &Names<'_>, numbers: &[Option<f64>], settings: &Settings) -> Result<()> {
    let why = if !numbers.iter().flatten().is_sorted_by(|a, b| a < b) {
        "and the other names do not rise with their places in the list"
    } else if settings.adds_values && !settings.script.ranks_cards {
        "so a flip would add up the cards' places in the list"
    } else if let Some(error) = names.date() {
        return Err(error);
    } else {
        return Ok(());
    };
    let card = numbers.iter().position(Option::is_none).unwrap_or(0);
    let error = Error::new(format!("`{}` is no number, {why}", names.all[card]))
        .help("correct it, or give every card a `value`; or if the list runs from weakest to strongest, set `deck.in_order: true`");
    Err(names.at(card, error))
}
