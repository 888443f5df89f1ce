//! One game as plain data, and the moves that keep every card accounted for.

use std::collections::BTreeMap;
use std::ops::AddAssign;
use std::sync::Arc;

use super::player::Player;
use super::{Ending, Event, State};
use crate::cards::Card;
use crate::cards::chance::{Coins, Purpose, Stream};
use crate::rules::{Destination, Rules, Seat, Seats};

#[derive(Clone, Debug)]
pub struct Table {
    pub rules: Arc<Rules>,
    pub seed: u64,
    pub(super) players: Vec<Player>,
    pub(super) seats_in: Seats,
    /// The latest trick's cards in played order. They stay listed after the pickup, for scripts.
    pub(super) laid: Vec<Laid>,
    /// Whether `laid` is still on the table.
    pub(super) pot_is_open: bool,
    /// How many of `laid` were left by an earlier trick.
    carried: usize,
    /// The number of the layer being laid.
    layer: u32,
    /// Wars so far in the latest trick.
    pub(super) depth: u64,
    pub(super) fighters: Seats,
    pub(super) taker: Option<Seat>,
    pub(super) counts: Counts,
    pub(super) discarded: usize,
    pub(super) ending: Option<Ending>,
    pub(super) coins: Coins,
    pub(super) pickups: Stream,
    script_chance: Stream,
    pub state: State,
    tallies: BTreeMap<String, i64>,
    /// Rises whenever play depends on more than the position. A repeat is a proof only if this
    /// stood still in between.
    pub(super) drift: u64,
    /// Rises whenever a script learns a suit.
    pub(super) glimpses: u64,
    /// `None` while nobody is watching.
    pub(super) journal: Option<Vec<Event>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Laid {
    pub card: Card,
    pub seat: Seat,
    pub role: Role,
    pub layer: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The first card of a flip.
    Flip,
    RestOfFlip,
    Stake,
    /// Laid by a fighter who went out.
    Forfeit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub tricks: u64,
    pub flips: u64,
    pub wars: u64,
    /// Table time.
    pub millis: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.tricks += other.tricks;
        self.flips += other.flips;
        self.wars += other.wars;
        self.millis += other.millis;
    }
}

/// Reading.
impl Table {
    pub fn new(rules: Arc<Rules>, seed: u64, piles: Vec<Vec<Card>>) -> Self {
        let player = |(index, pile)| Player::new(pile, Stream::new(seed, Purpose::Seat(index)));
        Self {
            seed,
            players: piles.into_iter().enumerate().map(player).collect(),
            seats_in: rules.seats(),
            laid: Vec::new(),
            pot_is_open: false,
            carried: 0,
            layer: 0,
            depth: 0,
            fighters: Seats::NONE,
            taker: None,
            counts: Counts::default(),
            discarded: 0,
            ending: None,
            coins: Coins::new(seed),
            pickups: Stream::new(seed, Purpose::Pickups),
            script_chance: Stream::new(seed, Purpose::Script),
            state: State::new(),
            tallies: BTreeMap::new(),
            drift: 0,
            glimpses: 0,
            journal: None,
            rules,
        }
    }

    /// The same table with each pile in a new order, and with all later chance from `seed`.
    pub(super) fn reshuffled(&self, seed: u64) -> Self {
        let mut table = self.clone();
        let mut order = Stream::new(seed, Purpose::Deal);
        for (index, player) in table.players.iter_mut().enumerate() {
            let pile_size = player.playable.len() - player.won;
            let (pile, won) = player.playable.split_at_mut(pile_size);
            order.shuffle(pile);
            order.shuffle(won);
            player.shuffles = Stream::new(seed, Purpose::Seat(index));
        }
        let (pickups, script_chance) = (Stream::new(seed, Purpose::Pickups), Stream::new(seed, Purpose::Script));
        Self { coins: Coins::new(seed), pickups, script_chance, ..table }
    }

    #[inline]
    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    #[inline]
    pub fn playable_count(&self, seat: Seat) -> usize {
        self.player(seat).playable.len()
    }

    /// How many cards `choose_card` can pick from: a won pile is not among them until it is shuffled.
    pub fn choosable_count(&self, seat: Seat) -> usize {
        self.playable_count(seat) - if self.rules.pickup.is_shuffled_later() { self.player(seat).won } else { 0 }
    }

    pub fn seats_in(&self) -> Seats {
        self.seats_in
    }

    pub fn counts(&self) -> Counts {
        self.counts
    }

    pub fn discarded(&self) -> usize {
        self.discarded
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn tallies(&self) -> &BTreeMap<String, i64> {
        &self.tallies
    }

    pub fn depth(&self) -> u64 {
        self.depth
    }

    pub fn fighters(&self) -> Seats {
        self.fighters
    }

    /// Who took the latest trick.
    pub fn taker(&self) -> Option<Seat> {
        self.taker
    }

    /// Whether a script has learnt any card's suit.
    pub fn has_shown_suits(&self) -> bool {
        self.glimpses > 0
    }

    pub(super) fn open_pot(&self) -> &[Laid] {
        if self.pot_is_open { &self.laid } else { &[] }
    }

    /// The cards on the table now.
    pub fn pot(&self) -> impl ExactSizeIterator<Item = Card> {
        self.open_pot().iter().map(|laid| laid.card)
    }

    /// The cards that `seats` have in the latest trick's pot, even if it has been picked up.
    pub fn laid_by(&self, seats: Seats) -> impl Iterator<Item = Card> {
        self.laid.iter().filter(move |laid| seats.contains(laid.seat)).map(|laid| laid.card)
    }

    /// Face down in the latest trick.
    pub fn staked(&self, seat: Seat) -> impl Iterator<Item = Card> {
        self.laid[self.carried..]
            .iter()
            .filter(move |laid| laid.seat == seat && laid.role == Role::Stake)
            .map(|laid| laid.card)
    }

    /// The seat's latest flip in the latest trick.
    pub fn shown(&self, seat: Seat) -> impl Iterator<Item = Card> {
        let this_trick = &self.laid[self.carried..];
        let start = this_trick.iter().rposition(|laid| laid.seat == seat && laid.role == Role::Flip);
        let is_shown = move |laid: &&Laid| laid.seat == seat && matches!(laid.role, Role::Flip | Role::RestOfFlip);
        this_trick[start.unwrap_or(this_trick.len())..].iter().filter(is_shown).map(|laid| laid.card)
    }
}

/// The engine's own moves.
impl Table {
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.journal.is_some()
    }

    /// Builds the event only if someone is watching.
    #[inline]
    pub fn record(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.is_watched() {
            self.push_event(event);
        }
    }

    #[cold]
    fn push_event(&mut self, event: impl FnOnce(&Self) -> Event) {
        let event = event(self);
        self.journal.get_or_insert_default().push(event);
    }

    #[inline]
    pub(super) fn begin_trick(&mut self) {
        if !self.pot_is_open {
            self.laid.clear();
            self.layer = 0;
            self.pot_is_open = true;
        }
        self.carried = self.laid.len();
        self.depth = 0;
        self.fighters = self.seats_in;
        self.count_tricks(1);
    }

    #[inline]
    pub(super) fn count_tricks(&mut self, tricks: u64) {
        self.counts.tricks += tricks;
        self.drift += tricks * u64::from(self.rules.end.after_tricks.is_some());
    }

    #[inline]
    pub(super) fn pass_time(&mut self, millis: u64) {
        self.counts.millis += millis;
        self.drift += u64::from(self.rules.end.after_millis.is_some() & (millis > 0));
    }

    #[inline]
    pub(super) fn count_flips(&mut self, flips: u64) {
        self.counts.flips += flips;
        self.pass_time(flips * self.rules.pace.flip);
    }

    /// Turns the won pile over if the pile is empty. To be called when a card is needed.
    #[inline]
    pub(super) fn refill(&mut self, seat: Seat) {
        let player = self.player(seat);
        if player.won > 0 && player.won == player.playable.len() {
            self.turn_over(seat);
        }
    }

    #[inline(never)]
    fn turn_over(&mut self, seat: Seat) {
        let (cards, shuffled) = (self.playable_count(seat), self.rules.pickup.shuffle_won_pile);
        if shuffled {
            self.mix_playable(seat);
            self.pass_time(self.rules.pace.shuffle);
        }
        self.players[seat.index()].won = 0;
        self.record(|_| Event::TurnOver { seat, cards, shuffled });
    }

    fn mix_playable(&mut self, seat: Seat) {
        let player = &mut self.players[seat.index()];
        player.shuffles.shuffle(&mut player.playable);
        player.won = 0;
        self.drift += u64::from(player.playable.len() > 1);
    }

    #[inline]
    pub(super) fn draw(&mut self, seat: Seat) -> Option<Card> {
        self.refill(seat);
        self.players[seat.index()].playable.take_top()
    }

    pub(super) fn draw_up_to(&mut self, seat: Seat, count: usize) -> Vec<Card> {
        std::iter::from_fn(|| self.draw(seat)).take(count).collect()
    }

    #[inline]
    pub(super) fn lay(&mut self, seat: Seat, card: Card, role: Role) {
        self.laid.push(Laid { card, seat, role, layer: self.layer });
    }

    #[inline]
    pub(super) fn end_layer(&mut self) {
        self.layer += 1;
    }
}

/// What a script may do.
impl Table {
    /// Notes that a script has read something that is not part of the position.
    pub fn note_outside_read(&mut self) {
        self.drift += 1;
    }

    pub fn note_suit_seen(&mut self) {
        self.glimpses += 1;
    }

    pub fn flip(&mut self, seat: Seat) -> Option<Card> {
        let card = self.draw(seat)?;
        self.lay(seat, card, Role::Flip);
        self.end_layer();
        self.count_flips(1);
        self.record(|_| Event::Flip { seat, card });
        Some(card)
    }

    #[inline]
    pub fn add_points(&mut self, seat: Seat, points: i64) {
        if points != 0 {
            let total = &mut self.players[seat.index()].score.points;
            *total = total.saturating_add(points);
            self.drift += u64::from(self.rules.end.points.is_some());
            self.record(|_| Event::Points { seat, points });
        }
    }

    /// Returns how many cards moved.
    pub fn give(&mut self, from: Seat, to: Seat, count: usize) -> usize {
        let cards = self.draw_up_to(from, count);
        let (moved, receiver) = (cards.len(), &mut self.players[to.index()]);
        receiver.playable.put_under(&cards);
        receiver.won += if self.rules.pickup.to == Destination::WonPile { moved } else { 0 };
        if moved > 0 {
            self.record(|_| Event::Give { from, to, cards });
        }
        moved
    }

    /// Returns how many cards left the game.
    pub fn discard(&mut self, seat: Seat, count: usize) -> usize {
        let cards = self.draw_up_to(seat, count);
        let moved = cards.len();
        self.discarded += moved;
        if moved > 0 {
            self.record(|_| Event::Discard { seat: Some(seat), cards });
        }
        moved
    }

    /// Shuffles the pile and the won pile together.
    pub fn shuffle(&mut self, seat: Seat) {
        self.mix_playable(seat);
        self.record(|_| Event::Shuffle { seat });
    }

    pub fn random(&mut self, bound: u64) -> u64 {
        self.drift += u64::from(bound > 1);
        self.script_chance.below(bound)
    }

    pub fn tally(&mut self, name: String, amount: i64) {
        self.record(|_| Event::Tally { name: name.clone(), amount });
        let total = self.tallies.entry(name).or_default();
        *total = total.saturating_add(amount);
    }
}
