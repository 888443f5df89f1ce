//! Plays a two-player game backwards, to find a fair deal that leads into it and so lasts longer.
//!
//! A trick is taken back by reading its cards off the bottom of the winner's pile. Many positions lead
//! to one, so this is a depth-first search, from each position of the game in turn.

use std::cmp::Ordering;
use std::sync::Arc;

use super::hooks::Hook;
use super::play::{Referee, sort_key};
use super::state::Counts;
use crate::cards::Card;
use crate::rules::{Destination, Order, Rules, Seat, Tie};

/// Half of a ring, so that a trick that is taken back never overwrites a card in play.
const MOST_CARDS: usize = 128;
/// Deeper wars are too rare to be worth a test at every position.
const DEEPEST_WAR: usize = 3;
/// The positions tried in the last stretch, from a position far back to a fair deal.
const FINISHING_STEPS: u64 = 256;

/// The rules, as far as taking a trick back needs them. Here a card is a one-byte code.
pub struct BackwardRules {
    rules: Arc<Rules>,
    /// By [`Card::index`].
    codes: Vec<u8>,
    /// By seat 1's code, and then seat 2's.
    outcomes: Vec<[Ordering; 256]>,
    /// Every shape of trick. The first two have no war, and are won by seat 1 and by seat 2.
    tricks: Vec<Shape>,
}

struct Shape {
    winner: usize,
    /// What it adds to the count that is hunted.
    gain: i64,
    /// The cards that each player lays.
    layers: u8,
    /// The seat and layer of each card, in pickup order.
    pickup: Vec<(usize, u8)>,
    /// Each flip: where seat 1's and seat 2's cards are in the pickup, and how they compare.
    flips: Vec<([u8; 2], Ordering)>,
}

/// Two piles in rings. Both have their top card at `top`, since both lay as many.
#[derive(Clone)]
struct Piles {
    rings: [[u8; 256]; 2],
    top: u8,
    ends: [u8; 2],
    /// The count from here to the end of the game.
    count: i64,
}

/// A depth-first walk through the positions that lead to one.
struct Walk {
    piles: Piles,
    /// The shapes of the tricks taken back.
    path: Vec<usize>,
    /// The shape to try next.
    next: usize,
    /// The shape that leads to positions already searched, from the first one.
    searched: Option<usize>,
}

/// A search that can be taken up again.
pub struct BackwardSearch {
    rules: Arc<BackwardRules>,
    /// `None` once it has reached the end of the game.
    walk: Option<Walk>,
    stock: Vec<Card>,
    best: i64,
    /// The highest count that this walk has tried to finish from.
    finished_from: i64,
}

impl BackwardRules {
    /// `None` unless a position settles the rest of the game, and the pickup shows who laid which card.
    pub fn new(referee: &mut Referee, count: impl Fn(Counts) -> u64) -> Option<Self> {
        use Order::{NewestFirst, Played, WinnerFirst, WinnerLast};
        let rules = referee.rules.clone();
        let is_reversible = rules.players() == 2
            && rules.flip == 1
            && rules.tie == Tie::War
            && matches!(rules.pickup.order, Order::Seat | WinnerFirst | WinnerLast | Played | NewestFirst)
            && rules.pickup.to != Destination::ScorePile
            && !(rules.pickup.draws_on_chance() || rules.end.has_target() || rules.written_deal().is_some())
            && rules.deal.cards_dealt() <= MOST_CARDS
            && referee.defined.iter().all(|hook| matches!(hook, Hook::RankCard | Hook::Beats));
        let comparisons = is_reversible.then(|| referee.comparison_table())??;
        let row = |outcomes: &Vec<Ordering>| std::array::from_fn(|b| *outcomes.get(b).unwrap_or(&Ordering::Equal));
        let fits = |wars: &usize| wars * (rules.war.stake + 1) < rules.deal.share();
        let shapes = (0..=DEEPEST_WAR).filter(fits).flat_map(|wars| [(0, wars), (1, wars)]);
        let tricks: Vec<Shape> = shapes.map(|(winner, wars)| Shape::new(&rules, winner, wars, &count)).collect();
        Some(Self { outcomes: comparisons.outcomes.iter().map(row).collect(), codes: comparisons.codes, tricks, rules })
    }

    #[inline]
    fn compare(&self, [a, b]: [u8; 2]) -> Ordering {
        self.outcomes[usize::from(a)][usize::from(b)]
    }
}

impl Shape {
    fn new(rules: &Rules, winner: usize, wars: usize, count: impl Fn(Counts) -> u64) -> Self {
        let flip_layers = (0..=wars).map(|war| (war * (rules.war.stake + 1)) as u8);
        let layers = (wars * (rules.war.stake + 1) + 1) as u8;
        let mut pickup: Vec<(usize, u8)> = (0..layers).flat_map(|layer| [(0, layer), (1, layer)]).collect();
        pickup.sort_by_key(|&(seat, layer)| {
            sort_key(rules.pickup.order, Seat::from_index(winner), Seat::from_index(seat), layer.into())
        });
        let place = |seat: usize, layer: u8| pickup.iter().position(|&laid| laid == (seat, layer)).unwrap_or(0) as u8;
        let decisive = [Ordering::Greater, Ordering::Less][winner];
        let flips = flip_layers
            .map(|layer| {
                ([place(0, layer), place(1, layer)], if layer + 1 == layers { decisive } else { Ordering::Equal })
            })
            .collect();
        let gain = count(Counts { tricks: 1, flips: wars as u64 + 1, wars: wars as u64, millis: 0 }) as i64;
        Self { winner, gain, layers, pickup, flips }
    }
}

impl Piles {
    #[inline]
    fn len(&self, seat: usize) -> u8 {
        self.ends[seat].wrapping_sub(self.top)
    }

    #[inline]
    fn card(&self, seat: usize, index: u8) -> u8 {
        self.rings[seat][usize::from(self.top.wrapping_add(index))]
    }

    #[inline]
    fn can_take_back(&self, rules: &BackwardRules, trick: &Shape) -> bool {
        self.len(trick.winner).checked_sub(2 * trick.layers).is_some_and(|start| {
            let cards = |places: [u8; 2]| places.map(|place| self.card(trick.winner, start + place));
            trick.flips.iter().all(|&(places, outcome)| rules.compare(cards(places)) == outcome)
        })
    }

    fn can_play(&self, rules: &BackwardRules, trick: &Shape) -> bool {
        let cards = |place: u8| [0, 1].map(|seat| self.card(seat, trick.pickup[usize::from(place)].1));
        self.len(0).min(self.len(1)) > trick.layers
            && trick.flips.iter().all(|&([place, _], outcome)| rules.compare(cards(place)) == outcome)
    }

    #[inline]
    fn take_back(&mut self, trick: &Shape) {
        let start = self.ends[trick.winner].wrapping_sub(2 * trick.layers);
        self.top = self.top.wrapping_sub(trick.layers);
        self.ends[trick.winner] = start;
        for (place, &(seat, layer)) in (0..).zip(&trick.pickup) {
            let card = self.rings[trick.winner][usize::from(start.wrapping_add(place))];
            self.rings[seat][usize::from(self.top.wrapping_add(layer))] = card;
        }
        self.count += trick.gain;
    }

    #[inline]
    fn play(&mut self, trick: &Shape) {
        let start = self.ends[trick.winner];
        for (place, &(seat, layer)) in (0..).zip(&trick.pickup) {
            self.rings[trick.winner][usize::from(start.wrapping_add(place))] = self.card(seat, layer);
        }
        self.top = self.top.wrapping_add(trick.layers);
        self.ends[trick.winner] = start.wrapping_add(2 * trick.layers);
        self.count -= trick.gain;
    }

    /// Whether the top cards pair up as their owner could have won them. If not, the search would be stuck
    /// when it got to them, one pass through the deck further back, and after a great many positions.
    #[inline]
    fn could_have_been_won(&self, rules: &BackwardRules, layers: u8) -> bool {
        (0..2).all(|seat| {
            let (places, win) = rules.tricks[seat].flips[0];
            let is_lost = |at: u8| rules.compare(places.map(|place| self.card(seat, at + place))) == win.reverse();
            !(self.len(seat) % 2..layers).step_by(2).any(is_lost)
        })
    }
}

impl Walk {
    fn from(piles: Piles, searched: Option<usize>) -> Self {
        Self { piles, path: Vec::new(), next: 0, searched }
    }

    /// Moves to the next position. False if there is none, and then it is back at the first.
    #[inline]
    fn step(&mut self, rules: &BackwardRules, prunes: bool) -> bool {
        loop {
            let index = self.next;
            let is_first = self.path.is_empty();
            self.next += 1;
            let Some(trick) = rules.tricks.get(index) else {
                let Some(last) = self.path.pop() else { return false };
                self.piles.play(&rules.tricks[last]);
                self.next = last + 1;
                continue;
            };
            if self.piles.can_take_back(rules, trick) && !(is_first && self.searched == Some(index)) {
                self.piles.take_back(trick);
                if !prunes || self.piles.could_have_been_won(rules, trick.layers) {
                    self.path.push(index);
                    self.next = 0;
                    return true;
                }
                self.piles.play(trick);
            }
        }
    }
}

impl BackwardSearch {
    /// From the game that is dealt from `stock`, and that ends with this count.
    pub fn new(rules: &Arc<BackwardRules>, stock: &[Card], count: u64) -> Self {
        let share = rules.rules.deal.share() as u8;
        let mut piles = Piles { rings: [[0; 256]; 2], top: 0, ends: [share; 2], count: count as i64 };
        for (at, card) in stock.iter().enumerate().take(2 * usize::from(share)) {
            piles.rings[at % 2][at / 2] = rules.codes[card.index()];
        }
        let walk = Some(Walk::from(piles, None));
        Self { rules: rules.clone(), walk, stock: stock.to_vec(), best: count as i64, finished_from: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.walk.is_none()
    }

    /// Tries about this many more positions. Returns the stock of a better deal than any so far, if it finds one.
    pub fn advance(&mut self, mut steps: u64) -> Option<Vec<Card>> {
        let rules = self.rules.clone();
        let before = self.best;
        let mut walk = self.walk.take()?;
        let share = rules.rules.deal.share() as i64;
        self.walk = loop {
            if steps == 0 {
                break Some(walk);
            }
            steps -= 1;
            if !walk.step(&rules, true) {
                let Some(next) = rules.tricks.iter().position(|trick| walk.piles.can_play(&rules, trick)) else {
                    break None;
                };
                walk.piles.play(&rules.tricks[next]);
                walk = Walk::from(walk.piles, Some(next));
                self.finished_from = 0;
            }
            // Taking back every pickup that is in the piles gives equal piles, at most `share` tricks earlier.
            if walk.piles.count > self.finished_from && walk.piles.count + share > self.best {
                self.finished_from = walk.piles.count;
                self.finish(&rules, &walk.piles);
                steps = steps.saturating_sub(FINISHING_STEPS);
            }
        };
        (self.best > before).then(|| self.stock.clone())
    }

    /// A deal can be in any order, so the last stretch is not pruned.
    #[inline(never)]
    fn finish(&mut self, rules: &BackwardRules, piles: &Piles) {
        let mut walk = Walk::from(piles.clone(), None);
        for _ in 0..FINISHING_STEPS {
            if walk.piles.count > self.best && walk.piles.len(0) == walk.piles.len(1) {
                self.keep(rules, &walk.piles);
            }
            if !walk.step(rules, false) {
                break;
            }
        }
    }

    /// Sorts the stock so that it deals these piles.
    fn keep(&mut self, rules: &BackwardRules, piles: &Piles) {
        self.best = piles.count;
        for at in 0..2 * usize::from(piles.len(0)) {
            let code = piles.card(at % 2, (at / 2) as u8);
            let found = self.stock[at..].iter().position(|card| rules.codes[card.index()] == code);
            self.stock.swap(at, at + found.unwrap_or(0));
        }
    }
}

#[cfg(test)]
mod tests;
