//! Who takes a flip, and in which order a two-card pot is picked up, in the form that is quickest to ask.

use std::cmp::Ordering;

use super::game::{Lane, by_seat};
use crate::cards::Card;
use crate::engine::fast::comparison_table::ComparisonTable;
use crate::engine::play::Referee;
use crate::engine::state::{Strength, Table};
use crate::rules::Seat;

/// A verdict is a set of these bits.
pub const SECOND_WINS: u8 = 1;
pub const TIE: u8 = 2;
/// Under a fixed order, the second seat's card is picked up first.
pub const SWAPPED: u8 = 4;

/// Each is a call of `rank_hand` before the first game, on every thread.
const MOST_FLIPS: usize = 4096;

pub enum Comparison {
    Code(ByCode),
    Table(ByTable),
    Flip(ByFlip),
}

/// The higher code wins.
pub struct ByCode {
    /// By winner: all ones if the two cards are swapped.
    pub swaps: [u8; 2],
}

/// Verdicts, by the first seat's card and then the second's.
pub struct ByTable(pub Box<[[u8; 256]; 256]>);

/// The flip with the higher rank wins.
pub struct ByFlip {
    flip: usize,
    kinds: usize,
    /// By a flip's cards, as the digits of a number in base `kinds`.
    ranks: Vec<i16>,
}

pub trait Comparer {
    /// The cards in a flip.
    #[inline(always)]
    fn flip(&self) -> usize {
        1
    }

    /// Compares the flips that start `depth` slots past `tops`. The result is above zero if the first
    /// seat wins, below zero if the second does, and fits an `i16`.
    fn lead(&self, lanes: &[Lane; 2], tops: [usize; 2], depth: usize) -> isize;
}

impl Comparer for ByCode {
    #[inline(always)]
    fn lead(&self, lanes: &[Lane; 2], tops: [usize; 2], depth: usize) -> isize {
        isize::from(lanes[0].card(tops[0], depth)) - isize::from(lanes[1].card(tops[1], depth))
    }
}

impl Comparer for ByTable {
    #[inline(always)]
    fn lead(&self, lanes: &[Lane; 2], tops: [usize; 2], depth: usize) -> isize {
        let [a, b]: [usize; 2] = by_seat(|seat| lanes[seat].card(tops[seat], depth).into());
        isize::from(self.0[a][b] & (TIE | SECOND_WINS) == 0) - isize::from(self.0[a][b] & SECOND_WINS != 0)
    }
}

impl Comparer for ByFlip {
    #[inline(always)]
    fn flip(&self) -> usize {
        self.flip
    }

    #[inline(always)]
    fn lead(&self, lanes: &[Lane; 2], tops: [usize; 2], depth: usize) -> isize {
        let with_card = |indexes: [usize; 2], nth: usize| {
            by_seat(|seat| indexes[seat] * self.kinds + usize::from(lanes[seat].card(tops[seat], depth + nth)))
        };
        let [a, b]: [usize; 2] = (0..self.flip).fold([0; 2], with_card);
        (self.ranks[a] - self.ranks[b]).into()
    }
}

impl Comparison {
    /// `is_swapped` takes the winner and the two cards.
    pub fn of_cards(table: &ComparisonTable, is_swapped: impl Fn(usize, [u8; 2]) -> bool) -> Self {
        let mut verdicts: Box<[[u8; 256]; 256]> = Box::new([[0; _]; _]);
        let swaps = [is_swapped(0, [1, 0]), is_swapped(1, [0, 1])];
        let mut goes_by_code = true;
        for (a, outcomes) in table.outcomes.iter().enumerate() {
            for (b, &outcome) in outcomes.iter().enumerate() {
                let winner: usize = outcome.is_lt().into();
                let swapped = is_swapped(winner, [a as u8, b as u8]);
                verdicts[a][b] = u8::from(outcome.is_lt()) * SECOND_WINS
                    + u8::from(outcome.is_eq()) * TIE
                    + u8::from(swapped) * SWAPPED;
                goes_by_code &= outcome == a.cmp(&b) && (a == b || swapped == swaps[winner]);
            }
        }
        if goes_by_code {
            Self::Code(ByCode { swaps: swaps.map(|swapped| if swapped { u8::MAX } else { 0 }) })
        } else {
            Self::Table(ByTable(verdicts))
        }
    }

    /// `None` if there are too many different flips, or if comparing two of them could fail.
    pub fn of_flips(referee: &mut Referee, comparisons: &ComparisonTable) -> Option<Self> {
        let kinds = comparisons.kinds.len();
        let flip = referee.rules.flip as u32;
        let flips = kinds.checked_pow(flip).filter(|&flips| flips <= MOST_FLIPS)?;
        let strengths: Vec<Strength> = referee.ask_without_game(|referee, table| {
            let cards = |index: usize| -> Vec<Card> {
                (0..flip).rev().map(|place| comparisons.kinds[index / kinds.pow(place) % kinds]).collect()
            };
            (0..flips).map(|index| strength_of_flip(referee, table, &cards(index))).collect()
        })?;
        strengths.iter().try_for_each(|strength| strength.compare(&strengths[0]).map(drop))?;
        let mut sorted: Vec<&Strength> = strengths.iter().collect();
        sorted.sort_by(|a, b| a.compare(b).unwrap_or(Ordering::Equal));
        let rank = |own: &Strength| sorted.partition_point(|other| other.compare(own) == Some(Ordering::Less)) as i16;
        Some(Self::Flip(ByFlip { flip: flip as usize, kinds, ranks: strengths.iter().map(rank).collect() }))
    }
}

fn strength_of_flip(referee: &mut Referee, table: &mut Table, cards: &[Card]) -> Option<Strength> {
    referee.interrupt.check().ok()?;
    referee.hand_strength(table, cards).ok()?.or_else(|| referee.sum(table, Seat::from_index(0), cards).ok())
}
