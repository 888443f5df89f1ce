//! What `search` learns about a variant once, by playing whole games against itself: a policy, a critic, and how long games are.
//!
//! The method is actor and critic, with generalised advantage estimates (Schulman and others, 2016). Each weight of the policy
//! is in proportion to the evidence for it, in standard errors, so a weight that makes no difference stays small. What is kept is
//! a mixture of the policies along the way, as the latest one keeps circling where the best play is itself a mixture.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::critic::{Critic, Examples, Features, banked, result};
use super::policy::{LearntPolicy, Mixture, PartTime, WEIGHTS, pick};
use super::secrets::Secrets;
use crate::base::{Mean, Result};
use crate::cards::Card;
use crate::cards::chance::{Purpose, Stream};
use crate::engine::{Choice, Event, KnownTable, Policy, Referee, Table};
use crate::rules::{PlayFor, Seat, Seats};

/// A game that is not over by then is judged by who is ahead.
const LONGEST_GAME: u64 = 1_000;
/// No game takes more than this part of the work.
const FEWEST_GAMES: u64 = 200;
/// A very short game needs no more games than a longer one.
const LEAST_WORK_A_GAME: u64 = 50;
/// The critic is fitted anew after each.
const ROUNDS: u64 = 32;
/// The positions of one game that the critic learns from.
const EXAMPLES_A_GAME: usize = 8;
const WATCHED_TRICKS: u64 = 8;
/// The first rounds, whose policies are not kept.
const WARM_UP_ROUNDS: u64 = 8;
/// A weight, for each standard error of evidence. With more, the policy swings too far at each turn of its circle.
const STEP: f64 = 0.4;
/// A weight starts as if so many choices had shown nothing, so that one lucky game hardly moves it.
const PRIOR_CHOICES: f64 = 20.0;
/// Lambda: how much of what each later turn brings is put down to a choice. The critic answers for the rest.
const CREDIT: f64 = 0.7;
/// The entropy bonus, as a part of the spread of advantages. It keeps options that are about as good in the mixture.
const VARIETY: f64 = 0.05;
/// How much the size of a win counts beside the win itself.
const MARGIN_PART: f64 = 0.5;
/// `beginner` thinks about half of its choices, or fewer if it would then beat `random` by more than this result, which
/// is 13 games in 20. Each share that it tries is about 0.7 of the last.
const BEGINNERS_RESULT: f64 = 0.3;
const BEGINNERS_SHARES: [f64; 8] = [0.5, 0.35, 0.25, 0.18, 0.12, 0.08, 0.05, 0.03];
/// The work of one trial against `random`, and its most games.
const TRIAL_WORK: u64 = 200_000;
const TRIAL_GAMES: usize = 1_000;

pub struct Survey {
    pub policy: Arc<Mixture>,
    pub critic: Critic,
    /// In the average game.
    pub tricks: f64,
    /// Of all seats together, in the average trick.
    pub choices_a_trick: f64,
    /// Whether sides choose in secret in the same trick, with no hidden hand to make them hard to predict.
    pub is_guessing_game: bool,
    /// Worked out when it is first needed.
    beginners_share: OnceLock<f64>,
}

/// Deals and plays whole games.
struct Dealer<'a> {
    referee: &'a mut Referee,
    opening: KnownTable,
    stream: Stream,
    /// The most that one game may take.
    work_a_game: u64,
    work: u64,
}

/// A policy that notes what it chose, and is then told what came of it.
#[derive(Debug)]
struct Learner(Mutex<Learning>);

#[derive(Debug)]
struct Learning {
    policy: LearntPolicy,
    /// Of the game in hand.
    decisions: Vec<Decision>,
    /// By weight: the sum of its gradients, and of their squares.
    evidence: Vec<[f64; 2]>,
    advantages: Mean,
    /// By weight; all 0 between uses.
    slopes: Vec<f32>,
}

#[derive(Debug)]
struct Decision {
    seat: Seat,
    /// How far the answer's score is above the mean score of the policy's answers.
    favour: f64,
    /// The turn in which it was made, with 0 for the start of the game.
    turn: usize,
    /// Each weight, with how much it would raise the logarithm of this answer's share.
    slopes: Vec<(u32, f32)>,
}

/// One side's position after a turn.
struct Stage {
    features: Features,
    banked: f64,
}

/// Tricks, flips and choices so far. Unlike time, it is the same on every machine.
pub fn work_done(table: &Table) -> u64 {
    table.counts().tricks + table.counts().flips + table.choices.made + table.choices.weighed
}

impl Survey {
    /// It takes about as much `work`, and the same rules always give the same survey.
    pub fn take(referee: &mut Referee, secrets: &Arc<Secrets>, work: u64) -> Result<Self> {
        let rules = referee.rules.clone();
        let standings = standings(referee);
        let mut critic = Critic::new(&rules, &standings);
        let mut examples = vec![Examples::new(); rules.sides.len()];
        let mut mixture = Mixture::default();
        let learner = Arc::new(Learner::new(LearntPolicy::blank(standings, secrets.clone())));
        let mut dealer = Dealer::new(referee, work);
        let mut tricks = Mean::default();
        let mut choices_a_trick = Mean::default();
        for round in 0..ROUNDS {
            while dealer.work < work * (round + 1) / ROUNDS {
                let mut stages: Vec<Vec<Stage>> = rules.sides.iter().map(|_| Vec::new()).collect();
                let table = dealer.play(learner.clone(), |table| {
                    for ((stages, features), &side) in stages.iter_mut().zip(critic.features(table)).zip(&rules.sides) {
                        stages.push(Stage { features, banked: banked(table, side) });
                    }
                })?;
                tricks.add(if table.ending().is_some() { table.counts().tricks } else { LONGEST_GAME } as f64);
                choices_a_trick.add(table.choices.made as f64 / table.counts().tricks.max(1) as f64);
                let mut advantages: Vec<Vec<f64>> = Vec::new();
                for (side, (stages, examples)) in stages.iter().zip(&mut examples).enumerate() {
                    let result = result(&table, rules.sides[side]);
                    let spacing = stages.len().div_ceil(EXAMPLES_A_GAME);
                    for stage in stages.iter().skip(tricks.count() as usize % spacing).step_by(spacing) {
                        examples.add(&stage.features, result - stage.banked);
                    }
                    advantages.push(advantages_by_turn(&critic, side, stages, score(&critic, &table, side)));
                }
                learner.learn(|seat, turn| advantages[side_index(&table, seat)].get(turn).copied());
            }
            critic.fit(&examples);
            if round >= WARM_UP_ROUNDS {
                mixture.0.push(learner.lock().policy.clone());
            }
        }
        let mut policy = Arc::new(mixture);
        // Playing against itself does not prove a policy against anyone else.
        let against_random = dealer.against_random(&policy, 1.0, TRIAL_WORK.min(work / 8))?;
        if against_random.value() + against_random.error() < 0.0 {
            policy = Arc::default();
        }
        let is_guessing_game = dealer.finds_guessing()?;
        let (tricks, choices_a_trick) = (tricks.value(), choices_a_trick.value());
        Ok(Self { policy, critic, tricks, choices_a_trick, is_guessing_game, beginners_share: OnceLock::new() })
    }

    /// The share of its choices that `beginner` thinks about. Skill adds up, so the more choices a game has, the fewer need thought.
    pub fn beginners_share(&self, referee: &mut Referee) -> Result<f64> {
        if let Some(&share) = self.beginners_share.get() {
            return Ok(share);
        }
        let is_for_points = referee.rules.end.play_for == PlayFor::Points;
        let mut dealer = Dealer::new(referee, TRIAL_WORK * BEGINNERS_SHARES.len() as u64);
        let mut chosen = BEGINNERS_SHARES[0];
        for share in BEGINNERS_SHARES {
            chosen = share;
            if is_for_points || dealer.against_random(&self.policy, share, TRIAL_WORK)?.value() <= BEGINNERS_RESULT {
                break;
            }
        }
        Ok(*self.beginners_share.get_or_init(|| chosen))
    }
}

/// How well a side stands, in the units of its result. In a game that is played to win, the size of a win or a loss counts
/// too, as it tells options apart where all win or all lose.
pub fn score(critic: &Critic, table: &Table, side: usize) -> f64 {
    let seats = table.rules.sides[side];
    let prospect = || critic.features(table).nth(side).map_or(0.0, |features| critic.prospect(side, &features));
    match (table.rules.end.play_for, table.ending()) {
        (PlayFor::Points, Some(_)) => banked(table, seats),
        (PlayFor::Points, None) => banked(table, seats) + prospect(),
        (PlayFor::Win, Some(_)) => (1.0 - MARGIN_PART) * result(table, seats) + MARGIN_PART * prospect(),
        (PlayFor::Win, None) => prospect(),
    }
}

pub fn side_index(table: &Table, seat: Seat) -> usize {
    table.rules.sides.iter().position(|side| side.contains(seat)).unwrap_or(0)
}

/// By turn: how much better things went from there on than the critic expected. `stages` starts before the first.
fn advantages_by_turn(critic: &Critic, side: usize, stages: &[Stage], last_score: f64) -> Vec<f64> {
    let mut advantages = vec![0.0; stages.len() - 1];
    let mut after = last_score;
    let mut advantage = 0.0;
    for turn in (0..advantages.len()).rev() {
        let before = stages[turn].banked + critic.prospect(side, &stages[turn].features);
        advantage = after - before + CREDIT * advantage;
        advantages[turn] = advantage;
        after = before;
    }
    advantages
}

/// By card: the share of the deck that is weaker, with half of its equals. `rank_card` counts if it needs no game.
fn standings(referee: &mut Referee) -> Arc<[f64]> {
    let rules = referee.rules.clone();
    let mut table = Table::dealt(rules.clone(), 0, &rules.deal.stock);
    let mut strengths = vec![0.0; Card::table_size(rules.ranks().names().len() + 1)];
    for card in rules.cards() {
        let ranked = referee.ranks_without_game().then(|| referee.strength(&mut table, card).ok()).flatten();
        strengths[card.index()] = ranked.map_or(rules.ranks().strength(card), |strength| strength.number());
    }
    let mut sorted: Vec<f64> = rules.cards().map(|card| strengths[card.index()]).collect();
    sorted.sort_by(f64::total_cmp);
    let standing = |strength: f64| {
        let weaker = sorted.partition_point(|&other| other < strength);
        let no_stronger = sorted.partition_point(|&other| other <= strength);
        (weaker + no_stronger) as f64 / (2 * sorted.len()) as f64
    };
    strengths.into_iter().map(standing).collect()
}

impl<'a> Dealer<'a> {
    /// `work` is for all its games together.
    fn new(referee: &'a mut Referee, work: u64) -> Self {
        Self {
            opening: KnownTable::before_deal(&referee.rules),
            referee,
            stream: Stream::new(0, Purpose::Search),
            work_a_game: (work / FEWEST_GAMES).max(FEWEST_GAMES),
            work: 0,
        }
    }

    /// Plays a game to its end, or until a script fails or it has gone on for too long. `watch` is shown the deal and each turn.
    fn play(&mut self, policy: Arc<dyn Policy>, mut watch: impl FnMut(&Table)) -> Result<Table> {
        let mut table = self.deal();
        table.choices.policy = Some(policy);
        watch(&table);
        while table.ending().is_none() && table.counts().tricks < LONGEST_GAME && work_done(&table) < self.work_a_game {
            self.referee.interrupt.check()?;
            if self.referee.play_turn(&mut table).is_err() {
                // A script that fails may have run for long.
                self.work += self.work_a_game;
                break;
            }
            watch(&table);
        }
        // Dealing and looking at the cards take about as long as a flip for every 8 of them, and for every 64 in each trick.
        let cards = table.rules.deal.cards_dealt() as u64;
        self.work += LEAST_WORK_A_GAME.max(8 + work_done(&table) + cards / 8 + table.counts().tricks * (cards / 64));
        Ok(table)
    }

    /// Looks at the first tricks of one game.
    fn finds_guessing(&mut self) -> Result<bool> {
        let rules = self.referee.rules.clone();
        if rules.hand.size > 0 && !rules.hand.is_open {
            return Ok(false);
        }
        let mut table = self.deal();
        while table.ending().is_none() && table.counts().tricks < WATCHED_TRICKS {
            self.referee.interrupt.check()?;
            let (played, events) = table.watch(|table| self.referee.play_turn(table));
            let is_secret_of = |seat: Seat, event: &Event| matches!(event, Event::Choose { choice, is_open: false, .. } if choice.seat == seat);
            let in_secret = rules.seats().those(|seat| events.iter().any(|event| is_secret_of(seat, event)));
            if played.is_err() || !rules.are_one_side(in_secret) {
                return Ok(played.is_ok());
            }
        }
        Ok(false)
    }

    fn deal(&mut self) -> Table {
        let mut table = self.opening.table(&self.opening.deal(&mut self.stream), self.stream.word());
        table.choices.at_random = table.rules.seats();
        table
    }

    /// The result of a side that follows `policy` in a share of its choices, from each side in turn.
    fn against_random(&mut self, policy: &Arc<Mixture>, share: f64, work: u64) -> Result<Mean> {
        let sides: Vec<Seats> = self.referee.rules.sides.clone();
        let most_work = self.work + work;
        let mut results = Mean::default();
        for &seats in sides.iter().cycle().take(TRIAL_GAMES) {
            if self.work > most_work && seats == sides[0] {
                break;
            }
            let table = self.play(Arc::new(PartTime { policy: policy.clone(), seats, share }), |_| ())?;
            results.add(result(&table, seats));
        }
        Ok(results)
    }
}

impl Learner {
    fn new(policy: LearntPolicy) -> Self {
        Self(Mutex::new(Learning {
            policy,
            decisions: Vec::new(),
            evidence: vec![[0.0; 2]; WEIGHTS],
            advantages: Mean::default(),
            slopes: vec![0.0; WEIGHTS],
        }))
    }

    fn lock(&self) -> MutexGuard<'_, Learning> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `advantage` gives a seat's for a turn, unless that turn failed.
    fn learn(&self, advantage: impl Fn(Seat, usize) -> Option<f64>) {
        let Learning { policy, decisions, evidence, advantages, .. } = &mut *self.lock();
        for decision in decisions.drain(..) {
            let Some(advantage) = advantage(decision.seat, decision.turn) else { continue };
            advantages.add(advantage);
            let variance = advantages.squared_deviations() / advantages.count();
            let prior = PRIOR_CHOICES * variance + f64::MIN_POSITIVE;
            let advantage = advantage - VARIETY * variance.sqrt() * decision.favour;
            for (weight, slope) in decision.slopes {
                let gradient = advantage * f64::from(slope);
                let [sum, squares] = &mut evidence[weight as usize];
                *sum += gradient;
                *squares += gradient * gradient;
                policy.weights[weight as usize] = (STEP * *sum / (*squares + prior).sqrt()) as f32;
            }
        }
    }
}

impl Policy for Learner {
    fn choose(&self, table: &Table, choice: &Choice, luck: f64) -> usize {
        let Learning { policy, decisions, slopes: by_weight, .. } = &mut *self.lock();
        let weighed = policy.weigh(table, choice);
        let answer = pick(&weighed.shares, luck);
        for feature in &weighed.features {
            let option = feature.option as usize;
            by_weight[feature.weight as usize] +=
                (f64::from(option == answer) - weighed.shares[option]) as f32 * feature.amount;
        }
        let mut slopes = Vec::with_capacity(weighed.features.len());
        for feature in &weighed.features {
            let slope = std::mem::take(&mut by_weight[feature.weight as usize]);
            if slope != 0.0 {
                slopes.push((feature.weight, slope));
            }
        }
        let mean_score: f64 = weighed.scores.iter().zip(&weighed.shares).map(|(score, share)| score * share).sum();
        let favour = weighed.scores[answer] - mean_score;
        decisions.push(Decision { seat: choice.seat, favour, turn: table.counts().tricks as usize, slopes });
        answer
    }
}
