//! Puts a pot of any size under the winner's cards, in the order of the rules.

use std::cmp::Ordering;

use super::game::{Game, by_seat};
use super::plan::RANDOM;
use super::shuffle::shuffle;
use crate::engine::play::sort_key;
use crate::engine::state::Strength;
use crate::rules::{Order, Seat};

/// The cards that one seat has laid in a trick, from the game's `top` on.
#[derive(Clone, Copy, Default)]
pub struct Laid {
    pub count: usize,
    /// After this many cards, a short stake left `gap` layers to the other seat. That can happen only
    /// once, since the seat then flips its last cards.
    pub gap_at: usize,
    pub gap: usize,
}

/// The order of a pickup, leaving chance aside.
pub struct FixedOrder {
    order: Order,
    /// By card: how many kinds of card are stronger.
    weakness: [u8; 256],
}

impl FixedOrder {
    pub fn new(order: Order, strengths: &[Strength]) -> Self {
        let mut weakness: [u8; 256] = [0; _];
        for (weakness, own) in weakness.iter_mut().zip(strengths) {
            *weakness = strengths.iter().filter(|other| other.compare(own) == Some(Ordering::Greater)).count() as u8;
        }
        Self { order, weakness }
    }

    pub fn depends_on_cards(&self) -> bool {
        self.order == Order::HighFirst
    }

    /// Where a card comes in the pickup. Equal keys stay as played.
    #[inline(always)]
    pub fn key(&self, winner: usize, card: u8, seat: usize, layer: usize) -> u64 {
        match self.order {
            Order::HighFirst => self.weakness[usize::from(card)].into(),
            order => sort_key(order, Seat::from_index(winner), Seat::from_index(seat), layer as u32),
        }
    }
}

/// Takes a pot to which both seats laid `layers` cards. The caller moves the winner's `end`.
#[inline(always)]
pub fn pick_up_layers<const PICKUP: u8>(order: &FixedOrder, game: &mut Game, layers: usize, winner: usize) {
    match if PICKUP == RANDOM { Order::Random } else { order.order } {
        Order::Random | Order::Played => interleave(game, layers, winner),
        Order::NewestFirst => newest_first(game, layers, winner),
        Order::Seat => by_seats(game, layers, winner, 0),
        Order::WinnerFirst => by_seats(game, layers, winner, winner),
        Order::WinnerLast => by_seats(game, layers, winner, 1 - winner),
        _ => sort(order, game, [Laid { count: layers, ..Laid::default() }; 2], winner),
    }
    if PICKUP == RANDOM {
        shuffle(game.lanes[winner].window_mut(game.end[winner]), 2 * layers, &mut game.pickups);
    }
}

/// The same for any pot.
#[inline(never)]
pub fn pick_up_sorted<const PICKUP: u8>(order: &FixedOrder, game: &mut Game, laid: [Laid; 2], winner: usize) {
    sort(order, game, laid, winner);
    if PICKUP == RANDOM {
        shuffle(game.lanes[winner].window_mut(game.end[winner]), laid[0].count + laid[1].count, &mut game.pickups);
    }
}

/// Whole blocks compile to vector instructions.
const BLOCK: usize = 16;

#[inline(always)]
fn interleave(game: &mut Game, layers: usize, winner: usize) {
    for layer in (0..layers).step_by(BLOCK) {
        let cards: [[u8; BLOCK]; 2] = by_seat(|seat| *game.lanes[seat].window(game.top + layer));
        let pairs: [[u8; 2]; BLOCK] = std::array::from_fn(|nth| [cards[0][nth], cards[1][nth]]);
        game.lanes[winner]
            .window_mut::<{ 2 * BLOCK }>(game.end[winner] + 2 * layer)
            .copy_from_slice(pairs.as_flattened());
    }
}

#[inline(always)]
fn newest_first(game: &mut Game, layers: usize, winner: usize) {
    for (nth, layer) in (0..layers).rev().enumerate() {
        let pair = by_seat(|turn| game.lanes[winner ^ turn].card(game.top, layer));
        *game.lanes[winner].window_mut(game.end[winner] + 2 * nth) = pair;
    }
}

/// All the cards of seat `first`, and then the other's.
#[inline(always)]
fn by_seats(game: &mut Game, layers: usize, winner: usize, first: usize) {
    for (seat, start) in [(first, 0), (1 - first, layers)] {
        for nth in (0..layers).step_by(BLOCK) {
            let cards: [u8; BLOCK] = *game.lanes[seat].window(game.top + nth);
            *game.lanes[winner].window_mut(game.end[winner] + start + nth) = cards;
        }
    }
}

#[inline(never)]
fn sort(order: &FixedOrder, game: &mut Game, laid: [Laid; 2], winner: usize) {
    let keyed = |seat: usize, nth: usize| -> u64 {
        let card = game.lanes[seat].card(game.top, nth);
        let layer = nth + if nth < laid[seat].gap_at { 0 } else { laid[seat].gap };
        order.key(winner, card, seat, layer) << 24 | (layer << 9 | seat << 8) as u64 | u64::from(card)
    };
    let mut pot: Vec<u64> = std::mem::take(&mut game.sorting);
    pot.extend((0..laid[0].count).map(|nth| keyed(0, nth)).chain((0..laid[1].count).map(|nth| keyed(1, nth))));
    pot.sort_unstable();
    let under: &mut [u8; 256] = game.lanes[winner].window_mut(game.end[winner]);
    for (card, keyed) in under.iter_mut().zip(pot.drain(..)) {
        *card = keyed as u8;
    }
    game.sorting = pot;
}
