//! The `handicap` key: by seat, a number of extra cards, or cards that it is sure to be dealt.

use serde_json::{Map, Value, json};

use super::Seat;
use super::node::Node;
use crate::base::text::counted;
use crate::base::{Error, Result, limits, numbers};
use crate::cards::{Card, Deal, Deck, Portion, folded, notation};

const EXAMPLE: &str = "write `Mia: 4` for four cards more, or `Mia: [A, A]` for two aces";

/// The standard form of one entry, as a whole `handicap`. Its name is folded, so that layers merge.
pub fn check(seat: &str, node: &Node) -> Result<Value> {
    let most = limits::CARDS as i64;
    let is_number = node.text().is_some_and(|text| numbers::decimal(&text).is_some());
    let value = match (node, node.whole(-most, most)) {
        (Node::Null, _) => Some(Value::Null),
        (_, Some(extra)) => Some(extra.into()),
        (Node::List(cards), _) => cards.iter().map(Node::written).collect(),
        _ => node.text().filter(|_| !is_number).map(Value::from),
    };
    let wrong =
        || Error::new(format!("a handicap is a whole number or some cards, not {}", node.describe())).help(EXAMPLE);
    Ok(json!({ folded(seat.trim()): value.ok_or_else(wrong)? }))
}

pub fn not_by_seat(node: &Node) -> Error {
    Error::new(format!("`handicap` must be seats or names with values, not {}", node.describe())).help(EXAMPLE)
}

/// The deal under a handicap, where an equal share is `share` cards. No pile may have fewer cards than `flip`.
pub fn deal(handicap: &Map<String, Value>, deck: &Deck, names: &[String], share: usize, flip: usize) -> Result<Deal> {
    let mut entries: Vec<Option<&Value>> = vec![None; names.len()];
    for (written, value) in handicap {
        let seat = Seat::parse(written, names).map_err(|error| error.note("it is named in `handicap`"))?;
        if entries[seat.index()].replace(value).is_some() {
            let error = Error::new(format!("`handicap` has {} twice, by name and by number", names[seat.index()]));
            return Err(error.help("use one of them; `null` takes the other away"));
        }
    }
    let extras: Vec<Option<i64>> = entries.iter().map(|entry| entry.and_then(Value::as_i64)).collect();
    let sizes = pile_sizes(&extras, share as i64)?;
    let mut wanted = Vec::new();
    for ((entry, &size), name) in entries.iter().zip(&sizes).zip(names) {
        let cards = entry.map_or(Ok(Vec::new()), |entry| named_cards(entry, deck))?;
        let needed = flip.max(cards.len());
        if size < needed as i64 {
            let error = Error::new(format!(
                "this handicap leaves {name} {}, and they need {needed}",
                counted(size.max(0), "card")
            ));
            return Err(error.help("give a smaller one"));
        }
        wanted.push(cards);
    }
    let others = claim(&mut wanted, deck)?;
    let portions = wanted.into_iter().zip(sizes).map(|(sure, size)| Portion { size: size as usize, sure });
    Ok(Deal { each: Some(share), ..Deal::with_handicap(portions.collect(), others) })
}

/// Seats with no number make up the difference, as evenly as they can. The last ones give the odd cards.
fn pile_sizes(extras: &[Option<i64>], share: i64) -> Result<Vec<i64>> {
    let mut owed: i64 = extras.iter().flatten().sum();
    let mut givers = extras.iter().filter(|extra| extra.is_none()).count() as i64;
    if givers == 0 && owed != 0 {
        let error = Error::new(format!("every seat has a handicap, and they add up to {owed}"));
        return Err(error.help("leave one seat out, or make them add up to 0"));
    }
    let mut sizes = Vec::new();
    for extra in extras {
        let extra = extra.unwrap_or_else(|| {
            let given = owed / givers;
            owed -= given;
            givers -= 1;
            -given
        });
        sizes.push(share + extra);
    }
    Ok(sizes)
}

fn named_cards(entry: &Value, deck: &Deck) -> Result<Vec<Card>> {
    let card = |name: &str| deck.ranks.card_by_any_name(name.trim()).ok_or_else(|| deck.ranks.not_a_card(name));
    match entry {
        Value::Array(names) => names.iter().filter_map(Value::as_str).map(card).collect(),
        Value::String(pile) => card(pile).map(|only| vec![only]).or_else(|_| notation::read_pile(&deck.ranks, pile)),
        _ => Ok(Vec::new()),
    }
}

/// Gives each wanted card the suit of one in the deck, and returns the rest of the deck.
fn claim(wanted: &mut [Vec<Card>], deck: &Deck) -> Result<Vec<Card>> {
    let mut left: Vec<Option<Card>> = deck.cards().into_iter().map(Some).collect();
    let mut all: Vec<&mut Card> = wanted.iter_mut().flatten().collect();
    if all.len() > limits::SURE_CARDS {
        return Err(Error::new(format!("a handicap may name at most {}", counted(limits::SURE_CARDS, "card"))));
    }
    // Exact cards first, so that a bare `A` cannot use up the `AS` that is named later.
    all.sort_by_key(|card| card.suit().is_none());
    for card in all {
        let is_it = |other: &mut Card| *other == *card || other.without_suit() == *card;
        *card = left.iter_mut().find_map(|slot| slot.take_if(is_it)).ok_or_else(|| {
            Error::new(format!("the deck has too few of `{}` for this handicap", deck.ranks.spell(*card)))
                .help("name fewer")
        })?;
    }
    Ok(left.into_iter().flatten().collect())
}
