//! Checks one written value against its key, and gives it its one standard form.

use serde_json::{Value, json};

use super::keys::{Key, Kind};
use super::node::Node;
use super::param::{param, refuse_two_readings};
use super::{cards_key, edits_key, handicap_key, house_rules_key, make_key, strategy, tests_key};
use crate::base::{Error, Result, limits, numbers, text};

pub fn check(key: &Key, node: &Node) -> Result<Value> {
    let wrong = |wanted: &str| Error::new(format!("`{}` must be {wanted}, not {}", key.path, node.describe()));
    if !matches!(key.kind, Kind::Text | Kind::Deal | Kind::Cards | Kind::Make | Kind::Tests) {
        refuse_two_readings(node)?;
    }
    match key.kind {
        _ if matches!(node, Node::Null) => Ok(Value::Null),
        Kind::Text => node.written().map(Value::from).ok_or_else(|| wrong("text").help("put quotes round it")),
        Kind::Flag => node.flag().map(Value::from).ok_or_else(|| wrong("true or false")),
        Kind::Word(words) => {
            let word = text::snake_case(&node.text().unwrap_or_default());
            let error = wrong(&text::list(words, "or"));
            match text::nearest(&word, words.iter().copied()) {
                Some(near) if near == word => Ok(word.into()),
                Some(near) => Err(error.help(format!("did you mean `{near}`?"))),
                None => Err(error),
            }
        }
        Kind::Whole(least, most) => node.whole(least, most).map(Value::from).ok_or_else(|| {
            let error = wrong(&format!("a whole number from {} to {}", text::thousands(least), text::thousands(most)));
            if key.path == "deck.suits" { error.help("for more cards of each rank, set `deck.copies`") } else { error }
        }),
        Kind::Decimal(least, most) => {
            let written = node.text().filter(|text| !text.contains('%')).unwrap_or_default();
            let number = numbers::setting(&written).map_err(Error::new)?;
            let number = number.filter(|number| (least..=most).contains(number));
            let number = number.ok_or_else(|| wrong(&format!("a number from {least} to {}", text::thousands(most))))?;
            Ok(if number.fract() == 0.0 { json!(number as i64) } else { json!(number) })
        }
        Kind::Players => {
            let wanted = format!("a number from 2 to {}, or a list of that many names", limits::PLAYERS);
            count_or_list(&without_and(node), 2, limits::PLAYERS, &[','], Node::written)
                .ok_or_else(|| wrong(&wanted).help("write `3`, or `Ana,Ben`"))
                .and_then(checked_names)
        }
        Kind::Ranks => {
            count_or_list(node, 1, limits::RANKS, &[',', ' '], Node::text).map(numbered_ranks).ok_or_else(|| {
                wrong(&format!("a number from 1 to {}, or a list of that many ranks", text::thousands(limits::RANKS)))
                    .help("write `10` for 1 to 10, or list each rank: `[2, 3, 4, J, Q]`")
            })
        }
        Kind::Cards => cards_key::check(node),
        Kind::Make => make_key::check(node),
        Kind::Headings => {
            let headings = node.list().unwrap_or(std::slice::from_ref(node)).iter().map(Node::written);
            headings.collect::<Option<Value>>().ok_or_else(|| wrong("a heading, or a list of headings"))
        }
        Kind::Edits => edits_key::check(node),
        Kind::Strategies => strategy::check(node),
        Kind::Tests => Ok(tests_key::as_written(node)),
        Kind::Teams => teams(node).ok_or_else(|| {
            Error::new("`teams` must be lists of seat numbers, or of players' names")
                .help("seats count from 1, in the order of `players`: [[1, 3], [2, 4]]")
        }),
        Kind::Deal => node.deal().map(Value::from).ok_or_else(|| wrong("piles of cards, as in \"AS KD / KH QS\"")),
        Kind::Handicap => Err(handicap_key::not_by_seat(node)),
        Kind::Zones => Err(wrong("names with settings").help("write it as `zones: {middle: {}}`")),
        Kind::HouseRules => house_rules_key::check_list(node),
        Kind::Params if matches!(node, Node::Map(_)) => param(node),
        Kind::Params => Err(wrong("names with values").help("write it as `params: {margin: 1}`")),
    }
}

/// `Mia and Leo`, and `Mia, Leo and Sam`, with commas alone. In `Mum and Mia, Dad and Leo` each pair shares a seat.
fn without_and(node: &Node) -> Node {
    let Node::Text { text, quoted } = node else { return node.clone() };
    let (others, last) = text.split_at(text.rfind(',').unwrap_or(0));
    let has_pairs = others.contains(" and ") || others.contains(" & ");
    let last = match last.strip_prefix(", and ") {
        Some(name) => format!(", {name}"),
        None if has_pairs => last.to_owned(),
        None => last.replace(" and ", ", ").replace(" & ", ", "),
    };
    Node::Text { text: format!("{others}{last}"), quoted: *quoted }
}

fn count_or_list(
    node: &Node,
    least: usize,
    most: usize,
    gaps: &[char],
    item: fn(&Node) -> Option<String>,
) -> Option<Value> {
    if let Some(count) = node.whole(least as i64, most as i64) {
        return Some(count.into());
    }
    let items: Vec<String> = match node {
        Node::List(items) => items.iter().map(item).collect::<Option<_>>()?,
        Node::Text { text, .. } if text.contains(gaps) => {
            text.split(gaps).map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect()
        }
        _ => return None,
    };
    (least..=most).contains(&items.len()).then(|| items.into())
}

fn numbered_ranks(ranks: Value) -> Value {
    let number = |rank: Value| rank.as_str().and_then(|name| name.parse::<i64>().ok()).map_or(rank, Value::from);
    match ranks {
        Value::Array(ranks) => ranks.into_iter().map(number).collect(),
        count => count,
    }
}

fn checked_names(players: Value) -> Result<Value> {
    let Value::Array(names) = players else { return Ok(players) };
    let names: Vec<String> = names.iter().filter_map(Value::as_str).map(|name| text::clean(name.trim())).collect();
    for (index, name) in names.iter().enumerate() {
        if !(1..=limits::NAME_CHARS).contains(&name.chars().count()) {
            return Err(Error::new(format!(
                "player {}'s name must have 1 to {} characters",
                index + 1,
                limits::NAME_CHARS
            )));
        }
        if names[..index].contains(name) {
            return Err(Error::new(format!("two players are called `{name}`")).help("give each a different name"));
        }
    }
    Ok(names.into())
}

fn teams(node: &Node) -> Option<Value> {
    let seat = |seat: &Node| -> Option<Value> {
        let name = || seat.text().filter(|name| numbers::decimal(name).is_none()).map(|name| text::clean(name.trim()));
        seat.whole(1, limits::PLAYERS as i64).map(Value::from).or_else(|| name().map(Value::from))
    };
    let seats = |team: &Node| -> Option<Value> {
        let seats = team.list().filter(|seats| !seats.is_empty())?;
        seats.iter().map(seat).collect()
    };
    node.list()?.iter().map(seats).collect()
}
