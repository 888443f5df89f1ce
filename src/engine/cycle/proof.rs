//! Plays a game out, and proves it endless if it is.
//!
//! Brent's algorithm finds the length of a cycle with no memory, but late. A replay from the
//! opening then finds where the cycle starts, so that every command stops at the same trick.

use crate::base::Result;
use crate::engine::play::Referee;
use crate::engine::state::{Cycle, Ending, Position, Reason, Scope, SeatState, Table};

/// Shorter runs without chance are common, and not worth a copy of the table.
const FIRST_MARK: u64 = 32;

impl Referee {
    /// Plays `table`, which came from `opening`, to its end or to trick `limit`. `watch` sees the
    /// table after each trick, which in an endless game includes some past its end.
    pub(in crate::engine) fn play_out(
        &mut self,
        table: &mut Table,
        opening: &Table,
        limit: u64,
        mut watch: impl FnMut(&Table),
    ) -> Result<()> {
        // Tricks since the last external input.
        let mut stretch = 0;
        let mut mark: Option<Table> = None;
        let mut length = None;
        while table.ending.is_none() && length.is_none() {
            if table.counts.tricks >= limit {
                length = self.time_to_return(table, table.counts.tricks - opening.counts.tricks)?;
                table.ending = Some(Ending::draw(Reason::GaveUp));
                break;
            }
            self.interrupt.check()?;
            let inputs = table.external_inputs();
            match self.play_ordinary(table, limit - table.counts.tricks) {
                0 => self.play_trick(table)?,
                _ => self.settle(table)?,
            }
            watch(table);
            stretch = if table.external_inputs() == inputs { stretch + 1 } else { 0 };
            if stretch >= FIRST_MARK {
                let repeated = mark.as_ref().filter(|mark| self.repeats(mark, table));
                length = repeated.map(|mark| table.counts.tricks - mark.counts.tricks);
                if stretch.is_power_of_two() {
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

    /// For a game at its limit: how long the position takes to come back, up to `most` tricks.
    fn time_to_return(&mut self, from: &Table, most: u64) -> Result<Option<u64>> {
        let mut table = from.clone();
        for tricks in 1..=most {
            self.interrupt.check()?;
            // An error past the limit is not this game's, and shows that it does not repeat.
            if self.play_trick(&mut table).is_err()
                || table.ending.is_some()
                || table.external_inputs() != from.external_inputs()
            {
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
        let mut behind = opening.clone();
        let mut ahead = opening.clone();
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
        // Only to be quick: most tables differ in the ranks of a pile.
        let same_ranks = |(a, b): (&SeatState, &SeatState)| {
            a.playable.len() == b.playable.len() && a.playable().zip(b.playable()).all(|(a, b)| a.place() == b.place())
        };
        let suits = self.defined.sees_suits || earlier.suit_reads != later.suit_reads;
        let scope = Scope { suits, zones: earlier.zone_uses != later.zone_uses };
        earlier.players.iter().zip(&later.players).all(same_ranks)
            && later.ending.is_none()
            && earlier.external_inputs() == later.external_inputs()
            && Position::of(earlier, scope) == Position::of(later, scope)
    }
}
