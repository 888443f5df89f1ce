//! What a value of a script can hold that comes from a card.

use std::ops::{BitOr, BitOrAssign};

/// Several can be true, because one variable can be given several values.
#[derive(Clone, Copy, PartialEq)]
pub struct Holds {
    /// A number from a card, or a list of them.
    pub number: bool,
    /// A number that the script has made a decimal, or a list of them.
    pub decimal: bool,
    /// A single card. It is kept apart from a list because `card[key]` is a number and `list[place]` is not.
    pub card: bool,
    /// A list with cards in it, at any depth.
    pub cards: bool,
}

impl Holds {
    pub const NOTHING: Self = Self { number: false, decimal: false, card: false, cards: false };
    pub const DECIMAL: Self = Self { decimal: true, ..Self::NOTHING };
    pub const NUMBER: Self = Self { number: true, ..Self::NOTHING };
    pub const CARD: Self = Self { card: true, ..Self::NOTHING };
    pub const CARDS: Self = Self { cards: true, ..Self::NOTHING };

    /// An item of this list. It may be a list again.
    pub fn item(self) -> Self {
        Self { card: self.cards, ..self }
    }

    /// A list of such values.
    pub fn list(self) -> Self {
        Self { card: false, cards: self.card || self.cards, ..self }
    }

    pub fn only_number(self) -> Self {
        Self { card: false, cards: false, ..self }
    }

    pub fn only_cards(self) -> Self {
        Self { number: false, decimal: false, ..self }
    }

    pub fn made_whole(self) -> Self {
        Self { decimal: false, ..self }
    }
}

impl BitOr for Holds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            number: self.number || other.number,
            decimal: self.decimal || other.decimal,
            card: self.card || other.card,
            cards: self.cards || other.cards,
        }
    }
}

impl BitOrAssign for Holds {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
