//! What a seat remembers of earlier tricks. It is made from the events that the seat was shown, and from nothing else.

use super::{Event, Impression, Observer, Table, ZoneEnd, shown_to};
use crate::base::limits;
use crate::cards::Card;
use crate::rules::{Destination, Rules, Seat, Zone};

const ANYWHERE: [usize; 2] = [0, usize::MAX];

#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub cards: Vec<KnownCard>,
    /// By turn, for as long as best play can last. The first of each pair leaves suits out.
    pub impressions: Vec<[Impression; 2]>,
}

/// A card that was seen to go where it cannot be seen.
#[derive(Clone, Copy, Debug)]
pub struct KnownCard {
    pub card: Card,
    /// A declared zone; or a seat's pile, which here includes its hand and its won pile.
    pub holder: Zone,
    /// The fewest and the most cards that can be under it.
    pub from_bottom: [usize; 2],
}

impl Memory {
    /// The rules say which cards each zone starts with, which a handicap gives, and which go into open hands.
    pub fn at_start(rules: &Rules) -> Self {
        let starting_cards = rules.zones.iter().flat_map(|zone| &zone.cards);
        let mut cards = Vec::new();
        for (holder, start) in rules.declared_zones().zip(starting_cards).filter(|&(zone, _)| !rules.is_face_up(zone)) {
            cards.extend(start.iter().map(|&card| KnownCard { card, holder, from_bottom: ANYWHERE }));
        }
        for (seat, portion) in rules.seats().iter().zip(rules.deal.portions()) {
            cards.extend(portion.sure.iter().map(|&card| KnownCard {
                card,
                holder: Zone::Pile(seat),
                from_bottom: ANYWHERE,
            }));
        }
        if rules.is_deal_open() {
            for (seat, pile) in rules.seats().iter().zip(&rules.deal.piles) {
                let holder = Zone::Pile(seat);
                cards.extend(pile.named.iter().map(|&card| KnownCard { card, holder, from_bottom: ANYWHERE }));
            }
        }
        // Their order in the rule file is a secret.
        cards.sort_by_key(|known| known.card);
        Self { cards, impressions: Vec::new() }
    }

    /// Takes in one turn, as `viewer` was shown it. `table` is after its `events`.
    pub fn watch(&mut self, table: &Table, viewer: Seat, events: &[Event]) {
        self.follow(&table.rules, viewer, &shown_to(&table.rules, Some(viewer), events));
        if table.counts().tricks <= limits::BEST_PLAY_TRICKS {
            let earlier = self.impressions.last().copied().unwrap_or_default();
            self.impressions.push([false, true].map(|sees_suits| {
                Observer { seat: viewer, sees_suits }.after_turn(
                    table,
                    events,
                    earlier[usize::from(sees_suits)].withheld,
                )
            }));
        }
    }

    /// Takes in where cards go in some events, as `viewer` was shown them.
    pub fn follow(&mut self, rules: &Rules, viewer: Seat, shown: &[Event]) {
        for event in shown {
            self.follow_cards(rules, viewer, event);
        }
    }

    /// The cards that are known to be in a declared zone.
    pub fn cards_in(&self, zone: Zone) -> impl Iterator<Item = Card> {
        self.cards.iter().filter(move |known| known.holder == zone).map(|known| known.card)
    }

    fn follow_cards(&mut self, rules: &Rules, viewer: Seat, event: &Event) {
        match event {
            Event::Compare { hands, .. } => {
                for hand in hands.iter().filter(|hand| hand.is_new) {
                    self.remove(Zone::Pile(hand.seat), &hand.cards);
                }
            }
            Event::Flip { seat, card } => self.remove(Zone::Pile(*seat), &[*card]),
            Event::Stake { stakes } => {
                for (seat, cards) in stakes.iter() {
                    self.remove(Zone::Pile(*seat), cards);
                }
            }
            Event::Out { seat, cards, .. } | Event::Discard { seat: Some(seat), cards } => {
                self.remove(Zone::Pile(*seat), cards)
            }
            Event::Take { seat, cards, order_seen_by } if rules.pickup.to != Destination::ScorePile => {
                self.put_under(Zone::Pile(*seat), cards, order_seen_by.contains(viewer));
            }
            Event::TakeBack { seat, cards, .. } => self.put_under(Zone::Pile(*seat), cards, true),
            Event::Give { from, to, cards } => {
                self.remove(Zone::Pile(*from), cards);
                self.put_under(Zone::Pile(*to), cards, true);
            }
            Event::Move { from, to, end, cards, .. } => self.follow_move(rules, [*from, *to], *end, cards),
            Event::Shuffle { seat } | Event::TurnOver { seat, shuffled: true, .. } => {
                self.forget_order(Some(Zone::Pile(*seat)))
            }
            Event::ShuffleZone { zone } => self.forget_order(holder(rules, *zone)),
            _ => {}
        }
    }

    fn follow_move(&mut self, rules: &Rules, [from, to]: [Zone; 2], end: ZoneEnd, cards: &[Card]) {
        if let Some(source) = holder(rules, from) {
            self.remove(source, cards);
            // They may have come from under the others.
            for known in self.held_by(source) {
                known.from_bottom[0] = known.from_bottom[0].saturating_sub(cards.len());
            }
        }
        let Some(target) = holder(rules, to) else { return };
        let is_last_part = match to {
            Zone::Hand(_) => false,
            Zone::Pile(_) => rules.pickup.to != Destination::WonPile,
            _ => true,
        };
        if is_last_part && end == ZoneEnd::Bottom {
            return self.put_under(target, cards, true);
        }
        for known in self.held_by(target) {
            known.from_bottom[1] = known.from_bottom[1].saturating_add(cards.len());
        }
        let from_bottom = if matches!(to, Zone::Hand(_)) { [usize::MAX; 2] } else { ANYWHERE };
        self.cards.extend(cards.iter().filter(|&&card| card != Card::HIDDEN).map(|&card| KnownCard {
            card,
            holder: target,
            from_bottom,
        }));
    }

    fn remove(&mut self, holder: Zone, cards: &[Card]) {
        for &card in cards {
            if card == Card::HIDDEN {
                // It could have been any of them.
                return self.cards.retain(|known| known.holder != holder);
            } else if let Some(place) = self.cards.iter().position(|known| known.holder == holder && known.card == card)
            {
                self.cards.remove(place);
            }
        }
    }

    fn put_under(&mut self, holder: Zone, cards: &[Card], is_order_known: bool) {
        for known in self.held_by(holder) {
            known.from_bottom = known.from_bottom.map(|under| under.saturating_add(cards.len()));
        }
        for (&card, under) in cards.iter().zip((0..cards.len()).rev()).filter(|&(&card, _)| card != Card::HIDDEN) {
            let from_bottom = if is_order_known { [under; 2] } else { [0, cards.len() - 1] };
            self.cards.push(KnownCard { card, holder, from_bottom });
        }
    }

    fn forget_order(&mut self, holder: Option<Zone>) {
        for known in self.cards.iter_mut().filter(|known| Some(known.holder) == holder) {
            known.from_bottom = ANYWHERE;
        }
    }

    /// For rules under which a flip can come from anywhere in a pile.
    pub fn without_order(mut self) -> Self {
        for known in &mut self.cards {
            known.from_bottom = ANYWHERE;
        }
        self
    }

    fn held_by(&mut self, holder: Zone) -> impl Iterator<Item = &mut KnownCard> {
        self.cards.iter_mut().filter(move |known| known.holder == holder)
    }
}

/// What a zone's cards are remembered under. `None` if there is no need, or no way.
pub(super) fn holder(rules: &Rules, zone: Zone) -> Option<Zone> {
    match zone {
        Zone::Won(_) if rules.pickup.to == Destination::ScorePile => None,
        Zone::Hand(seat) | Zone::Pile(seat) | Zone::Won(seat) => Some(Zone::Pile(seat)),
        Zone::Declared(..) | Zone::Aside if !rules.is_face_up(zone) => Some(zone),
        _ => None,
    }
}
