//! Cards: their properties, and how they are made, compared and written.

use std::any::TypeId;

use rhai::{Array, Dynamic, Engine};

use super::host::SharedLoan;
use super::values::{self, Answer, raise};
use crate::base::{Error, Result, text};
use crate::cards::own::{Cell, OwnCards};
use crate::cards::{Card, Ranks, Suit};
use crate::engine::{Table, Value};
use crate::rules::sentence::named_cards;

pub const CARD_PROPERTIES: &[&str] = &["rank", "strength", "name", "suit", "is_red", "is_black", "is_face", "is_joker"];

type Read = Box<dyn Fn(&Ranks, Card) -> Value>;

pub struct CardProperty {
    pub read: Read,
    /// Whoever reads it has to tell the table, for the sake of cycle proofs.
    pub reads_suit: bool,
}

/// An attribute wins over a property of its name.
pub fn card_property(ranks: &Ranks, name: &str) -> Option<CardProperty> {
    if let Some(index) = ranks.own.as_ref().and_then(|own| own.attribute(name)) {
        let read = move |ranks: &Ranks, card: Card| {
            ranks.own.as_ref().filter(|own| card.place() < own.cards.len()).map(|own| cell(own, card, index)).into()
        };
        return Some(CardProperty { read: Box::new(read), reads_suit: false });
    }
    let read: fn(&Ranks, Card) -> Value = match name {
        "rank" => |ranks, card| number(ranks.value(card)),
        "strength" | "value" => |ranks, card| number(ranks.strength(card)),
        "attributes" => |ranks, _| ranks.facts().collect(),
        "name" => |ranks, card| ranks.name(card).into(),
        "is_face" => |ranks, card| ranks.is_face(card).into(),
        "is_joker" => |ranks, card| (card == ranks.joker()).into(),
        "suit" => |_, card| card.suit().map_or("", Suit::letter).into(),
        "is_red" => |_, card| card.suit().is_some_and(Suit::is_red).into(),
        "is_black" => |_, card| card.suit().is_some_and(|suit| !suit.is_red()).into(),
        _ => return None,
    };
    Some(CardProperty { read: Box::new(read), reads_suit: matches!(name, "suit" | "is_red" | "is_black") })
}

/// False if an attribute has taken the name.
pub fn means_strength(ranks: &Ranks, property: &str) -> bool {
    property == "strength" && ranks.attributes().all(|attribute| attribute != property)
}

/// What the `rank_card` of earlier scripts has made of the card that is being ranked. Its suit is not compared,
/// since the shortcuts may ask about a card without one.
pub fn strength_so_far(table: &Table, card: Card) -> Option<Value> {
    let (_, strength) = table.ranked_so_far.as_ref().filter(|(ranked, _)| ranked.place() == card.place())?;
    Some(strength.list().map_or_else(|| number(strength.number()), |list| list.iter().copied().map(number).collect()))
}

/// `card[name]`, or `card.text(name)`.
pub fn attribute(ranks: &Ranks, card: Card, name: &str, as_text: bool) -> Result<Value> {
    let found = |own: &OwnCards| {
        let index = own.attribute(name).or_else(|| own.attribute(&text::snake_case(name)))?;
        Some(if as_text { own.text(card, index).as_str().into() } else { cell(own, card, index) })
    };
    match (ranks.own.as_ref().and_then(found), name) {
        (Some(value), _) => Ok(value),
        (None, "name") => Ok(ranks.name(card).into()),
        (None, "value") if as_text => Ok(ranks.strength(card).to_string().as_str().into()),
        (None, "value") => Ok(number(ranks.strength(card))),
        (None, _) => Err(no_attribute(ranks, name)),
    }
}

/// A card as text, which shows its suit.
pub fn spell(table: &mut Table, card: Card) -> String {
    table.note_suit_read();
    table.rules.ranks().spell(card)
}

/// `==` for two cards. One with no suit, such as `card("6")`, matches any of its rank.
pub fn are_same_card(table: &mut Table, left: &Value, right: &Value) -> bool {
    let [a, b] = [left, right].map(|side| side.as_card().unwrap_or_default());
    if a.place() != b.place() {
        return false;
    }
    if !matches!(left, Value::AnySuit(_)) && !matches!(right, Value::AnySuit(_)) {
        table.note_suit_read();
    }
    a == b || a.suit().is_none() || b.suit().is_none()
}

pub(super) fn register(engine: &mut Engine, loan: &SharedLoan) {
    let rules = loan.borrow().table.rules.clone();
    for name in CARD_PROPERTIES.iter().copied().chain(["value", "attributes"]).chain(rules.ranks().attributes()) {
        let Some(property) = card_property(rules.ranks(), name) else { continue };
        let loan = loan.clone();
        let is_strength = means_strength(rules.ranks(), name);
        engine.register_get(name, move |card: &mut Card| {
            let table = &mut loan.borrow_mut().table;
            if property.reads_suit {
                table.note_suit_read();
            }
            let so_far = if is_strength { strength_so_far(table, *card) } else { None };
            values::to_dynamic(&so_far.unwrap_or_else(|| (property.read)(table.rules.ranks(), *card)))
        });
    }
    let by_name = |as_text: bool| {
        let rules = rules.clone();
        move |card: &mut Card, name: &str| -> Answer<Dynamic> {
            attribute(rules.ranks(), *card, name, as_text).map(|value| values::to_dynamic(&value)).map_err(raise)
        }
    };
    engine.register_indexer_get(by_name(false)).register_fn("text", by_name(true));
    for name in ["to_string", "to_debug", "print", "debug"] {
        let loan = loan.clone();
        engine.register_fn(name, move |card: &mut Card| spell(&mut loan.borrow_mut().table, *card));
    }
    for (operator, when_equal) in [("==", true), ("!=", false)] {
        let loan = loan.clone();
        engine.register_raw_fn(operator, [TypeId::of::<Card>(); 2], move |_, sides: &mut [&mut Dynamic]| {
            let [left, right] = [0, 1].map(|side| values::from_dynamic(sides[side]));
            Ok(are_same_card(&mut loan.borrow_mut().table, &left, &right) == when_equal)
        });
    }
    let for_lists = rules.clone();
    engine.register_fn("cards_named", move |names: Dynamic| -> Answer<Array> {
        let names = match names.clone().try_cast::<Array>() {
            Some(list) => list.iter().map(ToString::to_string).collect(),
            None => serde_json::Value::from(names.to_string()),
        };
        let cards = named_cards(&names, for_lists.ranks()).map_err(raise)?;
        Ok(cards.into_iter().map(made_card).collect())
    });
    let for_deck = rules.clone();
    engine.register_fn("deck", move || -> Array {
        for_deck.distinct_cards().into_iter().map(|card| values::to_dynamic(&card.into())).collect()
    });
    engine.register_fn("card", move |word: &str| -> Answer<Dynamic> {
        let card = rules.ranks().card(word.trim()).ok_or_else(|| raise(rules.ranks().not_a_card(word)))?;
        Ok(made_card(card))
    });
}

fn made_card(card: Card) -> Dynamic {
    values::to_dynamic(&if card.suit().is_none() { Value::AnySuit(card.into()) } else { card.into() })
}

/// `card.rank == ACE` must hold for an ace, also in a deck that counts it as 1 or spells it `Ace`.
pub fn rank_constants(ranks: &Ranks) -> [(&'static str, i64); 4] {
    [("JACK", 11), ("QUEEN", 12), ("KING", 13), ("ACE", 14)]
        .map(|(name, usual)| (name, ranks.card_by_any_name(name).map_or(usual, |card| ranks.value(card) as i64)))
}

/// A whole number is one of Rhai's integers.
fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() }
}

fn cell(own: &OwnCards, card: Card, index: usize) -> Value {
    match own.cell(card, index) {
        Cell::Blank => Value::Nothing,
        Cell::Number(amount) | Cell::Fraction(amount, _) => number(*amount),
        Cell::Text(text) => text.as_str().into(),
    }
}

pub fn no_attribute(ranks: &Ranks, name: &str) -> Error {
    let help: String = match ranks.attributes().next() {
        Some(_) => format!("besides a name and a value, these cards have {}", text::list(ranks.attributes(), "and")),
        None => format!("a card has {}", text::list(CARD_PROPERTIES, "and")),
    };
    let names = ranks.attributes().chain(CARD_PROPERTIES.iter().copied());
    Error::new(format!("a card has no property `{name}`")).suggest(name, names, help)
}
