//! A script's values as plain data: what hooks take and return, and what `game.state` holds.
//!
//! A clone is cheap, as text, lists and maps are shared until one copy changes.

mod list;
mod map;
mod path;
mod size;
mod text;
mod word;

use std::sync::Arc;

use self::list::List;
use self::map::Map;
use self::size::Size;
use self::word::{Packed, Word};
use crate::cards::Card;
use crate::rules::{Seat, Zone};

/// Every payload is one machine word, so that a value is passed and returned in two registers.
/// Whatever can be packed is packed, so equal values have the same form.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    #[default]
    Nothing,
    False,
    True,
    Whole(i64),
    /// Equal only to a number with the same bits.
    Decimal(Word<f64>),
    Char(Word<char>),
    Card(Word<Card>),
    /// A card that a script made with no suit. A dealt card lacks one only if the deal left it off.
    AnySuit(Word<Card>),
    ShortText(Packed),
    /// A short list of whole numbers from 0 to 255, or the empty list.
    Numbers(Packed),
    /// A short list of cards.
    Cards(Packed),
    Range(Word<[i32; 2]>),
    InclusiveRange(Word<[i32; 2]>),
    Zone(Word<Zone>),
    Game,
    /// With its winner.
    Trick(Word<Option<Seat>>),
    Object(Arc<Object>),
}

/// What does not fit in a word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    Text(Box<str>),
    List(List),
    Map(Map),
    Labelled {
        strength: Value,
        label: String,
    },
    Verdict(Verdict),
    /// Something that only the interpreter can work with, as messages describe and show it.
    Opaque {
        kind: &'static str,
        shown: String,
    },
}

/// A seat's win, or a draw.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    pub winner: Option<Seat>,
    pub reason: Option<Arc<str>>,
}

impl Clone for Value {
    #[inline(always)]
    #[allow(unsafe_code, reason = "a derived clone jumps through a table, at every read of a variable")]
    fn clone(&self) -> Self {
        use Value::*;
        match self {
            Object(object) => Object(object.clone()),
            // SAFETY: each of these holds nothing, or a `Copy` type, so a copy of its bits owns nothing.
            Nothing | False | True | Whole(_) | Decimal(_) | Char(_) | Card(_) | AnySuit(_) | ShortText(_)
            | Numbers(_) | Cards(_) | Range(_) | InclusiveRange(_) | Zone(_) | Game | Trick(_) => unsafe {
                std::ptr::read(self)
            },
        }
    }
}

impl Value {
    #[inline]
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::False => Some(false),
            Self::True => Some(true),
            _ => None,
        }
    }

    #[inline]
    pub fn as_whole(&self) -> Option<i64> {
        if let Self::Whole(number) = self { Some(*number) } else { None }
    }

    /// A whole number or a decimal one.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Whole(number) => Some(*number as f64),
            Self::Decimal(number) => Some(number.get()),
            _ => None,
        }
    }

    #[inline]
    pub fn as_card(&self) -> Option<Card> {
        if let Self::Card(card) | Self::AnySuit(card) = self { Some(card.get()) } else { None }
    }

    #[inline]
    pub fn as_zone(&self) -> Option<Zone> {
        if let Self::Zone(zone) = self { Some(zone.get()) } else { None }
    }

    #[inline]
    pub fn as_object(&self) -> Option<&Object> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    pub fn as_verdict(&self) -> Option<&Verdict> {
        if let Some(Object::Verdict(verdict)) = self.as_object() { Some(verdict) } else { None }
    }

    /// Copies the object first, if it is shared.
    #[inline]
    fn as_object_mut(&mut self) -> Option<&mut Object> {
        if let Self::Object(object) = self { Some(Arc::make_mut(object)) } else { None }
    }

    /// Whether it is a list or a map with nothing in it.
    pub fn is_empty(&self) -> bool {
        self.list_len().or(self.entries().map(<[_]>::len)) == Some(0)
    }

    /// The same value, with each card in it replaced.
    pub fn map_cards(&self, replace: &impl Fn(Card) -> Card) -> Self {
        if let Some(card) = self.as_card() {
            replace(card).into()
        } else if let Some(items) = self.items() {
            items.map(|item| item.map_cards(replace)).collect()
        } else if let Some(entries) = self.entries() {
            Self::map(entries.iter().map(|(key, value)| (key.clone(), value.map_cards(replace))))
        } else {
            self.clone()
        }
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(flag: bool) -> Self {
        if flag { Self::True } else { Self::False }
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(number: i64) -> Self {
        Self::Whole(number)
    }
}

impl From<usize> for Value {
    #[inline]
    fn from(count: usize) -> Self {
        Self::Whole(count as i64)
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(number: f64) -> Self {
        Self::Decimal(number.into())
    }
}

impl From<Card> for Value {
    #[inline]
    fn from(card: Card) -> Self {
        Self::Card(card.into())
    }
}

impl From<Seat> for Value {
    #[inline]
    fn from(seat: Seat) -> Self {
        seat.number().into()
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Object(Arc::new(object))
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, T::into)
    }
}
