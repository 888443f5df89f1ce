//! The commonest trick that a run cannot play, with its pot in one vector.
//!
//! Where a flip is one card, that is a war which the next flip settles. Otherwise it is a trick with no war.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x16};

use super::columns::{BLOCKS, Column, Columns};
use super::comparison::Comparer;
use super::game::Game;
use super::game_set::GameSet;
use super::pickup::FixedOrder;
use super::plan::{Plan, RANDOM};
use super::shuffle::{Permutation, outcomes_of_draws};
use crate::cards::chance::{DRAWS_PER_WORD, Stream, draw};
use crate::rules::Rules;

/// The pot has to fit in a vector.
const MOST_LAYERS: usize = 8;
/// The layers of a war with a stake of three.
const USUAL_LAYERS: usize = 5;
/// The slots whose draws are looked up together: two groups from one word, and two from the next.
const GROUPS: [Range<usize>; 4] = [1..5, 5..1 + DRAWS_PER_WORD, 1 + DRAWS_PER_WORD..9, 9..MOST_LOOKED_UP];
const MOST_LOOKED_UP: usize = 11;
const MOST_OUTCOMES: usize = 128;

pub struct QuickTrick {
    /// The cards that each seat lays. More than anyone holds if no trick is quick.
    pub layers: usize,
    /// 0 or 1.
    pub wars: u64,
    pub millis: u64,
    /// By winner, for a fixed order.
    orders: [Permutation; 2],
    /// For a random order: what the draws of each group can do.
    groups: [[Permutation; MOST_OUTCOMES]; 4],
}

impl QuickTrick {
    /// `stake` is that of a trick's first war, or `None` if it depends on the tied card.
    pub fn new(rules: &Rules, stake: Option<usize>, order: &FixedOrder) -> Self {
        let wars: u64 = (rules.flip == 1).into();
        let layers = if rules.flip == 1 { stake.map(|stake| stake + 2) } else { Some(rules.flip) };
        let layers = layers.filter(|&layers| layers <= MOST_LAYERS && !order.depends_on_cards());
        let size: usize = 2 * layers.unwrap_or(0);
        let orders: [Permutation; 2] = [0, 1].map(|winner| {
            let mut slots = Permutation::IDENTITY;
            slots.0[..size].sort_by_key(|&slot| order.key(winner, 0, usize::from(slot % 2), usize::from(slot / 2)));
            slots
        });
        let groups: [[Permutation; MOST_OUTCOMES]; 4] = GROUPS.map(|slots| {
            let outcomes = outcomes_of_draws(slots.start..slots.end.min(size));
            std::array::from_fn(|nth| outcomes[nth % outcomes.len()])
        });
        let millis = rules.pace.flip + wars * (stake.unwrap_or(0) as u64 * rules.pace.stake + rules.pace.flip);
        Self { layers: layers.unwrap_or(256), wars, millis, orders, groups }
    }

    /// Writes each game's pot under both piles, and returns the leads. `layers` is the field of that
    /// name, which the caller may know as a constant.
    #[inline(always)]
    fn lay_out<S: Simd, const PICKUP: u8>(
        &self,
        simd: S,
        comparer: &impl Comparer,
        layers: usize,
        (columns, games): (&mut Columns, &mut [Game]),
        due: GameSet,
    ) -> Column {
        let mut leads = Column::filled(0);
        for place in due {
            let game = &mut games[place];
            let top = columns.top.get(place);
            let lead = comparer.lead(&game.lanes, [top; 2], layers - comparer.flip());
            let order = if PICKUP == RANDOM {
                let mut pickups = columns.pickups[place].clone();
                let order = self.shuffle(simd, 2 * layers, &mut pickups);
                columns.pickups[place] = select_unpredictable(lead == 0, columns.pickups[place].clone(), pickups);
                order
            } else {
                self.orders[usize::from(lead < 0)].load(simd)
            };
            let first = u8x16::load_array_ref(simd, game.lanes[0].window(top));
            let pot = first.zip_low(u8x16::load_array_ref(simd, game.lanes[1].window(top)));
            let pot = pot.swizzle_dyn_within_blocks(order);
            pot.store_array(game.lanes[0].window_mut(columns.end[0].get(place)));
            pot.store_array(game.lanes[1].window_mut(columns.end[1].get(place)));
            leads.set(place, lead as usize);
        }
        leads
    }

    /// The permutation that [`Stream::shuffle`] makes of `size` cards.
    #[inline(always)]
    fn shuffle<S: Simd>(&self, simd: S, size: usize, pickups: &mut Stream) -> u8x16<S> {
        if size > MOST_LOOKED_UP {
            let mut order = Permutation::IDENTITY;
            pickups.shuffle(&mut order.0[..size]);
            return order.load(simd);
        }
        let look_up = |group: usize, word: &mut u64| -> &Permutation {
            let count: usize =
                (GROUPS[group].start..GROUPS[group].end).map(|slot| if slot < size { slot + 1 } else { 1 }).product();
            &self.groups[group][draw(word, count) % MOST_OUTCOMES]
        };
        let mut word = pickups.word();
        let order = look_up(0, &mut word).load(simd).swizzle_dyn_within_blocks(look_up(1, &mut word).load(simd));
        if size <= GROUPS[2].start {
            return order;
        }
        word = pickups.word();
        order.swizzle_dyn_within_blocks(
            look_up(2, &mut word).load(simd).swizzle_dyn_within_blocks(look_up(3, &mut word).load(simd)),
        )
    }
}

/// Plays a trick in each game that is `due`, unless its last flip ties, and returns the games where it
/// did. Both seats have the cards, and any won pile that the trick needs is turned over.
#[inline(always)]
pub fn play<S: Simd, const PICKUP: u8>(
    simd: S,
    plan: &Plan,
    comparer: &impl Comparer,
    columns: &mut Columns,
    games: &mut [Game],
    due: GameSet,
) -> GameSet {
    let quick = &plan.quick_trick;
    let leads = match quick.layers {
        // With the size of the pot a constant, the loop is shorter.
        USUAL_LAYERS => quick.lay_out::<S, PICKUP>(simd, comparer, USUAL_LAYERS, (columns, games), due),
        layers => quick.lay_out::<S, PICKUP>(simd, comparer, layers, (columns, games), due),
    };
    let mut settled = GameSet::NONE;
    for block in 0..BLOCKS {
        let lead = leads.block(simd, block);
        for (seat, won) in [(0, lead.max(0).min(1)), (1, (-lead).max(0).min(1))] {
            columns.top.add(block, won * quick.layers as i16);
            columns.quick_tricks[seat].add(block, won);
            columns.end[seat].add(block, won * plan.cards_kept(quick.layers) as i16);
        }
        settled |= GameSet::of_block(block, lead.simd_ne(0));
    }
    settled
}
