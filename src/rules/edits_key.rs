//! The `deck.edits` key: changes to single cards, by their names.

use serde_json::{Map, Value, json};

use super::node::Node;
use crate::base::{Error, Result, limits, numbers, text};
use crate::cards::folded;
use crate::cards::own::{Attribute, Cell, OwnCard, OwnCards, Ranking};

const EXAMPLE: &str = "write it as `deck.edits.Otter.speed: 14`, or `edits: {Otter: {speed: 14}}`";

/// The standard form: by card, each field with its text. Names are folded, so that layers merge.
pub fn check(node: &Node) -> Result<Value> {
    let Node::Map(cards) = node else { return Err(not_fields("`deck.edits`", node)) };
    let mut edits = Map::new();
    for (name, fields) in cards {
        if edits.insert(folded(name), check_fields(name, fields)?).is_some() {
            return Err(Error::new(format!("`{name}` is edited twice")).help("join the two"));
        }
    }
    Ok(edits.into())
}

/// The same for one card or one field. `target` is what follows `deck.edits.`, and a name may have dots.
pub fn check_one(target: &str, node: &Node) -> Result<Value> {
    let (name, fields) = match (node, target.rsplit_once('.')) {
        (Node::Map(_), _) | (_, None) => (target, node.clone()),
        (_, Some((name, field))) => (name, Node::Map(vec![(field.to_owned(), node.clone())])),
    };
    Ok(json!({ folded(name.trim()): check_fields(name, &fields)? }))
}

fn check_fields(name: &str, node: &Node) -> Result<Value> {
    let fields = match node {
        Node::Null => return Ok(Value::Null),
        Node::Map(fields) => fields,
        _ => return Err(not_fields(&format!("an edit of `{name}`"), node)),
    };
    let field = |(field, value): &(String, Node)| match value {
        Node::List(_) | Node::Map(_) => {
            Err(Error::new(format!("a card's `{field}` cannot be {}", value.describe())).help(EXAMPLE))
        }
        _ => Ok((Attribute::of(field).name, value.written().into())),
    };
    fields.iter().map(field).collect::<Result<Map<_, _>>>().map(Value::from)
}

fn not_fields(what: &str, node: &Node) -> Error {
    Error::new(format!("{what} must be names with values, not {}", node.describe())).help(EXAMPLE)
}

/// `edits` is in the standard form, without nulls.
pub fn apply(edits: &Value, own: &mut OwnCards) -> Result<()> {
    for (name, fields) in edits.as_object().into_iter().flatten() {
        let places: Vec<usize> =
            (0..own.cards.len()).filter(|&place| folded(&own.cards[place].name) == *name).collect();
        let &[place] = places.as_slice() else {
            let error = Error::new(format!("`deck.edits` has `{name}`, which is not the name of one card"));
            return Err(error.suggest(
                name,
                own.cards.iter().map(|card| card.name.as_str()),
                "spell it as the table does",
            ));
        };
        for (field, written) in fields.as_object().into_iter().flatten() {
            let written = written.as_str().unwrap_or("");
            match own.attribute(field) {
                Some(column) if takes_text(own, column, written) => {
                    own.cards[place].cells[column] = Cell::Text(text::clean(written));
                }
                _ => edit_number(&mut own.cards[place], &own.attributes, own.ranking, field, written)?,
            }
        }
    }
    Ok(())
}

/// The whole column decides, because a blank cell has no kind.
fn takes_text(own: &OwnCards, column: usize, written: &str) -> bool {
    if own.has_numbers(column) {
        return false;
    }
    let has_text = own.cards.iter().any(|card| matches!(card.cells[column], Cell::Text(_)));
    // A column that is all blank takes the kind of its first edit.
    let is_number = matches!(numbers::setting(written), Ok(Some(_)));
    has_text || !is_number
}

fn edit_number(
    card: &mut OwnCard,
    attributes: &[Attribute],
    ranking: Ranking,
    field: &str,
    written: &str,
) -> Result<()> {
    let wrong = |wanted: &str| Error::new(format!("`{field}` of `{}` must be {wanted}, not `{written}`", card.name));
    let number = || {
        numbers::setting(written)
            .map_err(Error::new)?
            .filter(|number| number.abs() < 1e15)
            .ok_or_else(|| wrong("a number"))
    };
    match (field, attributes.iter().position(|attribute| attribute.name == field)) {
        (_, Some(place)) => {
            // A column of percentages holds 75 for 75%.
            let is_percent = attributes[place].unit == "%" && written.ends_with('%');
            let number = if is_percent { 100.0 * number()? } else { number()? };
            card.cells[place] = Cell::Number(number);
            if ranking == Ranking::Attribute(place) {
                card.value = number;
            }
        }
        ("value", _) => card.value = number()?,
        ("count", _) => {
            card.count = numbers::count(written, 0, limits::CARDS as u64).map_err(|_| wrong("a whole number"))? as usize
        }
        _ => {
            let known = || attributes.iter().map(|attribute| attribute.name.as_str()).chain(["value", "count"]);
            let error = Error::new(format!("`deck.edits` changes `{field}`, which a card does not have"));
            return Err(error.suggest(field, known(), format!("it has {}", text::list(known(), "and"))));
        }
    }
    Ok(())
}
