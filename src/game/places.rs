//! The places where cards lie, and the moves of cards between them. They are all that a picture of any game needs.

use serde::Serialize;

use crate::cards::Card;
use crate::engine::{CardMove, Event, Table, ZoneEnd};
use crate::rules::{Destination, Rules, Seat, Zone};

/// Somewhere that cards can lie, in a [`View`](crate::View).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Place {
    /// `pot`, `hand`, `pile`, `won`, `aside`, `discard`, or the name of a declared zone.
    pub zone: String,
    /// Whose it is; `None` if it is shared.
    pub seat: Option<usize>,
    /// How many cards it has.
    pub count: usize,
    /// Its cards, top first; `None` if this seat cannot see them. The pot lists its cards as they were laid, with `""`
    /// for one that is face down.
    pub cards: Option<Vec<String>>,
    /// For each card of the pot: the seat that laid it.
    pub laid_by: Vec<usize>,
}

/// Cards leave one [`Place`], and arrive together at one end of another.
///
/// A move from a place to the same one is a shuffle, or in the pot the turning up of its cards. Between the games of a
/// match, all cards go `aside` and are dealt from there. A card has no identity but its face, so it cannot be followed
/// through a place that is hidden.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Move {
    /// An index into the view's places.
    pub from: usize,
    /// Likewise.
    pub to: usize,
    /// Whether they go on top, and not underneath.
    pub to_top: bool,
    /// With `""` for one that this seat does not see on its way. If it can see `to`, they lie there in this order.
    pub cards: Vec<String>,
    /// Where each lay among the cards of `from`. It is empty if that place is hidden.
    pub positions: Vec<usize>,
    /// Whether they were face up in the pot, or now are.
    pub is_face_up: bool,
    /// How many of the view's events, through `last_trick` and `this_trick`, came before it.
    pub after_events: usize,
}

fn zones(rules: &Rules) -> impl Iterator<Item = Zone> {
    let has_won_piles = rules.pickup.to != Destination::Bottom;
    [Zone::Pot].into_iter().chain(rules.stacks().filter(move |zone| has_won_piles || !matches!(zone, Zone::Won(_))))
}

pub(super) fn all(table: &Table, viewer: Option<Seat>) -> Vec<Place> {
    let rules = &table.rules;
    let place = |zone: Zone| {
        let mut place = Place {
            zone: rules.zone_name(zone).to_owned(),
            seat: zone.seat().map(Seat::number),
            count: table.zone_size(zone),
            cards: None,
            laid_by: Vec::new(),
        };
        if zone == Zone::Pot {
            let faces = table.pot.on_table().map(|laid| if laid.is_face_up { laid.card } else { Card::HIDDEN });
            place.cards = Some(rules.ranks().spell_all(faces));
            place.laid_by = table.pot.on_table().map(|laid| laid.seat.number()).collect();
        } else if rules.is_visible_to(viewer, zone) {
            place.cards = Some(rules.ranks().spell_all(table.zone(zone)));
        }
        place
    };
    zones(rules).map(place).collect()
}

/// Adds the moves among `shown` to `moves`, and returns the other events. `earlier` events came before those.
pub(super) fn separate_moves(rules: &Rules, shown: Vec<Event>, earlier: usize, moves: &mut Vec<Move>) -> Vec<Event> {
    let zones: Vec<Zone> = zones(rules).collect();
    let index = |zone: Zone| zones.iter().position(|&other| other == zone).expect("cards lie only in places");
    let mut others: Vec<Event> = Vec::new();
    for event in shown {
        let Event::Moved(moved) = event else {
            others.push(event);
            continue;
        };
        let CardMove { from, to, end, cards, positions, is_face_up } = *moved;
        moves.push(Move {
            from: index(from),
            to: index(to),
            to_top: end == ZoneEnd::Top,
            cards: rules.ranks().spell_all(cards),
            positions,
            is_face_up,
            after_events: earlier + others.len(),
        });
    }
    others
}
