//! Puts names, values and facts together as cards.

use std::collections::HashMap;

use super::columns::{self, Column};
use super::grid::{Grid, too_many_attributes};
use super::layout::Layout;
use super::names::Names;
use super::values::{self, Settings};
use crate::base::{Error, Result, limits, text};
use crate::cards::own::{Cell, OwnCard, OwnCards};

pub fn read(grid: &Grid, settings: &Settings) -> Result<OwnCards> {
    let named: Vec<&str> = settings.name_from.iter().chain(&settings.value_from).map(String::as_str).collect();
    let layout = Layout::of(grid, &named)?;
    let mut columns = columns::find(&layout)?;
    let is_count =
        |column: &Column<'_>| column.attribute.name == "count" && !named.iter().any(|name| column.is_called(name));
    let count = columns.iter().position(is_count).map(|place| columns.remove(place));
    let names = Names::take(&layout, &mut columns, &settings.name_from, settings.value_from.as_deref())?;
    refuse_cards_in_columns(&layout, &names)?;
    let value = columns.iter().position(|column| column.attribute.name == "value").map(|place| columns.remove(place));
    if let (Some(header), Some(column)) = (layout.header, columns.get(limits::ATTRIBUTES)) {
        return Err(grid.at(header, column.index, too_many_attributes()));
    }

    let mut facts = Vec::new();
    for mut column in columns {
        if column.attribute.name.is_empty() {
            let error = Error::new("this column has no heading").help("give it one, with a letter or a digit in it");
            return Err(column.at_card(0, error));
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
            Some(_) => {
                let error = Error::new(format!("two different cards are called `{name}`"));
                return Err(names.at(
                    row,
                    error.help("rename one of them, or set `deck.name_from` to columns that tell them apart"),
                ));
            }
            None if place == limits::RANKS => {
                let error =
                    Error::new(format!("a deck may have at most {}", text::counted(limits::RANKS, "different card")));
                return Err(names.at(row, error));
            }
            None => cards.push(OwnCard { name: name.clone(), count: counts[row], value, cells }),
        }
    }
    let named_by = names.columns.iter().map(|column| column.attribute.title.clone()).collect();
    Ok(OwnCards {
        cards,
        attributes: facts.into_iter().map(|(column, _)| column.attribute).collect(),
        ranking,
        named_by,
    })
}

/// A table that runs the other way has names along its top, and headings with units down its side.
fn refuse_cards_in_columns(layout: &Layout<'_>, names: &Names<'_>) -> Result<()> {
    let has_unit = |name: &&String| name.ends_with(')') && name.contains(" (");
    let has_no_heading =
        layout.header.is_some() && names.columns.first().is_some_and(|column| column.attribute.name.is_empty());
    if has_no_heading && layout.width() > 3 && 2 * names.all.iter().filter(has_unit).count() > names.all.len() {
        let error = Error::new("this table seems to have a column for each card, and it needs a row for each");
        let help = "copy it, and paste it with Transpose; or if these rows are cards, put `name` above them";
        return Err(names.at(0, error.help(help)));
    }
    Ok(())
}

fn counts(mut column: Column<'_>) -> Result<Vec<usize>> {
    let cells = column.cells()?;
    let count = |(card, cell): (usize, &Cell)| match *cell {
        Cell::Blank => Ok(1),
        Cell::Number(count) if count.fract() == 0.0 && (0.0..=limits::CARDS as f64).contains(&count) => {
            Ok(count as usize)
        }
        _ => {
            let error = Error::new(format!("a `count` is a whole number up to {}", text::thousands(limits::CARDS)));
            Err(column.at_card(
                card,
                error.help("it says how many such cards there are; rename the column if it is an attribute"),
            ))
        }
    };
    cells.iter().enumerate().map(count).collect()
}
