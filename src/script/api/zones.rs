//! Zones, and moving cards between them.

use super::function::Owner::Game;
use super::function::{Function, Owner};
use super::host::{Host, Permission};
use super::values::kind_of;
use crate::base::{Error, Result};
use crate::cards::Card;
use crate::engine::{Hook, Selection, Value, ZoneEnd};
use crate::rules::Zone;

pub const ZONE_PROPERTIES: &[&str] = &["cards", "len"];

pub(super) const FUNCTIONS: &[Function] = &[
    Game.method("zone", 1, |host, _, arguments| host.zone(&arguments[0], None)),
    Game.method("zone", 2, |host, _, arguments| host.zone(&arguments[0], Some(&arguments[1]))),
    Game.method("move", 3, |host, _, arguments| host.move_cards(arguments, ZoneEnd::Bottom)),
    Game.method("move_to_top", 3, |host, _, arguments| host.move_cards(arguments, ZoneEnd::Top)),
    Game.method("shuffle", 1, |host, _, arguments| host.shuffle(&arguments[0])),
    Game.method("flip", 1, |host, _, arguments| host.flip_unnamed(&arguments[0])),
    Game.method("flip_top", 1, |host, _, arguments| host.flip(&arguments[0], None)),
    Game.method("flip", 2, |host, _, arguments| host.flip(&arguments[0], Some(&arguments[1]))),
    Owner::Zone.property("cards", |host, zone, _| host.zone_cards(to_zone(zone)?)),
    Owner::Zone.property("len", |host, zone, _| Ok(host.zone_size(to_zone(zone)?))),
    Owner::Zone.method("len", 0, |host, zone, _| Ok(host.zone_size(to_zone(zone)?))),
];

#[inline]
fn to_zone(value: &Value) -> Result<Zone> {
    value.as_zone().ok_or_else(|| {
        Error::new(format!("expected a zone here, not {}", kind_of(value)))
            .help("write `game.zone(\"pile\", seat)` for a player's, or `game.zone(\"discard\")` for a shared one")
    })
}

impl Host<'_> {
    fn zone(&mut self, name: &Value, seat: Option<&Value>) -> Result<Value> {
        let name = name.as_text().ok_or_else(|| Error::new(format!("a zone's name is text, not {}", kind_of(name))))?;
        let seat = seat.map(|seat| self.seat(seat)).transpose()?;
        self.table.rules.zone(&name, seat).map(|zone| Value::Zone(zone.into()))
    }

    fn zone_size(&mut self, zone: Zone) -> Value {
        self.table.note_zone_use(zone);
        self.table.zone_size(zone).into()
    }

    fn zone_cards(&mut self, zone: Zone) -> Result<Value> {
        self.require_visible(zone)?;
        self.table.note_cards_read(zone);
        self.table.note_zone_use(zone);
        Ok(if zone == Zone::Pot {
            self.table.pot.cards().collect()
        } else {
            self.table.stack(zone).iter().copied().collect()
        })
    }

    fn move_cards(&mut self, arguments: &[Value], end: ZoneEnd) -> Result<Value> {
        let what = &arguments[0];
        let from = to_zone(&arguments[1])?;
        let to = to_zone(&arguments[2])?;
        if !self.is_in(Hook::PickUp) {
            self.require(Permission::Change, "move cards")?;
        } else if from != Zone::Pot {
            return Err(Error::new("`pick_up` may only move cards out of the pot").help("`on_trick` may move any"));
        }
        let not_cards = |found: &Value| {
            Error::new(format!("what moves is a card, a list of cards or a number, not {}", kind_of(found)))
        };
        let card = |item: &Value| item.as_card().ok_or_else(|| not_cards(item));
        let single: [Card; 1];
        let several: Vec<Card>;
        let what = if let Some(count) = what.as_whole() {
            let negative = |_| Error::new(format!("the number of cards must be 0 or more, not {count}"));
            Selection::Top(usize::try_from(count).map_err(negative)?)
        } else if let Some(items) = what.items() {
            several = items.map(|item| card(&item)).collect::<Result<_>>()?;
            Selection::Cards(&several)
        } else {
            single = [card(what)?];
            Selection::Cards(&single)
        };
        self.table.note_zone_use(from);
        // Cards that go to the discards matter only to a script that looks there.
        if to != Zone::Discard {
            self.table.note_zone_use(to);
        }
        let moved = self.table.move_cards(what, from, to, end)?;
        self.call.has_moved_cards |= !moved.is_empty();
        Ok(moved.into_iter().collect())
    }

    /// A zone, or a seat's pile and won pile together.
    fn shuffle(&mut self, what: &Value) -> Result<Value> {
        self.require(Permission::Change, "call `game.shuffle`")?;
        if let Some(zone) = what.as_zone() {
            self.table.note_zone_use(zone);
            self.table.shuffle_zone(zone)?;
        } else {
            self.table.shuffle(self.seat(what)?);
        }
        self.call.has_moved_cards = true;
        Ok(Value::Nothing)
    }

    /// `game.flip(seat)`. With both a hand and a pile, it could mean a card of either.
    #[inline]
    fn flip_unnamed(&mut self, seat: &Value) -> Result<Value> {
        let owner = self.seat(seat)?;
        let in_hand = self.table.zone_size(Zone::Hand(owner));
        if in_hand > 0 && self.table.player(owner).playable().nth(in_hand).is_some() {
            self.require(Permission::Flip, "call `game.flip`")?;
            let error =
                Error::new(format!("seat {owner} has both a hand and a pile, so `game.flip(seat)` could mean either"));
            return Err(error.help(
                "`game.flip(seat, card)` lays a card of `game.zone(\"hand\", seat).cards`, and `game.flip_top(seat)` the top of the pile",
            ));
        }
        self.flip(seat, None)
    }

    #[inline]
    fn flip(&mut self, seat: &Value, card: Option<&Value>) -> Result<Value> {
        self.require(Permission::Flip, "call `game.flip`")?;
        let seat = self.seat(seat)?;
        let not_a_card = |value: &Value| Error::new(format!("`game.flip` lays a card, not {}", kind_of(value)));
        let card = card.map(|value| value.as_card().ok_or_else(|| not_a_card(value))).transpose()?;
        let laid = if self.is_in(Hook::OnTrickStart) {
            self.table.flip_early(seat, card)?
        } else {
            self.table.flip(seat, card)?
        };
        self.call.has_moved_cards |= laid.is_some();
        Ok(laid.into())
    }
}
