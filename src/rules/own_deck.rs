//! A table and the keys that go with it become the cards of a variant's own.

use serde_json::{Map, Value, json};

use super::draft::{CardTable, Draft};
use super::keys::{STANDARD_CARDS, TABLE_READING};
use super::origin::Origin;
use super::{AddedRule, edits_key, zones_key};
use crate::base::{Error, Result, text};
use crate::cards::own::{Attribute, OwnCards, Ranking};
use crate::cards::table::{self, Form, Grid, ScriptUse, Settings};

pub struct OwnDeck {
    /// Before `deck.edits`.
    pub as_read: OwnCards,
    pub edited: OwnCards,
}

/// `None` for the usual deck. It leaves `values` with the cards written out, so that they need no other file.
pub fn read(draft: &Draft, house_rules: &[AddedRule], values: &mut Map<String, Value>) -> Result<Option<OwnDeck>> {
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
    let settings = settings(draft, house_rules, values);
    let blame = |error: Error| {
        let keys = [error.key().unwrap_or("deck.cards"), "deck.cards", "deck.cards_text", "deck.make"];
        keys.into_iter().fold(error, |error, key| draft.blame(key, error))
    };
    let as_read = match table {
        CardTable::Cells(grid) => {
            refuse_idle_sheet(grid, values).map_err(blame)?;
            let cards = table::read(grid, &settings).map_err(blame)?;
            if !values["deck.make"].is_null() {
                values["deck.make"] = zones_key::without_nulls(&values["deck.make"]);
            } else if settings.ignore.is_empty() {
                write_out(grid, values)
            } else {
                // Columns that are left out may be private, so their table is not passed on.
                write_out_cards(&cards, values)
            }
            cards
        }
        CardTable::Read(saved) => {
            refuse_rereading(draft).map_err(blame)?;
            let cards = reranked(saved, &settings).map_err(blame)?;
            write_out_cards(&cards, values);
            cards
        }
    };
    let mut edited = as_read.clone();
    edits_key::apply(&values["deck.edits"], &mut edited).map_err(|error| draft.blame("deck.edits", error))?;
    Ok(Some(OwnDeck { as_read, edited }))
}

impl Draft {
    /// What is hidden in the workbook of cards, as in "1 sheet and 2 rows". `None` if nothing is.
    pub fn hidden_in_workbook(&self) -> Option<String> {
        let Some(CardTable::Cells(grid)) = &self.table else { return None };
        let Form::Workbook(workbook) = &grid.form else { return None };
        let hidden = workbook.hidden;
        let counts = [(hidden.sheets, "sheet"), (hidden.rows, "row"), (hidden.columns, "column")];
        let parts: Vec<String> = counts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| text::counted(count, noun))
            .collect();
        if parts.is_empty() { None } else { Some(text::list(parts, "and")) }
    }
}

fn settings(draft: &Draft, house_rules: &[AddedRule], values: &Map<String, Value>) -> Settings {
    let heading = |key: &str| values[key].as_str().map(String::from);
    let headings = |key: &str| serde_json::from_value(values[key].clone()).unwrap_or_default();
    let of_house_rules = house_rules.iter().filter_map(|rule| Some((rule.script.as_ref()?, &rule.params)));
    let scripts = draft.script.iter().map(|script| (script, &draft.params)).chain(of_house_rules);
    let script_text = text::join(scripts.map(|(script, params)| format!("{} {}", script.text, json!(params))), " ");
    let script_text = text::nfc(&script_text).to_lowercase();
    Settings {
        name_from: headings("deck.name_from"),
        value_from: heading("deck.value_from"),
        count_from: heading("deck.count_from"),
        ignore: headings("deck.ignore"),
        in_order: values["deck.in_order"] == true,
        reads_times: draft.reads_times(),
        adds_values: values["flip"] != 1,
        // The script can be loaded only after the cards. On the first pass, any script is assumed to rank them.
        script: draft.script_use.unwrap_or(ScriptUse { ranks_cards: !script_text.is_empty(), reads_values: false }),
        script_text,
    }
}

fn refuse_idle_sheet(grid: &Grid, values: &Map<String, Value>) -> Result<()> {
    if values["deck.sheet"].is_null() || matches!(grid.form, Form::Workbook(_)) {
        return Ok(());
    }
    let error = Error::new("`deck.sheet` is for a workbook, and these cards are not in one");
    Err(error.about_key("deck.sheet").help("leave it out"))
}

/// A saved game has its cards, and not their table.
fn refuse_rereading(draft: &Draft) -> Result<()> {
    let keys = ["deck.name_from", "deck.count_from", "deck.ignore", "deck.sheet"];
    let is_set_anew = |key: &&str| draft.settings.get(*key).is_some_and(|set| !matches!(set.origin, Origin::Saved));
    let Some(key) = keys.into_iter().find(is_set_anew) else { return Ok(()) };
    let change = if key == "deck.name_from" { "rename" } else { "change" };
    let error = Error::new(format!("`{key}` cannot {change} the cards of a saved game"));
    Err(error.about_key(key).help("set `deck.cards` to their table"))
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
    if settings.in_order {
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
        Form::Workbook(_) => {
            values["deck.cards_text"] = table::write_grid(grid).into();
            values["deck.sheet"] = Value::Null;
        }
        Form::List => values["deck.cards"] = listed(grid),
    }
}

/// Writes out every name, count and value, and nothing else of the table that they were read from.
fn write_out_cards(own: &OwnCards, values: &mut Map<String, Value>) {
    let written = table::write(own, values["deck.show"] == "clock");
    values["deck.cards"] = Value::Null;
    values.extend(written.keys());
    values["deck.in_order"] = (own.ranking == Ranking::Place).into();
    values["deck.cards_text"] = written.text.into();
}

/// The list of cards that a rule file has. The first has every field, so that the fields keep their order.
fn listed(grid: &Grid) -> Value {
    let Some((header, rows)) = grid.rows.split_first() else { return Value::Null };
    let mut cards = Vec::new();
    for row in rows {
        let mut fields = Map::new();
        for (column, heading) in header.cells.iter().enumerate() {
            let entry = row.entry(column);
            if !entry.is_empty() || cards.is_empty() {
                fields.insert(heading.to_string(), entry.to_string().into());
            }
        }
        cards.push(if fields.len() == 1 { row.entry(0).to_string().into() } else { Value::from(fields) });
    }
    cards.into()
}
