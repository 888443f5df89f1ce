//! Puts names, values and facts together as cards.

use std::collections::HashMap;

use super::columns::{self, Column};
use super::grid::{Grid, MOST_ATTRIBUTES, MOST_CARDS};
use super::layout::Layout;
use super::names::Names;
use super::values::{self, Settings};
use crate::cards::own::{Cell, OwnCard, OwnCards};

const MOST_RANKS: usize = 5_000;

pub fn read(grid: &Grid, settings: &Settings) -> Option<OwnCards> {
    let named: Vec<&str> = settings.name_from.iter().chain(&settings.value_from).map(String::as_str).collect();
    let layout = Layout::of(grid, &named)?;
    let mut columns = columns::find(&layout)?;
    let is_count =
        |column: &Column<'_>| column.attribute.name == "count" && !named.iter().any(|name| column.is_called(name));
    let count = columns.iter().position(is_count).map(|place| columns.remove(place));
    let names = Names::take(&layout, &mut columns, &settings.name_from, settings.value_from.as_deref())?;
    let value = columns.iter().position(|column| column.attribute.name == "value").map(|place| columns.remove(place));
    if has_cards_in_columns(&layout, &names) || (layout.header.is_some() && columns.len() > MOST_ATTRIBUTES) {
        return None;
    }

    let mut facts = Vec::new();
    for mut column in columns {
        if column.attribute.name.is_empty() {
            return None;
        }
        let cells = column.cells()?;
        facts.push((column, cells));
    }
    let (ranking, values) = values::find(&names, value.as_ref(), &facts, settings)?;
    let counts = match count {
        Some(column) => counts(column)?,
        None => vec![1; names.all.len()],
    };

    let mut cards: Vec<OwnCard> = Vec::new();
    let mut places = HashMap::new();
    for (row, name) in names.all.iter().enumerate() {
        let place = *places.entry(name).or_insert(cards.len());
        let value = values.as_ref().map_or(place as f64 + 1.0, |values| values[row]);
        let cells: Vec<Cell> = facts.iter().map(|(_, cells)| cells[row].clone()).collect();
        // Rows that differ only in their index are copies of one card.
        let is_alike = |same: &OwnCard| {
            facts.iter().zip(&same.cells).zip(&cells).all(|(((column, _), a), b)| column.attribute.is_index || a == b)
        };
        match cards.get_mut(place) {
            Some(same) if same.value == value && is_alike(same) => same.count += counts[row],
            Some(_) => return None,
            None if place == MOST_RANKS => return None,
            None => cards.push(OwnCard { name: name.clone(), count: counts[row], value, cells }),
        }
    }
    let named_by = names.columns.iter().map(|column| column.attribute.title.clone()).collect();
    Some(OwnCards {
        cards,
        attributes: facts.into_iter().map(|(column, _)| column.attribute).collect(),
        ranking,
        named_by,
    })
}

/// A table that runs the other way has names along its top, and headings with units down its side.
fn has_cards_in_columns(layout: &Layout<'_>, names: &Names<'_>) -> bool {
    let has_unit = |name: &&String| name.ends_with(')') && name.contains(" (");
    let has_no_heading =
        layout.header.is_some() && names.columns.first().is_some_and(|column| column.attribute.name.is_empty());
    has_no_heading && layout.width() > 3 && 2 * names.all.iter().filter(has_unit).count() > names.all.len()
}

fn counts(mut column: Column<'_>) -> Option<Vec<usize>> {
    let count = |cell: &Cell| match *cell {
        Cell::Blank => Some(1),
        Cell::Number(count) if count.fract() == 0.0 && (0.0..=MOST_CARDS as f64).contains(&count) => {
            Some(count as usize)
        }
        _ => None,
    };
    column.cells()?.iter().map(count).collect()
}
