//! Looking ahead for a cycle, on behalf of a game that is played a trick at a time.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Cycle, Ending, Referee, Table};
use crate::base::Result;

/// A game before its first trick, and what looking ahead from there has shown.
pub struct Opening {
    pub table: Table,
    foresight: Mutex<Foresight>,
}

#[derive(Clone, Copy, Default)]
struct Foresight {
    /// No position comes back by this trick, unless `cycle` says so.
    known_until: u64,
    cycle: Option<Cycle>,
}

impl Opening {
    pub fn of(table: &Table) -> Arc<Self> {
        Arc::new(Self { table: table.clone(), foresight: Mutex::default() })
    }

    /// A watched game has to stop on the very trick that closes a cycle, so a silent copy runs
    /// ahead of it, four times as far each time that it is caught up.
    pub fn cycle_closing_at(&self, referee: &mut Referee, trick: u64) -> Result<Option<Cycle>> {
        let mut foresight = self.foresight.lock().unwrap_or_else(PoisonError::into_inner);
        if trick > foresight.known_until {
            let horizon = (4 * trick).max(64).min(referee.rules.end.give_up_after);
            let mut scout = self.table.clone();
            match referee.play_out(&mut scout, &self.table, horizon, |_| ()) {
                Err(error) if error.is_interrupt() => return Err(error),
                // The watched game will meet any other fault itself, when it gets there.
                _ => *foresight = Foresight { known_until: horizon, cycle: scout.ending.and_then(Ending::cycle) },
            }
        }
        Ok(foresight.cycle.filter(|cycle| cycle.start + cycle.length == trick))
    }
}
