use std::ops::{AddAssign, Range};

use crate::cards::{Card, Pile};
use crate::rules::Zone;

/// One seat's cards and score.
#[derive(Clone, Debug)]
pub struct SeatState {
    /// The hand, oldest first, and then the pile and the won pile, top card first.
    pub(in crate::engine) playable: Pile,
    /// How many of the first playable cards are the hand.
    pub(in crate::engine) hand: usize,
    /// How many of the last playable cards are a won pile that is yet to be turned over.
    pub(in crate::engine) won: usize,
    /// The score pile.
    pub(in crate::engine) scored: Vec<Card>,
    /// The first card of the latest flip that was compared.
    pub(in crate::engine) flipped: Card,
    pub score: Score,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub points: i64,
    pub tricks_won: u64,
    pub wars_won: u64,
}

impl SeatState {
    pub(in crate::engine) fn new(pile: Vec<Card>) -> Self {
        Self {
            playable: pile.into(),
            hand: 0,
            won: 0,
            scored: Vec::new(),
            flipped: Card::default(),
            score: Score::default(),
        }
    }

    /// Top card first.
    pub fn playable(&self) -> impl ExactSizeIterator<Item = Card> {
        self.playable.iter().copied()
    }

    /// Oldest first.
    pub fn hand(&self) -> &[Card] {
        &self.playable[..self.hand]
    }

    /// `None` if the pile is empty, even with a won pile to turn over.
    #[inline]
    pub(in crate::engine) fn top_of_pile(&self) -> Option<Card> {
        self.playable.first().copied().filter(|_| self.playable.len() > self.won)
    }

    pub fn holds_the_same_as(&self, other: &Self) -> bool {
        // With no early exit, this compiles to vector instructions.
        self.playable.len() == other.playable.len()
            && self.playable().zip(other.playable()).fold(true, |same, (a, b)| same & (a == b))
    }

    /// Playable cards and score pile.
    #[inline]
    pub fn cards(&self) -> usize {
        self.playable.len() + self.scored.len()
    }

    /// Takes out the playable card at `index`, which the caller knows to be there.
    #[inline]
    pub(in crate::engine) fn remove(&mut self, index: usize) -> Card {
        self.won -= usize::from(index >= self.playable.len() - self.won);
        self.hand -= usize::from(index < self.hand);
        self.playable.take_at(index)
    }

    /// Where the hand, the pile or the won pile is among the playable cards.
    #[inline]
    pub(super) fn range(&self, zone: Zone) -> Range<usize> {
        let won_from = self.playable.len() - self.won;
        match zone {
            Zone::Hand(_) => 0..self.hand,
            Zone::Won(_) => won_from..self.playable.len(),
            _ => self.hand..won_from,
        }
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.points = self.points.saturating_add(other.points);
        self.tricks_won += other.tricks_won;
        self.wars_won += other.wars_won;
    }
}
