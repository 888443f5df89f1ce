//! Plays a game out, and proves it endless if it is.
//!
//! Brent's algorithm finds the length of a cycle with no memory, but late. A replay from the
//! opening then finds where the cycle starts, so that every command stops at the same trick.

use super::state::same_state;
use super::table::Laid;
use super::{Cycle, Ending, Reason, Referee, Table};
use crate::base::Result;
use crate::cards::Card;

/// Shorter runs without chance are common, and not worth a copy of the table.
const FIRST_MARK: u64 = 32;

impl Referee {
    /// Plays `table`, which came from `opening`, to its end or to trick `limit`. `watch` sees the
    /// table after each trick, which in an endless game includes some past its end.
    pub(super) fn play_out(
        &mut self,
        table: &mut Table,
        opening: &Table,
        limit: u64,
        mut watch: impl FnMut(&Table),
    ) -> Result<()> {
        // Tricks since anything but the position had a say.
        let mut calm = 0;
        let mut mark: Option<Table> = None;
        let mut length = None;
        while table.ending.is_none() && length.is_none() {
            if table.counts.tricks >= limit {
                length = self.time_to_return(table, table.counts.tricks - opening.counts.tricks)?;
                table.ending = Some(Ending::draw(Reason::GaveUp));
                break;
            }
            self.interrupt.check()?;
            let drift = table.drift;
            match self.play_ordinary(table, limit - table.counts.tricks) {
                0 => self.play_trick(table)?,
                _ => self.settle(table)?,
            }
            watch(table);
            calm = if table.drift == drift { calm + 1 } else { 0 };
            if calm >= FIRST_MARK {
                let repeated = mark.as_ref().filter(|mark| self.repeats(mark, table));
                length = repeated.map(|mark| table.counts.tricks - mark.counts.tricks);
                if calm.is_power_of_two() {
                    mark = Some(table.clone());
                }
            }
        }
        if let Some(length) = length
            && let Some(endless) = self.first_repeat(opening, length, limit)?
        {
            *table = endless;
        }
        Ok(())
    }

    /// The last look at the limit: how long the position takes to come back, up to `most` tricks.
    fn time_to_return(&mut self, from: &Table, most: u64) -> Result<Option<u64>> {
        let mut table = from.clone();
        for tricks in 1..=most {
            self.interrupt.check()?;
            // A fault past the limit is no fault of this game, and shows that it does not repeat.
            if self.play_trick(&mut table).is_err() || table.ending.is_some() || table.drift != from.drift {
                break;
            }
            if self.repeats(from, &table) {
                return Ok(Some(tricks));
            }
        }
        Ok(None)
    }

    /// The game as it stands when a position first comes back, if that is by trick `limit`.
    fn first_repeat(&mut self, opening: &Table, length: u64, limit: u64) -> Result<Option<Table>> {
        let (mut behind, mut ahead) = (opening.clone(), opening.clone());
        while ahead.counts.tricks < limit {
            self.interrupt.check()?;
            if ahead.counts.tricks - behind.counts.tricks == length {
                self.play_trick(&mut behind)?;
            }
            self.play_trick(&mut ahead)?;
            if ahead.counts.tricks - behind.counts.tricks == length && self.repeats(&behind, &ahead) {
                ahead.ending = Some(Ending::draw(Reason::Cycle(Cycle { start: behind.counts.tricks, length })));
                return Ok(Some(ahead));
            }
        }
        Ok(None)
    }

    /// Whether play from `later` must go exactly as it went from `earlier`.
    fn repeats(&self, earlier: &Table, later: &Table) -> bool {
        let suits_count = self.defined.sees_suits || earlier.glimpses != later.glimpses;
        let same = |a: Card, b: Card| if suits_count { a == b } else { a.place() == b.place() };
        let same_laid = |(a, b): (&Laid, &Laid)| same(a.card, b.card) && (a.seat, a.layer) == (b.seat, b.layer);
        let won_pile_is_apart = self.rules.pickup.is_shuffled_later();
        let (pot, later_pot) = (earlier.open_pot(), later.open_pot());
        earlier.drift == later.drift
            && later.ending.is_none()
            && earlier.players.iter().zip(&later.players).all(|(a, b)| {
                a.playable.len() == b.playable.len()
                    && (a.won == b.won || !won_pile_is_apart)
                    && a.playable().zip(b.playable()).all(|(a, b)| same(a, b))
            })
            && pot.len() == later_pot.len()
            && pot.iter().zip(later_pot).all(same_laid)
            && same_state(&earlier.state, &later.state, &same)
    }
}
