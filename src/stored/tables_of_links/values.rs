//! What decides tricks: the first of four rules that applies.

use super::columns::Column;
use super::names::{Names, numbers_of};
use crate::cards::own::{Cell, Ranking};
use crate::cards::table::ScriptUse;

/// The keys of the rule file that bear on reading a table.
pub struct Settings {
    pub name_from: Vec<String>,
    pub value_from: Option<String>,
    pub in_order: bool,
    /// Whether a flip has several cards.
    pub adds_values: bool,
    pub script: ScriptUse,
}

/// A value for each row, unless the cards go by their places.
pub type Values = (Ranking, Option<Vec<f64>>);

/// `value` is the column of that name, and `facts` are the other columns with their cells.
pub fn find(
    names: &Names<'_>,
    value: Option<&Column<'_>>,
    facts: &[(Column<'_>, Vec<Cell>)],
    settings: &Settings,
) -> Option<Values> {
    if settings.in_order {
        return Some((Ranking::Place, None));
    } else if let Some(written) = &settings.value_from {
        return from_column(written, names, value, facts);
    } else if let Some(column) = value {
        return Some((Ranking::Value, Some(from_text(column)?)));
    }
    let numbers = match names.numbers() {
        // Names such as `747` and `350r` are no trouble to a script that never asks for a card's value.
        None if settings.script.ranks_cards && !settings.script.reads_values => vec![None; names.all.len()],
        numbers => numbers?,
    };
    if let Some(all) = numbers.iter().copied().collect() {
        return Some((Ranking::Names, Some(all)));
    } else if settings.script.ranks_cards && !settings.script.reads_values {
        return Some((Ranking::Place, None));
    }
    if names.has_date() && numbers.iter().any(Option::is_some) {
        return None;
    }
    if !settings.script.ranks_cards {
        match number_columns(facts)[..] {
            [] => {}
            [place] => return from_fact(place, &facts[place]),
            _ => return None,
        }
    }
    let do_numbers_rise = numbers.iter().flatten().is_sorted_by(|a, b| a < b);
    let adds_places = settings.adds_values && !settings.script.ranks_cards;
    if !do_numbers_rise || adds_places || names.has_date() {
        return None;
    }
    Some((Ranking::Place, None))
}

/// The values from the column that `deck.value_from` names.
fn from_column(
    written: &str,
    names: &Names<'_>,
    value: Option<&Column<'_>>,
    facts: &[(Column<'_>, Vec<Cell>)],
) -> Option<Values> {
    if let Some(column) = value.filter(|column| column.is_called(written)) {
        Some((Ranking::Value, Some(from_text(column)?)))
    } else if let Some(column) = names.columns.iter().find(|column| column.is_called(written)) {
        Some((if names.columns.len() == 1 { Ranking::Names } else { Ranking::Value }, Some(from_text(column)?)))
    } else {
        let place = facts.iter().position(|(column, _)| column.is_called(written))?;
        from_fact(place, &facts[place])
    }
}

fn from_fact(place: usize, (column, cells): &(Column<'_>, Vec<Cell>)) -> Option<Values> {
    if cells.iter().any(|cell| matches!(cell, Cell::Text(_))) {
        return Some((Ranking::Value, Some(from_text(column)?)));
    }
    let values = complete(cells.iter().map(Cell::number))?;
    Some((Ranking::Attribute(place), Some(values)))
}

/// Reads a column as names are read, so that it may mix fractions, percentages and sums.
fn from_text(column: &Column<'_>) -> Option<Vec<f64>> {
    let cells: Vec<&str> = column.texts().collect();
    complete(numbers_of(&cells, column.mark)?.into_iter())
}

fn complete(numbers: impl Iterator<Item = Option<f64>>) -> Option<Vec<f64>> {
    numbers.map(|number| number.filter(|number| number.abs() < 1e15)).collect()
}

fn number_columns(facts: &[(Column<'_>, Vec<Cell>)]) -> Vec<usize> {
    let has_numbers = |&place: &usize| {
        !facts[place].0.attribute.is_index && facts[place].1.iter().any(|cell| cell.number().is_some())
    };
    (0..facts.len()).filter(has_numbers).collect()
}
