//! One comparison: who leads after a flip.

use std::cmp::Ordering;

use super::Referee;
use crate::base::{Error, Result};
use crate::cards::Card;
use crate::engine::hooks::Hook;
use crate::engine::state::{Event, Flipped, Strength, Table};
use crate::rules::{Seat, Seats};

impl Referee {
    /// Compares the table's fighters, of whom `flipping` have just turned up new cards.
    #[inline]
    pub(super) fn compare(&mut self, table: &mut Table, flipping: Seats) -> Result<Seats> {
        table.count_flips(1);
        let unbeaten = match self.unbeaten_by_table(table) {
            Some(unbeaten) => unbeaten,
            None => self.unbeaten(table)?,
        };
        let mut leaders = if unbeaten.is_empty() { table.fighters } else { unbeaten };
        let before_judge = table.events_so_far();
        let mut counts = true;
        if self.defined.has(Hook::Judge)
            && let Some(judged) = self.hooks.judge(table, leaders)?
        {
            leaders = judged;
            counts = !self.defined.judges_alone;
        }
        // What the judge says is about these cards, so it reads best after them.
        table.record_at(before_judge, |table| {
            let flipped = |seat: Seat| {
                let (strength, terms) = self.flips[seat.index()].clone();
                Flipped {
                    seat,
                    cards: table.pot.shown(seat).collect(),
                    strength,
                    terms,
                    is_new: flipping.contains(seat),
                    counts,
                }
            };
            Event::Compare { hands: table.fighters.iter().map(flipped).collect(), leaders }
        });
        Ok(leaders)
    }

    #[inline]
    fn strength_of_flip(&mut self, table: &mut Table, seat: Seat) -> Result<Strength> {
        if self.rules.flip == 1 && !self.defined.has(Hook::RankHand) {
            return self.strength(table, table.player(seat).flipped);
        }
        let mut cards = std::mem::take(&mut self.scratch);
        cards.clear();
        cards.extend(table.pot.shown(seat));
        self.flips[seat.index()].1.clear();
        let strength = match self.hand_strength(table, &cards)? {
            Some(strength) => strength,
            None if cards.len() == 1 => self.strength(table, cards[0])?,
            None => self.sum(table, seat, &cards)?,
        };
        self.scratch = cards;
        Ok(strength)
    }

    pub(in crate::engine) fn sum(&mut self, table: &mut Table, seat: Seat, cards: &[Card]) -> Result<Strength> {
        let mut total = 0.0;
        for &card in cards {
            let term = self.strength(table, card)?;
            if term.list().is_some() {
                let error = Error::new("`rank_card` returned a list, and lists cannot be added up");
                return Err(self.hooks.blame(error.help("return the list from `rank_hand`, or use `flip: 1`")));
            }
            // Thirds have to be added before they are rounded.
            total += if self.defined.has(Hook::RankCard) { term.number() } else { self.rules.ranks().strength(card) };
            if table.is_watched() {
                self.flips[seat.index()].1.push(term);
            }
        }
        Ok(Strength::of(total))
    }

    #[inline]
    pub fn order(&self, a: &Strength, b: &Strength) -> Result<Ordering> {
        a.compare(b).ok_or_else(|| {
            let error = Error::new("one strength is a list and another is a number, so they cannot be compared");
            self.hooks
                .blame(error.help("return a list for every card or flip; where a hook returns nothing, it is a number"))
        })
    }

    /// The fighters whom no other beats, if the shortcut's table is there to say.
    #[inline]
    fn unbeaten_by_table(&self, table: &Table) -> Option<Seats> {
        let bits = |seat: Seat| self.kind_bits[table.player(seat).flipped.index()];
        (!self.kind_bits.is_empty()).then(|| {
            let on_show = table.fighters.iter().fold(0, |kinds, seat| kinds | bits(seat).kind);
            table.fighters.those(|seat| bits(seat).beaten_by & on_show == 0)
        })
    }

    #[inline]
    fn unbeaten(&mut self, table: &mut Table) -> Result<Seats> {
        let fighters = table.fighters;
        for seat in fighters.iter() {
            self.flips[seat.index()].0 = self.strength_of_flip(table, seat)?;
        }
        let by_strength =
            |referee: &Self, a: Seat, b: Seat| referee.order(&referee.flips[a.index()].0, &referee.flips[b.index()].0);
        if !self.defined.has(Hook::Beats) {
            return fighters.iter().try_fold(Seats::NONE, |best, seat| {
                Ok(match best.first().map_or(Ok(Ordering::Greater), |leader| by_strength(self, seat, leader))? {
                    Ordering::Greater => Seats::only(seat),
                    Ordering::Equal => best.with(Seats::only(seat)),
                    Ordering::Less => best,
                })
            });
        }
        let mut beaten = Seats::NONE;
        for a in fighters.iter() {
            for b in fighters.iter().filter(|&b| b > a) {
                let [card_a, card_b] = [a, b].map(|seat| table.player(seat).flipped);
                let by_strength = by_strength(self, a, b)?;
                match self.upset(table, card_a, card_b)?.unwrap_or(by_strength) {
                    Ordering::Greater => beaten = beaten.with(Seats::only(b)),
                    Ordering::Less => beaten = beaten.with(Seats::only(a)),
                    Ordering::Equal => {}
                }
            }
        }
        Ok(fighters.without(beaten))
    }
}
