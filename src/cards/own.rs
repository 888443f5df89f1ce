//! Cards of a variant's own. Each is a rank with no suit, and this is what else is known of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Card;
use crate::base::text;

const INDEX_NAMES: [&str; 6] = ["id", "no", "nr", "index", "row", "s_no"];

/// The cards as they were read. Saved games hold this, so its serialised form is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnCards {
    /// The headings of the columns that the names come from; none if the cards are only numbered.
    pub named_by: Vec<String>,
    pub ranking: Ranking,
    /// In the table's order.
    pub attributes: Vec<Attribute>,
    /// By the card's place in the list.
    pub cards: Vec<OwnCard>,
}

/// Where the cards' values come from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ranking {
    /// The names are numbers or sums.
    Names,
    /// A column that is no attribute.
    Value,
    /// The attribute with this place.
    Attribute(usize),
    /// The place in the list, from 1.
    Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnCard {
    pub name: String,
    pub count: usize,
    pub value: f64,
    /// One for each attribute.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attribute {
    /// In lower snake case, and in NFC.
    pub name: String,
    /// As the header has it, without the unit.
    pub title: String,
    pub unit: String,
    /// Whether it only numbers the rows, and is no fact of a card.
    pub is_index: bool,
    /// Set if it says what a card looks like, which is no fact either.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<Look>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    Picture,
    Colour,
}

impl Look {
    /// By an attribute's name.
    pub fn called(name: &str) -> Option<Self> {
        match name {
            "picture" | "image" | "photo" => Some(Self::Picture),
            "colour" | "color" => Some(Self::Colour),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cell {
    Blank,
    Number(f64),
    /// A number that is printed as it was written, such as `3/4` or a workbook's `0.4M`.
    Fraction(f64, String),
    Text(String),
}

impl Attribute {
    /// The heading `Top Speed (km/h)` gives `top_speed`.
    pub fn of(heading: &str) -> Self {
        let heading = &text::nfc(heading);
        let with_unit = |(open, close): (char, char)| {
            heading.strip_suffix(close)?.split_once(open).filter(|(title, _)| !title.is_empty())
        };
        let (title, unit) =
            [('(', ')'), ('[', ']'), ('（', '）')].into_iter().find_map(with_unit).unwrap_or((heading, ""));
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = if title == "#" { "number".into() } else { text::join(words, "_").to_lowercase() };
        let is_index = title.ends_with('#')
            || INDEX_NAMES.contains(&name.as_str())
            || name.ends_with("_id")
            || name.ends_with("_no");
        Self { name, title: text::clean(title.trim()), unit: text::clean(unit.trim()), is_index, look: None }
    }
}

impl Cell {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) | Self::Fraction(number, _) => Some(*number),
            Self::Blank | Self::Text(_) => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => Ok(()),
            Self::Number(number) => number.fmt(f),
            Self::Fraction(_, text) | Self::Text(text) => f.write_str(text),
        }
    }
}

/// `50 km/h`, `75%` or `-£1.50`.
pub fn with_unit(number: &str, unit: &str) -> String {
    match (unit, number.strip_prefix('-')) {
        ("$" | "£" | "€" | "¥" | "₹", Some(size)) => format!("-{unit}{size}"),
        ("$" | "£" | "€" | "¥" | "₹", None) => format!("{unit}{number}"),
        ("" | "%", _) => format!("{number}{unit}"),
        _ => format!("{number} {unit}"),
    }
}

impl OwnCards {
    pub fn attribute(&self, name: &str) -> Option<usize> {
        let find = |name: &str| self.attributes.iter().position(|attribute| attribute.name == name);
        // Scripts call this for every `card[name]`. To save time, the name is normalised only if it is not found as it is.
        find(name).or_else(|| find(&text::nfc(name)))
    }

    pub fn cell(&self, card: Card, attribute: usize) -> &Cell {
        &self.cards[card.place()].cells[attribute]
    }

    /// With its unit: `50 km/h`, `£1.50`.
    pub fn text(&self, card: Card, attribute: usize) -> String {
        match (self.cell(card, attribute), self.attributes[attribute].unit.as_str()) {
            (Cell::Blank, _) => String::new(),
            (Cell::Text(text) | Cell::Fraction(_, text), _) => text.clone(),
            (Cell::Number(number), sign @ ("$" | "£" | "€" | "¥" | "₹")) => {
                let cents = format!("{:.2}", number.abs());
                let is_cents = number.fract() != 0.0 && cents.parse() == Ok(number.abs());
                let size = if is_cents { text::thousands(cents) } else { text::thousands(number.abs()) };
                format!("{}{sign}{size}", if *number < 0.0 { "-" } else { "" })
            }
            // A year has no comma.
            (Cell::Number(number), "") if number.abs() < 10_000.0 => number.to_string(),
            (Cell::Number(number), unit) => with_unit(&text::thousands(number), unit),
        }
    }

    /// The places of the attributes that are no index, picture or colour.
    pub fn facts(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.attributes.len())
            .filter(|&place| !self.attributes[place].is_index && self.attributes[place].look.is_none())
    }

    /// A card's picture or colour as it is written, if it has one.
    pub fn look(&self, card: Card, look: Look) -> Option<&str> {
        let place = self.attributes.iter().position(|attribute| attribute.look == Some(look))?;
        if let Cell::Text(text) = self.cell(card, place) { Some(text) } else { None }
    }

    /// Whether any card has a number for an attribute.
    pub fn has_numbers(&self, attribute: usize) -> bool {
        self.cards.iter().any(|card| card.cells[attribute].number().is_some())
    }

    /// Whether the values were given, and are neither the names nor the places.
    pub fn has_values(&self) -> bool {
        matches!(self.ranking, Ranking::Value | Ranking::Attribute(_))
    }
}
