//! A value as it was written in YAML.

use std::collections::HashSet;

use serde_json::Value;

use crate::base::{numbers, text};
use crate::cards::notation;

#[derive(Clone, Debug)]
pub enum Node {
    Null,
    Bool(bool),
    /// A number, and how it was written.
    Whole(i128, String),
    Decimal(f64, String),
    Text {
        text: String,
        quoted: bool,
    },
    List(Vec<Node>),
    /// In the order written, duplicate keys included.
    Map(Vec<(String, Node)>),
}

impl Node {
    pub fn from_json(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => match number.as_i128() {
                Some(whole) => Self::Whole(whole, number.to_string()),
                None => Self::Decimal(number.as_f64().unwrap_or(f64::NAN), number.to_string()),
            },
            Value::String(text) => Self::Text { text: text.clone(), quoted: true },
            Value::Array(items) => Self::List(items.iter().map(Self::from_json).collect()),
            Value::Object(map) => {
                Self::Map(map.iter().map(|(name, value)| (name.clone(), Self::from_json(value))).collect())
            }
        }
    }

    pub(super) fn text(&self) -> Option<String> {
        match self {
            Self::Bool(value) => Some(value.to_string()),
            Self::Whole(value, _) => Some(value.to_string()),
            Self::Decimal(value, _) => Some(value.to_string()),
            Self::Text { text, .. } => Some(text.clone()),
            Self::Null | Self::List(_) | Self::Map(_) => None,
        }
    }

    /// As [`Self::text`], but a number keeps its spelling: `1.10`.
    pub(super) fn written(&self) -> Option<String> {
        match self {
            Self::Whole(_, written) | Self::Decimal(_, written) => Some(written.clone()),
            _ => self.text(),
        }
    }

    /// Replaces each `<<: *other` by the entries of `other` that the map lacks.
    pub(super) fn apply_merge_keys(&mut self) {
        let entries = match self {
            Self::List(items) => {
                for item in items {
                    item.apply_merge_keys();
                }
                return;
            }
            Self::Map(entries) => entries,
            _ => return,
        };
        for (_, value) in entries.iter_mut() {
            value.apply_merge_keys();
        }
        let sources = |value: &Self| -> Option<Vec<(String, Self)>> {
            let entries = |map: &Self| if let Self::Map(entries) = map { Some(entries.clone()) } else { None };
            let maps = value.list().unwrap_or(std::slice::from_ref(value));
            Some(maps.iter().map(entries).collect::<Option<Vec<_>>>()?.concat())
        };
        let Some(at) = entries.iter().position(|(key, _)| key == "<<") else { return };
        let Some(merged) = sources(&entries[at].1) else { return };
        let mut keys: HashSet<String> = entries.iter().map(|(key, _)| key.clone()).collect();
        let own = entries.len();
        entries.extend(merged.into_iter().filter(|(key, _)| keys.insert(key.clone())));
        // Errors find their place by an entry's index. Moving a merged entry into the gap keeps the written ones in place.
        if entries.len() > own {
            entries.swap_remove(at)
        } else {
            entries.remove(at)
        };
    }

    pub(super) fn list(&self) -> Option<&[Node]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub(super) fn flag(&self) -> Option<bool> {
        match self.text()?.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    pub(super) fn whole(&self, least: i64, most: i64) -> Option<i64> {
        i64::try_from(numbers::whole(&self.text()?)?).ok().filter(|number| (least..=most).contains(number))
    }

    /// A deal is text, or a list of piles.
    pub(super) fn deal(&self) -> Option<String> {
        let Some(piles) = self.list() else { return self.text() };
        let piles: Option<Vec<String>> = piles.iter().map(Self::pile).collect();
        Some(piles?.join(" / "))
    }

    /// A pile is text, or a list. An item of a list is one card, whatever is in it.
    pub(super) fn pile(&self) -> Option<String> {
        let Some(cards) = self.list() else { return self.text() };
        let word = |card: &Self| card.written().map(|card| if card == "*" { card } else { notation::quoted(&card) });
        let words: Option<Vec<String>> = cards.iter().map(word).collect();
        Some(words?.join(" "))
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Null => "nothing".into(),
            Self::List(items) => format!("a list of {}", text::counted(items.len(), "item")),
            Self::Map(_) => "a section of keys".into(),
            _ => format!("`{}`", self.text().unwrap_or_default()),
        }
    }
}
