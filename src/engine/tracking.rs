//! Whether suits let a player follow a card, even in rules that never look at them.
//!
//! They do once a card that was seen has been mixed with others out of sight and has come up again, if a choice follows.

use super::state::{CardMove, Event};
use crate::cards::Card;
use crate::rules::{Rules, Seat, Zone};

#[derive(Clone, Default)]
pub struct Tracking {
    /// Cards that some seat has seen go out of its sight.
    gone: Vec<Card>,
    /// Those of them that have since been shuffled, picked up in a secret order, or offered in a secret choice.
    mixed: Vec<Card>,
    has_come_up: bool,
}

impl Tracking {
    /// `events` have each move of a card. True if suits can tell a player something at one of their choices.
    pub fn follow(&mut self, rules: &Rules, events: &[Event]) -> bool {
        for event in events {
            match event {
                Event::Choose { .. } if self.has_come_up => return true,
                Event::Choose { choice, is_open: false, .. } => {
                    self.mix(&Vec::from_iter(choice.options.iter().filter_map(|option| option.card())));
                }
                Event::Take { cards, order_seen_by, .. } if *order_seen_by != rules.seats() => self.mix(cards),
                Event::Moved(moved) if moved.from == moved.to && moved.from != Zone::Pot => self.mix(&moved.cards),
                Event::Moved(moved) => self.follow_move(rules, moved),
                _ => {}
            }
        }
        false
    }

    fn mix(&mut self, cards: &[Card]) {
        self.mixed.extend(cards.iter().filter(|card| self.gone.contains(card)));
    }

    fn follow_move(&mut self, rules: &Rules, moved: &CardMove) {
        let sees =
            |seat: Seat, zone: Zone| rules.is_visible_to(Some(seat), zone) || (zone == Zone::Pot && moved.is_face_up);
        let goes_out_of_sight = |seat: Seat| sees(seat, moved.from) && !sees(seat, moved.to);
        let comes_into_sight = |seat: Seat| !sees(seat, moved.from) && sees(seat, moved.to);
        if rules.seats().iter().any(comes_into_sight) {
            self.has_come_up |= moved.cards.iter().any(|card| self.mixed.contains(card));
        }
        if rules.seats().iter().any(goes_out_of_sight) {
            self.gone.extend(&moved.cards);
        }
    }
}
