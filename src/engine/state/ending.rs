//! How a game came out, and why.

use serde::Serialize;

use crate::rules::{Measure, Seats};

/// How a game or a match came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// One side won.
    Win,
    /// It ended with no winner.
    Draw,
    /// It is proved never to end.
    Endless,
    /// It was given up after `end.give_up_after` tricks.
    Unfinished,
}

/// The proof of an endless game: the position after `start` tricks comes back every `length`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cycle {
    /// Tricks before the loop.
    pub start: u64,
    /// Tricks in the loop.
    pub length: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// One whole side, or nobody.
    pub winners: Seats,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Script,
    LastSideIn,
    ShortWar,
    /// The sides were counted, and these are the two best totals.
    Counted {
        stop: Stop,
        by: Measure,
        best: i64,
        second: i64,
    },
    Cycle(Cycle),
    GaveUp,
    /// A best-of match, with the games won by the two best sides.
    Games {
        best: i64,
        second: i64,
    },
}

/// Why play stopped for a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Target,
    CardsPlayed,
    FirstOut,
    TrickLimit,
    TimeLimit,
    Agreement,
    RoundsPlayed,
}

impl Outcome {
    pub(crate) const ALL: [Self; 4] = [Self::Win, Self::Draw, Self::Endless, Self::Unfinished];
}

impl Ending {
    pub(in crate::engine) fn draw(reason: Reason) -> Self {
        Self { winners: Seats::NONE, reason }
    }

    /// The side with the highest total wins, and a shared top is a draw.
    pub(in crate::engine) fn by_most(
        sides: &[Seats],
        total: impl Fn(Seats) -> i64,
        reason: impl FnOnce(i64, i64) -> Reason,
    ) -> Self {
        let mut top = Seats::NONE;
        let mut best = i64::MIN;
        let mut second = i64::MIN;
        for &side in sides {
            match total(side) {
                total if total > best => (top, best, second) = (side, total, best),
                total => second = second.max(total),
            }
        }
        Self { winners: if best > second { top } else { Seats::NONE }, reason: reason(best, second) }
    }

    pub fn outcome(self) -> Outcome {
        match self.reason {
            Reason::Cycle(_) => Outcome::Endless,
            Reason::GaveUp => Outcome::Unfinished,
            _ if self.winners.is_empty() => Outcome::Draw,
            _ => Outcome::Win,
        }
    }

    pub fn cycle(self) -> Option<Cycle> {
        if let Reason::Cycle(cycle) = self.reason { Some(cycle) } else { None }
    }
}
