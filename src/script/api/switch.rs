//! The standard form of the subject of a `switch`, in which values that are equal have one type.

use rhai::{Array, Dynamic, Engine, Map};

use super::values::{Answer, kind_of_dynamic, raise};
use crate::base::Error;

/// The function that every subject is passed through.
pub const SWITCH_KEY: &str = "__switch_key";

pub(super) fn register(engine: &mut Engine) {
    engine.register_fn(SWITCH_KEY, standard);
}

/// Rounded to 15 digits, so that `0.1 + 0.2` is `0.3`, and then whole if it can be.
pub fn standard_number(number: f64) -> Dynamic {
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 { (rounded as i64).into() } else { rounded.into() }
}

fn standard(subject: Dynamic) -> Answer<Dynamic> {
    let subject = subject.flatten();
    if let Ok(number) = subject.as_float() {
        Ok(standard_number(number))
    } else if let Ok(letter) = subject.as_char() {
        Ok(letter.to_string().into())
    } else if subject.is_array() {
        subject.cast::<Array>().into_iter().map(standard).collect::<Answer<Array>>().map(Dynamic::from)
    } else if subject.is_map() {
        let entries = subject.cast::<Map>().into_iter().map(|(key, value)| Ok((key, standard(value)?)));
        entries.collect::<Answer<Map>>().map(Dynamic::from)
    } else if subject.is_int() || subject.is_string() || subject.is_bool() || subject.is_unit() {
        Ok(subject)
    } else {
        let error = Error::new(format!("no label of a `switch` can match {}", kind_of_dynamic(&subject)));
        Err(raise(error.help("switch on a number or on text, as in `switch card.rank` or `switch card.name`")))
    }
}
