//! Cards and grids as CSV that reads back the same.

use serde_json::{Map, Value, json};

use super::delimited::read_delimited;
use super::entry::{Entry, Meaning};
use super::grid::Grid;
use super::layout::same_heading;
use super::read::read;
use super::settings::Settings;
use crate::base::{Source, text};
use crate::cards::own::{Attribute, Cell, Look, OwnCard, OwnCards, Ranking};

/// A table, and how it has to be read.
pub struct Written {
    pub text: String,
    /// The same cell by cell, with the headings first.
    pub rows: Vec<Vec<String>>,
    settings: Settings,
}

impl Written {
    /// Every key for reading a table, by its path. Those that are not needed are null.
    pub fn keys(&self) -> Map<String, Value> {
        let settings = &self.settings;
        let keys = [
            ("deck.name_from", if settings.name_from.is_empty() { Value::Null } else { json!(settings.name_from) }),
            ("deck.value_from", json!(settings.value_from)),
            ("deck.in_order", if settings.in_order { json!(true) } else { Value::Null }),
            ("deck.count_from", json!(settings.count_from)),
            ("deck.ignore", Value::Null),
            ("deck.sheet", Value::Null),
        ];
        keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    fn reads_as(&self, own: &OwnCards) -> bool {
        let read = read_delimited(&Source::new("", self.text.as_str())).and_then(|grid| read(&grid, &self.settings));
        read.is_ok_and(|read| {
            read.cards == own.cards && read.attributes == own.attributes && read.ranking == own.ranking
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// As a person would type it.
    Plain,
    /// Nothing is left for the reader to work out.
    Stated,
}

/// The cards may have been read by an earlier release, or edited, so this checks that the plain form gives them back.
pub fn write(own: &OwnCards, reads_times: bool) -> Written {
    let mut plain = write_in(own, Style::Plain);
    plain.settings.reads_times = reads_times;
    if plain.reads_as(own) { plain } else { write_in(own, Style::Stated) }
}

/// A workbook's cells. A blank row stays, since it can set a title apart.
pub fn write_grid(grid: &Grid) -> String {
    let width = grid.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (place, row) in grid.rows.iter().enumerate() {
        if place > 0 && row.number - 1 > grid.rows[place - 1].number {
            lines.push(Vec::new());
        }
        lines.push((0..width).map(|column| row.entry(column).clone()).collect());
    }
    csv(&lines)
}

fn write_in(own: &OwnCards, style: Style) -> Written {
    let is_taken = |heading: &str| own.attributes.iter().any(|attribute| same_heading(heading, &attribute.title));
    let free = |wanted: &str| {
        let mut headings = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
        headings.find(|heading| !is_taken(heading)).unwrap_or_default()
    };
    let name_heading = match (&own.named_by[..], style) {
        ([heading], Style::Plain) if !heading.is_empty() => heading.clone(),
        _ => free("name"),
    };
    let count_heading = free("count");
    let is_stated = style == Style::Stated;
    let has_counts = is_stated || own.cards.iter().any(|card| card.count != 1);
    let has_values = own.ranking == Ranking::Value;

    let mut header = vec![literal(&name_heading)];
    if has_counts {
        header.push(literal(&count_heading));
    }
    if has_values {
        header.push(literal("value"));
    }
    header.extend(own.attributes.iter().map(attribute_heading));
    let mut lines = vec![header];
    for card in &own.cards {
        let mut line = vec![name(card, own.ranking, style)];
        if has_counts {
            line.push(number(card.count as f64));
        }
        if has_values {
            line.push(number(card.value));
        }
        line.extend(card.cells.iter().map(|cell| entry(cell, style)));
        lines.push(line);
    }
    let value_from = match own.ranking {
        Ranking::Attribute(place) => Some(own.attributes[place].title.clone()),
        Ranking::Names if is_stated => Some(name_heading.clone()),
        _ => None,
    };
    let settings = Settings {
        name_from: if name_heading == "name" { Vec::new() } else { vec![name_heading] },
        value_from,
        count_from: (is_stated || (has_counts && count_heading != "count")).then_some(count_heading),
        in_order: own.ranking == Ranking::Place,
        // The text has to do for any script, so it is checked against one that plays on every attribute.
        script_text: "attributes".into(),
        ..Settings::default()
    };
    let rows = lines.iter().map(|line| line.iter().map(Entry::to_string).collect()).collect();
    Written { text: csv(&lines), rows, settings }
}

/// An earlier release had no pictures or colours, so its column of such a name has to say that it is a fact.
fn attribute_heading(attribute: &Attribute) -> Entry {
    let is_fact_in_disguise = attribute.look.is_none() && Look::called(&attribute.name).is_some();
    let heading = heading(attribute);
    if is_fact_in_disguise { Entry::stated(&heading, Meaning::Text) } else { literal(&heading) }
}

/// A heading that itself ends like a stated meaning keeps that ending.
fn literal(heading: &str) -> Entry {
    let is_read_whole = Entry::read(heading).meaning == Meaning::Unstated;
    Entry::stated(heading, if is_read_whole { Meaning::Unstated } else { Meaning::Text })
}

/// The title with its unit, in brackets that the title does not use.
fn heading(attribute: &Attribute) -> String {
    let Attribute { title, unit, .. } = attribute;
    let headings =
        [title.clone(), format!("{title} ({unit})"), format!("{title} [{unit}]"), format!("{title}（{unit}）")];
    let gives_it_back = |heading: &String| {
        let read = Attribute::of(heading);
        read.title == *title && read.unit == *unit
    };
    headings.into_iter().find(gives_it_back).unwrap_or_else(|| title.clone())
}

fn name(card: &OwnCard, ranking: Ranking, style: Style) -> Entry {
    let meaning = match (style, ranking) {
        (Style::Plain, _) => Meaning::Unstated,
        (Style::Stated, Ranking::Names) => Meaning::Number(card.value),
        (Style::Stated, _) => Meaning::Text,
    };
    Entry::stated(&card.name, meaning)
}

fn number(number: f64) -> Entry {
    Entry::number(&number.to_string(), number)
}

fn entry(cell: &Cell, style: Style) -> Entry {
    match (cell, style) {
        (Cell::Blank, _) => Entry::default(),
        (Cell::Number(amount), _) => number(*amount),
        (Cell::Fraction(_, text) | Cell::Text(text), Style::Plain) => Entry::stated(text, Meaning::Unstated),
        (Cell::Fraction(amount, text), Style::Stated) => Entry::stated(text, Meaning::Number(*amount)),
        (Cell::Text(text), Style::Stated) => Entry::stated(text, Meaning::Text),
    }
}

fn csv(lines: &[Vec<Entry>]) -> String {
    let cell = |entry: &Entry| {
        let cell = entry.to_string();
        if cell.contains([',', '"']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
    };
    let mut table = String::from("sep=,\n");
    for line in lines {
        table += &text::join(line.iter().map(cell), ",");
        table.push('\n');
    }
    table
}
