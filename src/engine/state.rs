//! What a script remembers during a game, as plain data that can be cloned and compared.

use std::collections::BTreeMap;

use crate::cards::Card;

pub type State = BTreeMap<String, StateValue>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StateValue {
    Nothing,
    Bool(bool),
    Whole(i64),
    /// The bits of an `f64`, so that equal means the same in every way.
    Decimal(u64),
    Char(char),
    Text(String),
    Card(Card),
    List(Vec<StateValue>),
    Map(State),
}

/// Equality, with `same_card` deciding for cards.
pub(super) fn same_state(a: &State, b: &State, same_card: &impl Fn(Card, Card) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|((key_a, a), (key_b, b))| key_a == key_b && same_value(a, b, same_card))
}

fn same_value(a: &StateValue, b: &StateValue, same_card: &impl Fn(Card, Card) -> bool) -> bool {
    match (a, b) {
        (StateValue::Card(a), StateValue::Card(b)) => same_card(*a, *b),
        (StateValue::List(a), StateValue::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(a, b, same_card))
        }
        (StateValue::Map(a), StateValue::Map(b)) => same_state(a, b, same_card),
        _ => a == b,
    }
}
