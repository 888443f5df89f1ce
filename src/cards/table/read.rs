//! Puts names, values and facts together as cards.

use std::collections::HashMap;

use super::columns::{self, Column, Fact};
use super::grid::{Grid, too_many_attributes};
use super::layout::{COUNT_HEADINGS, Layout};
use super::names::Names;
use super::settings::Settings;
use super::values;
use crate::base::{Error, Result, limits, text};
use crate::cards::own::{Attribute, Cell, OwnCard, OwnCards};

pub fn read(grid: &Grid, settings: &Settings) -> Result<OwnCards> {
    let known: Vec<&str> = settings.headings().into_iter().chain(settings.ignore.iter().map(String::as_str)).collect();
    let layout = Layout::of(grid, &known)?;
    let mut columns = columns::find(&layout);
    for written in &settings.ignore {
        columns::position(columns.iter(), "deck.ignore", written)?;
    }
    columns.retain(|column| !settings.ignore.iter().any(|written| column.is_called(written)));
    tell_headings_apart(&mut columns, settings)?;
    let count = count_column(&columns, settings)?.map(|place| columns.remove(place));
    let names = Names::take(&layout, &mut columns, settings)?;
    refuse_cards_in_columns(&layout, &names)?;
    let value = columns.iter().position(|column| column.attribute.name == "value").map(|place| columns.remove(place));
    columns.retain(|column| !column.attribute.name.is_empty());
    if let Some(column) = columns.get(limits::ATTRIBUTES) {
        return Err(column.at_heading(too_many_attributes().help("or list them in `deck.ignore`")));
    }

    let facts: Vec<Fact<'_>> = columns.into_iter().map(Fact::read).collect();
    for fact in &facts {
        let attribute = &fact.column.attribute;
        if fact.fault.is_some() && !attribute.is_index && settings.script_plays_on(&attribute.name) {
            fact.refuse_fault()?;
        }
    }
    let (ranking, values) = values::find(&names, value.as_ref(), &facts, settings)?;
    let counts = match count {
        Some(column) => counts(&Fact::read(column))?,
        None => vec![1; names.all.len()],
    };

    let cards = cards_of(&names, &facts, values.as_deref(), &counts)?;
    let named_by = names.columns.iter().map(|column| column.attribute.title.clone()).collect();
    Ok(OwnCards { cards, attributes: facts.into_iter().map(|fact| fact.column.attribute).collect(), ranking, named_by })
}

/// A card for each name, with the copies of all its rows. Without `values`, cards are worth their places, from 1.
fn cards_of(names: &Names<'_>, facts: &[Fact<'_>], values: Option<&[f64]>, counts: &[usize]) -> Result<Vec<OwnCard>> {
    let mut cards: Vec<OwnCard> = Vec::new();
    let mut places = HashMap::new();
    for (row, name) in names.all.iter().enumerate() {
        let place = *places.entry(name).or_insert(cards.len());
        let value = values.map_or(place as f64 + 1.0, |values| values[row]);
        let cells: Vec<Cell> = facts.iter().map(|fact| fact.cells[row].clone()).collect();
        // Rows that differ only in their index are copies of one card.
        let is_alike = |same: &OwnCard| {
            facts.iter().zip(&same.cells).zip(&cells).all(|((fact, a), b)| fact.column.attribute.is_index || a == b)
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
    Ok(cards)
}

/// A repeated heading gets a number, as in `Text 2`, unless the game depends on which of the columns is meant.
fn tell_headings_apart(columns: &mut [Column<'_>], settings: &Settings) -> Result<()> {
    for place in 0..columns.len() {
        let Attribute { name, title, .. } = columns[place].attribute.clone();
        if name.is_empty() || !columns[..place].iter().any(|earlier| earlier.attribute.name == name) {
            continue;
        }
        let column = &columns[place];
        let is_named = settings.headings().iter().any(|heading| column.is_called(heading));
        if is_named || ["name", "value", "count"].contains(&name.as_str()) || settings.script_plays_on(&name) {
            let error = Error::new(format!("two columns are called `{name}`")).help("rename one of them");
            return Err(column.at_heading(error));
        }
        let is_free = |attribute: &Attribute| columns.iter().all(|other| other.attribute.name != attribute.name);
        if let Some(numbered) = (2..).map(|number| Attribute::of(&format!("{title} {number}"))).find(is_free) {
            let attribute = &mut columns[place].attribute;
            attribute.name = numbered.name;
            attribute.title = numbered.title;
        }
    }
    Ok(())
}

/// The place of the column that says how many copies there are.
fn count_column(columns: &[Column<'_>], settings: &Settings) -> Result<Option<usize>> {
    if let Some(written) = &settings.count_from {
        return columns::position(columns.iter(), "deck.count_from", written).map(Some);
    }
    let could_count = |&place: &usize| {
        let has_other_use = columns.len() == 1 || settings.headings().iter().any(|name| columns[place].is_called(name));
        COUNT_HEADINGS.contains(&columns[place].attribute.name.as_str()) && !has_other_use
    };
    let places: Vec<usize> = (0..columns.len()).filter(could_count).collect();
    if let Some(&place) = places.iter().find(|&&place| columns[place].attribute.name == "count") {
        return Ok(Some(place));
    }
    let [first, second, ..] = places[..] else { return Ok(places.first().copied()) };
    let [one, other] = [first, second].map(|place| &columns[place].attribute.title);
    let error = Error::new(format!("either `{one}` or `{other}` could say how many copies there are"));
    Err(columns[second].at_heading(error.about_key("deck.count_from").help("set `deck.count_from` to one of them")))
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

fn counts(fact: &Fact<'_>) -> Result<Vec<usize>> {
    if let Some(fault) = &fact.fault {
        return Err(fault.clone());
    }
    let count = |(card, cell): (usize, &Cell)| match cell.number() {
        Some(count) if count.fract() == 0.0 && (0.0..=limits::CARDS as f64).contains(&count) => Ok(count as usize),
        None if *cell == Cell::Blank => Ok(1),
        _ => {
            let most = text::thousands(limits::CARDS);
            let error = Error::new(format!("a `{}` is a whole number up to {most}", fact.column.attribute.name))
                .help("it says how many such cards there are; rename the column if it is an attribute");
            Err(fact.column.at_card(card, error))
        }
    };
    fact.cells.iter().enumerate().map(count).collect()
}
