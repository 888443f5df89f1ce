//! The `zones` key: its standard form, how layers of it merge, and the zones that it declares.

use serde_json::{Map, Value, json};

use super::node::Node;
use super::zone::{BUILT_IN, DeclaredZone, Face};
use crate::base::{Error, Result, limits, text};
use crate::cards::{Deck, notation};

pub const FIELDS: [&str; 3] = ["face", "each_player", "cards"];

/// The standard form of the value at `path`, which is the names after `zones.`, as a whole `zones`.
pub fn check(path: &[&str], node: &Node) -> Result<Value> {
    if matches!(node, Node::Map(entries) if entries.len() > limits::ZONES) {
        return Err(too_many());
    }
    let nested = |path: &[&str], value: Value| path.iter().rev().fold(value, |value, name| json!({ *name: value }));
    if let [name, ..] = path {
        check_name(name)?;
    }
    match (path, node) {
        ([] | [_], Node::Map(entries)) => {
            let mut whole = nested(path, json!({}));
            for (index, (name, node)) in entries.iter().enumerate() {
                let name = text::snake_case(name);
                if entries[..index].iter().any(|(other, _)| text::snake_case(other) == name) {
                    return Err(Error::new(format!("`{name}` is set twice")).help("keep one of them"));
                }
                overlay(&mut whole, check(&[path, &[&name]].concat(), node)?);
            }
            Ok(whole)
        }
        ([] | [_], Node::Null) => Ok(nested(path, Value::Null)),
        ([] | [_], _) => Err(Error::new(format!("a zone is a name with its settings, not {}", node.describe()))
            .help("write `zones: {middle: {}}`, or `zones: {prison: {each_player: true, face: down}}`")),
        ([_, field], _) => Ok(nested(path, check_field(field, node)?)),
        _ => Err(Error::new(format!("unknown key `zones.{}`", path.join(".")))),
    }
}

fn too_many() -> Error {
    Error::new(format!("there may be at most {} zones", limits::ZONES))
}

fn check_name(name: &str) -> Result<()> {
    if BUILT_IN.contains(&name) {
        return Err(Error::new(format!("the zone `{name}` is built in")).help("leave it out, or choose another name"));
    }
    if !(1..=limits::NAME_CHARS).contains(&name.chars().count())
        || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
    {
        let error = Error::new(format!("`{name}` cannot name a zone"));
        return Err(error.help(format!("use up to {} letters, digits and `_`", limits::NAME_CHARS)));
    }
    Ok(())
}

fn check_field(field: &str, node: &Node) -> Result<Value> {
    let wrong = |wanted: &str| Error::new(format!("a zone's `{field}` must be {wanted}, not {}", node.describe()));
    let word = node.text().map(|word| text::snake_case(&word));
    match field {
        _ if !FIELDS.contains(&field) => {
            let help = format!("a zone has {}", text::list(FIELDS, "and"));
            Err(Error::new(format!("a zone has no `{field}`")).suggest(field, FIELDS, help))
        }
        _ if matches!(node, Node::Null) => Ok(Value::Null),
        "face" => word
            .filter(|word| ["up", "down", "owner"].contains(&word.as_str()))
            .map(Value::from)
            .ok_or_else(|| wrong("up, down or owner")),
        "each_player" => node.flag().map(Value::from).ok_or_else(|| wrong("true or false")),
        _ => node.pile().map(Value::from).ok_or_else(|| wrong("cards, as in `AS KD 7`")),
    }
}

/// Merges maps key by key. A `null` is kept, until `without_nulls` takes it to mean "not set".
pub fn overlay(under: &mut Value, over: Value) {
    match (under, over) {
        (Value::Object(under), Value::Object(over)) => {
            for (name, value) in over {
                overlay(under.entry(name).or_insert(Value::Null), value);
            }
        }
        (under, over) => *under = over,
    }
}

pub fn without_nulls(value: &Value) -> Value {
    let Value::Object(map) = value else { return value.clone() };
    let set = map.iter().filter(|(_, value)| !value.is_null());
    set.map(|(name, value)| (name.clone(), without_nulls(value))).collect::<Map<_, _>>().into()
}

/// `room` is how many cards the limit leaves for them.
pub fn declared(zones: &Value, deck: &Deck, players: usize, mut room: usize) -> Result<Vec<DeclaredZone>> {
    let zones = zones.as_object().into_iter().flatten();
    if zones.clone().count() > limits::ZONES {
        return Err(too_many());
    }
    let zone = |(name, zone): (&String, &Value)| {
        let is_each_players = zone["each_player"] == true;
        let cards = notation::read_pile(&deck.ranks, zone["cards"].as_str().unwrap_or(""))
            .map_err(|error| error.note(format!("in the cards of the zone `{name}`")))?;
        let face = match zone["face"].as_str() {
            Some("down") => Face::Down,
            Some("owner") if is_each_players => Face::Owner,
            Some("owner") => {
                return Err(Error::new(format!("the zone `{name}` is shared, so it has no owner to see it"))
                    .help("add `each_player: true`"));
            }
            _ => Face::Up,
        };
        let copies = if is_each_players { players } else { 1 };
        room = room.checked_sub(cards.len() * copies).ok_or_else(|| {
            Error::new(format!(
                "the deal and the zones may have at most {} in all",
                text::counted(limits::CARDS, "card")
            ))
        })?;
        Ok(DeclaredZone { name: name.clone(), face, is_each_players, cards: vec![cards; copies] })
    };
    zones.map(zone).collect()
}
