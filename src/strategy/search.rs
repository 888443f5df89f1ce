//! Looking ahead at one choice.
//!
//! It draws an answer from the variant's learnt policy. Then it tries each option on the same samples of what it cannot see,
//! with everyone following that policy, and keeps the drawn answer unless another does clearly better. So it mixes its play as
//! the policy does, wherever the options are about as good. In a guessing game it keeps to the policy, as the best reply to one
//! opponent is what another can most easily beat.

use std::sync::Arc;

use super::sampler::{Sample, Sampler, choices_made};
use super::secrets::Secrets;
use super::survey::{Survey, score, side_index, work_done};
use crate::base::{Mean, Result};
use crate::cards::chance::{Purpose, Stream, derived_seed};
use crate::engine::{Choice, Event, Policy, Referee, Table};

/// The work for one choice, for each playout of the effort.
const WORK_A_PLAYOUT: u64 = 100;
/// However small the effort, a choice may take this much.
const LEAST_WORK: u64 = 30_000;
/// A variant whose average game has no more tricks than this is played on to its end.
pub const SHORT_GAME: u64 = 30;
/// In a long game one choice is lost in the noise of the rest, so a playout stops after this many tricks, and one more for
/// each card of a hand.
const HORIZON: u64 = 2;
/// After each round of samples, the worse half of the options is dropped.
const ROUNDS: u64 = 3;
/// A trick is played again for each sample, so after this many choices in one trick a seat goes by the policy alone.
const MOST_SEARCHED_CHOICES: u64 = 40;
/// With more choices than this in the average trick, there are too few playouts to tell the options apart.
const MOST_CHOICES_A_TRICK: f64 = 200.0;
/// The standard errors by which an option has to beat the drawn answer.
const CLEARLY: f64 = 2.0;
/// A smaller gain is an error of rounding.
const ROUNDING: f64 = 1e-9;

/// A choice in a real game. `table` is at it, and came from `start` by `events`.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub choice: &'a Choice,
    pub table: &'a Table,
    pub events: &'a [Event],
    pub start: &'a Table,
}

/// The playouts for one choice.
struct Playouts<'a> {
    referee: &'a mut Referee,
    survey: &'a Survey,
    policy: Arc<dyn Policy>,
    sampler: Sampler,
    stream: Stream,
    side: usize,
    /// Beyond that of the sampler.
    work: u64,
    most_work: u64,
}

/// An option, and how much better it has done than the policy's answer.
struct Candidate {
    option: usize,
    gain: Mean,
}

impl Position<'_> {
    /// The seat's own chance for this choice. How many answers others have given is left out, as their secret ones are among them.
    pub fn stream(self) -> Stream {
        let seat = self.choice.seat;
        let seed = derived_seed(self.table.seed, Purpose::Strategy(seat.index()), self.table.counts().tricks);
        Stream::nth(seed, Purpose::Search, choices_made(seat, self.events))
    }
}

/// The place of the best option, after up to `effort` playouts.
pub fn search(
    referee: &mut Referee,
    survey: &Survey,
    secrets: &Arc<Secrets>,
    position: Position<'_>,
    effort: u64,
) -> Result<usize> {
    let Position { choice, table, events, start } = position;
    let mut stream = position.stream();
    let usual = survey.policy.choose(table, choice, stream.fraction());
    let earlier_choices = choices_made(choice.seat, events);
    // The policy knows nothing of what a script says.
    let has_been_told = events.iter().any(|event| matches!(event, Event::Say { .. }));
    let must_guess = survey.is_guessing_game && !has_been_told;
    if must_guess || earlier_choices >= MOST_SEARCHED_CHOICES || survey.choices_a_trick > MOST_CHOICES_A_TRICK {
        return Ok(usual);
    }
    let mut playouts = Playouts {
        sampler: Sampler::new(referee, secrets, choice, table, events, start),
        referee,
        survey,
        policy: survey.policy.clone(),
        stream,
        side: side_index(table, choice.seat),
        work: 0,
        // Later choices of a long trick get less, so that the whole trick stays quick.
        most_work: (effort * WORK_A_PLAYOUT).max(LEAST_WORK) / (1 + earlier_choices / 4),
    };
    playouts.best_option(choice.options.len(), usual, effort)
}

impl Playouts<'_> {
    fn best_option(&mut self, count: usize, usual: usize, effort: u64) -> Result<usize> {
        let mut others: Vec<usize> = (0..count).filter(|&option| option != usual).collect();
        self.stream.shuffle(&mut others);
        others.truncate((effort / ROUNDS).max(1) as usize);
        let mut candidates: Vec<Candidate> =
            others.into_iter().map(|option| Candidate { option, gain: Mean::default() }).collect();
        for round in 1..=ROUNDS {
            let samples = effort / ROUNDS / (candidates.len() as u64 + 1);
            for _ in 0..samples.max(1) {
                if self.spent() > self.most_work * round / ROUNDS {
                    break;
                }
                self.try_sample(usual, &mut candidates)?;
            }
            candidates.sort_by(|a, b| b.gain.value().total_cmp(&a.gain.value()));
            candidates.truncate(candidates.len().div_ceil(2));
            candidates.retain(|candidate| candidate.gain.value() + candidate.gain.error() > ROUNDING);
            if candidates.is_empty() {
                break;
            }
        }
        let is_clearly_better =
            |candidate: &&Candidate| candidate.gain.value() > CLEARLY * candidate.gain.error() + ROUNDING;
        Ok(candidates.iter().find(is_clearly_better).map_or(usual, |candidate| candidate.option))
    }

    fn spent(&self) -> u64 {
        self.work + self.sampler.work
    }

    /// Plays each option in one sample, with the same chance after it.
    fn try_sample(&mut self, usual: usize, candidates: &mut [Candidate]) -> Result<()> {
        self.referee.interrupt.check()?;
        let Some(sample) = self.sampler.draw(self.referee, Some(&self.policy), &mut self.stream) else { return Ok(()) };
        let seed = self.stream.word();
        let Some(usual_score) = self.play(&sample, usual, seed)? else { return Ok(()) };
        for candidate in candidates {
            if let Some(score) = self.play(&sample, candidate.option, seed)? {
                candidate.gain.add(score - usual_score);
            }
        }
        Ok(())
    }

    /// The score of one playout. `None` if a script failed, or the work has run out.
    fn play(&mut self, sample: &Sample, option: usize, seed: u64) -> Result<Option<f64>> {
        if self.spent() > 2 * self.most_work {
            return Ok(None);
        }
        let mut table = self.sampler.table(sample, Some((option as u64, seed)));
        table.choices.policy = Some(self.policy.clone());
        let is_short = self.survey.tricks <= SHORT_GAME as f64;
        let horizon = if is_short { 2 * SHORT_GAME } else { HORIZON + SHORT_GAME.min(table.rules.hand.size as u64) };
        let last_trick = table.counts().tricks + horizon;
        let work_before = work_done(&table);
        while table.ending().is_none() && table.counts().tricks < last_trick {
            self.referee.interrupt.check()?;
            if self.referee.play_turn(&mut table).is_err() {
                // A script that fails may have run for long.
                self.work += self.most_work / 16;
                return Ok(None);
            }
        }
        self.work += work_done(&table) - work_before + table.rules.deal.cards_dealt() as u64 / 8;
        Ok(Some(score(&self.survey.critic, &table, self.side)))
    }
}
