use std::collections::HashMap;

use super::chance::{Purpose, Stream};
use super::{Card, Deck};

/// How the piles are made: each one's named cards, then for an open pile a share of the stock.
#[derive(Clone, Debug)]
pub struct Deal {
    pub piles: Vec<PilePlan>,
    /// The cards that chance places, before the shuffle.
    pub stock: Vec<Card>,
}

#[derive(Clone, Debug, Default)]
pub struct PilePlan {
    /// Top card first.
    pub named: Vec<Card>,
    pub open: bool,
}

impl Deal {
    /// The whole deck, shuffled and shared.
    pub fn ordinary(deck: &Deck, players: usize) -> Self {
        Self::new(deck, vec![PilePlan { named: Vec::new(), open: true }; players])
    }

    pub fn new(deck: &Deck, piles: Vec<PilePlan>) -> Self {
        let mut stock = if piles.iter().any(|pile| pile.open) { deck.cards() } else { Vec::new() };
        let mut named: HashMap<Card, usize> = HashMap::new();
        for &card in piles.iter().flat_map(|pile| &pile.named) {
            *named.entry(card).or_default() += 1;
        }
        let mut claim = |card: Card| named.get_mut(&card).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
        // Exact cards first, so that a bare `A` cannot use up the `AS` that is named later.
        stock.retain(|&card| !claim(card));
        stock.retain(|&card| !claim(card.without_suit()));
        Self { piles, stock }
    }

    pub fn open_piles(&self) -> usize {
        self.piles.iter().filter(|pile| pile.open).count()
    }

    /// The cards that each open pile gets from the stock.
    pub fn share(&self) -> usize {
        self.stock.len().checked_div(self.open_piles()).unwrap_or(0)
    }

    pub fn set_aside(&self) -> usize {
        self.stock.len() - self.share() * self.open_piles()
    }

    pub fn pile_sizes(&self) -> impl Iterator<Item = usize> {
        let share = self.share();
        self.piles.iter().map(move |pile| pile.named.len() + if pile.open { share } else { 0 })
    }

    pub fn cards_dealt(&self) -> usize {
        self.pile_sizes().sum()
    }

    /// Every card that some seed could deal.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.piles.iter().flat_map(|pile| &pile.named).chain(&self.stock).copied()
    }

    pub fn shuffled_stock(&self, seed: u64) -> Vec<Card> {
        let mut stock = self.stock.clone();
        Stream::new(seed, Purpose::Deal).shuffle(&mut stock);
        stock
    }

    /// The piles, top card first, when the stock is in this order and is dealt singly.
    pub fn piles_from(&self, stock: &[Card]) -> Vec<Vec<Card>> {
        let (open_piles, share) = (self.open_piles(), self.share());
        let mut turn = 0;
        let fill = |pile: &PilePlan| {
            let mut cards = Vec::with_capacity(pile.named.len() + stock.len());
            cards.extend(&pile.named);
            if pile.open {
                cards.extend(stock.iter().skip(turn).step_by(open_piles).take(share));
                turn += 1;
            }
            cards
        };
        self.piles.iter().map(fill).collect()
    }
}
