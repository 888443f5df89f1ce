use std::ops::{Deref, DerefMut};

use super::Card;

/// Cards that are taken from the top and put under the bottom. As a slice, the top card is first.
///
/// It slides along a `Vec` and moves back when that is full, which measured faster than a ring.
#[derive(Debug)]
pub struct Pile {
    cards: Vec<Card>,
    top: usize,
}

impl Pile {
    #[inline]
    pub fn take_top(&mut self) -> Option<Card> {
        let card = *self.cards.get(self.top)?;
        self.top += 1;
        Some(card)
    }

    /// Panics if there is no card at `index`.
    #[inline]
    pub fn take_at(&mut self, index: usize) -> Card {
        let card = self[index];
        if index > 0 {
            self.copy_within(..index, 1);
        }
        self.top += 1;
        card
    }

    pub fn take_all(&mut self) -> Vec<Card> {
        std::iter::from_fn(|| self.take_top()).collect()
    }

    #[inline]
    pub fn put_under(&mut self, cards: &[Card]) {
        if self.cards.capacity() - self.cards.len() < cards.len() {
            self.make_room(cards.len());
        }
        self.cards.extend_from_slice(cards);
    }

    /// The first of `cards` ends at `index`.
    pub fn insert(&mut self, index: usize, cards: &[Card]) {
        self.put_under(cards);
        self[index..].rotate_right(cards.len());
    }

    #[cold]
    fn make_room(&mut self, more: usize) {
        self.cards.drain(..self.top);
        self.top = 0;
        self.cards.reserve((self.cards.len() + more).max(256));
    }
}

impl From<Vec<Card>> for Pile {
    fn from(cards: Vec<Card>) -> Self {
        Self { cards, top: 0 }
    }
}

impl Clone for Pile {
    fn clone(&self) -> Self {
        self.to_vec().into()
    }
}

impl Deref for Pile {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.cards[self.top..]
    }
}

impl DerefMut for Pile {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Card] {
        &mut self.cards[self.top..]
    }
}
