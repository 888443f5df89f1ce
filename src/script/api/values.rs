//! Rhai's values to and from the engine's plain ones, and both in words.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, Map, Position};
use serde_json::Value as Json;

use crate::base::{Error, Result, limits, text};
use crate::cards::{Card, Ranks};
use crate::engine::{Object, Value, Verdict};
use crate::rules::{Seat, Zone};

/// A script's `game`. The table itself stays in the host.
#[derive(Clone)]
pub struct GameHandle;

/// The `trick` of `on_trick`.
#[derive(Clone)]
pub struct TrickHandle {
    pub winner: Option<Seat>,
}

/// What `labelled(strength, text)` makes.
#[derive(Clone)]
pub struct Labelled {
    pub strength: Dynamic,
    pub label: String,
}

/// The tag of [`Value::AnySuit`].
const ANY_SUIT: i16 = 1;

pub type Answer<T> = std::result::Result<T, Box<EvalAltResult>>;

pub(super) fn register_types(engine: &mut Engine) {
    engine
        .register_type_with_name::<Card>("card")
        .register_type_with_name::<GameHandle>("game")
        .register_type_with_name::<TrickHandle>("trick")
        .register_type_with_name::<Zone>("zone")
        .register_type_with_name::<Labelled>("labelled")
        .register_type_with_name::<Verdict>("result");
}

/// Sends one of this program's errors up through Rhai, which adds the place.
pub fn raise(error: Error) -> Box<EvalAltResult> {
    if error.is_waiting() {
        // A script's `try` cannot catch this kind.
        return EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into();
    }
    EvalAltResult::ErrorRuntime(Dynamic::from(error), Position::NONE).into()
}

/// Reads a seat's number at a table of `players`.
#[inline]
pub fn to_seat(value: &Value, players: usize) -> Result<Seat> {
    value.as_whole().and_then(|number| Seat::numbered(number, players)).ok_or_else(|| not_a_seat(value, players))
}

#[cold]
fn not_a_seat(value: &Value, players: usize) -> Error {
    if let Some(number) = value.as_whole() {
        return Error::new(format!("there is no seat {number}")).help(format!("seats count from 1 to {players}"));
    }
    let error = Error::new(format!("a seat is a whole number, not {}", kind_of(value)));
    if value.is_nothing() { error.help("`trick.winner` is `()` when nobody took the trick") } else { error }
}

pub fn from_json(value: &Json) -> Dynamic {
    match value {
        Json::Null => Dynamic::UNIT,
        Json::Bool(value) => (*value).into(),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Dynamic::from_int)
        }
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(from_json).collect::<Array>().into(),
        Json::Object(map) => map.iter().map(|(name, value)| (name.into(), from_json(value))).collect::<Map>().into(),
    }
}

/// What is opaque comes back as `()`.
pub fn to_dynamic(value: &Value) -> Dynamic {
    if let Some(items) = value.items() {
        return items.map(|item| to_dynamic(&item)).collect::<Array>().into();
    }
    if let Some(text) = value.as_text() {
        return (&*text).into();
    }
    match (value, value.as_object()) {
        (Value::False | Value::True, _) => (*value == Value::True).into(),
        (Value::Whole(number), _) => (*number).into(),
        (Value::Decimal(number), _) => number.get().into(),
        (Value::Char(letter), _) => letter.get().into(),
        (Value::Card(card), _) => Dynamic::from(card.get()),
        (Value::AnySuit(card), _) => {
            let mut card = Dynamic::from(card.get());
            card.set_tag(ANY_SUIT.into());
            card
        }
        (Value::Range(ends), _) => (i64::from(ends.get()[0])..ends.get()[1].into()).into(),
        (Value::InclusiveRange(ends), _) => (i64::from(ends.get()[0])..=ends.get()[1].into()).into(),
        (Value::Zone(zone), _) => Dynamic::from(zone.get()),
        (Value::Game, _) => Dynamic::from(GameHandle),
        (Value::Trick(winner), _) => Dynamic::from(TrickHandle { winner: winner.get() }),
        (_, Some(Object::Verdict(verdict))) => Dynamic::from(verdict.clone()),
        (_, Some(Object::Labelled { strength, label })) => {
            Dynamic::from(Labelled { strength: to_dynamic(strength), label: label.clone() })
        }
        _ => value.entries().map_or(Dynamic::UNIT, |entries| {
            let entry = |(key, value): &(Value, Value)| Some(((&*key.as_text()?).into(), to_dynamic(value)));
            entries.iter().filter_map(entry).collect::<Map>().into()
        }),
    }
}

pub fn from_dynamic(value: &Dynamic) -> Value {
    from_nested(value, 0)
}

fn from_nested(value: &Dynamic, depth: usize) -> Value {
    let inner = |value: &Dynamic| from_nested(value, depth + 1);
    if let Some(simple) = from_simple(value) {
        simple
    } else if depth > limits::NESTING {
        // Past where anything is stored or shown.
        opaque(value, String::new())
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().map(inner).collect()
    } else if let Ok(map) = value.as_map_ref() {
        Value::map(map.iter().map(|(key, value)| (key.as_str().into(), inner(value))))
    } else if let Some(labelled) = value.read_lock::<Labelled>() {
        Object::Labelled { strength: inner(&labelled.strength), label: labelled.label.clone() }.into()
    } else if value.is::<FnPtr>() {
        opaque(value, "a function".into())
    } else {
        opaque(value, format!("{:?}", value.flatten_clone()))
    }
}

fn from_simple(value: &Dynamic) -> Option<Value> {
    let card = |card: Card| {
        if i64::from(value.tag()) == i64::from(ANY_SUIT) { Value::AnySuit(card.into()) } else { card.into() }
    };
    let ends = |start: i64, end: i64| Some([i32::try_from(start).ok()?, i32::try_from(end).ok()?].into());

    (value.as_int().map(Value::from))
        .or_else(|_| value.as_unit().map(|()| Value::Nothing))
        .or_else(|_| value.as_bool().map(Value::from))
        .or_else(|_| value.as_float().map(Value::from))
        .or_else(|_| value.as_char().map(|letter| Value::Char(letter.into())))
        .or_else(|_| value.as_immutable_string_ref().map(|text| text.as_str().into()))
        .ok()
        .or_else(|| value.is::<GameHandle>().then_some(Value::Game))
        .or_else(|| value.read_lock::<Card>().map(|found| card(*found)))
        .or_else(|| value.read_lock::<Zone>().map(|zone| Value::Zone((*zone).into())))
        .or_else(|| value.read_lock::<TrickHandle>().map(|trick| Value::Trick(trick.winner.into())))
        .or_else(|| value.read_lock::<Verdict>().map(|verdict| Object::Verdict(verdict.clone()).into()))
        .or_else(|| value.read_lock::<Range<i64>>().and_then(|range| ends(range.start, range.end)).map(Value::Range))
        .or_else(|| {
            let range = value.read_lock::<RangeInclusive<i64>>()?;
            ends(*range.start(), *range.end()).map(Value::InclusiveRange)
        })
}

fn opaque(value: &Dynamic, shown: String) -> Value {
    Object::Opaque { kind: kind_named(value.type_name()).unwrap_or("that kind of value"), shown }.into()
}

/// Whether it has captured a variable that can change, which would be state that cannot be rewound.
pub fn holds_closure(value: &Dynamic) -> bool {
    let can_change = |captured: &Dynamic| (captured.is_shared() && !captured.is_read_only()) || holds_closure(captured);
    value.read_lock::<FnPtr>().is_some_and(|function| function.iter_curry().any(can_change))
        || value.as_array_ref().is_ok_and(|items| items.iter().any(holds_closure))
        || value.as_map_ref().is_ok_and(|map| map.values().any(holds_closure))
}

pub fn kind_of(value: &Value) -> &'static str {
    match (value, value.as_object()) {
        (Value::Nothing, _) => "`()`",
        (Value::False | Value::True, _) => "true or false",
        (Value::Whole(_), _) => "a whole number",
        (Value::Decimal(_), _) => "a decimal number",
        (Value::Char(_) | Value::ShortText(_), _) | (_, Some(Object::Text(_))) => "text",
        (Value::Card(_) | Value::AnySuit(_), _) => "a card",
        (Value::Numbers(_) | Value::Cards(_), _) | (_, Some(Object::List(_))) => "a list",
        (Value::Range(_) | Value::InclusiveRange(_), _) => "a range",
        (Value::Zone(_), _) => "a zone",
        (Value::Game, _) => "the game",
        (Value::Trick(_), _) => "a trick",
        (_, Some(Object::Verdict(_))) => "a result from `win` or `draw`",
        (_, Some(Object::Labelled { .. })) => "a labelled strength",
        (_, Some(Object::Opaque { kind, .. })) => kind,
        (Value::Object(_), _) => "a map",
    }
}

pub fn kind_of_dynamic(value: &Dynamic) -> &'static str {
    kind_of(&from_dynamic(value))
}

/// One of Rhai's type names, in this program's words.
pub fn kind_named(name: &str) -> Option<&'static str> {
    Some(match name {
        "()" => "`()`",
        "bool" => "true or false",
        "i64" => "a whole number",
        "f64" => "a decimal number",
        "char" | "string" | "&str | ImmutableString | String" => "text",
        "array" => "a list",
        "map" => "a map",
        "Fn" => "a function",
        "range" | "range=" => "a range",
        "card" => "a card",
        "game" => "the game",
        "trick" => "a trick",
        "zone" => "a zone",
        "labelled" => "a labelled strength",
        _ => return None,
    })
}

/// A value as a script would write it, safe to print.
pub fn show(value: &Value, ranks: &Ranks) -> String {
    text::clean(&show_nested(value, ranks, 0))
}

fn show_nested(value: &Value, ranks: &Ranks, depth: usize) -> String {
    let inner = |value: &Value| show_nested(value, ranks, depth + 1);
    if depth > limits::NESTING {
        return "...".into();
    } else if let Some(items) = value.items() {
        return format!("[{}]", text::join(items.map(|item| inner(&item)), ", "));
    } else if let Some(entries) = value.entries() {
        let entry = |(key, value): &(Value, Value)| format!("{}: {}", to_dynamic(key), inner(value));
        return format!("#{{{}}}", text::join(entries.iter().map(entry), ", "));
    }
    match (value, value.as_object()) {
        (Value::Card(card) | Value::AnySuit(card), _) => ranks.spell(card.get()),
        (_, Some(Object::Verdict(verdict))) => {
            verdict.winner.map_or_else(|| "draw()".into(), |seat| format!("win({seat})"))
        }
        (Value::Trick(winner), _) => format!("trick(winner: {})", show_nested(&winner.get().into(), ranks, 0)),
        (Value::Zone(_), _) => "a zone".into(),
        (Value::Game, _) => "game".into(),
        (_, Some(Object::Labelled { strength, label })) => format!("labelled({}, {label:?})", inner(strength)),
        (_, Some(Object::Opaque { shown, .. })) => shown.clone(),
        _ => format!("{:?}", to_dynamic(value)),
    }
}

pub fn not_whole(what: &str, value: &Value) -> Error {
    let error = Error::new(format!("{what} must be a whole number, not {}", kind_of(value)));
    match value {
        Value::Decimal(_) => error.help("`.to_int()` makes a decimal whole"),
        _ if value.list_len().is_some() => error.help("`.len()` counts a list"),
        _ if value.as_card().is_some() => error.help("`.rank` is a card's number"),
        _ => error,
    }
}
