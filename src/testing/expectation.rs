//! A test's `expect`, held against a result.

use serde_json::{Value, json};

use crate::analysis::check_tally_name;
use crate::base::{Error, Result, numbers, text};
use crate::cards::notation::unquote;
use crate::game::answers;
use crate::rules::Rules;
use crate::variant::GameResult;

/// A line for each field that is not as expected. A field that the result cannot have is an error.
pub fn unmet(expected: &[(String, Value)], result: &GameResult, rules: &Rules) -> Result<Vec<String>> {
    let counted = &result.tallies;
    let result = serde_json::to_value(result).expect("a result is plain data");
    let mut lines: Vec<String> = Vec::new();
    for (path, wanted) in expected {
        if let Some(name) = path.strip_prefix("tallies.") {
            check_tally_name(rules, counted.keys().map(String::as_str), name)?;
        }
        let found = field(&result, path)?;
        if !agrees(wanted, &found) {
            lines.push(text::brief(&format!("`{path}` is {}, and should be {}", shown(&found), shown(wanted))));
        }
    }
    Ok(lines)
}

fn field(result: &Value, path: &str) -> Result<Value> {
    let mut value = result.clone();
    let mut rest = Some(path);
    while let Some(left) = rest {
        let (name, after) = match left.split_once('.') {
            Some((name, after)) => (name, Some(after)),
            None => (left, None),
        };
        value = match &value {
            // A tally's name may have a dot, and one that was never counted is 0.
            Value::Object(fields)
                if name == "tallies"
                    && fields.contains_key(name)
                    && let Some(tally) = after =>
            {
                return Ok(fields[name].get(tally).cloned().unwrap_or(json!(0)));
            }
            Value::Object(fields) => fields.get(&text::snake_case(name)).cloned().ok_or_else(|| {
                let help = format!("here it has {}", text::list(fields.keys(), "and"));
                no_field(path).suggest(name, fields.keys().map(String::as_str), help)
            })?,
            Value::Array(items) => {
                let index: usize =
                    name.parse().map_err(|_| no_field(path).help("a list's items count from 0: `players.0.cards`"))?;
                let help = format!("that list has {}, which count from 0", text::counted(items.len(), "item"));
                items.get(index).cloned().ok_or_else(|| no_field(path).help(help))?
            }
            // `cycle` is null unless the game is endless, and then so are `cycle.start` and `cycle.length`.
            Value::Null if ["start", "length"].contains(&left) => Value::Null,
            _ => return Err(no_field(path)),
        };
        rest = after;
    }
    Ok(value)
}

fn no_field(path: &str) -> Error {
    Error::new(format!("the result has no field `{path}`"))
}

/// A list can be expected as text: `pile: AS KH`.
fn agrees(wanted: &Value, found: &Value) -> bool {
    match (wanted, found) {
        (Value::String(wanted), Value::Number(found)) => {
            numbers::decimal(wanted).zip(found.as_f64()).is_some_and(|(wanted, found)| (wanted - found).abs() < 1e-9)
        }
        (Value::String(wanted), Value::String(found)) => wanted.to_lowercase() == found.to_lowercase(),
        (Value::String(words), Value::Array(_)) => {
            let item = |word: String| unquote(&word).map_or(word, |(name, _)| name);
            agrees(&answers::split(words, &[' ', ',']).into_iter().map(item).collect(), found)
        }
        (Value::Array(wanted), Value::Array(found)) => {
            wanted.len() == found.len() && wanted.iter().zip(found).all(|(wanted, found)| agrees(wanted, found))
        }
        _ => wanted == found,
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", text::join(items.iter().map(shown), ", ")),
        _ => value.to_string(),
    }
}
