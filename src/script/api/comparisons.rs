//! Turns comparisons that Rhai would silently call false, such as `card.rank == "A"`, into errors.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map};

use super::values::{self, Answer, GameHandle, Labelled, TrickHandle, kind_of, kind_of_dynamic, raise};
use crate::base::Error;
use crate::cards::Card;
use crate::engine::Verdict;
use crate::rules::Zone;

const OPERATORS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

const QUOTED_NUMBER: &str =
    "a number in quotes is text, in `params` too, and so is `card.name`; `card.rank` is a number";

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Nothing,
    Number,
    Text,
    Bool,
    Card,
    List,
    Map,
}

pub fn register(engine: &mut Engine) {
    let types = [
        (TypeId::of::<()>(), Family::Nothing),
        (TypeId::of::<i64>(), Family::Number),
        (TypeId::of::<f64>(), Family::Number),
        (TypeId::of::<ImmutableString>(), Family::Text),
        (TypeId::of::<char>(), Family::Text),
        (TypeId::of::<bool>(), Family::Bool),
        (TypeId::of::<Card>(), Family::Card),
        (TypeId::of::<Array>(), Family::List),
        (TypeId::of::<Map>(), Family::Map),
    ];
    // With fast operators on, Rhai answers before it looks for the overloads below.
    engine.set_fast_operators(false);
    for ((left_type, left), (right_type, right)) in types.into_iter().flat_map(|left| types.map(|right| (left, right)))
    {
        let involves = |family: Family| left == family || right == family;
        // `x == ()` is how a script asks whether there is an x.
        let has_equality = left == right || involves(Family::Nothing);
        let operators: &[&'static str] = if !has_equality {
            &OPERATORS
        } else if involves(Family::Card) || involves(Family::Nothing) {
            &["<", "<=", ">", ">="]
        } else {
            &[]
        };
        let help = if involves(Family::Nothing) {
            "`()` means that there is no value; test for it with `== ()`, or give a default with `??`"
        } else if involves(Family::List) {
            "pick an item, as in `game.shown(seat)[0]`, or count them with `.len()`"
        } else if involves(Family::Card) {
            "compare a part of the card, as in `card.rank == ACE` or `a.strength > b.strength`"
        } else if involves(Family::Text) && involves(Family::Number) {
            "ranks and seats are numbers: write `card.rank == ACE`, `card.name == \"A\"` or `game.name(seat) == \"Ana\"`"
        } else {
            "make both sides the same kind of value"
        };
        for &operator in operators {
            engine.register_raw_fn(
                operator,
                [left_type, right_type],
                move |_, sides: &mut [&mut Dynamic]| -> Answer<bool> {
                    let is_quoted_number = |side: &&mut Dynamic| {
                        side.as_immutable_string_ref().is_ok_and(|text| text.parse::<f64>().is_ok())
                    };
                    let help = if sides.iter().any(is_quoted_number) { QUOTED_NUMBER } else { help };
                    let left = kind_of_dynamic(sides[0]);
                    let right = kind_of_dynamic(sides[1]);
                    Err(raise(cannot_compare(operator, left, right).help(help)))
                },
            );
        }
    }
}

/// A labelled strength compares as its strength. Zones, verdicts and the like are only equal or not, to `()` or to their own kind.
pub fn register_own_types(engine: &mut Engine) {
    let any = TypeId::of::<Dynamic>();
    let opaque = [
        TypeId::of::<Zone>(),
        TypeId::of::<Verdict>(),
        TypeId::of::<GameHandle>(),
        TypeId::of::<TrickHandle>(),
        TypeId::of::<FnPtr>(),
        TypeId::of::<Range<i64>>(),
        TypeId::of::<RangeInclusive<i64>>(),
    ];
    for operator in OPERATORS {
        for types in [[TypeId::of::<Labelled>(), any], [any, TypeId::of::<Labelled>()]] {
            engine.register_raw_fn(operator, types, move |context, sides: &mut [&mut Dynamic]| {
                context.call_native_fn::<bool>(operator, (unlabelled(sides[0]), unlabelled(sides[1])))
            });
        }
        for types in opaque.into_iter().flat_map(|own| [[own, any], [any, own]]) {
            engine.register_raw_fn(operator, types, move |_, sides: &mut [&mut Dynamic]| -> Answer<bool> {
                let [left, right] = [0, 1].map(|side| values::from_dynamic(sides[side]));
                let has_equality = left.is_nothing() || right.is_nothing() || kind_of(&left) == kind_of(&right);
                match operator {
                    "==" if has_equality => Ok(left == right),
                    "!=" if has_equality => Ok(left != right),
                    _ => {
                        let error = cannot_compare(operator, kind_of(&left), kind_of(&right));
                        Err(raise(error.help("compare a part of it, such as `zone.len` or `trick.winner`")))
                    }
                }
            });
        }
    }
}

fn cannot_compare(operator: &str, left: &str, right: &str) -> Error {
    Error::new(format!("`{operator}` cannot compare {left} with {right}"))
}

fn unlabelled(value: &Dynamic) -> Dynamic {
    value.read_lock::<Labelled>().map_or_else(|| value.clone(), |labelled| labelled.strength.clone())
}
