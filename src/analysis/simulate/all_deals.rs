//! Every arrangement of a deck's ranks, in dictionary order.

use std::borrow::Cow;

use crate::base::{Error, Result, limits, text};
use crate::cards::{Card, Deal};
use crate::engine::Hook;
use crate::rules::{Order, Strategy};
use crate::variant::Variant;

#[derive(Clone)]
pub struct AllDeals {
    /// Without suits, and with its free cards sorted.
    deal: Deal,
    /// The orders of the free cards, and the ways to place a handicap's cards among each.
    orders: u64,
    placements: u64,
    /// The same with their suits, if the cards of a rank have to be told apart. A strategy answers with a card.
    suited: Option<Vec<Card>>,
}

impl AllDeals {
    /// Refuses rules under which a deal does not settle the game, and counts that are hopeless.
    pub fn of(variant: &Variant) -> Result<Self> {
        let rules = variant.rules();
        let script = variant.script();
        let refuse = |why: &str, help: &str| {
            Err(Error::new(format!("cannot play all deals of `{}`: {why}", rules.name)).help(help))
        };
        let sample = "play a sample of games instead";
        if rules.pickup.is_shuffled_later() {
            return refuse(
                "won piles are shuffled",
                "use `solve`, which allows for chance; or set `pickup.shuffle_won_pile=false`, and a fixed `pickup.order`",
            );
        } else if rules.pickup.draws_on_chance()
            || (rules.pickup.order == Order::Random && script.hooks.has(Hook::PickUp))
        {
            return refuse(
                "cards are picked up in random order",
                "use `solve`, which allows for chance; or choose a fixed order, as in `pickup.order=winner_first`",
            );
        } else if variant.sees_suits() {
            return refuse("the script looks at suits", &format!("use `solve`, which allows for them, or {sample}"));
        } else if rules.series.is_some() {
            return refuse("a match has several deals", "set `match=null`");
        }
        let deal = without_suits(&rules.deal);
        let stock = deal.free_cards().to_vec();
        let mut placements: u64 = 1;
        deal.with_sure_cards(stock.clone(), |places| {
            placements = placements.saturating_mul(places);
            0
        });
        match arrangements(&stock).filter(|&orders| orders.saturating_mul(placements) <= limits::ALL_DEALS) {
            Some(orders) => {
                let mut suited = rules.deal.stock.clone();
                suited.sort_unstable();
                let has_scripted_seat = rules.strategies.iter().any(|strategy| matches!(strategy, Strategy::Script(_)));
                Ok(Self { deal, orders, placements, suited: has_scripted_seat.then_some(suited) })
            }
            None => refuse(
                &format!(
                    "there are {}, and the limit is {}",
                    rough_count(&stock, placements),
                    text::thousands(limits::ALL_DEALS)
                ),
                &format!("use a small deck, as in `deck.ranks=3`, or {sample}"),
            ),
        }
    }

    pub fn count(&self) -> u64 {
        self.orders * self.placements
    }

    /// An arrangement as it is dealt. Where suits are needed, each rank gets them in order.
    pub(super) fn as_dealt<'a>(&self, arrangement: &'a [Card]) -> Cow<'a, [Card]> {
        let Some(suited) = &self.suited else { return arrangement.into() };
        let mut places: Vec<usize> = (0..arrangement.len()).collect();
        places.sort_by_key(|&place| arrangement[place]);
        let mut dealt = arrangement.to_vec();
        for (place, &card) in places.into_iter().zip(suited) {
            dealt[place] = card;
        }
        dealt.into()
    }

    /// Deal `index`, from 0.
    pub(super) fn nth(&self, index: u64) -> Vec<Card> {
        let mut placement = index % self.placements;
        self.deal.with_sure_cards(self.nth_order(index / self.placements), |places| {
            let place = placement % places;
            placement /= places;
            place
        })
    }

    /// Makes `stock`, which is the deal before it, deal `index`.
    pub(super) fn step_to(&self, index: u64, stock: &mut Vec<Card>) {
        if self.deal.free_cards().len() == stock.len() { advance(stock) } else { *stock = self.nth(index) }
    }

    fn nth_order(&self, mut index: u64) -> Vec<Card> {
        let mut stock = self.deal.free_cards().to_vec();
        let mut count = self.orders;
        for place in 0..stock.len() {
            // Each card that is left comes next in an equal share of the arrangements that are left.
            let left = &mut stock[place..];
            let size = left.len() as u64;
            let card = left[(index * size / count) as usize];
            let before = left.partition_point(|&other| other < card);
            let through = left.partition_point(|&other| other <= card);
            index -= count * before as u64 / size;
            count = count * (through - before) as u64 / size;
            left[..=before].rotate_right(1);
        }
        stock
    }
}

fn without_suits(deal: &Deal) -> Deal {
    let mut deal = deal.clone();
    let sure = deal.handicap.iter_mut().flatten().flat_map(|portion| &mut portion.sure);
    for card in sure.chain(&mut deal.stock) {
        *card = card.without_suit();
    }
    let first_free = deal.stock.len() - deal.free_cards().len();
    deal.stock[first_free..].sort_unstable();
    deal
}

/// Steps to the next arrangement. The last one stays as it is.
fn advance(stock: &mut [Card]) {
    if let Some(pivot) = stock.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let successor = stock.iter().rposition(|&card| card > stock[pivot]).unwrap_or(pivot);
        stock.swap(pivot, successor);
        stock[pivot + 1..].reverse();
    }
}

/// For each card in turn: how many cards there are so far, and how many of them are like it.
fn factors(sorted: &[Card]) -> impl Iterator<Item = (u64, u64)> {
    (1..).zip(sorted.chunk_by(|a, b| a == b).flat_map(|run| 1..=run.len() as u64))
}

/// `None` if there are too many to count.
pub fn arrangements(sorted: &[Card]) -> Option<u64> {
    factors(sorted).try_fold(1_u64, |count, (cards, alike)| {
        u64::try_from(u128::from(count) * u128::from(cards) / u128::from(alike)).ok()
    })
}

fn rough_count(sorted: &[Card], placements: u64) -> String {
    let digits = factors(sorted).map(|(cards, alike)| (cards as f64 / alike as f64).log10()).sum::<f64>()
        + (placements as f64).log10();
    match arrangements(sorted).and_then(|orders| orders.checked_mul(placements)) {
        Some(count) => text::thousands(count),
        None => format!("about {:.1}e{}", 10_f64.powf(digits.fract()), digits.floor()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jumping_and_stepping_visit_the_same_distinct_deals() {
        let mut stock = [0, 0, 1, 2, 2, 2].map(|place| Card::new(place, None)).to_vec();
        let deals = AllDeals {
            orders: arrangements(&stock).unwrap(),
            placements: 1,
            deal: Deal { piles: Vec::new(), stock: stock.clone(), each: None, handicap: None },
            suited: None,
        };
        assert_eq!(deals.count(), 720 / 2 / 6);
        for index in 1..deals.count() {
            let before = stock.clone();
            advance(&mut stock);
            assert!(before < stock);
            assert_eq!(deals.nth(index), stock);
        }
    }
}
