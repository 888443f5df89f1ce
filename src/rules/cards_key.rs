//! The `deck.cards` key. A list of cards becomes the rows of a table, so that one reader serves both.

use serde_json::{Value, json};

use super::node::Node;
use crate::base::{Error, Result, limits, text};

/// A path, or rows of text of which the first is the header.
pub fn check(node: &Node) -> Result<Value> {
    let example = "write `[1/2, 3/4]`, `[{name: Mouse, speed: 13}]` or `animals.csv`";
    let cards = match node {
        Node::Text { text, .. } => return Ok(json!(text)),
        Node::List(cards) if !cards.is_empty() => cards,
        _ => {
            return Err(Error::new(format!("`deck.cards` must be cards or a file's path, not {}", node.describe()))
                .help(example));
        }
    };
    let mut rows: Vec<Vec<String>> = vec![vec!["name".into()]];
    for (card, number) in cards.iter().zip(1..) {
        let wrong = |what: String| Error::new(format!("card {number} of `deck.cards` {what}"));
        let name_alone = [("name".into(), card.clone())];
        let fields: &[(String, Node)] = if let Node::Map(fields) = card { fields } else { &name_alone };
        let mut row: Vec<String> = Vec::new();
        for (field, value) in fields {
            let known = rows[0].iter().position(|known| text::snake_case(known) == text::snake_case(field));
            let column = known.unwrap_or(rows[0].len());
            if column > limits::ATTRIBUTES + 2 {
                return Err(Error::new(format!("a card may have at most {} attributes", limits::ATTRIBUTES)));
            }
            if known.is_none() {
                rows[0].push(field.clone());
            }
            row.resize(row.len().max(column + 1), String::new());
            if !row[column].is_empty() {
                return Err(wrong(format!("has `{field}` twice")).help("keep one of them"));
            }
            let not_text = || wrong(format!("has {} as its `{field}`", value.describe())).help(example);
            row[column] =
                if matches!(value, Node::Null) { String::new() } else { value.written().ok_or_else(not_text)? };
        }
        if row.first().is_none_or(|name| name.trim().is_empty()) {
            return Err(wrong("has no name".into())
                .help("write `{name: Mouse, speed: 13}`, and put quotes round a name such as `null`"));
        }
        rows.push(row);
    }
    Ok(json!(rows))
}
