//! The counters of all the active games, a column for each, so that one instruction updates many games.
//!
//! The columns are current while games play. A [`Game`]'s own fields are current only after `copy_to`
//! and `collect_counts`.

use fearless_simd::{Simd, i16x32, mask16x32, prelude::*};

use super::game::{Game, by_seat};
use super::game_set::{GAMES_IN_FLIGHT, GameSet};
use super::plan::Plan;
use crate::cards::chance::{Purpose, Stream};

/// The games in one vector.
const BLOCK: usize = 32;
pub const BLOCKS: usize = GAMES_IN_FLIGHT / BLOCK;

/// A number for each active game.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Column([i16; GAMES_IN_FLIGHT]);

/// The first six are [`Game`]'s fields of the same names. The arrays are by seat.
pub struct Columns {
    pub top: Column,
    pub stop: Column,
    pub end: [Column; 2],
    pub won_from: [Column; 2],
    pub toss: Column,
    pub pickups: [Stream; GAMES_IN_FLIGHT],
    /// The tricks won since `collect_counts`, in runs and as quick tricks.
    pub run_tricks: [Column; 2],
    pub quick_tricks: [Column; 2],
}

impl GameSet {
    #[inline(always)]
    pub fn of_block<S: Simd>(block: usize, members: mask16x32<S>) -> Self {
        Self(members.to_bitmask() << (block * BLOCK))
    }
}

impl Column {
    #[inline(always)]
    pub fn filled(value: i16) -> Self {
        Self([value; _])
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> usize {
        (self.0[place] as u16).into()
    }

    #[inline(always)]
    fn take(&mut self, place: usize) -> usize {
        (std::mem::take(&mut self.0[place]) as u16).into()
    }

    /// Keeps the low 16 bits.
    #[inline(always)]
    pub fn set(&mut self, place: usize, value: usize) {
        self.0[place] = value as i16;
    }

    #[inline(always)]
    pub fn block<S: Simd>(&self, simd: S, block: usize) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0.as_chunks().0[block])
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, block: usize, amounts: i16x32<S>) {
        (self.block(amounts.simd, block) + amounts).store_array(&mut self.0.as_chunks_mut().0[block]);
    }
}

impl Columns {
    pub fn new() -> Self {
        let zeros = Column::filled(0);
        Self {
            top: zeros,
            stop: zeros,
            end: [zeros; 2],
            won_from: [zeros; 2],
            toss: zeros,
            pickups: std::array::from_fn(|_| Stream::new(0, Purpose::Pickups)),
            run_tricks: [zeros; 2],
            quick_tricks: [zeros; 2],
        }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, place: usize, game: &Game) {
        self.top.set(place, game.top);
        self.stop.set(place, game.stop);
        self.toss.set(place, game.toss);
        self.pickups[place] = game.pickups.clone();
        for seat in 0..2 {
            self.end[seat].set(place, game.end[seat]);
            self.won_from[seat].set(place, game.won_from[seat]);
        }
    }

    #[inline(always)]
    pub fn copy_to(&self, place: usize, game: &mut Game) {
        game.top = self.top.get(place);
        game.toss = self.toss.get(place);
        game.pickups = self.pickups[place].clone();
        game.end = by_seat(|seat| self.end[seat].get(place));
        game.won_from = by_seat(|seat| self.won_from[seat].get(place));
    }

    #[inline(always)]
    pub fn collect_counts(&mut self, place: usize, game: &mut Game, plan: &Plan) {
        let in_runs = by_seat(|seat| self.run_tricks[seat].take(place));
        game.count_tricks(plan, in_runs, by_seat(|seat| self.quick_tricks[seat].take(place)));
    }

    /// The games with at least `layers` slots between `top` and each of `ends`.
    #[inline(always)]
    fn with_room<S: Simd>(&self, simd: S, layers: usize, ends: [&Column; 2]) -> GameSet {
        let mut games = GameSet::NONE;
        for block in 0..BLOCKS {
            let end = ends[0].block(simd, block).min(ends[1].block(simd, block));
            games |= GameSet::of_block(block, (end - self.top.block(simd, block)).simd_ge(layers as i16));
        }
        games
    }

    /// The games in which both seats hold this many cards.
    #[inline(always)]
    pub fn holding<S: Simd>(&self, simd: S, cards: usize) -> GameSet {
        self.with_room(simd, cards, self.end.each_ref())
    }

    /// The games in which the seat has this many cards before its won pile.
    #[inline(always)]
    pub fn with_pile<S: Simd>(&self, simd: S, seat: usize, cards: usize) -> GameSet {
        self.with_room(simd, cards, [&self.won_from[seat]; 2])
    }

    /// The games that can start another trick without a review.
    #[inline(always)]
    pub fn unpaused<S: Simd>(&self, simd: S, flip: usize) -> GameSet {
        self.holding(simd, flip) & self.with_room(simd, 1, [&self.stop; 2])
    }
}
