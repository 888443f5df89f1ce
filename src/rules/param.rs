//! The value of a script's setting.

use serde_json::{Map, Value, json};

use super::node::Node;
use crate::base::{Error, Result, numbers};

/// A script's setting can be anything. Quotes keep `"no"` and `"7"` as text.
pub fn param(node: &Node) -> Result<Value> {
    let unusable = || Error::new(format!("{} is not a number that a script can use", node.describe()));
    refuse_two_readings(node)?;
    Ok(match node {
        Node::Null => Value::Null,
        Node::Decimal(value, written) if value.fract() == 0.0 && value.abs() < 1e15 && !written.contains('.') => {
            let error =
                Error::new(format!("`{written}` could be a whole number or a decimal one, which divide differently"));
            return Err(error.help(format!("write `{value}` or `{value}.0`")));
        }
        Node::Bool(value) => json!(value),
        Node::Whole(value, _) => json!(i64::try_from(*value).map_err(|_| unusable())?),
        Node::Decimal(value, _) => Value::Number(serde_json::Number::from_f64(*value).ok_or_else(unusable)?),
        Node::Text { text, quoted: true } => json!(text),
        Node::Text { text, .. } => {
            let number =
                || numbers::whole(text).filter(|_| !text.contains(',')).and_then(|number| i64::try_from(number).ok());
            node.flag().map(Value::from).or_else(|| number().map(Value::from)).unwrap_or_else(|| json!(text))
        }
        Node::List(items) => items.iter().map(param).collect::<Result<_>>()?,
        Node::Map(entries) => {
            let mut map = Map::new();
            for (name, value) in entries {
                if map.insert(name.clone(), param(value)?).is_some() {
                    return Err(Error::new(format!("`{name}` is set twice")).help("keep one of them"));
                }
            }
            Value::Object(map)
        }
    })
}

pub fn refuse_two_readings(node: &Node) -> Result<()> {
    match node {
        Node::Decimal(_, written) => numbers::refuse_two_readings(written).map_err(Error::new),
        _ => Ok(()),
    }
}
