//! A table and the keys that go with it become the cards of a variant's own.

use serde_json::{Map, Value, json};

use super::draft::{CardTable, Draft};
use super::keys::{STANDARD_CARDS, TABLE_READING};
use super::{edits_key, zones_key};
use crate::base::{Error, Result};
use crate::cards::own::{Attribute, OwnCards, Ranking};
use crate::cards::table::{self, Form, Grid, ScriptUse, Settings};

pub struct OwnDeck {
    /// Before `deck.edits`.
    pub as_read: OwnCards,
    pub edited: OwnCards,
}

/// `None` for the usual deck. It leaves `values` with the cards written out, so that they need no other file.
pub fn read(draft: &Draft, values: &mut Map<String, Value>) -> Result<Option<OwnDeck>> {
    values["deck.edits"] = zones_key::without_nulls(&values["deck.edits"]);
    let Some(table) = &draft.table else {
        refuse_idle_keys(draft, values)?;
        return Ok(None);
    };
    for key in STANDARD_CARDS {
        if draft.layer(key) > 0 {
            let error = Error::new(format!("`{key}` cannot be used with cards of your own"));
            return Err(
                draft.blame(key, error.help("leave it out; a card's `count`, or `deck.copies`, gives more cards"))
            );
        }
        values[key] = Value::Null;
    }
    let settings = Settings {
        name_from: serde_json::from_value(values["deck.name_from"].clone()).unwrap_or_default(),
        value_from: values["deck.value_from"].as_str().map(String::from),
        in_order: values["deck.in_order"] == true,
        adds_values: values["flip"] != 1,
        // The script can be loaded only after the cards. On the first pass, any script is assumed to rank them.
        script: draft.script_use.unwrap_or(ScriptUse { ranks_cards: draft.script.is_some(), reads_values: false }),
    };
    let blame = |error: Error| {
        let key = error.key().unwrap_or("deck.cards");
        draft.blame("deck.cards_text", draft.blame(key, error))
    };
    let as_read = match table {
        CardTable::Cells(grid) => {
            write_out(grid, values);
            table::read(grid, &settings).map_err(blame)?
        }
        CardTable::Read(saved) => {
            let cards = reranked(saved, &settings).map_err(blame)?;
            write_out_saved(&cards, values);
            cards
        }
    };
    let mut edited = as_read.clone();
    edits_key::apply(&values["deck.edits"], &mut edited).map_err(|error| draft.blame("deck.edits", error))?;
    Ok(Some(OwnDeck { as_read, edited }))
}

/// Refuses the keys for reading a table when there is no table. The REPL allows all but `deck.edits`, because there they
/// may have to be set before the table that needs them.
fn refuse_idle_keys(draft: &Draft, values: &Map<String, Value>) -> Result<()> {
    let is_set = |key: &&str| {
        draft.layer(key) > 0 && values[*key] != json!({}) && (*key == "deck.edits" || !draft.allows_spare_params)
    };
    match TABLE_READING.into_iter().find(is_set) {
        Some(key) => {
            let error = Error::new(format!("`{key}` is for cards of your own, and these rules have none"));
            Err(draft.blame(key, error.help("set `deck.cards`, or leave it out")))
        }
        None => Ok(()),
    }
}

/// A saved game's cards can be ranked anew by what they hold.
fn reranked(saved: &OwnCards, settings: &Settings) -> Result<OwnCards> {
    let mut own = saved.clone();
    if !settings.name_from.is_empty() {
        let error = Error::new("`deck.name_from` cannot rename the cards of a saved game");
        return Err(error.about_key("deck.name_from").help("set `deck.cards` to their table"));
    } else if settings.in_order {
        own.ranking = Ranking::Place;
        for (card, place) in own.cards.iter_mut().zip(1..) {
            card.value = f64::from(place);
        }
    } else if let Some(written) = &settings.value_from {
        let unusable = || {
            let message = format!("`deck.value_from` is `{written}`, and not every card has a number of that name");
            Error::new(message).about_key("deck.value_from")
        };
        let place = own.attribute(&Attribute::of(written).name).ok_or_else(unusable)?;
        own.ranking = Ranking::Attribute(place);
        for card in &mut own.cards {
            card.value = card.cells[place].number().ok_or_else(unusable)?;
        }
    }
    Ok(own)
}

fn write_out(grid: &Grid, values: &mut Map<String, Value>) {
    values["deck.cards"] = Value::Null;
    match &grid.form {
        Form::Text { source, .. } => values["deck.cards_text"] = source.text.clone().into(),
        Form::Workbook => {
            values["deck.cards_text"] = table::write_delimited(grid.rows.iter().map(|row| &row.cells)).into()
        }
        Form::List => values["deck.cards"] = listed(grid.rows.iter().map(|row| row.cells.clone())),
    }
}

/// Writes out every name, count and value, because an earlier release may have read the saved table by other rules.
fn write_out_saved(own: &OwnCards, values: &mut Map<String, Value>) {
    let heading = |attribute: &Attribute| match attribute.unit.as_str() {
        "" => attribute.title.clone(),
        unit => format!("{} ({unit})", attribute.title),
    };
    let has_value = own.ranking == Ranking::Value;
    let header = ["name", "count", "value"].map(String::from).into_iter().chain(own.attributes.iter().map(heading));
    let rows = own.cards.iter().map(|card| {
        let fixed =
            [card.name.clone(), card.count.to_string(), if has_value { card.value.to_string() } else { String::new() }];
        fixed.into_iter().chain(card.cells.iter().map(ToString::to_string)).collect()
    });
    values["deck.cards"] = listed([header.collect()].into_iter().chain(rows));
    values["deck.in_order"] = (own.ranking == Ranking::Place).into();
    values["deck.value_from"] = match own.ranking {
        Ranking::Attribute(place) => own.attributes[place].title.clone().into(),
        _ => Value::Null,
    };
}

/// A header and rows, as the list of cards that a rule file has.
fn listed(mut rows: impl Iterator<Item = Vec<String>>) -> Value {
    let header = rows.next().unwrap_or_default();
    let card = |row: Vec<String>| match &row[..] {
        [name] => Value::from(name.clone()),
        _ => header.iter().cloned().zip(row).filter(|(_, cell)| !cell.is_empty()).collect(),
    };
    rows.map(card).collect()
}
