//! The `house_rules` key: by name, `on`, `off`, or a `rule` and its params.

use serde_json::{Map, Value, json};

use super::node::Node;
use super::param::param;
use crate::base::{Error, Result, limits, text};

const EXAMPLE: &str = "write `beats: on`, or give params by name, as in `steal: {count: 3}`";
/// What a rule that is written in place can have.
const IN_PLACE: [&str; 4] = ["description", "sentence", "script_text", "params"];

/// The standard form of a list of names, as a whole `house_rules`.
pub fn check_list(node: &Node) -> Result<Value> {
    let wrong = || {
        let error = Error::new(format!("`house_rules` must be names with values, not {}", node.describe()));
        error.help(EXAMPLE).help("a list has only names, in brackets: `[beats, peace]`")
    };
    let names = node.list().ok_or_else(wrong)?.iter().map(|name| name.text().ok_or_else(wrong));
    names.map(|name| Ok((checked_name(&name?)?, json!({})))).collect::<Result<Map<_, _>>>().map(Value::from)
}

/// The standard form of what is set under `house_rules.`, as a whole `house_rules`. A rule that is off is null.
pub fn check(written_path: &[&str], node: &Node) -> Result<Value> {
    let [name, inner @ ..] = written_path else { return check_list(node) };
    let name = checked_name(name)?;
    if inner.len() > limits::NESTING {
        return Err(Error::new(format!("a house rule's params may nest at most {} deep", limits::NESTING)));
    }
    let entry = match (inner, node, node.flag()) {
        ([], Node::Null, _) | ([], _, Some(false)) => Value::Null,
        ([], _, Some(true)) => json!({}),
        ([], Node::Map(_), _) => param(node)?,
        ([], ..) => {
            let error = Error::new(format!("a house rule is `on`, `off` or its params, not {}", node.describe()));
            return Err(error.help(format!("{EXAMPLE}; for a file, write `{name}: {{rule: FILE}}`")));
        }
        _ => inner.iter().rev().fold(param(node)?, |value, name| json!({ name.trim(): value })),
    };
    if entry["params"].is_object() {
        return Err(Error::new("a house rule's params stand directly under its name").help("leave out `params:`"));
    }
    check_rule(&entry["rule"])?;
    Ok(json!({ name: entry }))
}

fn checked_name(written: &str) -> Result<String> {
    let name = text::clean(written.trim());
    if !(1..=limits::NAME_CHARS).contains(&name.chars().count()) || name.contains('.') {
        let error = Error::new(format!("a house rule's name has 1 to {} characters, and no `.`", limits::NAME_CHARS));
        return Err(error.help("for a file, write `ours: {rule: ours.yaml}`"));
    }
    Ok(name)
}

fn check_rule(rule: &Value) -> Result<()> {
    let is_field = |(name, value): (&String, &Value)| {
        let has_its_type = if name == "params" { value.is_object() } else { value.is_string() };
        IN_PLACE.contains(&name.as_str()) && (has_its_type || value.is_null())
    };
    match rule {
        Value::Null | Value::String(_) => Ok(()),
        Value::Object(fields) if fields.iter().all(is_field) => Ok(()),
        _ => Err(Error::new("`rule` is the name of a built-in rule or a preset, or the path of a file")
            .help(format!("a rule that is written in place has only {}", text::list(IN_PLACE, "and")))),
    }
}
