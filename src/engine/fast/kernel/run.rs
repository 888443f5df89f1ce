//! A run: the tricks up to the next tie, played in one step.
//!
//! Who wins a trick cannot be predicted, so nothing branches on it. Every trick in the vector is
//! written under its winner's pile, and each pile's end then moves past those that were really played.

use fearless_simd::{Simd, i16x32, mask8x16, mask16x16, prelude::*, u8x16, u16x16};

use super::columns::{BLOCKS, Column, Columns};
use super::comparison::{ByCode, ByTable, Comparer, SECOND_WINS, SWAPPED, TIE};
use super::game::Game;
use super::game_set::GameSet;
use super::plan::{Plan, RANDOM, WON_PILE};
use super::shuffle::Permutation;

const LONGEST_RUN: usize = 16;

/// A comparer of single cards, which can compare a vector of them.
pub trait VectorComparer: Comparer {
    fn flips<S: Simd>(&self, simd: S, cards: [&[u8; LONGEST_RUN]; 2]) -> Flips<S>;
}

/// How the coming flips come out.
pub struct Flips<S: Simd> {
    ties: mask8x16<S>,
    /// This and `swaps` mean nothing where there is a tie.
    second_wins: mask8x16<S>,
    /// All ones where a fixed order picks the second seat's card up first.
    swaps: u8x16<S>,
}

/// By a bit for each of eight tricks, set where the second seat wins: moves each seat's pairs of cards
/// to the front.
static KEEP_PAIRS: [[Permutation; 2]; 256] = {
    let mut table: [[Permutation; 2]; 256] = [[Permutation::IDENTITY; 2]; _];
    let mut nth: usize = 0;
    while nth < 256 * 16 {
        let wins = nth / 16;
        let slot = nth % 16;
        let trick = nth % 16 / 2;
        let winner = wins >> trick & 1;
        let second_won = (wins % (1 << trick)).count_ones() as usize;
        table[wins][winner].0[2 * [trick - second_won, second_won][winner] + slot % 2] = slot as u8;
        nth += 1;
    }
    table
};

impl VectorComparer for ByCode {
    #[inline(always)]
    fn flips<S: Simd>(&self, simd: S, [a, b]: [&[u8; LONGEST_RUN]; 2]) -> Flips<S> {
        let a = u8x16::load_array_ref(simd, a);
        let b = u8x16::load_array_ref(simd, b);
        let second_wins = a.simd_le(b);
        let swaps = second_wins.select(u8x16::splat(simd, self.swaps[1]), u8x16::splat(simd, self.swaps[0]));
        Flips { ties: a.simd_eq(b), second_wins, swaps }
    }
}

impl VectorComparer for ByTable {
    #[inline(always)]
    fn flips<S: Simd>(&self, simd: S, [a, b]: [&[u8; LONGEST_RUN]; 2]) -> Flips<S> {
        let verdicts: u8x16<S> = u8x16::from_fn(simd, |nth| self.0[usize::from(a[nth])][usize::from(b[nth])]);
        Flips {
            ties: (verdicts & TIE).simd_eq(TIE),
            second_wins: (verdicts & SECOND_WINS).simd_eq(SECOND_WINS),
            swaps: (verdicts & SWAPPED).simd_eq(SWAPPED).select(u8x16::splat(simd, !0), u8x16::splat(simd, 0)),
        }
    }
}

/// Plays each game up to a tie, the end of a pile or its `stop`. Returns those that stand at a tie.
#[inline(always)]
pub fn play<S: Simd, const PICKUP: u8>(
    simd: S,
    plan: &Plan,
    comparer: &impl VectorComparer,
    columns: &mut Columns,
    games: &mut [Game],
    playing: GameSet,
) -> GameSet {
    // A bit for each flip, the next one's lowest. A tie at once holds a game that is not playing in place.
    let mut ties = Column::filled(1);
    let mut second_wins = Column::filled(0);
    for place in playing {
        let game = &mut games[place];
        let top = columns.top.get(place);
        let cards = [game.lanes[0].window(top), game.lanes[1].window(top)];
        let flips = comparer.flips(simd, cards);
        let swaps = if PICKUP == RANDOM {
            u8x16::load_array_ref(simd, game.coins.window(columns.toss.get(place)))
        } else {
            flips.swaps
        };
        let a = u8x16::load_array_ref(simd, cards[0]);
        let b = u8x16::load_array_ref(simd, cards[1]);
        let change = (a ^ b) & swaps;
        let wins = flips.second_wins.to_bitmask();
        let [first, second] = &mut game.lanes;
        let under = [first.window_mut(columns.end[0].get(place)), second.window_mut(columns.end[1].get(place))];
        pick_up(simd, (a ^ change).interleave(b ^ change), wins, under);
        ties.set(place, flips.ties.to_bitmask() as usize);
        second_wins.set(place, wins as usize);
    }
    playing & advance::<S, PICKUP>(simd, plan, columns, &ties, &second_wins)
}

/// Writes each pair of cards to its winner's window, which fills from the front.
#[inline(always)]
fn pick_up<S: Simd>(simd: S, (low, high): (u8x16<S>, u8x16<S>), second_wins: u64, under: [&mut [u8; 32]; 2]) {
    // Only AVX-512 has an instruction that keeps marked pairs.
    if S::u8s::LEN == 64 {
        let (pairs, wins): (u16x16<S>, mask16x16<S>) =
            (low.combine(high).bitcast(), mask16x16::from_bitmask(simd, second_wins));
        pairs.compress_merge(!wins, pairs).to_bytes().store_array(under[0]);
        pairs.compress_merge(wins, pairs).to_bytes().store_array(under[1]);
        return;
    }
    let mut written: [usize; 2] = [0; 2];
    for (pairs, wins) in [(low, second_wins as u8), (high, (second_wins >> 8) as u8)] {
        for (seat, keep) in KEEP_PAIRS[usize::from(wins)].iter().enumerate() {
            pairs.swizzle_dyn_within_blocks(keep.load(simd)).store_slice(&mut under[seat][written[seat]..][..16]);
        }
        let gain: usize = 2 * wins.count_ones() as usize;
        written = [16 - gain, gain];
    }
}

/// Moves every game past the tricks of its run. Returns those that then stand at a tie.
#[inline(always)]
fn advance<S: Simd, const PICKUP: u8>(
    simd: S,
    plan: &Plan,
    columns: &mut Columns,
    ties: &Column,
    second_wins: &Column,
) -> GameSet {
    let mut tied = GameSet::NONE;
    for block in 0..BLOCKS {
        let ends = if PICKUP == WON_PILE { &columns.won_from } else { &columns.end };
        let end = ends[0].block(simd, block).min(ends[1].block(simd, block));
        let room = end.min(columns.stop.block(simd, block)) - columns.top.block(simd, block);
        let first_barred = i16x32::splat(simd, 1) << room.max(0).min(LONGEST_RUN as i16 - 1);
        let allowed = room.simd_lt(LONGEST_RUN as i16).select(first_barred, i16x32::splat(simd, 0)) - 1;
        let ties = ties.block(simd, block) & allowed;
        let played = (ties - 1) & !ties & allowed;
        let tricks = played.count_ones();
        let second = (played & second_wins.block(simd, block)).count_ones();
        columns.top.add(block, tricks);
        columns.toss.add(block, if PICKUP == RANDOM { tricks } else { i16x32::splat(simd, 0) });
        for (seat, won) in [(0, tricks - second), (1, second)] {
            columns.run_tricks[seat].add(block, won);
            columns.end[seat].add(block, won * plan.cards_kept(1) as i16);
        }
        tied |= GameSet::of_block(block, ties.simd_ne(0));
    }
    tied
}
