//! The places where cards can be.

use super::seat::Seat;
use crate::cards::Card;

pub(super) const BUILT_IN: [&str; 6] = ["pot", "discard", "aside", "pile", "hand", "won"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Zone {
    Pot,
    Discard,
    Aside,
    Pile(Seat),
    Hand(Seat),
    /// The won pile, or the score pile.
    Won(Seat),
    /// An index into [`Rules::zones`], and a seat if each player has one.
    Declared(u8, Option<Seat>),
}

/// One entry of the `zones` key.
#[derive(Debug)]
pub struct DeclaredZone {
    pub name: String,
    pub face: Face,
    pub is_each_players: bool,
    /// What it starts with, top first: one list, or one for each seat.
    pub cards: Vec<Vec<Card>>,
}

/// Who sees the cards of a zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Up,
    Down,
    /// Only the player whose zone it is.
    Owner,
}

impl Zone {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Pot | Self::Discard | Self::Aside => None,
            Self::Pile(seat) | Self::Hand(seat) | Self::Won(seat) => Some(seat),
            Self::Declared(_, seat) => seat,
        }
    }
}
