//! `search` and `beginner`.
//!
//! `search` starts from the best simple policy for the variant. It tries each option on the same samples of what it cannot
//! see, with the others playing by their likely habits, and leaves the policy only if another option does clearly better.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::habits::Habits;
use super::sampler::{Sample, Sampler, choices_made};
use super::survey::{Survey, points, result, work_done};
use crate::base::{Interrupt, Mean, Result};
use crate::cards::chance::{Purpose, Stream, derived_seed};
use crate::engine::{Choice, Event, Policies, Policy, Referee, Table, Tactic};
use crate::rules::{PlayFor, Rules, Seat, Seats};
use crate::script::Scripts;

/// The most playouts for one choice, unless an effort is given.
const DEFAULT_EFFORT: u64 = 1_000;
const BEGINNER_EFFORT: u64 = 300;
/// For each playout of the effort: the most work for one choice, and the work of the survey.
const WORK_A_PLAYOUT: u64 = 200;
const SURVEY_WORK_A_PLAYOUT: u64 = 2_500;
const MOST_SURVEY_WORK: u64 = 20_000_000;
/// In a long game more samples than this gain little, unless they are asked for.
const LONG_GAME_SAMPLES: u64 = 72;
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
/// Standard errors by which an option has to beat the policy's: in a game that is played to its end, and in one that is not.
const CLEARLY: [f64; 2] = [1.0, 2.5];

/// A variant's surveys, by their work. They are shared between threads.
pub type Surveys = Arc<Mutex<BTreeMap<u64, Arc<Survey>>>>;

pub struct Search {
    referee: Referee,
    surveys: Surveys,
}

/// The playouts for one choice.
struct Playouts<'a> {
    referee: &'a mut Referee,
    survey: &'a Survey,
    sampler: Sampler,
    stream: Stream,
    seat: Seat,
    side: Seats,
    /// By seat.
    habits: Vec<Habits>,
    /// What the seat's own side plays by.
    policy: Policy,
    is_short: bool,
    /// Beyond that of the sampler.
    work: u64,
    most_work: u64,
}

/// A sample, with the policies that the others have in it and the seed of what follows.
struct World {
    sample: Sample,
    policies: Arc<Policies>,
    seed: u64,
}

impl Search {
    pub fn new(rules: &Arc<Rules>, script: &Scripts, surveys: &Surveys, interrupt: &Interrupt) -> Result<Self> {
        let mut referee = Referee::new(rules.clone(), script.start(false)?);
        referee.interrupt = interrupt.clone();
        Ok(Self { referee, surveys: surveys.clone() })
    }

    /// The place of the best option. `table` is at `choice`, and came from `start` by `events`.
    pub fn choose(
        &mut self,
        choice: &Choice,
        table: &Table,
        events: &[Event],
        start: &Table,
        effort: Option<u64>,
    ) -> Result<usize> {
        let survey = self.survey(effort.unwrap_or(DEFAULT_EFFORT))?;
        let mut stream = stream_for(choice, table, events);
        let situation = table.situation(choice);
        let pick = |policy: &Policy| {
            policy.tactic(situation).pick(&choice.options, table.card_on_show(choice.seat), &survey.strengths)
        };
        let earlier_choices = choices_made(choice.seat, events);
        if earlier_choices >= MOST_SEARCHED_CHOICES || survey.choices_a_trick > MOST_CHOICES_A_TRICK {
            return Ok(pick(&survey.policy).unwrap_or_else(|| stream.below(choice.options.len() as u64) as usize));
        }

        let is_short = survey.tricks <= SHORT_GAME as f64;
        let usual_effort =
            if is_short { DEFAULT_EFFORT } else { DEFAULT_EFFORT.min(LONG_GAME_SAMPLES * choice.options.len() as u64) };
        let (start_without_secrets, _) = start.before_secrets();
        let decisions = &start_without_secrets.memory(Some(choice.seat)).decisions;
        let mut playouts = Playouts {
            sampler: Sampler::new(&self.referee, choice, table, events, start),
            referee: &mut self.referee,
            survey: &survey,
            stream,
            seat: choice.seat,
            side: table.rules.side_of(choice.seat),
            habits: table.rules.seats().iter().map(|seat| Habits::of(seat, decisions, &survey)).collect(),
            policy: survey.policy.clone(),
            is_short,
            work: 0,
            most_work: effort.unwrap_or(DEFAULT_EFFORT).max(BEGINNER_EFFORT) * WORK_A_PLAYOUT * 8
                / (8 + earlier_choices),
        };
        let mut effort = effort.unwrap_or(usual_effort);
        if is_short && !decisions.is_empty() {
            playouts.adapt_policy(choice, table, effort / 4)?;
            effort -= effort / 4;
        }
        let usual = pick(&playouts.policy);
        playouts.best_option(choice, usual, effort)
    }

    /// As `search` now and then, and otherwise at random.
    pub fn choose_as_beginner(
        &mut self,
        choice: &Choice,
        table: &Table,
        events: &[Event],
        start: &Table,
    ) -> Result<usize> {
        let share_thought_about = self.survey(BEGINNER_EFFORT)?.beginners_share(&mut self.referee)?;
        let mut stream = Stream::new(stream_for(choice, table, events).word(), Purpose::Search);
        if (stream.below(1_000) as f64) < 1_000.0 * share_thought_about {
            self.choose(choice, table, events, start, Some(BEGINNER_EFFORT))
        } else {
            Ok(stream.below(choice.options.len() as u64) as usize)
        }
    }

    fn survey(&mut self, effort: u64) -> Result<Arc<Survey>> {
        let work = MOST_SURVEY_WORK.min(effort * SURVEY_WORK_A_PLAYOUT);
        // Other threads wait for this one, as they would only find the same.
        let mut surveys = self.surveys.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(survey) = surveys.get(&work) {
            return Ok(survey.clone());
        }
        let survey = Arc::new(Survey::take(&mut self.referee, work)?);
        surveys.insert(work, survey.clone());
        Ok(survey)
    }
}

/// How many answers others have given is left out, as their secret ones are among them.
fn stream_for(choice: &Choice, table: &Table, events: &[Event]) -> Stream {
    let seed = derived_seed(table.seed, Purpose::Strategy(choice.seat.index()), table.counts().tricks);
    Stream::nth(seed, Purpose::Search, choices_made(choice.seat, events))
}

impl Playouts<'_> {
    /// Takes the tactic for this situation that does best against the others' habits.
    fn adapt_policy(&mut self, choice: &Choice, table: &Table, effort: u64) -> Result<()> {
        let situation = table.situation(choice);
        let Some((_, tactics)) = self.survey.tactics.iter().find(|(other, _)| *other == situation) else {
            return Ok(());
        };
        let answer =
            |tactic: &Tactic| tactic.pick(&choice.options, table.card_on_show(choice.seat), &self.survey.strengths);
        let answers: Vec<Option<usize>> = tactics.iter().map(answer).collect();
        let usual = tactics.iter().position(|tactic| tactic == self.policy.tactic(situation)).unwrap_or(0);
        let mut gains = vec![Mean::default(); tactics.len()];
        for _ in 0..effort / tactics.len() as u64 {
            if self.spent() > self.most_work / 4 {
                break;
            }
            let Some(world) = self.draw_world()? else { continue };
            let mut scores = Vec::new();
            for (tactic, answer) in tactics.iter().zip(&answers) {
                let policy = self.policy.with(situation, tactic.clone());
                scores.push(self.play(&world, answer.map_or(world.seed, |answer| answer as u64), &policy)?);
            }
            add_gains(&mut gains, &scores, Some(usual));
        }
        if let Some(best) = clearly_best(&gains, CLEARLY[0]) {
            self.policy = self.policy.with(situation, tactics[best].clone());
        }
        Ok(())
    }

    /// `usual` is the policy's answer, if it has one.
    fn best_option(&mut self, choice: &Choice, usual: Option<usize>, effort: u64) -> Result<usize> {
        let mut options: Vec<usize> = (0..choice.options.len()).filter(|&option| Some(option) != usual).collect();
        self.stream.shuffle(&mut options);
        // The policy's answer comes first, and is never dropped.
        options.splice(..0, usual);
        options.truncate((effort / ROUNDS).max(2) as usize);
        let baseline = usual.map(|_| 0);
        let policy = self.policy.clone();
        let mut gains = vec![Mean::default(); options.len()];
        for round in 1..=ROUNDS {
            for _ in 0..(effort / ROUNDS / options.len() as u64).max(1) {
                if self.spent() > self.most_work * (round + 1) / (ROUNDS + 1) {
                    break;
                }
                let Some(world) = self.draw_world()? else { continue };
                let scores = options.iter().map(|&option| self.play(&world, option as u64, &policy));
                add_gains(&mut gains, &scores.collect::<Result<Vec<_>>>()?, baseline);
            }
            if baseline.is_some() && gains.iter().all(|gain| gain.value() + gain.error() <= 0.0) {
                break;
            }
            let mut ranked: Vec<(usize, Mean)> = options.iter().copied().zip(gains).collect();
            ranked[usize::from(baseline.is_some())..].sort_by(|a, b| b.1.value().total_cmp(&a.1.value()));
            ranked.truncate((ranked.len() / 2 + 1).max(2));
            options = ranked.iter().map(|&(option, _)| option).collect();
            gains = ranked.iter().map(|&(_, gain)| gain).collect();
        }
        let margin = CLEARLY[usize::from(!self.is_short)];
        Ok(options[baseline.and_then(|_| clearly_best(&gains, margin)).unwrap_or(0)])
    }

    fn spent(&self) -> u64 {
        self.work + self.sampler.work
    }

    fn draw_world(&mut self) -> Result<Option<World>> {
        self.referee.interrupt.check()?;
        let by_seat = self.habits.iter().map(|habits| habits.draw(&mut self.stream)).collect();
        let policies = Arc::new(Policies { by_seat, strengths: self.survey.strengths.clone() });
        let sample = self.sampler.draw(self.referee, Some(&policies), &mut self.stream);
        Ok(sample.map(|sample| World { sample, policies, seed: self.stream.word() }))
    }

    /// The score of one playout, in which the seat gives `answer` and then keeps to `policy`. `None` if a script failed.
    fn play(&mut self, world: &World, answer: u64, policy: &Policy) -> Result<Option<f64>> {
        let mut table = self.sampler.table(&world.sample, Some((answer, world.seed)));
        // A partner keeps its habits, as it may have chosen by them in this trick.
        let mut by_seat = world.policies.by_seat.clone();
        by_seat[self.seat.index()] = policy.clone();
        table.choices.policies = Some(Arc::new(Policies { by_seat, strengths: self.survey.strengths.clone() }));
        let horizon =
            if self.is_short { 2 * SHORT_GAME } else { HORIZON + SHORT_GAME.min(table.rules.hand.size as u64) };
        let last_trick = table.counts().tricks + horizon;
        let work_before = work_done(&table);
        let mut has_failed = self.spent() > 2 * self.most_work;
        while table.ending().is_none() && table.counts().tricks < last_trick && !has_failed {
            self.referee.interrupt.check()?;
            has_failed = self.referee.play_turn(&mut table).is_err();
        }
        self.work += work_done(&table) - work_before + table.rules.deal.cards_dealt() as u64 / 8;
        // A script that fails may have run for long.
        self.work += if has_failed { self.most_work / 32 } else { 0 };
        Ok((!has_failed).then(|| self.score(&table)))
    }

    fn score(&self, table: &Table) -> f64 {
        let prospect = self.survey.evaluation.of(table, self.side);
        match table.ending() {
            Some(_) if table.rules.end.play_for == PlayFor::Points => result(table, self.side),
            // The size of a win or a loss tells options apart where all win or all lose.
            Some(_) => result(table, self.side) + prospect / 2.0,
            None if table.rules.end.play_for == PlayFor::Points => points(table, self.side) + prospect,
            None => 1.5 * prospect,
        }
    }
}

/// Adds by how much each score beats that of `baseline`, or else the mean. A playout that failed counts as that too.
fn add_gains(gains: &mut [Mean], scores: &[Option<f64>], baseline: Option<usize>) {
    let played = scores.iter().flatten();
    let mean = played.clone().sum::<f64>() / played.count().max(1) as f64;
    let level = baseline.and_then(|baseline| scores[baseline]).unwrap_or(mean);
    for (gain, score) in gains.iter_mut().zip(scores) {
        gain.add(score.unwrap_or(level) - level);
    }
}

/// The place of the largest gain among those that are more than `margin` standard errors.
fn clearly_best(gains: &[Mean], margin: f64) -> Option<usize> {
    let clear = (0..gains.len()).filter(|&place| gains[place].value() > margin * gains[place].error() + 1e-9);
    clear.max_by(|&a, &b| gains[a].value().total_cmp(&gains[b].value()))
}
