//! A shortcut through the commonest trick, for games that nobody watches: any number of players,
//! one clear winner, and nothing for a script to do. Any other trick takes the full path.

use std::cmp::Ordering;

use super::comparison_table::ComparisonTable;
use super::eligibility::{allows_comparing_early, allows_ordinary, hooks_allow_ordinary};
use crate::base::limits;
use crate::cards::Card;
use crate::engine::hooks::Hook;
use crate::engine::play::{KindBits, Referee};
use crate::engine::state::Table;
use crate::rules::{Order, Seat, Seats};

/// Short enough that Ctrl-C takes effect at once.
const LONGEST_RUN: u64 = 1 << 16;

impl Referee {
    /// Worth its cost before many games that nobody watches. It changes no result.
    pub fn prepare_shortcut(&mut self, order: &ComparisonTable) {
        if !allows_ordinary(&self.rules) || order.kinds.len() > u64::BITS as usize {
            return;
        }
        let bits = |&code: &u8| {
            let stronger =
                order.outcomes[usize::from(code)].iter().enumerate().filter(|(_, outcome)| **outcome == Ordering::Less);
            KindBits { kind: 1 << code, beaten_by: stronger.map(|(other, _)| 1 << other).sum() }
        };
        self.kind_bits = order.codes.iter().map(bits).collect();
        self.plays_ordinary = hooks_allow_ordinary(self.defined);
    }

    /// The same, also for rules whose live hooks leave them no [`comparison_table`](Self::comparison_table).
    pub fn prepare_shortcut_beside_hooks(&mut self) {
        let is_allowed = allows_ordinary(&self.rules) && allows_comparing_early(&self.rules, self.defined);
        if let Some(order) = is_allowed.then(|| self.compare_every_pair()).flatten() {
            self.prepare_shortcut(&order);
        }
    }

    /// Plays up to `most` tricks while they are ordinary and nobody's pile is empty, and returns how
    /// many. The caller then settles who is out.
    #[inline]
    pub(in crate::engine) fn play_ordinary(&self, table: &mut Table, most: u64) -> u64 {
        // A script can put cards in a hand.
        if !self.plays_ordinary || !table.pot.is_empty() || table.players.iter().any(|player| player.hand > 0) {
            return 0;
        }
        // A target, a script's ending, or a cycle has to be looked for after every trick.
        let may_end = self.rules.end.has_target() || self.defined.has(Hook::EndCondition);
        let most = if self.rules.pickup.draws_on_chance() && !may_end { most.min(LONGEST_RUN) } else { 1 };
        let played = match table.seats_in.len() {
            // With the count known, the loops unroll and the cards stay in registers.
            2 => self.play_among::<2>(table, 2, most),
            3 => self.play_among::<3>(table, 3, most),
            4 => self.play_among::<4>(table, 4, most),
            players => self.play_among::<{ limits::PLAYERS }>(table, players, most),
        };
        table.counts.tricks += played;
        table.count_flips(played);
        played
    }

    #[inline(always)]
    fn play_among<const MOST: usize>(&self, table: &mut Table, players: usize, most: u64) -> u64 {
        let (mut seats, mut cards) = ([Seat::from_index(0); MOST], [Card::default(); MOST]);
        let seats = &mut seats[..players];
        let cards = &mut cards[..players];
        for (slot, seat) in seats.iter_mut().zip(table.seats_in.iter()) {
            *slot = seat;
        }
        let is_mixed = self.rules.pickup.order == Order::Random && self.rules.pickup.order_matters();
        table.depth = 0;
        for played in 0..most {
            let mut on_show = 0;
            for (&seat, card) in seats.iter().zip(cards.iter_mut()) {
                let Some(top) = table.player(seat).top_of_pile() else { return played };
                *card = top;
                on_show |= self.kind_bits[top.index()].kind;
            }
            let leads = |(&seat, card): (&Seat, &Card)| {
                Seats::only_if(seat, self.kind_bits[card.index()].beaten_by & on_show == 0)
            };
            let leaders = seats.iter().zip(cards.iter()).map(leads).fold(Seats::NONE, Seats::with);
            let Some(winner) = leaders.first().filter(|_| leaders.is_single()) else { return played };
            for seat in seats.iter() {
                table.players[seat.index()].playable.take_top();
            }
            if is_mixed {
                table.chance.shuffle_pickup(cards);
            }
            table.take(winner, cards);
            table.score_trick(winner);
        }
        most
    }
}
