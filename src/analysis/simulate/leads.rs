//! How the lead moved during a game.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::engine::Table;
use crate::rules::Seats;

/// Over the games of one match, or of a whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leads {
    pub changes: u64,
    pub games_won: u64,
    /// Games whose winner was behind at some time.
    pub comebacks: u64,
    /// Games whose winner was behind when half of the tricks had been played.
    pub late_comebacks: u64,
}

#[derive(Default)]
pub(super) struct LeadWatch {
    pub leads: Leads,
    /// The tricks after which the set of seats in front changed, with the new set.
    fronts: Vec<(u64, Seats)>,
    last_sole_leader: Seats,
}

impl LeadWatch {
    pub fn after_trick(&mut self, table: &Table) {
        let tricks = table.counts().tricks;
        let measure = table.rules.lead_measure();
        if tricks == 1 {
            self.fronts.clear();
            self.last_sole_leader = Seats::NONE;
        }
        let sides = || table.rules.sides.iter().map(|&side| (side, table.total(side, measure)));
        let best = sides().map(|(_, total)| total).max();
        let front =
            sides().filter(|&(_, total)| Some(total) == best).fold(Seats::NONE, |front, (side, _)| front.with(side));
        if self.fronts.last().is_none_or(|&(_, last)| last != front) {
            self.fronts.push((tricks, front));
        }
        if table.rules.are_one_side(front) {
            self.leads.changes += u64::from(!self.last_sole_leader.is_empty() && self.last_sole_leader != front);
            self.last_sole_leader = front;
        }
        if let Some(winner) = table.ending().and_then(|ending| ending.winners.first()) {
            let is_behind = |&(_, front): &(u64, Seats)| !front.contains(winner);
            let at_halfway = self.fronts.iter().take_while(|&&(trick, _)| trick <= tricks / 2).last();
            self.leads.games_won += 1;
            self.leads.comebacks += u64::from(self.fronts.iter().any(is_behind));
            self.leads.late_comebacks += u64::from(at_halfway.is_some_and(is_behind));
        }
    }
}

impl AddAssign for Leads {
    fn add_assign(&mut self, other: Self) {
        self.changes += other.changes;
        self.games_won += other.games_won;
        self.comebacks += other.comebacks;
        self.late_comebacks += other.late_comebacks;
    }
}
