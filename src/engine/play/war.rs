//! A war, up to its deciding flip.

use super::Referee;
use crate::base::Result;
use crate::cards::Card;
use crate::engine::hooks::Hook;
use crate::engine::state::{Event, OutBecause, Role, Table};
use crate::rules::{FoughtBy, Seat, Seats, WhenShort, Zone};

/// What becomes of the pot.
#[derive(Clone, Copy)]
pub(super) enum Claim {
    TakenBy(Seat),
    Discarded,
    /// Each card goes back to whoever laid it.
    Returned,
    Stays,
    GameIsDrawn,
}

/// How a war goes on once its stakes are down.
pub(super) enum WarStep {
    /// These seats make the deciding flip.
    Flip(Seats),
    /// It is over with no flip.
    Settled(Claim),
}

impl Referee {
    /// Takes a war up to its deciding flip.
    #[inline(never)]
    pub(super) fn go_to_war(&mut self, table: &mut Table, leaders: Seats) -> Result<WarStep> {
        table.counts.wars += 1;
        table.depth += 1;
        if self.rules.war.fought_by == FoughtBy::Tied {
            table.fighters = leaders;
        }
        let fighters = table.fighters;
        let depth = table.depth;
        let flip = self.rules.flip;
        let tied_card = leaders.first().map(|seat| table.player(seat).flipped).unwrap_or_default();
        let before_hook = table.events_so_far();
        if self.defined.has(Hook::OnWar) {
            self.hooks.notify(Hook::OnWar, table)?;
        }
        let hook_events = table.events_so_far() - before_hook;
        let stake = self.stake(table, tied_card, depth)?;
        // What `on_war` did reads best after the start of the war.
        table.record_at(if hook_events > 0 { before_hook } else { table.events_so_far() }, |_| Event::War {
            depth,
            fighters,
            stake,
        });

        let short = fighters.those(|seat| table.playable_count(seat) < stake + flip);
        let cannot_flip = short.those(|seat| table.playable_count(seat) < flip);
        let (going_out, needed) = match self.rules.war.when_short {
            _ if short.is_empty() => (Seats::NONE, 0),
            WhenShort::Draw => return Ok(WarStep::Settled(Claim::GameIsDrawn)),
            WhenShort::Out if short == fighters => (short.without(table.spared(short)), stake + flip),
            WhenShort::Out => (short, stake + flip),
            WhenShort::LastCard if cannot_flip != fighters => (Seats::NONE, 0),
            WhenShort::StakeLess | WhenShort::LastCard => (cannot_flip, flip),
        };
        if !going_out.is_empty() {
            table.forfeit(going_out, needed);
            if self.rules.are_one_side(table.fighters) {
                return Ok(WarStep::Settled(table.claim_of(table.fighters)));
            }
        }
        let flipping = table.fighters.without(cannot_flip);
        table.lay_stakes(flipping, stake);
        if self.rules.hand.size > 0 {
            for seat in flipping.iter() {
                table.fill_hand(seat);
            }
        }
        Ok(WarStep::Flip(flipping))
    }
}

impl Table {
    /// Of seats on one side, the one with the fewest playable cards collects, then the lowest.
    #[inline]
    pub(super) fn claim_of(&self, seats: Seats) -> Claim {
        let collector =
            if seats.is_single() { seats.first() } else { seats.iter().min_by_key(|&seat| self.playable_count(seat)) };
        collector.map_or(Claim::Stays, Claim::TakenBy)
    }

    /// When every fighter is short, those with the most cards stay in if they are on one side.
    fn spared(&self, short: Seats) -> Seats {
        let most = short.iter().map(|seat| self.playable_count(seat)).max();
        let longest = short.those(|seat| Some(self.playable_count(seat)) == most);
        if self.rules.are_one_side(longest) { longest } else { Seats::NONE }
    }

    fn forfeit(&mut self, seats: Seats, needed: usize) {
        let start = if self.is_watched() { self.pot.len() } else { 0 };
        self.lay_face_down(seats, Role::Forfeit, usize::MAX, 0);
        self.seats_in = self.seats_in.without(seats);
        self.fighters = self.fighters.without(seats);
        for seat in seats.iter() {
            let because = OutBecause::ShortForWar { needed };
            self.record(|table| Event::Out { seat, because, cards: table.laid_since(start, seat) });
        }
    }

    fn lay_stakes(&mut self, seats: Seats, stake: usize) {
        let start = if self.is_watched() { self.pot.len() } else { 0 };
        let layers = self.lay_face_down(seats, Role::Stake, stake, self.rules.flip);
        self.counts.millis += layers as u64 * self.rules.pace.stake;
        if layers > 0 {
            self.record(|table| {
                let stakes = seats.iter().map(|seat| (seat, table.laid_since(start, seat)));
                Event::Stake { stakes: stakes.filter(|(_, cards)| !cards.is_empty()).collect() }
            });
        }
    }

    /// Each seat lays up to `most` cards, keeping `kept` back. Returns the number of layers.
    fn lay_face_down(&mut self, seats: Seats, role: Role, most: usize, kept: usize) -> usize {
        for layer in 0..most {
            let laying = seats.those(|seat| self.playable_count(seat) > kept);
            if laying.is_empty() {
                return layer;
            }
            for seat in laying.iter() {
                if let Some(card) = self.draw(seat, Zone::Pot) {
                    self.pot.lay(seat, card, role);
                }
            }
            self.pot.end_layer();
        }
        most
    }

    fn laid_since(&self, start: usize, seat: Seat) -> Vec<Card> {
        self.pot.on_table().skip(start).filter(|laid| laid.seat == seat).map(|laid| laid.card).collect()
    }
}
