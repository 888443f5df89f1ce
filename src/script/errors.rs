//! Rhai's errors in this program's words, at their place in the script.

use std::sync::Arc;

use rhai::{EvalAltResult, ParseError, ParseErrorType, Position};

use super::api::values::{from_dynamic, kind_named, show};
use super::api::{CARD_PROPERTIES, GAME_METHODS, GAME_PROPERTIES, TRICK_PROPERTIES, ZONE_PROPERTIES};
use crate::base::{Error, Place, Source, limits, text};
use crate::cards::Ranks;

pub fn place(source: &Arc<Source>, position: Position) -> Option<Place> {
    Some(source.word_at(source.offset(position.line()?, position.position().unwrap_or(1))))
}

/// `names` are the variables that are in reach somewhere in the script.
pub fn from_parse(fault: &ParseError, source: &Arc<Source>, names: &[String]) -> Error {
    let place = place(source, fault.position()).unwrap_or_else(|| source.word_at(source.text.len()));
    let word = place.rest_of_line().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
    let error = match fault.err_type() {
        ParseErrorType::VariableUndefined(name) => unknown_variable(name, names),
        _ if ["import", "export", "eval"].contains(&word) => {
            Error::new(format!("`{word}` is not available")).help("a script is one file, and cannot reach any other")
        }
        _ if place.whole_line().contains(['“', '”', '‘', '’']) => {
            Error::new("this line has curly quotes").help("use straight quotes (\"), and an editor for plain text")
        }
        _ if ["function ", "def ", "func "].iter().any(|start| place.whole_line().trim_start().starts_with(start)) => {
            Error::new("this is not how a function starts").help("write `fn name(parameters) { ... }`")
        }
        ParseErrorType::Reserved(name) => {
            let help = match name.as_str() {
                "var" => "write `let`",
                "null" | "nil" => "write `()`",
                "match" | "case" => "write `switch value { 1 => ..., _ => ... }`",
                "++" | "--" => "write `+= 1` or `-= 1`",
                _ => "choose another name",
            };
            Error::new(format!("`{name}` is reserved in Rhai")).help(help)
        }
        ParseErrorType::ExprExpected(wanted) if wanted.contains("literal") && !word.is_empty() => Error::new(format!(
            "a `switch` label must be written out, and `{word}` is a name"
        ))
        .help(format!("write its value, or use `if value == {word}`; `switch card.name {{ \"A\" => ... }}` works too")),
        ParseErrorType::ExprTooDeep => Error::new("this is nested too deeply").help("move part of it into a function"),
        other if place.whole_line().contains('\'') && matches!(other, ParseErrorType::BadInput(_)) => {
            Error::new(lower_first(&other.to_string())).help("text goes in double quotes")
        }
        other => Error::new(lower_first(&other.to_string())),
    };
    error.at(place)
}

pub fn unknown_variable(name: &str, names: &[String]) -> Error {
    let error = Error::new(format!("unknown variable `{name}`"));
    let built_in = ["params", "JACK", "QUEEN", "KING", "ACE"];
    if name == "game" {
        error.help("add `game` as this function's last parameter")
    } else if names.iter().any(|known| known == name) {
        error.help("a function sees only its own variables and top-level `const`s; keep what changes in `game.state`")
    } else {
        error.suggest(name, names.iter().map(String::as_str).chain(built_in), "declare it with `let` or `const`")
    }
}

/// `source_of` tells which text a function's lines are in; it gets `None` outside any function.
pub fn from_run<'a>(
    mut fault: &EvalAltResult,
    ranks: &Ranks,
    source_of: impl Fn(Option<&str>) -> &'a Arc<Source>,
) -> Error {
    let mut source = source_of(None);
    let mut innermost = None;
    loop {
        innermost = place(source, fault.position()).or(innermost);
        let EvalAltResult::ErrorInFunctionCall(function, .., inner, _) = fault else { break };
        source = source_of(Some(function));
        fault = inner;
    }
    describe(fault, ranks).at(innermost)
}

fn describe(fault: &EvalAltResult, ranks: &Ranks) -> Error {
    let kind = |name: &str| kind_named(name).map_or_else(|| format!("`{name}`"), String::from);
    match fault {
        EvalAltResult::ErrorRuntime(thrown, _) => match (thrown.read_lock::<Error>(), thrown.as_immutable_string_ref())
        {
            (Some(error), _) => error.clone(),
            (_, Ok(words)) => Error::new(words.as_str()),
            _ => Error::new(format!("the script threw {}", show(&from_dynamic(thrown), ranks))),
        },
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
            let types: Vec<String> = types.strip_suffix(')').unwrap_or(types).split(", ").map(kind).collect();
            let error = Error::new(format!("there is no `{name}` for {}", text::list(&types, "and")));
            if types.contains(&kind("()")) {
                error
                    .help("`()` means that there is no value; give each `game.state` entry a first value in `on_start`")
            } else if types.contains(&kind("card")) {
                error.help("use a part of the card, such as `.rank`")
            } else {
                error
            }
        }
        EvalAltResult::ErrorDotExpr(message, _) => no_property(message),
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => {
            let error = Error::new(format!("expected {} here, not {}", kind(wanted), kind(found)));
            if wanted == "string" && found == "i64" {
                error.help("a map's keys are text: write `map[seat.to_string()]`")
            } else {
                error
            }
        }
        EvalAltResult::ErrorArrayBounds(length, index, _) => {
            Error::new(format!("there is no item {index} in a list of {}", text::counted(length, "item")))
                .help("items count from 0; the rule `flip` sets the size of a flip, and a pile can be empty")
        }
        EvalAltResult::ErrorIndexingType(types, _) => {
            let indexed = types.split(" [").next().unwrap_or(types);
            Error::new(format!("{} has no such item", kind(indexed))).help(match indexed {
                "()" => "`()` means that there is no value; `sort` and `reverse` change their list, and return none",
                _ => "a list takes a whole number in `[ ]`, and a map takes text",
            })
        }
        EvalAltResult::ErrorDataRace(..) => Error::new("a closure uses the variable that its own call is working on")
            .help("copy it first, as in `let copy = cards;`, and use the copy inside the closure"),
        EvalAltResult::ErrorStackOverflow(_) => {
            Error::new(format!("the script's calls are nested over {} deep", limits::SCRIPT_CALL_DEPTH))
                .help("look for a function that calls itself without end")
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            let items = text::counted(limits::SCRIPT_LIST, "item");
            let size = limits::SCRIPT_TEXT_BYTES >> 10;
            Error::new(format!("a value grew too large: the limit is {items} and {size} KB of text"))
        }
        other => {
            let message = other.to_string();
            Error::new(lower_first(message.split(" (line ").next().unwrap_or(&message)))
        }
    }
}

/// Rhai's message has the property and the type in single quotes.
fn no_property(message: &str) -> Error {
    let quoted: Vec<&str> = message.split('\'').skip(1).step_by(2).collect();
    let &[name, owner, ..] = quoted.as_slice() else { return Error::new(lower_first(message)) };
    if message.contains("writable") || message.contains("setter") {
        return Error::new(format!("`{name}` cannot be changed"))
            .help("keep what changes in a variable, or in `game.state`");
    }
    unknown_property(name, owner)
}

/// `owner` is a type's name.
pub fn unknown_property(name: &str, owner: &str) -> Error {
    let error = Error::new(format!("{} has no property `{name}`", kind_named(owner).unwrap_or(owner)));
    let properties = match owner {
        "card" => CARD_PROPERTIES,
        "trick" => TRICK_PROPERTIES,
        "zone" => ZONE_PROPERTIES,
        "game" => GAME_PROPERTIES,
        "array" => return error.help("pick an item first, as in `game.shown(seat)[0]`"),
        "()" => return error.help("`()` means that there is no value; test for it with `== ()`"),
        _ => return error,
    };
    match game_method(name) {
        Some(usage) if owner == "game" => error.help(format!("it is a method: write `game.{usage}`")),
        _ => error.suggest(name, properties.iter().copied(), format!("it has {}", text::list(properties, "and"))),
    }
}

pub fn game_method(name: &str) -> Option<&'static str> {
    GAME_METHODS.iter().copied().find(|usage| usage.split('(').next() == Some(name))
}

fn lower_first(message: &str) -> String {
    let mut chars = message.chars();
    let Some(first) = chars.next() else { return String::new() };
    format!("{}{}", first.to_lowercase(), chars.as_str())
}
