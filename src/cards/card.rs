/// A card of some deck. Its [`Ranks`](super::Ranks) give it a name and a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

/// Each rank has a slot for each suit and one for no suit. Five is rounded up to eight, so that dividing is a shift.
const SUIT_SLOTS: usize = 8;

impl Card {
    /// Stands for a card that may not be shown. It is of no deck.
    pub const HIDDEN: Self = Self(u16::MAX);

    /// `place` is the rank's index in the deck's list; a joker's is one past the end.
    pub fn new(place: usize, suit: Option<Suit>) -> Self {
        Self((place * SUIT_SLOTS + suit.map_or(Suit::ALL.len(), |suit| suit as usize)) as u16)
    }

    #[inline]
    pub fn place(self) -> usize {
        self.index() / SUIT_SLOTS
    }

    pub fn suit(self) -> Option<Suit> {
        Suit::ALL.get(self.index() % SUIT_SLOTS).copied()
    }

    pub fn without_suit(self) -> Self {
        Self::new(self.place(), None)
    }

    /// A small number that is different for every card, for look-up tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// The size of a table that has a slot for every card of `places` ranks.
    pub fn table_size(places: usize) -> usize {
        places * SUIT_SLOTS
    }
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    pub fn letter(self) -> &'static str {
        ["S", "H", "D", "C"][self as usize]
    }

    pub fn symbol(self) -> char {
        ['♠', '♥', '♦', '♣'][self as usize]
    }

    pub fn is_red(self) -> bool {
        matches!(self, Self::Hearts | Self::Diamonds)
    }

    /// A letter, a symbol or a name, in lower case: `h`, `♥`, `hearts`.
    pub fn from_word(word: &str) -> Option<Self> {
        let is_name = ["spade", "heart", "diamond", "club"].contains(&word.trim_end_matches('s'));
        Self::from_char(word.chars().next()?).filter(|_| is_name || word.chars().count() == 1)
    }

    pub fn from_char(c: char) -> Option<Self> {
        match c.to_ascii_uppercase() {
            'S' | '♠' | '♤' => Some(Self::Spades),
            'H' | '♥' | '♡' | '❤' => Some(Self::Hearts),
            'D' | '♦' | '♢' => Some(Self::Diamonds),
            'C' | '♣' | '♧' => Some(Self::Clubs),
            _ => None,
        }
    }
}
