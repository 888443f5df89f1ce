//! The rounds of a hunt.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon::ThreadPool;
use rayon::prelude::*;
use serde_json::Value;

use super::leaders::{Find, Leader, Leaders, Target};
use super::variation::vary;
use crate::analysis::runner::{Runner, thread_pool};
use crate::analysis::simulate::{Games, LARGEST_BATCH, Record, Run, instruction_set, outcome_of};
use crate::base::{Error, Interrupt, Result, text};
use crate::cards::chance::{Purpose, Stream, derived_seed};
use crate::cards::{Card, notation};
use crate::engine::{BackwardRules, BackwardSearch, Kernel, KernelResult, Match, Referee};
use crate::variant::Variant;

/// The games that are varied and played backwards, unless more are asked for.
const LEADERS: usize = 16;
const SMALLEST_ROUND: u64 = 256;
const LARGEST_ROUND: u64 = 1 << 20;
/// Varied deals are kept in memory, so a round has at most this many cards of them.
const MOST_VARIED_CARDS: u64 = 1 << 20;
/// One game in this many is a varied one: while that finds better games, and after it has long found none.
const VARIED_ONE_IN: [u64; 2] = [2, 512];
/// The best game is played backwards through one position for this many games played; the nth best, for n² times
/// as many. With 52 cards, more would cost more in lost samples than it gains.
const GAMES_PER_POSITION: u64 = 2;
/// The positions that a backward search tries between looks at the interrupt.
const SLICE: u64 = 1 << 18;

#[derive(Clone, Copy)]
pub enum Budget {
    Time(Duration),
    Games(u64),
}

pub struct Hunt<'a> {
    pub variant: &'a Variant,
    pub target: Target,
    pub budget: Budget,
    /// How many deals to give.
    pub top: usize,
    pub seed: u64,
    /// Once its interrupt is raised, the hunt ends with the best so far.
    pub runner: Runner,
}

pub struct Hunted {
    pub games: u64,
    /// Best first, each with its deal.
    pub best: Vec<(String, Find)>,
    /// Whether Ctrl-C ended it.
    pub is_partial: bool,
}

struct Rounds<'a> {
    hunt: &'a Hunt<'a>,
    pool: ThreadPool,
    leaders: Leaders<'a>,
    backward: Option<Arc<BackwardRules>>,
    games: u64,
}

impl Hunt<'_> {
    pub fn run(&self) -> Result<Hunted> {
        if self.variant.rules().series.is_some() {
            let error = Error::new("`hunt` looks for one deal, and a match has several");
            return Err(error.help("set `match=null`"));
        }
        let backward = BackwardRules::new(&mut self.referee()?, |counts| self.target.count(counts));
        let mut rounds = Rounds {
            hunt: self,
            pool: thread_pool(self.runner.threads.unwrap_or(1))?,
            leaders: Leaders::new(self.variant, self.target, self.top.max(LEADERS)),
            backward: backward
                .filter(|_| self.target != Target::Endless && self.variant.rules().deal.handicap.is_none())
                .map(Arc::new),
            games: 0,
        };
        self.within_time(|| rounds.play())?;
        let is_partial = Interrupt::is_signalled();
        self.runner.interrupt.clear();
        let mut best: Vec<(String, Find)> = Vec::new();
        for leader in rounds.leaders.all.iter().take(self.top) {
            best.push(self.as_written(&leader.find)?);
        }
        best.retain(|(_, find)| self.target.score(find.outcome, find.counts).is_some());
        best.sort_by_key(|(_, find)| std::cmp::Reverse(self.target.count(find.counts)));
        Ok(Hunted { games: rounds.games, best, is_partial })
    }

    /// Raises the interrupt when the time is up.
    fn within_time<T>(&self, work: impl FnOnce() -> T) -> T {
        let Budget::Time(time) = self.budget else { return work() };
        let (done, wait) = mpsc::channel::<()>();
        let interrupt = &self.runner.interrupt;
        std::thread::scope(|scope| {
            scope.spawn(move || (wait.recv_timeout(time) == Err(RecvTimeoutError::Timeout)).then(|| interrupt.raise()));
            let _done = done;
            work()
        })
    }

    /// A written deal sets no cards aside, which a script could notice. Then the written deal's game is the one to give.
    fn as_written(&self, find: &Find) -> Result<(String, Find)> {
        let deal = self.write(&find.stock);
        if self.variant.rules().deal.set_aside() == 0 {
            return Ok((deal, find.clone()));
        }
        let written = self.variant.with(&["handicap=null", &format!("deal={}", Value::from(deal.as_str()))])?;
        Ok((deal, play(&mut written.referee(false)?, find.seed, &[])?))
    }

    fn write(&self, stock: &[Card]) -> String {
        let rules = self.variant.rules();
        notation::write_deal(rules.ranks(), &rules.deal.piles_from(stock))
    }

    fn referee(&self) -> Result<Referee> {
        let mut referee = self.variant.referee(false)?;
        referee.interrupt = self.runner.interrupt.clone();
        referee.prepare_shortcut_beside_hooks();
        Ok(referee)
    }

    /// Plays each seed and stock, in order. After an interrupt, some have no result.
    fn play_all(&self, pool: &ThreadPool, deals: &[(u64, Vec<Card>)]) -> Result<Vec<Option<Find>>> {
        let play_some = |deals: &[(u64, Vec<Card>)]| -> Result<Vec<Option<Find>>> {
            let mut referee: Referee = match self.referee() {
                Err(error) if error.is_interrupt() => return Ok(vec![None; deals.len()]),
                referee => referee?,
            };
            let quick: Vec<Option<KernelResult>> = play_by_kernel(&mut referee, deals).unwrap_or_default();
            let play_one = |(index, (seed, stock)): (usize, &(u64, Vec<Card>))| {
                if let Some(Some(result)) = quick.get(index) {
                    let counts = result.counts;
                    let outcome = outcome_of(result);
                    let cycle = result.cycle;
                    return Ok(Some(Find { seed: *seed, stock: stock.clone(), counts, outcome, cycle }));
                }
                match play(&mut referee, *seed, stock) {
                    Ok(find) => Ok(Some(find)),
                    Err(error) if error.is_interrupt() => Ok(None),
                    Err(error) => Err(error.in_game(Some(*seed), Some(self.write(stock)))),
                }
            };
            deals.iter().enumerate().map(play_one).collect()
        };
        let size = deals.len().div_ceil(pool.current_num_threads()).max(1);
        let parts: Vec<_> = pool.install(|| deals.par_chunks(size).map(play_some).collect());
        Ok(parts.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }
}

/// `None` if the rules need the general engine, or if the deals are too few to pay for a kernel.
fn play_by_kernel(referee: &mut Referee, deals: &[(u64, Vec<Card>)]) -> Option<Vec<Option<KernelResult>>> {
    let comparisons = (deals.len() > LEADERS).then(|| referee.comparison_table())??;
    let mut kernel = Kernel::new(referee, &comparisons, instruction_set().ok()?)?;
    let (seeds, stocks): (Vec<u64>, Vec<&[Card]>) = deals.iter().map(|(seed, stock)| (*seed, &stock[..])).unzip();
    Some(kernel.play(referee, &seeds, Some(&stocks.concat())))
}

fn play(referee: &mut Referee, seed: u64, stock: &[Card]) -> Result<Find> {
    referee.interrupt.check()?;
    let mut game = Match::start_with_stock(referee, seed, stock, None)?;
    let ending = game.finish(referee, |_| ())?;
    Ok(Find { seed, stock: stock.to_vec(), counts: game.counts(), outcome: ending.outcome(), cycle: ending.cycle() })
}

impl Rounds<'_> {
    fn play(&mut self) -> Result<()> {
        let hunt = self.hunt;
        let most = if let Budget::Games(games) = hunt.budget { games } else { u64::MAX };
        let most_varied = MOST_VARIED_CARDS / (hunt.variant.rules().deal.stock.len() as u64).max(16);
        let mut one_in = VARIED_ONE_IN[0];
        for round in 0.. {
            let has_enough = hunt.target == Target::Endless && self.leaders.all.len() >= hunt.top;
            if has_enough || self.games >= most || hunt.runner.interrupt.is_raised() {
                break;
            }
            let seed = derived_seed(hunt.seed, Purpose::Hunt, round);
            let size = (self.games / 16).clamp(SMALLEST_ROUND, LARGEST_ROUND).min(most - self.games);
            let can_vary = hunt.target != Target::Endless && !self.leaders.all.is_empty();
            let varied: u64 = if can_vary { (size / one_in).min(most_varied) } else { 0 };
            self.sample(seed, size - varied)?;
            let has_gained = self.vary(seed, varied)?;
            one_in = if has_gained { one_in / 4 } else { one_in * 2 }.clamp(VARIED_ONE_IN[0], VARIED_ONE_IN[1]);
            self.play_backward(size)?;
        }
        Ok(())
    }

    fn sample(&mut self, seed: u64, count: u64) -> Result<()> {
        let hunt = self.hunt;
        let leaders = &mut self.leaders;
        let games = Games::Sample { seed, count };
        let target = hunt.target;
        let deal = &hunt.variant.rules().deal;
        let mut keep = |records: &[Record]| {
            for &Record { index, counts, outcome, cycle, .. } in records {
                if target.score(outcome, counts).is_some_and(|score| leaders.would_keep(score)) {
                    let seed = games.seed_of(index).unwrap_or(0);
                    leaders.add(Find { seed, stock: deal.shuffled_stock(seed), counts, outcome, cycle });
                }
            }
            Ok(())
        };
        let run = Run {
            runner: hunt.runner.clone(),
            // A round is short, and the usual batches would leave the kernel half empty.
            batch_size: Some((count / (4 * self.pool.current_num_threads() as u64)).clamp(1, LARGEST_BATCH)),

            ..Run::new(hunt.variant, games.clone())
        };
        self.games += run.play_now(Some(&mut keep))?.games();
        Ok(())
    }

    /// Says whether any leader got better.
    fn vary(&mut self, seed: u64, count: u64) -> Result<bool> {
        let mut chance = Stream::new(seed, Purpose::Hunt);
        let parents: Vec<usize> = (0..self.leaders.all.len()).cycle().take(count as usize).collect();
        let varied = |&parent: &usize| {
            let Find { seed, stock, .. } = &self.leaders.all[parent].find;
            let varied = vary(stock, &mut chance);
            (*seed, if self.hunt.variant.rules().deal.allows(&varied) { varied } else { stock.clone() })
        };
        let finds = self.hunt.play_all(&self.pool, &parents.iter().map(varied).collect::<Vec<_>>())?;
        let mut has_gained = false;
        for (parent, find) in parents.into_iter().zip(finds).filter_map(|(parent, find)| Some((parent, find?))) {
            self.games += 1;
            if self.leaders.replace(parent, find) {
                let leader = &mut self.leaders.all[parent];
                leader.search = None;
                leader.effort = 0;
                has_gained = true;
            }
        }
        self.leaders.sort();
        self.hunt.runner.watcher.advance(count);
        if let Some(best) = self.leaders.all.first().filter(|best| best.score > 0) {
            self.hunt.runner.watcher.remark(&format!("best {}", text::counted(best.score, self.hunt.target.noun())));
        }
        Ok(has_gained)
    }

    /// `games` were played in this round, which bounds how much a new leader may catch up.
    fn play_backward(&mut self, games: u64) -> Result<()> {
        let Some(rules) = &self.backward else { return Ok(()) };
        let interrupt = &self.hunt.runner.interrupt;
        let all_games = self.games;
        let search = |(index, leader): (usize, &mut Leader)| {
            let due: u64 = (all_games / GAMES_PER_POSITION / (index as u64 + 1).pow(2)).saturating_sub(leader.effort);
            let mut steps = due.min(8 * games / GAMES_PER_POSITION);
            leader.effort += steps;
            let search =
                leader.search.get_or_insert_with(|| BackwardSearch::new(rules, &leader.find.stock, leader.score));
            let mut found: Option<Vec<Card>> = None;
            while steps > 0 && !search.is_over() && !interrupt.is_raised() {
                found = search.advance(steps.min(SLICE)).or(found);
                steps -= steps.min(SLICE);
            }
            Some((index, (leader.find.seed, found?)))
        };
        let leaders = self.leaders.all.par_iter_mut().enumerate().with_max_len(1);
        let (indices, deals): (Vec<usize>, Vec<_>) = self.pool.install(|| leaders.filter_map(search).unzip());
        // The engine has the last word on each deal.
        for (index, find) in indices.into_iter().zip(self.hunt.play_all(&self.pool, &deals)?) {
            find.map(|find| self.leaders.replace(index, find));
        }
        self.leaders.sort();
        Ok(())
    }
}
