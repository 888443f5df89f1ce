//! The commonest functions of Rhai's library, for the kinds of value that they usually get.
//!
//! Each returns `None`, with nothing changed, where Rhai's own function has to be called.

use std::fmt::Write;
use std::ops::Range;

use rhai::FloatWrapper;

use super::frame::Frame;
use super::operators::{OPERATIONS_AN_ITEM, Operator, are_equal};
use super::statements::numbers_in;
use crate::base::limits;
use crate::engine::{Object, Value};
use crate::script::api;

pub type Reader = fn(&mut Frame<'_>, &Value, &[Value]) -> Option<Value>;
pub type Changer = fn(&mut Value, &[Value]) -> Option<Value>;

/// A function that leaves its first argument as it is. `arguments` counts those after the first.
pub fn reader(name: &str, arguments: usize) -> Option<Reader> {
    Some(match (name, arguments) {
        ("len", 0) => |frame, value, _| length(frame, value).map(Value::from),
        ("is_empty", 0) => |frame, value, _| length(frame, value).map(|length| (length == 0).into()),
        ("contains", 1) => |frame, value, arguments| contains(frame, value, &arguments[0]).map(Value::from),
        ("index_of", 1) => |frame, list, arguments| {
            position(frame, list, &arguments[0]).map(|place| place.map_or(Value::Whole(-1), Value::from))
        },
        ("get", 1) => |_, value, arguments| value.get(&arguments[0]),
        ("extract", 1 | 2) => |frame, list, arguments| {
            let part = part_of(list.list_len()?, arguments)?;
            frame.checked(part.filter_map(|index| list.item(index)).collect())
        },
        ("keys", 0) => |frame, map, _| frame.checked(map.entries()?.iter().map(|(key, _)| key.clone()).collect()),
        ("values", 0) => |frame, map, _| frame.checked(map.entries()?.iter().map(|(_, value)| value.clone()).collect()),
        ("sum", 0) => |frame, list, _| fold(frame, list, Value::Whole(0), |a, b| Operator::Add.on_numbers(a, b)),
        ("max", 0) => |frame, list, _| fold(frame, list, list.item(0)?, larger),
        ("min", 0) => |frame, list, _| fold(frame, list, list.item(0)?, smaller),
        ("max", 1) => |_, a, arguments| larger(a, &arguments[0]),
        ("min", 1) => |_, a, arguments| smaller(a, &arguments[0]),
        ("abs", 0) => |_, number, _| match number {
            Value::Whole(number) => number.checked_abs().map(Value::from),
            _ => Some(number.as_number()?.abs().into()),
        },
        ("to_float", 0) => |_, number, _| number.as_number().map(Value::from),
        ("to_int", 0) => |_, number, _| Some((number.as_number().filter(|number| number.abs() < 1e15)? as i64).into()),
        (api::SWITCH_KEY, 0) => |_, subject, _| match subject {
            Value::Whole(_) | Value::Nothing | Value::False | Value::True => Some(subject.clone()),
            _ => subject.is_text().then(|| subject.clone()),
        },
        ("is_even", 0) => |_, number, _| Some((number.as_whole()? % 2 == 0).into()),
        ("is_odd", 0) => |_, number, _| Some((number.as_whole()? % 2 != 0).into()),
        ("to_string", 0) => |frame, value, _| build_text(frame, |frame, text| write(frame, text, value)),
        ("starts_with", 1) => |frame, text, arguments| {
            frame.check(text)?;
            Some(text.as_text()?.starts_with(&*arguments[0].as_text()?).into())
        },
        ("ends_with", 1) => |frame, text, arguments| {
            frame.check(text)?;
            Some(text.as_text()?.ends_with(&*arguments[0].as_text()?).into())
        },
        ("type_of", 0) => |_, value, _| match value {
            Value::Nothing => Some("()".into()),
            Value::Whole(_) => Some("i64".into()),
            Value::Decimal(_) => Some("f64".into()),
            _ => value.is_text().then(|| "string".into()),
        },
        ("text", 1) => |frame, card, arguments| {
            let text = frame.card_text(card.as_card()?, &arguments[0])?;
            frame.checked(text)
        },
        ("labelled", 1) => |frame, strength, arguments| {
            frame.check(&arguments[0])?;
            let label = api::label(&arguments[0]).ok()?;
            frame.checked(Object::Labelled { strength: strength.clone(), label }.into())
        },
        _ => return None,
    })
}

/// Rhai does not mark these as pure, so it refuses them on a read-only list.
pub fn needs_writable(name: &str) -> bool {
    matches!(name, "get" | "extract")
}

/// A function that changes its first argument.
pub fn changer(name: &str, arguments: usize) -> Option<Changer> {
    Some(match (name, arguments) {
        ("push", 1) => |list, arguments| list.push(arguments[0].clone()).map(nothing),
        ("append", 1) => |list, arguments| {
            let mut more = arguments[0].items()?;
            // Only a list is appended to, even if there is nothing to add.
            list.list_len()?;
            more.try_for_each(|item| list.push(item)).map(nothing)
        },
        ("insert", 2) => |list, arguments| {
            let place = start_of(list.list_len()?, arguments[0].as_whole()?);
            list.edit_items(|items| items.insert(place, arguments[1].clone())).map(nothing)
        },
        ("set", 2) => |value, arguments| value.set(&arguments[0], arguments[1].clone()).map(nothing),
        ("pop", 0) => |list, _| list.pop(),
        ("shift", 0) => |list, _| remove(list, 0),
        ("remove", 1) => |value, arguments| match &arguments[0] {
            Value::Whole(index) => remove(value, *index),
            key => value.remove_entry(key),
        },
        ("clear", 0) => |list, _| list.edit_items(Vec::clear).map(nothing),
        ("reverse", 0) => |list, _| list.edit_items(|items| items.reverse()).map(nothing),
        ("truncate", 1) => |list, arguments| {
            let kept = usize::try_from(arguments[0].as_whole()?).ok()?;
            list.edit_items(|items| items.truncate(kept)).map(nothing)
        },
        ("chop", 1) => |list, arguments| {
            let kept = usize::try_from(arguments[0].as_whole()?).ok()?;
            list.edit_items(|items| drop(items.drain(..items.len().saturating_sub(kept)))).map(nothing)
        },
        ("sort", 0) => |list, _| {
            let are_whole = list.items()?.all(|item| item.as_whole().is_some());
            if !are_whole {
                return None;
            }
            list.edit_items(|items| items.sort_unstable_by_key(Value::as_whole)).map(nothing)
        },
        _ => return None,
    })
}

fn nothing<T>(_: T) -> Value {
    Value::Nothing
}

fn length(frame: &mut Frame<'_>, value: &Value) -> Option<usize> {
    if let Some(length) = value.list_len() {
        return Some(length);
    }
    frame.check(value)?;
    match value.entries() {
        Some(entries) => Some(entries.len()),
        None => Some(value.as_text()?.chars().count()),
    }
}

fn contains(frame: &mut Frame<'_>, value: &Value, wanted: &Value) -> Option<bool> {
    if value.list_len().is_some() {
        position(frame, value, wanted).map(|place| place.is_some())
    } else if let Some((first, count)) = numbers_in(value) {
        Some((first..first + count as i64).contains(&wanted.as_whole()?))
    } else if let Some(text) = value.as_text() {
        frame.check(value)?;
        Some(text.contains(&*wanted.as_text()?))
    } else {
        value.entry(wanted).map(|entry| entry.is_some())
    }
}

fn position(frame: &mut Frame<'_>, list: &Value, wanted: &Value) -> Option<Option<usize>> {
    for (place, item) in list.items()?.enumerate() {
        frame.spend(OPERATIONS_AN_ITEM)?;
        if are_equal(frame, &item, wanted)? {
            return Some(Some(place));
        }
    }
    Some(None)
}

fn remove(list: &mut Value, index: i64) -> Option<Value> {
    let place = list.place_of(index)?;
    list.edit_items(|items| items.remove(place))
}

/// A negative `start` counts from the end, and one outside the list is brought to its nearer end.
fn start_of(length: usize, start: i64) -> usize {
    let from_front = if start < 0 { start + length as i64 } else { start };
    from_front.clamp(0, length as i64) as usize
}

/// By a start, and perhaps a count.
fn part_of(length: usize, arguments: &[Value]) -> Option<Range<usize>> {
    let start = start_of(length, arguments[0].as_whole()?);
    let count = arguments.get(1).map_or(Some(i64::MAX), Value::as_whole)?;
    Some(start..start + count.clamp(0, (length - start) as i64) as usize)
}

#[inline(always)]
fn fold(frame: &mut Frame<'_>, list: &Value, start: Value, with: fn(&Value, &Value) -> Option<Value>) -> Option<Value> {
    frame.spend(OPERATIONS_AN_ITEM * list.list_len()? as u64)?;
    list.items()?.try_fold(start, |so_far, item| with(&so_far, &item))
}

#[inline]
fn larger(a: &Value, b: &Value) -> Option<Value> {
    match (a, b) {
        (Value::Whole(a), Value::Whole(b)) => Some(Value::Whole(*a.max(b))),
        _ => a.as_number().zip(b.as_number()).map(|(a, b)| if a >= b { a } else { b }.into()),
    }
}

#[inline]
fn smaller(a: &Value, b: &Value) -> Option<Value> {
    match (a, b) {
        (Value::Whole(a), Value::Whole(b)) => Some(Value::Whole(*a.min(b))),
        _ => a.as_number().zip(b.as_number()).map(|(a, b)| if a <= b { a } else { b }.into()),
    }
}

/// Makes text in a buffer that is kept for the purpose.
pub fn build_text(
    frame: &mut Frame<'_>,
    build: impl FnOnce(&mut Frame<'_>, &mut String) -> Option<()>,
) -> Option<Value> {
    let mut text = std::mem::take(&mut frame.machine.text);
    text.clear();
    build(frame, &mut text)?;
    let value = text.as_str().into();
    frame.machine.text = text;
    frame.checked(value)
}

/// Adds a value to `text`, as `to_string` gives it.
pub fn write(frame: &mut Frame<'_>, text: &mut String, value: &Value) -> Option<()> {
    match (value, value.as_card()) {
        (Value::Nothing, _) => {}
        (Value::Whole(number), _) => write!(text, "{number}").ok()?,
        (Value::Decimal(number), _) => write!(text, "{}", FloatWrapper::new(number.get())).ok()?,
        (Value::False | Value::True, _) => write!(text, "{}", *value == Value::True).ok()?,
        (_, Some(card)) => text.push_str(&api::spell(frame.table, card)),
        _ if value.is_text() => text.push_str(&value.as_text()?),
        _ => text.push_str(&frame.ask_rhai("to_string", value, &[], false)?.as_text()?),
    }
    (text.len() <= limits::SCRIPT_TEXT_BYTES).then_some(())
}
