//! The review of a paused game: whether it is over, and if not, how far it can go before it might be.

use super::KernelResult;
use super::game::{Game, Halt, LAST_TOP, by_seat};
use super::plan::{Plan, WON_PILE};
use crate::engine::state::Counts;
use crate::rules::{Measure, Rules, Seats};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Playing,
    /// It goes on, but has played as many tricks as were asked for.
    AtHorizon,
    /// With these winners.
    Over(Seats),
    HandedBack,
}

impl Game {
    /// If the game is `Playing`, this sets its next `stop`, which is no later than trick `horizon`.
    #[inline(always)]
    pub fn review(&mut self, plan: &Plan, horizon: u64) -> Status {
        let counts = self.counts;
        match (self.halt, self.winners(plan, counts)) {
            (Some(Halt::Drawn), _) => return Status::Over(Seats::NONE),
            (Some(Halt::WarTooDeep), _) => return Status::HandedBack,
            (None, Some(winners)) => return Status::Over(winners),
            (None, None) if counts.tricks >= horizon => return Status::AtHorizon,
            (None, None) => {}
        }
        if self.top >= LAST_TOP {
            self.slide_back(plan, [self.top; 2]);
        }
        let mut layers = (horizon - counts.tricks).min((LAST_TOP - self.top) as u64);
        if plan.rules.end.has_target() {
            layers = layers.min(self.layers_to_target(plan, counts));
        }
        self.stop = self.top + layers as usize;
        Status::Playing
    }

    #[inline(always)]
    pub fn result(&self, plan: &Plan, winners: Seats) -> KernelResult {
        let points: [i64; 2] = if plan.rules.points.are_scored() {
            [self.points(plan.rules.points, 0), self.points(plan.rules.points, 1)]
        } else {
            [0; 2]
        };
        KernelResult { winners, counts: self.counts, cycle: None, points }
    }

    /// `None` while play goes on. The endings are tried in the general engine's order.
    #[inline(always)]
    fn winners(&self, plan: &Plan, counts: Counts) -> Option<Seats> {
        let rules = &plan.rules;
        let end = &plan.rules.end;
        let leader =
            |[a, b]: [i64; 2]| if a == b { Seats::NONE } else { rules.side_of(self.seats[usize::from(b > a)]) };
        for (target, measure) in [(end.tricks_won, Measure::Tricks), (end.points, Measure::Points)] {
            if target.is_some_and(|target| self.best(plan, measure) >= target) {
                return Some(leader(self.totals(plan, measure)));
            }
        }
        let is_in = by_seat(|seat| self.playable_count(seat) >= rules.flip);
        let is_anyone_out = !(is_in[0] & is_in[1]);
        if is_anyone_out && !plan.has_score_piles {
            return Some(leader(by_seat(|seat| is_in[seat].into())));
        }
        let is_at_limit = end.after_tricks.is_some_and(|limit| counts.tricks >= limit)
            || end.after_millis.is_some_and(|limit| counts.millis >= limit);
        (is_anyone_out || is_at_limit).then(|| leader(self.totals(plan, end.winner_by)))
    }

    /// By seat.
    fn totals(&self, plan: &Plan, measure: Measure) -> [i64; 2] {
        // Cards that are too few to flip are discarded.
        let playable = |seat: usize| Some(self.playable_count(seat)).filter(|&count| count >= plan.rules.flip);
        by_seat(|seat| match measure {
            Measure::Cards => {
                playable(seat).unwrap_or(0) as i64 + if plan.has_score_piles { self.cards_won[seat] as i64 } else { 0 }
            }
            Measure::Points => self.points(plan.rules.points, seat),
            Measure::Tricks => self.tricks_won[seat] as i64,
        })
    }

    fn best(&self, plan: &Plan, measure: Measure) -> i64 {
        let [a, b]: [i64; 2] = self.totals(plan, measure);
        a.max(b)
    }

    /// The fewest layers of cards that could bring the game to a target or a limit. At least 1.
    fn layers_to_target(&self, plan: &Plan, counts: Counts) -> u64 {
        let Rules { end, pace, points, .. } = &*plan.rules;
        let layers = |left: u64, most_per_layer: u64| left.div_ceil(most_per_layer.max(1));
        let most_millis = pace.flip.max(pace.stake) + if plan.pickup == WON_PILE { 2 * pace.shuffle } else { 0 };
        let most_points: u64 = (points.trick.max(0) + points.war.max(0)) as u64;
        let bounds = [
            end.after_tricks.map(|limit| limit - counts.tricks),
            end.after_millis.map(|limit| layers(limit - counts.millis, most_millis)),
            end.tricks_won.map(|target| target.abs_diff(self.best(plan, Measure::Tricks))),
            end.points.map(|target| layers(target.abs_diff(self.best(plan, Measure::Points)), most_points)),
        ];
        bounds.into_iter().flatten().fold(u64::MAX, u64::min)
    }
}
