//! Turning cards up for a comparison.

use super::Referee;
use crate::base::{Result, limits};
use crate::engine::hooks::Hook;
use crate::engine::state::{FLIP, Role, Table};
use crate::rules::{Seat, Seats};

impl Referee {
    #[inline]
    pub(super) fn flip(&mut self, table: &mut Table, flipping: Seats) -> Result<()> {
        let mut laid_early = [0; limits::PLAYERS];
        if self.defined.has(Hook::OnTrickStart) && table.depth == 0 {
            for seat in flipping.iter() {
                laid_early[seat.index()] = table.pot.shown(seat).count();
            }
        }
        let laying = |nth: usize| flipping.those(|seat| laid_early[seat.index()] <= nth);
        if self.rules.hand.size > 0 && self.rules.flip == 1 {
            return self.flip_one_from_hands(table, laying(0));
        } else if self.rules.hand.size > 0 {
            return self.flip_from_hands(table, &(0..self.rules.flip).map(laying).collect::<Vec<Seats>>());
        }
        for nth in 0..self.rules.flip {
            self.flip_layer(table, laying(nth), role(nth))?;
        }
        Ok(())
    }

    #[inline]
    fn flip_layer(&mut self, table: &mut Table, laying: Seats, role: Role) -> Result<()> {
        // Everyone chooses before anyone lays, so that a later seat cannot answer an earlier one.
        let mut places = [0; limits::PLAYERS];
        for seat in laying.iter() {
            table.refill(seat);
        }
        if self.defined.has(Hook::ChooseCard) {
            for seat in laying.iter() {
                places[seat.index()] = self.hooks.choose_card(table, seat)?.unwrap_or(0);
            }
        }
        for seat in laying.iter() {
            table.lay_flip(seat, places[seat.index()], role);
        }
        table.pot.end_layer();
        Ok(())
    }

    /// As `flip_from_hands` with one layer, which needs no lists.
    fn flip_one_from_hands(&mut self, table: &mut Table, laying: Seats) -> Result<()> {
        for seat in laying.those(|seat| table.player(seat).hand == 0).iter() {
            table.fill_hand(seat);
        }
        let mut places = [0; limits::PLAYERS];
        let mut hand = std::mem::take(&mut self.scratch);
        for seat in laying.iter() {
            hand.clear();
            hand.extend_from_slice(table.player(seat).hand());
            places[seat.index()] = self.choose_among(table, seat, FLIP, &hand)?;
        }
        self.scratch = hand;
        for seat in laying.iter() {
            table.lay_flip(seat, places[seat.index()], Role::Flip);
        }
        if !laying.is_empty() {
            table.pot.end_layer();
        }
        Ok(())
    }

    /// `layers` has the seats that lay each card of the flip. No card is laid until all are chosen.
    fn flip_from_hands(&mut self, table: &mut Table, layers: &[Seats]) -> Result<()> {
        let seats: Seats = layers.last().copied().unwrap_or_default();
        let needed = |seat: Seat| layers.iter().filter(|laying| laying.contains(seat)).count();
        // A script may have taken cards from a hand.
        for seat in seats.those(|seat| table.player(seat).hand < needed(seat)).iter() {
            table.fill_hand(seat);
        }
        let mut hand = std::mem::take(&mut self.scratch);
        // The layer, the seat, and the card's place in what is left of the hand.
        let mut picks: Vec<(usize, Seat, usize)> = Vec::new();
        for seat in seats.iter() {
            hand.clear();
            hand.extend(table.player(seat).hand());
            for nth in layers.len() - needed(seat)..layers.len() {
                let place = self.choose_among(table, seat, FLIP, &hand)?;
                hand.remove(place);
                picks.push((nth, seat, place));
            }
        }
        self.scratch = hand;
        picks.sort_unstable();
        for layer in picks.chunk_by(|a, b| a.0 == b.0) {
            for &(nth, seat, place) in layer {
                table.lay_flip(seat, place, role(nth));
            }
            table.pot.end_layer();
        }
        Ok(())
    }
}

fn role(nth: usize) -> Role {
    if nth == 0 { Role::Flip } else { Role::RestOfFlip }
}
