//! What the other seats are likely to do, from the answers that they have been seen to give.

use super::survey::Survey;
use crate::cards::chance::Stream;
use crate::engine::{Decision, Policy, Situation, Tactic};
use crate::rules::Seat;

/// How often a habit is taken to show, as nobody keeps to one without fail.
const FAITHFULNESS: f64 = 0.85;
/// How often an answer fits a habit by chance, for an amount and for a word.
const CHANCE_OF_AMOUNT: f64 = 0.12;
const CHANCE_OF_WORD: f64 = 0.45;
/// The odds of any one habit before anything is seen, where random play and the survey's policy have 1 each.
const PRIOR: f64 = 0.15;

/// One seat's tactics by situation, each with its odds.
pub struct Habits(Vec<(Situation, Vec<(Tactic, f64)>)>);

impl Habits {
    pub fn of(seat: Seat, decisions: &[Decision], survey: &Survey) -> Self {
        let weigh = |(situation, tactics): &(Situation, Vec<Tactic>)| {
            let seen = decisions.iter().filter(|decision| decision.seat == seat && decision.situation == *situation);
            let odds = |tactic: &Tactic| {
                let prior = match tactic {
                    _ if tactic == survey.policy.tactic(*situation) || *tactic == Tactic::Random => 1.0,
                    Tactic::Above(_) | Tactic::Always(_) => PRIOR,
                    _ => 0.0,
                };
                seen.clone().fold(prior, |odds, decision| odds * likelihood(tactic, decision, &survey.strengths))
            };
            (*situation, tactics.iter().map(|tactic| (tactic.clone(), odds(tactic))).collect())
        };
        Self(survey.tactics.iter().map(weigh).collect())
    }

    /// One of the policies that the seat may have.
    pub fn draw(&self, stream: &mut Stream) -> Policy {
        let mut policy = Policy::default();
        for (situation, tactics) in &self.0 {
            let total: f64 = tactics.iter().map(|(_, odds)| odds).sum();
            let mut left = total * stream.below(1 << 32) as f64 / (1_u64 << 32) as f64;
            for (tactic, odds) in tactics {
                left -= odds;
                if left < 0.0 {
                    policy = policy.with(*situation, tactic.clone());
                    break;
                }
            }
        }
        policy
    }
}

/// How much likelier a decision is under a tactic than by chance. The other options were not shown, so nothing tells
/// whether an answer was the highest or the lowest.
fn likelihood(tactic: &Tactic, decision: &Decision, strengths: &[f64]) -> f64 {
    let (fits, chance) = match (tactic, decision.reference, decision.answer.size(strengths)) {
        (Tactic::Above(gap), Some(reference), Some(size)) => {
            (size - strengths[reference.index()] == f64::from(*gap), CHANCE_OF_AMOUNT)
        }
        (Tactic::Always(answer), ..) => (*answer == decision.answer, CHANCE_OF_WORD),
        _ => return 1.0,
    };
    if fits { FAITHFULNESS / chance } else { (1.0 - FAITHFULNESS) / (1.0 - chance) }
}
