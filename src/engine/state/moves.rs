//! Taking cards from a seat and giving them to one, and a script's other changes to a table.

use super::{Event, Role, Table};
use crate::base::{Error, Result};
use crate::cards::Card;
use crate::rules::{Destination, Seat, Zone};

/// The engine's own moves.
impl Table {
    /// Turns the won pile over if the pile is empty. To be called when a card is needed.
    #[inline]
    pub(in crate::engine) fn refill(&mut self, seat: Seat) {
        let player = self.player(seat);
        if player.won > 0 && player.won + player.hand == player.playable.len() {
            self.turn_over(seat);
        }
    }

    #[inline(never)]
    fn turn_over(&mut self, seat: Seat) {
        let cards = self.player(seat).won;
        let shuffled = self.rules.pickup.shuffle_won_pile;
        self.record_move_of_all(Zone::Won(seat), Zone::Pile(seat));
        if shuffled {
            self.shuffle_playable(seat);
            self.counts.millis += self.rules.pace.shuffle;
        }
        self.players[seat.index()].won = 0;
        self.record(|_| Event::TurnOver { seat, cards, shuffled });
    }

    fn shuffle_playable(&mut self, seat: Seat) {
        let player = &mut self.players[seat.index()];
        self.chance.shuffle_pile(seat, &mut player.playable[player.hand..]);
        player.won = 0;
    }

    /// Fills a hand from the top of the pile, as far as the cards go.
    pub(in crate::engine) fn fill_hand(&mut self, seat: Seat) {
        while self.player(seat).hand < self.rules.hand.size.min(self.playable_count(seat)) {
            self.refill(seat);
            self.record_playable_move(seat, self.player(seat).hand, Zone::Hand(seat), false);
            self.players[seat.index()].hand += 1;
        }
    }

    /// The place among a seat's playable cards of the top of its pile, or of the oldest of its hand if there is no other.
    #[inline]
    fn next_to_draw(&mut self, seat: Seat) -> Option<usize> {
        self.refill(seat);
        let player = self.player(seat);
        match player.playable.len() {
            0 => None,
            held if player.hand == held => Some(0),
            _ => Some(player.hand),
        }
    }

    /// Takes a seat's next card, for the caller to put in `to`.
    #[inline]
    pub(in crate::engine) fn draw(&mut self, seat: Seat, to: Zone) -> Option<Card> {
        let index = self.next_to_draw(seat)?;
        self.record_playable_move(seat, index, to, false);
        Some(self.players[seat.index()].remove(index))
    }

    /// Lays the playable card at `index` face up.
    #[inline]
    pub(in crate::engine) fn lay_flip(&mut self, seat: Seat, index: usize, role: Role) -> Card {
        self.record_playable_move(seat, index, Zone::Pot, true);
        let player = &mut self.players[seat.index()];
        let card = player.remove(index);
        if role == Role::Flip {
            player.flipped = card;
        }
        self.pot.lay(seat, card, role);
        card
    }

    fn draw_up_to(&mut self, seat: Seat, count: usize, to: Zone) -> Vec<Card> {
        std::iter::from_fn(|| self.draw(seat, to)).take(count).collect()
    }

    /// Where [`Self::receive`] puts cards.
    pub(super) fn receiving_zone(&self, seat: Seat) -> Zone {
        if self.rules.pickup.to == Destination::WonPile { Zone::Won(seat) } else { Zone::Pile(seat) }
    }

    /// Puts cards under a seat's pile, or in its won pile if the rules have one.
    #[inline(always)]
    pub(in crate::engine) fn receive(&mut self, seat: Seat, cards: &[Card]) {
        let player = &mut self.players[seat.index()];
        player.playable.put_under(cards);
        player.won += if self.rules.pickup.to == Destination::WonPile { cards.len() } else { 0 };
    }
}

/// What a script may do.
impl Table {
    /// Lays `card`, or else the top card, as a flip of its own. `None` if there is no top card.
    pub fn flip(&mut self, seat: Seat, card: Option<Card>) -> Result<Option<Card>> {
        let card = self.lay_face_up(seat, card, Role::Flip)?;
        self.count_flips(card.is_some().into());
        Ok(card)
    }

    /// The same, as a card of the flip that the seat is about to make.
    pub fn flip_early(&mut self, seat: Seat, card: Option<Card>) -> Result<Option<Card>> {
        let shown = self.pot.shown(seat).count();
        if !self.seats_in.contains(seat) {
            return Err(Error::new(format!("seat {seat} is out, and cannot flip")).help("see `game.seats_in`"));
        }
        if shown == self.rules.flip {
            let error = Error::new(format!("seat {seat} has made its whole opening flip already"));
            return Err(error.help("the rule `flip` sets how many cards that is; `play_trick` can lay any number"));
        }
        self.lay_face_up(seat, card, if shown == 0 { Role::Flip } else { Role::RestOfFlip })
    }

    fn lay_face_up(&mut self, seat: Seat, card: Option<Card>, role: Role) -> Result<Option<Card>> {
        let index = match card {
            Some(card) => Some(self.find_playable(seat, card)?),
            None => self.next_to_draw(seat),
        };
        let Some(index) = index else { return Ok(None) };
        let card = self.lay_flip(seat, index, role);
        self.pot.end_layer();
        self.record(|_| Event::Flip { seat, card });
        Ok(Some(card))
    }

    fn find_playable(&mut self, seat: Seat, card: Card) -> Result<usize> {
        let held: Vec<Card> = self.player(seat).playable().collect();
        let places = self.find_among(&[card], &held).map_err(|card| {
            Error::new(format!("seat {seat} has no {} to flip", self.rules.ranks().spell(card)))
                .help("pick from `game.pile(seat)`")
        })?;
        Ok(places[0])
    }

    #[inline]
    pub fn add_points(&mut self, seat: Seat, points: i64) {
        if points != 0 {
            let total = &mut self.players[seat.index()].score.points;
            *total = total.saturating_add(points);
            self.point_changes += 1;
            self.record(|_| Event::Points { seat, points });
        }
    }

    /// Returns how many cards moved.
    pub fn give(&mut self, from: Seat, to: Seat, count: usize) -> usize {
        let cards = self.draw_up_to(from, count, self.receiving_zone(to));
        let moved = cards.len();
        self.receive(to, &cards);
        if moved > 0 {
            self.record(|_| Event::Give { from, to, cards });
        }
        moved
    }

    /// Returns how many cards left the game.
    pub fn discard(&mut self, seat: Seat, count: usize) -> usize {
        let cards = self.draw_up_to(seat, count, Zone::Discard);
        let moved = cards.len();
        self.discarded.extend(&cards);
        if moved > 0 {
            self.record(|_| Event::Discard { seat: Some(seat), cards });
        }
        moved
    }

    /// Shuffles the pile and the won pile together, and leaves the hand alone.
    pub fn shuffle(&mut self, seat: Seat) {
        if self.player(seat).won > 0 {
            self.record_move_of_all(Zone::Won(seat), Zone::Pile(seat));
        }
        self.shuffle_playable(seat);
        self.record_move_of_all(Zone::Pile(seat), Zone::Pile(seat));
        self.record(|_| Event::Shuffle { seat });
    }

    pub fn tally(&mut self, name: &str, amount: i64) {
        self.record(|_| Event::Tally { name: name.to_owned(), amount });
        match self.tallies.get_mut(name) {
            Some(total) => *total = total.saturating_add(amount),
            None => drop(self.tallies.insert(name.to_owned(), amount)),
        }
    }
}
