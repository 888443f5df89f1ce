//! The `deck.make` key.

use serde_json::{Map, Value, json};

use super::node::Node;
use crate::base::{Error, Result, limits, numbers, text};

pub const FIELDS: [&str; 5] = ["patterns", "least", "most", "whole", "cards"];
const EXAMPLE: &str = "write `make: {patterns: [\"{1..10} + {1..10}\"], most: 10}`, with quotes round each pattern";

pub fn check(node: &Node) -> Result<Value> {
    let Node::Map(fields) = node else {
        return Err(Error::new(format!("`deck.make` must be names with values, not {}", node.describe())).help(EXAMPLE));
    };
    let field = |(name, value): &(String, Node)| Ok((text::snake_case(name), check_field(name, value)?));
    fields.iter().map(field).collect::<Result<Map<_, _>>>().map(Value::from)
}

fn check_field(name: &str, node: &Node) -> Result<Value> {
    let wrong = |wanted: &str| Error::new(format!("`deck.make.{name}` must be {wanted}, not {}", node.describe()));
    match text::snake_case(name).as_str() {
        known if FIELDS.contains(&known) && matches!(node, Node::Null) => Ok(Value::Null),
        "patterns" => {
            let pattern = |item: &Node| item.written().filter(|text| text.chars().count() <= limits::PATTERN_CHARS);
            let patterns: Option<Value> =
                node.list().unwrap_or(std::slice::from_ref(node)).iter().map(pattern).collect();
            patterns.ok_or_else(|| wrong(&format!("texts of up to {} characters", limits::PATTERN_CHARS)).help(EXAMPLE))
        }
        "least" | "most" => {
            let number = numbers::setting(&node.text().unwrap_or_default().replace('−', "-")).map_err(Error::new)?;
            let number = number.filter(|number| number.abs() < 1e15).ok_or_else(|| wrong("a number"))?;
            Ok(if number.fract() == 0.0 { json!(number as i64) } else { json!(number) })
        }
        "whole" => node.flag().map(Value::from).ok_or_else(|| wrong("true or false")),
        "cards" => {
            let wanted = format!("a whole number from 2 to {}", text::thousands(limits::RANKS));
            node.whole(2, limits::RANKS as i64).map(Value::from).ok_or_else(|| wrong(&wanted))
        }
        _ => {
            let help = format!("the keys here are {}", text::list(FIELDS, "and"));
            Err(Error::new(format!("unknown key `deck.make.{name}`")).suggest(name, FIELDS, help))
        }
    }
}
