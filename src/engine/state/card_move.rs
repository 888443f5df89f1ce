//! Each movement of cards, for whoever draws the table. These are recorded only on request, as they slow play down.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Event, Table, ZoneEnd};
use crate::cards::Card;
use crate::rules::{Destination, Seat, Zone};

/// Cards leave one zone, and arrive together at one end of another. A shuffle goes from a zone to the same one.
#[derive(Clone, Debug, PartialEq)]
pub struct CardMove {
    pub from: Zone,
    pub to: Zone,
    pub end: ZoneEnd,
    /// In the order in which they then lie.
    pub cards: Vec<Card>,
    /// Where each lay in `from`, counted from its top.
    pub positions: Vec<usize>,
    /// Whether they were face up in the pot, or now are.
    pub is_face_up: bool,
}

impl CardMove {
    /// The top cards of a zone go face down under another.
    pub(in crate::engine) fn of_top(cards: Vec<Card>, from: Zone, to: Zone) -> Self {
        let positions = (0..cards.len()).collect();
        Self { from, to, end: ZoneEnd::Bottom, cards, positions, is_face_up: false }
    }

    /// Some of the cards that `from` has `held`. Of equal cards, the upper ones go.
    pub(super) fn of_some(cards: Vec<Card>, held: &[Card], from: Zone, to: Zone) -> Self {
        let mut by_card: FxHashMap<Card, VecDeque<usize>> = FxHashMap::default();
        for (position, &card) in held.iter().enumerate() {
            by_card.entry(card).or_default().push_back(position);
        }
        let positions = cards.iter().filter_map(|card| by_card.get_mut(card)?.pop_front()).collect();
        Self { positions, ..Self::of_top(cards, from, to) }
    }
}

impl Table {
    #[inline]
    pub(in crate::engine) fn record_move(&mut self, describe: impl FnOnce(&Self) -> CardMove) {
        if self.records_moves {
            self.add_move(describe);
        }
    }

    #[cold]
    fn add_move(&mut self, describe: impl FnOnce(&Self) -> CardMove) {
        let moved = describe(self);
        if !moved.cards.is_empty() {
            self.record(|_| Event::Moved(Box::new(moved)));
        }
    }

    /// `index` is the card's place among the seat's playable cards.
    #[inline]
    pub(super) fn record_playable_move(&mut self, seat: Seat, index: usize, to: Zone, is_face_up: bool) {
        self.record_move(|table| {
            let player = table.player(seat);
            let mut zones = [Zone::Hand(seat), Zone::Pile(seat)].into_iter();
            let from = zones.find(|&zone| player.range(zone).contains(&index)).unwrap_or(Zone::Won(seat));
            let positions = vec![index - player.range(from).start];
            CardMove { positions, is_face_up, ..CardMove::of_top(vec![player.playable[index]], from, to) }
        });
    }

    #[inline]
    pub(in crate::engine) fn record_move_of_all(&mut self, from: Zone, to: Zone) {
        self.record_move(|table| CardMove::of_top(table.zone(from), from, to));
    }

    /// The pot is face up. `kept` goes to the winner, and the rest out of the game.
    #[cold]
    pub(in crate::engine) fn record_pickup(&mut self, winner: Seat, kept: &[Card], left_out: &[Card]) {
        let pot = self.zone(Zone::Pot);
        let to = if self.rules.pickup.to == Destination::Bottom { Zone::Pile(winner) } else { Zone::Won(winner) };
        let taken = CardMove::of_some(kept.to_vec(), &pot, Zone::Pot, to);
        let mut rest: Vec<Option<Card>> = pot.into_iter().map(Some).collect();
        for &position in &taken.positions {
            rest[position] = None;
        }
        let rest: Vec<Card> = rest.into_iter().flatten().collect();
        let discarded = CardMove::of_some(left_out.to_vec(), &rest, Zone::Pot, Zone::Discard);
        for moved in [taken, discarded] {
            self.record_move(|_| CardMove { is_face_up: true, ..moved });
        }
    }

    /// Turns every card of the pot face up, as a pickup does.
    #[inline]
    pub(in crate::engine) fn reveal_pot(&mut self) {
        if self.records_moves && self.pot.on_table().any(|laid| !laid.is_face_up) {
            let turned = CardMove::of_top(self.zone(Zone::Pot), Zone::Pot, Zone::Pot);
            self.record_move(|_| CardMove { is_face_up: true, ..turned });
        }
        self.pot.reveal();
    }

    /// Each seat's cards in the pot go back to it, as they lie.
    #[cold]
    pub(in crate::engine) fn record_return(&mut self) {
        let laid: Vec<_> = self.pot.on_table().copied().collect();
        for laid in laid {
            let back = CardMove::of_top(vec![laid.card], Zone::Pot, self.receiving_zone(laid.seat));
            self.record_move(|_| CardMove { is_face_up: laid.is_face_up, ..back });
        }
    }

    /// Between the games of a match, every card is gathered aside and dealt from there.
    pub(in crate::engine) fn moves_to_deal(&self, next: &Self) -> Vec<Event> {
        let zones = || self.rules.stacks().filter(|&zone| zone != Zone::Aside).chain([Zone::Pot]);
        let gathered = zones().map(|zone| CardMove::of_top(self.zone(zone), zone, Zone::Aside));
        let dealt = zones().map(|zone| CardMove::of_top(next.zone(zone), Zone::Aside, zone));
        let moves = gathered.chain(dealt).filter(|moved| !moved.cards.is_empty());
        moves.map(|moved| Event::Moved(Box::new(moved))).collect()
    }
}
