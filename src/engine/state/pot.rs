//! The cards on the table.

use crate::cards::Card;
use crate::rules::{Seat, Seats};

/// The latest trick's cards in played order. They stay listed after the pickup, for scripts.
#[derive(Clone, Debug, Default)]
pub struct Pot {
    laid: Vec<Laid>,
    /// How many of `laid` have been picked up.
    taken: usize,
    /// How many of `laid` are from before this trick.
    carried: usize,
    /// The number of the layer being laid.
    layer: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Laid {
    pub card: Card,
    pub seat: Seat,
    pub role: Role,
    pub layer: u32,
    pub is_face_up: bool,
    /// Whether a script has moved it somewhere else.
    is_gone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The first card of a flip.
    Flip,
    RestOfFlip,
    Stake,
    /// Laid by a fighter who went out.
    Forfeit,
}

/// Reading.
impl Pot {
    /// What is on the table now.
    #[inline]
    pub fn on_table(&self) -> impl Iterator<Item = &Laid> + Clone {
        self.laid[self.taken..].iter().filter(|laid| !laid.is_gone)
    }

    #[inline]
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.on_table().map(|laid| laid.card)
    }

    pub fn len(&self) -> usize {
        self.on_table().count()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.on_table().next().is_none()
    }

    /// What `seats` have in the latest trick's pot, even if it has been picked up.
    pub fn laid_by(&self, seats: Seats) -> impl Iterator<Item = &Laid> {
        self.laid.iter().filter(move |laid| seats.contains(laid.seat) && !laid.is_gone)
    }

    /// Laid face down in the latest trick.
    pub fn staked(&self, seat: Seat) -> impl Iterator<Item = &Laid> {
        self.laid[self.carried..].iter().filter(move |laid| laid.seat == seat && laid.role == Role::Stake)
    }

    /// The seat's latest flip in the latest trick.
    pub fn shown(&self, seat: Seat) -> impl Iterator<Item = Card> {
        let this_trick = &self.laid[self.carried..];
        let start = this_trick.iter().rposition(|laid| laid.seat == seat && laid.role == Role::Flip);
        let is_shown = move |laid: &&Laid| laid.seat == seat && matches!(laid.role, Role::Flip | Role::RestOfFlip);
        this_trick[start.unwrap_or(this_trick.len())..].iter().filter(is_shown).map(|laid| laid.card)
    }
}

/// Changing.
impl Pot {
    /// Forgets all but the cards that are still on the table.
    #[inline]
    pub(in crate::engine) fn begin_trick(&mut self) {
        if self.taken == self.laid.len() {
            self.laid.clear();
            self.layer = 0;
        } else {
            self.laid = self.on_table().copied().collect();
        }
        self.taken = 0;
        self.carried = self.laid.len();
    }

    #[inline]
    pub(in crate::engine) fn lay(&mut self, seat: Seat, card: Card, role: Role) {
        let is_face_up = matches!(role, Role::Flip | Role::RestOfFlip);
        self.laid.push(Laid { card, seat, role, layer: self.layer, is_face_up, is_gone: false });
    }

    #[inline]
    pub(in crate::engine) fn end_layer(&mut self) {
        self.layer += 1;
    }

    /// Turns every card face up, as a pickup does.
    #[inline]
    pub(in crate::engine) fn reveal(&mut self) {
        for laid in self.laid.iter_mut() {
            laid.is_face_up = true;
        }
    }

    pub(super) fn face_down_mut(&mut self) -> impl Iterator<Item = &mut Card> {
        self.laid[self.taken..].iter_mut().filter(|laid| !laid.is_gone && !laid.is_face_up).map(|laid| &mut laid.card)
    }

    /// Notes that every card has left the table.
    #[inline]
    pub(in crate::engine) fn clear(&mut self) {
        self.taken = self.laid.len();
    }

    /// Takes out the card at `index` among those on the table.
    pub(super) fn remove(&mut self, index: usize) -> Laid {
        let mut on_table = self.laid[self.taken..].iter_mut().filter(|laid| !laid.is_gone);
        let laid = on_table.nth(index).expect("the caller found the card");
        laid.is_gone = true;
        *laid
    }

    /// Moves the `count` cards that were laid last to before all others on the table.
    pub(super) fn bring_to_top(&mut self, count: usize) {
        let on_table = &mut self.laid[self.taken..];
        let layer = on_table.first().map_or(0, |laid| laid.layer);
        on_table.rotate_right(count);
        for laid in on_table[..count].iter_mut() {
            laid.layer = layer;
        }
        self.carried += if self.carried > self.taken { count } else { 0 };
    }
}
