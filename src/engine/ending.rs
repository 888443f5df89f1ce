//! Who is out, whether the game is over, and who won.

use super::{Event, Hook, OutBecause, Referee, Table, Verdict};
use crate::base::Result;
use crate::rules::{Destination, Measure, Seats};

/// How a game or a match came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub(super) fn draw(reason: Reason) -> Self {
        Self { winners: Seats::NONE, reason }
    }

    /// The side with the highest total wins, and a shared top is a draw.
    pub(super) fn by_most(
        sides: &[Seats],
        total: impl Fn(Seats) -> i64,
        reason: impl FnOnce(i64, i64) -> Reason,
    ) -> Self {
        let (mut top, mut best, mut second) = (Seats::NONE, i64::MIN, i64::MIN);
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

impl Referee {
    /// Runs before the first trick and after each. Cycles and giving up are left to `cycle`.
    #[inline]
    pub(super) fn settle(&mut self, table: &mut Table) -> Result<()> {
        let out = table.seats_in.those(|seat| table.playable_count(seat) < self.rules.flip);
        if !out.is_empty() {
            table.put_out(out);
        }
        if self.defined.has(Hook::EndCondition)
            && let Some(verdict) = self.hooks.end_condition(table)?
        {
            let winners = if let Verdict::Win(seat) = verdict { self.rules.side_of(seat) } else { Seats::NONE };
            table.ending = Some(Ending { winners, reason: Reason::Script });
            return Ok(());
        }
        let end = &self.rules.end;
        if end.has_target() | end.first_out | self.rules.are_one_side(table.seats_in) {
            table.ending = table.ending_by_rule();
        }
        Ok(())
    }
}

impl Table {
    pub fn total(&self, side: Seats, measure: Measure) -> i64 {
        let of_player = side.iter().map(|seat| self.player(seat)).map(|player| match measure {
            Measure::Cards => player.cards() as i64,
            Measure::Points => player.score.points,
            Measure::Tricks => player.score.tricks_won as i64,
        });
        of_player.fold(0, i64::saturating_add)
    }

    /// What the result would be if play stopped now and `by` were counted.
    pub fn count(&self, stop: Stop, by: Measure) -> Ending {
        let reason = |best, second| Reason::Counted { stop, by, best, second };
        Ending::by_most(&self.rules.sides, |side| self.total(side, by), reason)
    }

    #[cold]
    fn put_out(&mut self, seats: Seats) {
        self.seats_in = self.seats_in.without(seats);
        for seat in seats.iter() {
            let player = &mut self.players[seat.index()];
            let cards = player.playable.take_all();
            player.won = 0;
            self.discarded += cards.len();
            self.record(|_| Event::Out { seat, because: OutBecause::CannotFlip, cards });
        }
    }

    #[inline(never)]
    fn ending_by_rule(&self) -> Option<Ending> {
        let (rules, end) = (&self.rules, &self.rules.end);
        for (target, measure) in [(end.tricks_won, Measure::Tricks), (end.points, Measure::Points)] {
            if target.is_some_and(|target| rules.sides.iter().any(|&side| self.total(side, measure) >= target)) {
                return Some(self.count(Stop::Target, measure));
            }
        }
        let stop = if rules.are_one_side(self.seats_in) {
            if rules.pickup.to != Destination::ScorePile {
                let winners = self.seats_in.first().map_or(Seats::NONE, |seat| rules.side_of(seat));
                return Some(Ending { winners, reason: Reason::LastSideIn });
            }
            Stop::CardsPlayed
        } else if end.first_out && self.seats_in != rules.seats() {
            Stop::FirstOut
        } else if end.after_tricks.is_some_and(|limit| self.counts.tricks >= limit) {
            Stop::TrickLimit
        } else if end.after_millis.is_some_and(|limit| self.counts.millis >= limit) {
            Stop::TimeLimit
        } else {
            return None;
        };
        Some(self.count(stop, end.winner_by))
    }
}
