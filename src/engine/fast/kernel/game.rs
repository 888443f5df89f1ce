//! One active game.
//!
//! Each seat's cards slide along a lane: they are drawn at `top` and put under at `end`. Both seats lay
//! a card in each layer of the pot, so one `top` serves both lanes.

use std::ops::Range;

use fearless_simd::dispatch;

use super::coins::{CoinLane, TOSSES_AHEAD};
use super::plan::{Plan, RANDOM};
use super::shuffle::shuffle;
use crate::cards::chance::{Purpose, Stream};
use crate::engine::state::Counts;
use crate::rules::{Points, Seat};

/// No trick starts beyond this slot. A layer takes at most one toss, so the coins last until then.
pub const LAST_TOP: usize = TOSSES_AHEAD;

/// Enough for `LAST_TOP`, a trick that draws every card, and then every card put under.
const SLOTS: usize = 1024;

/// With the overhang, a mask replaces the bounds check of any window.
#[derive(Clone)]
#[repr(align(64))]
pub struct Lane([u8; SLOTS + 256]);

/// The arrays are by seat.
#[derive(Clone)]
pub struct Game {
    pub top: usize,
    /// Play pauses for a review at the first trick that would start here or later.
    pub stop: usize,
    pub end: [usize; 2],
    /// Where each won pile starts, if won piles are shuffled.
    pub won_from: [usize; 2],
    /// The next of `coins`.
    pub toss: usize,
    pub counts: Counts,
    pub tricks_won: [u64; 2],
    pub wars_won: [u64; 2],
    /// Every card taken, which is the score pile if the rules have one.
    pub cards_won: [u64; 2],
    pub halt: Option<Halt>,
    /// Its place in the batch.
    pub index: usize,
    pub seats: [Seat; 2],
    pub pickups: Stream,
    pub shuffles: [Stream; 2],
    /// Reused by each pickup that has to be sorted.
    pub sorting: Vec<u64>,
    pub coins: CoinLane,
    pub lanes: [Lane; 2],
}

/// Why a game stopped in the middle of a trick.
#[derive(Clone, Copy)]
pub enum Halt {
    Drawn,
    WarTooDeep,
}

/// `[0, 1].map(value)`, which the compiler does not always inline.
#[inline(always)]
pub fn by_seat<T>(mut value: impl FnMut(usize) -> T) -> [T; 2] {
    [value(0), value(1)]
}

/// `a.min(b)`, which the compiler may turn into a branch.
#[inline(always)]
pub fn lesser(a: usize, b: usize) -> usize {
    std::hint::select_unpredictable(a < b, a, b)
}

impl Lane {
    #[inline(always)]
    pub fn card(&self, start: usize, nth: usize) -> u8 {
        self.window::<256>(start)[nth % 256]
    }

    #[inline(always)]
    pub fn window<const SIZE: usize>(&self, start: usize) -> &[u8; SIZE] {
        self.0[start % SLOTS..].first_chunk().expect("a lane has that much overhang")
    }

    #[inline(always)]
    pub fn window_mut<const SIZE: usize>(&mut self, start: usize) -> &mut [u8; SIZE] {
        self.0[start % SLOTS..].first_chunk_mut().expect("a lane has that much overhang")
    }
}

impl Game {
    pub fn new() -> Self {
        let stream = || Stream::new(0, Purpose::Pickups);
        Self {
            top: 0,
            stop: 0,
            end: [0; 2],
            won_from: [0; 2],
            toss: 0,
            counts: Counts::default(),
            tricks_won: [0; 2],
            wars_won: [0; 2],
            cards_won: [0; 2],
            halt: None,
            index: 0,
            seats: [0, 1].map(Seat::from_index),
            pickups: stream(),
            shuffles: [stream(), stream()],
            sorting: Vec::new(),
            coins: CoinLane::new(),
            lanes: [Lane([0; _]), Lane([0; _])],
        }
    }

    /// Starts counting afresh, with this many cards at the start of each lane.
    #[inline(always)]
    pub fn reset(&mut self, index: usize, sizes: [usize; 2]) {
        self.index = index;
        self.top = 0;
        self.stop = 0;
        self.end = sizes;
        self.won_from = sizes;
        self.tricks_won = [0; 2];
        self.wars_won = [0; 2];
        self.cards_won = [0; 2];
        self.toss = 0;
        self.counts = Counts::default();
        self.halt = None;
    }

    /// The pile and the won pile.
    #[inline(always)]
    pub fn playable(&self, seat: usize) -> &[u8] {
        &self.lanes[seat].0[self.top..self.end[seat]]
    }

    #[inline(always)]
    pub fn playable_count(&self, seat: usize) -> usize {
        self.end[seat] - self.top
    }

    /// Adds tricks that were won in runs and as quick tricks, by seat.
    #[inline(always)]
    pub fn count_tricks(&mut self, plan: &Plan, in_runs: [usize; 2], quick: [usize; 2]) {
        for seat in 0..2 {
            self.tricks_won[seat] += (in_runs[seat] + quick[seat]) as u64;
            self.wars_won[seat] += quick[seat] as u64 * plan.quick_trick.wars;
            self.cards_won[seat] += 2 * (in_runs[seat] + quick[seat] * plan.quick_trick.layers) as u64;
        }
        let in_runs = (in_runs[0] + in_runs[1]) as u64;
        let quick = (quick[0] + quick[1]) as u64;
        let tricks = in_runs + quick;
        let wars = quick * plan.quick_trick.wars;
        let millis = in_runs * plan.rules.pace.flip + quick * plan.quick_trick.millis;
        self.counts += Counts { tricks, flips: tricks + wars, wars, millis };
    }

    #[inline(always)]
    pub fn points(&self, points: Points, seat: usize) -> i64 {
        (self.tricks_won[seat] as i64 * points.trick)
            .saturating_add((self.wars_won[seat] as i64).saturating_mul(points.war))
    }

    /// The caller moves `won_from`, so that these slots continue the pile.
    #[inline(always)]
    pub fn shuffle_won_pile(&mut self, plan: &Plan, seat: usize, slots: Range<usize>) {
        shuffle(self.lanes[seat].window_mut(slots.start), slots.end - slots.start, &mut self.shuffles[seat]);
        self.counts.millis += plan.rules.pace.shuffle;
    }

    /// Moves each seat's cards from its own top to the start of its lane, and pauses play.
    #[inline(never)]
    pub fn slide_back(&mut self, plan: &Plan, tops: [usize; 2]) {
        for (seat, top) in tops.into_iter().enumerate() {
            self.lanes[seat].0.copy_within(top..self.end[seat], 0);
            self.end[seat] -= top;
            self.won_from[seat] = self.won_from[seat].saturating_sub(top);
        }
        self.top = 0;
        self.stop = 0;
        if plan.pickup == RANDOM {
            dispatch!(plan.instructions.level, simd => self.coins.slide_back(simd, self.toss));
            self.toss = 0;
        }
    }
}
