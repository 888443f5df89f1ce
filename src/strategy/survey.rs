//! What `search` learns about a variant once, by playing whole games: the best simple policy, how long games are, and
//! what a good position looks like.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::evaluation::{Evaluation, Features};
use crate::base::{Mean, Result};
use crate::cards::Card;
use crate::cards::chance::{Purpose, Stream};
use crate::engine::{Answer, Event, KnownTable, Memory, Policies, Policy, Referee, Situation, Table, Tactic};
use crate::rules::{Measure, PlayFor, Seats};

/// A game that is not over by then is judged by who is ahead.
const LONGEST_GAME: u64 = 1_000;
const WATCHED_GAMES: usize = 12;
const MOST_SITUATIONS: usize = 6;
const MOST_TEXT_TACTICS: usize = 4;
const MOST_TRIAL_GAMES: u64 = 400;
const MOST_EXAMPLE_GAMES: u64 = 3_000;
/// Standard errors by which a tactic has to be better.
const CLEARLY: f64 = 2.5;
/// The part of the policy's gain over random play that `beginner` aims for.
const BEGINNERS_PART: f64 = 0.45;
const MOST_BEGINNERS_SHARE: f64 = 0.55;
const BEGINNER_TRIAL_WORK: u64 = 600_000;
const MOST_BEGINNER_TRIAL_GAMES: usize = 2_000;

pub struct Survey {
    /// By card.
    pub strengths: Arc<[f64]>,
    /// Each common situation, with the tactics that make sense in it.
    pub tactics: Vec<(Situation, Vec<Tactic>)>,
    pub policy: Policy,
    pub evaluation: Evaluation,
    /// In the average game.
    pub tricks: f64,
    /// Of one seat, in the average game.
    pub choices: f64,
    /// Of all seats together, in the average trick.
    pub choices_a_trick: f64,
    /// Worked out when it is first needed.
    beginners_share: OnceLock<f64>,
}

struct Surveyor<'a> {
    referee: &'a mut Referee,
    opening: KnownTable,
    stream: Stream,
    strengths: Arc<[f64]>,
    /// The most that one game may take.
    work_a_game: u64,
}

/// Tricks, flips and choices so far. Unlike time, it is the same on every machine.
pub fn work_done(table: &Table) -> u64 {
    table.counts().tricks + table.counts().flips + table.choices.made
}

/// What a game came to for a side, or would if it stopped now.
pub fn result(table: &Table, side: Seats) -> f64 {
    match table.ending().map(|ending| ending.winners) {
        _ if table.rules.end.play_for == PlayFor::Points => points(table, side),
        Some(Seats::NONE) => 0.0,
        Some(winners) if winners == side => 1.0,
        Some(_) => -1.0 / (table.rules.sides.len() as f64 - 1.0),
        None => table.lead(side).signum() as f64 / 2.0,
    }
}

/// What a side is sure of already: its points if it plays for them.
pub fn points(table: &Table, side: Seats) -> f64 {
    if table.rules.end.play_for == PlayFor::Points { table.total(side, Measure::Points) as f64 } else { 0.0 }
}

impl Survey {
    /// It takes about as much `work`, and the same rules always give the same survey.
    pub fn take(referee: &mut Referee, work: u64) -> Result<Self> {
        let rules = referee.rules.clone();
        let strengths = strengths(referee);
        let mut surveyor = Surveyor::new(referee, &strengths, work);
        let mut survey = Self {
            evaluation: Evaluation::new(&rules, &strengths),
            strengths,
            tactics: Vec::new(),
            policy: Policy::default(),
            tricks: 0.0,
            choices: 0.0,
            choices_a_trick: 0.0,
            beginners_share: OnceLock::new(),
        };
        surveyor.watch_games(&mut survey)?;
        survey.policy = surveyor.find_policy(&survey.tactics, work / 2)?;
        let examples = surveyor.examples(&survey, work / 2)?;
        survey.evaluation.fit(&examples);
        Ok(survey)
    }

    /// The share of its choices that `beginner` thinks about, so that it comes about half way from `random` to `search`.
    pub fn beginners_share(&self, referee: &mut Referee) -> Result<f64> {
        if let Some(&share) = self.beginners_share.get() {
            return Ok(share);
        }
        // Skill adds up over a game, so the more choices a game has, the fewer of them need thought.
        let mut share = (1.6 / self.choices.sqrt()).min(MOST_BEGINNERS_SHARE);
        let is_measurable = self.policy != Policy::default() && referee.rules.end.play_for == PlayFor::Win;
        if is_measurable {
            let mut surveyor = Surveyor::new(referee, &self.strengths, 3 * BEGINNER_TRIAL_WORK);
            let best = surveyor.score_of_part_time(&self.policy, 1.0)?;
            // Less than this is too near to chance to steer by.
            if best > 0.3 {
                for _ in 0..2 {
                    let score = surveyor.score_of_part_time(&self.policy, share)?;
                    let factor = BEGINNERS_PART * best / score.max(0.01);
                    // The trials are noisy, and `search` gains more than its policy, so the steps are small.
                    share = (share * factor.clamp(0.9, 1.45)).min(MOST_BEGINNERS_SHARE);
                }
            }
        }
        Ok(*self.beginners_share.get_or_init(|| share))
    }
}

/// A card's own, unless `rank_card` gives one that needs no game.
fn strengths(referee: &mut Referee) -> Arc<[f64]> {
    let rules = referee.rules.clone();
    let mut table = Table::dealt(rules.clone(), 0, &rules.deal.stock);
    let mut strengths = vec![0.0; Card::table_size(rules.ranks().names().len() + 1)];
    for card in rules.cards() {
        let ranked = referee.ranks_without_game().then(|| referee.strength(&mut table, card).ok()).flatten();
        strengths[card.index()] = ranked.map_or(rules.ranks().strength(card), |strength| strength.number());
    }
    strengths.into()
}

/// What was chosen in one situation of some random games.
#[derive(Default)]
struct Observed {
    count: usize,
    has_sizes: bool,
    has_reference: bool,
    texts: BTreeMap<String, usize>,
}

impl Observed {
    fn tactics(self) -> Vec<Tactic> {
        let mut tactics = vec![Tactic::Random];
        if self.has_sizes {
            tactics.extend([Tactic::Highest, Tactic::Lowest]);
            tactics.extend((-1..=3).filter(|_| self.has_reference).map(Tactic::Above));
        }
        let mut texts = Vec::from_iter(self.texts);
        texts.sort_by_key(|&(_, count)| Reverse(count));
        tactics.extend(texts.into_iter().take(MOST_TEXT_TACTICS).map(|(text, _)| Tactic::Always(Answer::Text(text))));
        tactics
    }
}

impl<'a> Surveyor<'a> {
    /// `work` is for all its games together.
    fn new(referee: &'a mut Referee, strengths: &Arc<[f64]>, work: u64) -> Self {
        let rules = referee.rules.clone();
        // A fixed deal is hidden too.
        let dealt = Table::dealt(rules.clone(), 0, &rules.deal.stock);
        Self {
            referee,
            opening: KnownTable::new(&dealt, None, &Memory::at_start(&rules)),
            stream: Stream::new(0, Purpose::Search),
            strengths: strengths.clone(),
            work_a_game: (work / 200).max(200),
        }
    }

    fn deal(&mut self, side: Seats, [own, others]: [&Policy; 2]) -> Table {
        let mut table = self.opening.table(&self.opening.deal(&mut self.stream), self.stream.word());
        let by_seat =
            table.rules.seats().iter().map(|seat| if side.contains(seat) { own } else { others }.clone()).collect();
        table.choices.policies = Some(Arc::new(Policies { by_seat, strengths: self.strengths.clone() }));
        table.choices.at_random = table.rules.seats();
        table
    }

    /// Plays to the end, or until a script fails or the game has gone on for too long.
    fn play(&mut self, table: &mut Table, mut after_trick: impl FnMut(&mut Table)) -> Result<()> {
        while table.ending().is_none() && table.counts().tricks < LONGEST_GAME && work_done(table) < self.work_a_game {
            self.referee.interrupt.check()?;
            if self.referee.play_turn(table).is_err() {
                // A script that fails may have run for long.
                table.choices.made += self.work_a_game;
            }
            after_trick(table);
        }
        Ok(())
    }

    /// Finds the situations, and how long games are.
    fn watch_games(&mut self, survey: &mut Survey) -> Result<()> {
        let mut observed: BTreeMap<Situation, Observed> = BTreeMap::new();
        let mut games = 0.0;
        let mut work = 0;
        while games < WATCHED_GAMES as f64 && work < 4 * self.work_a_game {
            let mut table = self.deal(Seats::NONE, [&Policy::default(); 2]);
            let (played, events) = table.watch(|table| self.play(table, |_| ()));
            played?;
            observe(&events, &mut observed);
            games += 1.0;
            work += work_done(&table).max(events.len() as u64 / 4);
            survey.tricks += if table.ending().is_some() { table.counts().tricks } else { LONGEST_GAME } as f64;
            let choices = events.iter().filter(|event| matches!(event, Event::Choose { .. })).count();
            survey.choices_a_trick += choices as f64 / table.counts().tricks.max(1) as f64;
            survey.choices += table.choices.made as f64 / table.rules.players() as f64;
        }
        survey.tricks /= games;
        survey.choices /= games;
        survey.choices_a_trick /= games;
        let mut observed = Vec::from_iter(observed);
        observed.sort_by_key(|(_, seen)| Reverse(seen.count));
        survey.tactics =
            observed.into_iter().take(MOST_SITUATIONS).map(|(situation, seen)| (situation, seen.tactics())).collect();
        Ok(())
    }

    /// Changes one tactic at a time: first against random play, and then against what that found. The second pass keeps
    /// a change only if it does about as well against random play, as an answer to one policy may lose to all others.
    fn find_policy(&mut self, situations: &[(Situation, Vec<Tactic>)], work: u64) -> Result<Policy> {
        let trials: usize = situations.iter().map(|(_, tactics)| tactics.len()).sum();
        let work = work / (2 * trials as u64 + 2);
        let random = Policy::default();
        let mut policy = random.clone();
        for pass in 0..2 {
            let rival = policy.clone();
            let mut best = self.trial([&policy, &rival], work)?;
            for (situation, tactics) in situations {
                let before = best;
                for tactic in tactics.iter().filter(|tactic| *tactic != rival.tactic(*situation)) {
                    let changed = policy.with(*situation, tactic.clone());
                    let score = self.trial([&changed, &rival], work)?;
                    if !score.is_above(before, CLEARLY) || score.value() <= best.value() {
                        continue;
                    }
                    if pass == 0
                        || !self
                            .trial([&rival, &random], work)?
                            .is_above(self.trial([&changed, &random], work)?, CLEARLY)
                    {
                        policy = changed;
                        best = score;
                    }
                }
            }
            if policy == random {
                break;
            }
        }
        Ok(policy)
    }

    /// What the first policy scores against the second, from each side in turn.
    fn trial(&mut self, policies: [&Policy; 2], most_work: u64) -> Result<Mean> {
        let sides = self.referee.rules.sides.clone();
        let mut score = Mean::default();
        let mut work = 0;
        for &side in sides.iter().cycle().take(MOST_TRIAL_GAMES as usize) {
            if work > most_work && side == sides[0] {
                break;
            }
            let mut table = self.deal(side, policies);
            self.play(&mut table, |_| ())?;
            score.add(result(&table, side));
            work += work_done(&table) + table.rules.deal.cards_dealt() as u64 / 8;
        }
        Ok(score)
    }

    /// The mean score against random play of a side that keeps to `policy` in only a share of the tricks.
    fn score_of_part_time(&mut self, policy: &Policy, share: f64) -> Result<f64> {
        let sides = self.referee.rules.sides.clone();
        let mut coins = Stream::new(self.stream.word(), Purpose::Search);
        let mut score = Mean::default();
        let mut work = 0;
        for &side in sides.iter().cycle().take(MOST_BEGINNER_TRIAL_GAMES) {
            if work > BEGINNER_TRIAL_WORK && side == sides[0] {
                break;
            }
            let mut table = self.deal(side, [policy, &Policy::default()]);
            let policies = table.choices.policies.clone();
            let mut toss = |table: &mut Table| {
                let is_thought_about = (coins.below(1_000) as f64) < 1_000.0 * share;
                table.choices.policies = policies.clone().filter(|_| is_thought_about);
            };
            toss(&mut table);
            self.play(&mut table, toss)?;
            score.add(result(&table, side));
            work += work_done(&table) + table.rules.deal.cards_dealt() as u64 / 8;
        }
        Ok(score.value())
    }

    /// Positions from games under the policy, each with what was still to come of it.
    fn examples(&mut self, survey: &Survey, most_work: u64) -> Result<Vec<(Features, f64)>> {
        let sides = self.referee.rules.sides.clone();
        let spacing = (survey.tricks as u64 / 16).max(1);
        let mut examples = Vec::new();
        let mut work = 0;
        for (game, &side) in sides.iter().cycle().take(MOST_EXAMPLE_GAMES as usize).enumerate() {
            if work > most_work {
                break;
            }
            // Some random play keeps the games from all going one way.
            let policy = if game / sides.len() % 4 == 3 { &Policy::default() } else { &survey.policy };
            let mut table = self.deal(side, [policy; 2]);
            let mut positions = Vec::new();
            self.play(&mut table, |table| {
                if table.counts().tricks.is_multiple_of(spacing) {
                    positions.push((survey.evaluation.features(table, side), points(table, side)));
                }
            })?;
            work += work_done(&table) + (1 + positions.len() as u64) * table.rules.deal.cards_dealt() as u64 / 8;
            examples.extend(positions.into_iter().map(|(features, so_far)| (features, result(&table, side) - so_far)));
        }
        Ok(examples)
    }
}

fn observe(events: &[Event], observed: &mut BTreeMap<Situation, Observed>) {
    let mut is_war = false;
    for event in events {
        match event {
            Event::War { .. } => is_war = true,
            Event::Take { .. } | Event::PotStays { .. } | Event::Discard { seat: None, .. } => is_war = false,
            Event::Choose { choice, index, reference, .. } => {
                let seen = observed.entry(Situation::new(&choice.question, is_war)).or_default();
                seen.count += 1;
                seen.has_reference |= reference.is_some();
                match &choice.options[*index] {
                    Answer::Text(text) => *seen.texts.entry(text.clone()).or_default() += 1,
                    _ => seen.has_sizes = true,
                }
            }
            _ => {}
        }
    }
}
