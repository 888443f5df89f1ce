//! Exact odds, from the Markov chain of a game's positions.

mod chain;
mod explore;
mod refusal;

use serde::Serialize;

use crate::base::{Interrupt, Result};
use crate::engine::{Branching, Relevance};
use crate::rules::keys;
use crate::variant::Variant;
use explore::{Excess, Explored, Stop, explore};

#[derive(Serialize)]
pub struct Solution {
    pub rules: String,
    /// Those between tricks that a game can reach.
    pub positions: usize,
    /// By seat. Partners have the same.
    pub wins: Vec<f64>,
    pub draw: f64,
    pub endless: f64,
    /// Of reaching an `end.give_up_after` that the rules set.
    pub unfinished: f64,
    /// The mean over the games that end; `None` if none does.
    pub tricks: Option<f64>,
    /// The mean by seat; `None` if points are scored and some games never end.
    pub points: Option<Vec<f64>>,
}

/// `progress` is told how many more positions have been found.
pub fn solve(variant: &Variant, interrupt: &Interrupt, progress: &dyn Fn(u64)) -> Result<Solution> {
    refusal::check_rules(variant)?;
    let rules = variant.rules();
    let mut referee = variant.referee(false)?;
    referee.interrupt = interrupt.clone();
    let mut relevance = Relevance::of(rules, variant.sees_suits());
    if refusal::is_too_large(rules) {
        return Err(refusal::too_large(rules, relevance, Excess::Positions));
    }
    let Explored { chain, positions, gains } = loop {
        let mut branching = Branching::new(&mut referee, relevance);
        match explore(&mut branching, rules, interrupt, progress) {
            Ok(explored) => break explored,
            Err(Stop::SawMore) => relevance = branching.seen,
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::TooLarge(excess)) => return Err(refusal::too_large(rules, relevance, excess)),
        }
    };
    // The default limit is only a safeguard for games that are played one by one.
    let has_limit = keys::find("end.give_up_after").is_some_and(|key| key.default() != rules.end.give_up_after);
    let odds = if has_limit { chain.solve_within(rules.end.give_up_after, interrupt) } else { chain.solve(interrupt) }?;
    let wins = rules.seats().iter().map(|seat| odds.ends[explore::end_for(rules, rules.side_of(seat))]).collect();
    let mut points = vec![0.0; rules.players()];
    for gain in &gains {
        points[gain.seat.index()] += gain.points * gain.state.map_or(1.0, |state| odds.visits[state as usize]);
    }
    Ok(Solution {
        rules: rules.name.clone(),
        positions,
        wins,
        draw: odds.ends[0],
        endless: odds.endless,
        unfinished: odds.unfinished,
        tricks: odds.steps,
        points: (gains.is_empty() || odds.endless == 0.0).then_some(points),
    })
}
