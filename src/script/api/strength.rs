//! Strengths as scripts give them: a number, a list of numbers, or either with a label.

use rhai::{Dynamic, Engine};

use super::values::{self, Answer, Labelled, kind_of, raise};
use crate::base::{Error, Result, limits, text};
use crate::engine::{Hook, Object, Strength, Value};

/// Above this, neighbouring whole numbers are the same `f64` and would tie.
const STRONGEST: f64 = (1_u64 << 53) as f64;

pub(super) fn register(engine: &mut Engine) {
    engine.register_fn("labelled", |strength: Dynamic, words: Dynamic| -> Answer<Labelled> {
        Ok(Labelled { strength, label: label(&values::from_dynamic(&words)).map_err(raise)? })
    });
}

/// The second argument of `labelled`, as it is shown.
pub fn label(words: &Value) -> Result<String> {
    let words = words.as_text().ok_or_else(|| {
        Error::new(format!("a label is text, not {}", kind_of(words)))
            .help("the strength comes first, as in `labelled(a * b, `${a} × ${b}`)`")
    })?;
    let end = words.char_indices().nth(limits::NAME_CHARS).map_or(words.len(), |(offset, _)| offset);
    Ok(text::clean(&words[..end]))
}

/// Reads what `hook` returned.
pub fn to_strength(hook: Hook, answer: &Value) -> Result<Strength> {
    match answer.as_object() {
        Some(Object::Labelled { strength, label }) => Ok(unlabelled(hook, strength)?.labelled(label.clone())),
        _ => unlabelled(hook, answer),
    }
}

fn unlabelled(hook: Hook, answer: &Value) -> Result<Strength> {
    let name = hook.name();
    let number = |value: &Value| match value.as_number() {
        Some(number) if number.abs() < STRONGEST => Ok(number),
        Some(_) => {
            Err(Error::new(format!("`{name}` returned {}, which cannot be compared", values::to_dynamic(value)))
                .help("a strength has at most 15 digits; look for a division by zero"))
        }
        None => Err(Error::new(format!("`{name}` must return a number, not {}", kind_of(value))).help(match value {
            Value::Nothing => "a blank attribute is `()`; to count it as 0, write `card.speed ?? 0`",
            _ => "a list of numbers will do too, and so will `labelled(number, text)`",
        })),
    };
    let Some(items) = answer.items() else { return number(answer).map(Strength::of) };
    if !(1..=limits::STRENGTH_ITEMS).contains(&items.len()) {
        let count = text::counted(items.len(), "item");
        let most = limits::STRENGTH_ITEMS;
        return Err(Error::new(format!("`{name}` returned a list of {count}, and a strength has 1 to {most}")));
    }
    items.map(|item| number(&item)).collect::<Result<_>>().map(Strength::of_list)
}
