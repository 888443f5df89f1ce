//! Plays a run's games on one thread, by the fastest path that the rules allow.

use std::collections::BTreeMap;
use std::ops::Range;

use super::games::{Games, Record};
use super::leads::{LeadWatch, Leads};
use crate::base::{Error, Result};
use crate::cards::Card;
use crate::engine::{Choice, Event, InstructionSet, Kernel, KernelResult, Match, Outcome, Referee};

/// Names the instruction set to use in place of the fastest, so that they can be compared.
const INSTRUCTION_SET_VARIABLE: &str = "WAR_SANDBOX_SIMD";

/// Every `step`th game of a run, from game `first`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stride {
    pub first: u64,
    pub step: u64,
}

impl Stride {
    pub const EVERY_GAME: Self = Self { first: 0, step: 1 };

    /// The index in the run of its `nth` game, from 0.
    #[inline]
    pub fn index(self, nth: u64) -> u64 {
        self.first + nth * self.step
    }

    /// How many of a run of so many games it has.
    pub fn count_among(self, games: u64) -> u64 {
        games.saturating_sub(self.first).div_ceil(self.step)
    }
}

pub(super) struct Worker<'a> {
    games: &'a Games,
    /// The games that it plays. Its methods count among these, and only a record has the index in the whole run.
    pub stride: Stride,
    referee: Referee,
    kernel: Option<Kernel>,
    tracks_leads: bool,
    pub tracks_choices: bool,
    /// The index of the batch's first game.
    first: u64,
    /// When all deals are played, the stock of each game of the batch in turn.
    stocks: Option<Vec<Card>>,
    /// By game of the batch; empty without a kernel.
    results: Vec<Option<KernelResult>>,
    pub kernel_games: u64,
}

impl<'a> Worker<'a> {
    pub fn new(games: &'a Games, mut referee: Referee, use_fast_paths: bool, tracks_leads: bool) -> Result<Self> {
        let mut kernel: Option<Kernel> = None;
        // Both shortcuts play many tricks unseen, and the kernel starts only from a deal.
        if let Some(comparisons) = (use_fast_paths && !tracks_leads).then(|| referee.comparison_table()).flatten() {
            referee.prepare_shortcut(&comparisons);
            if !matches!(games, Games::Onward { .. }) {
                kernel = Kernel::new(&mut referee, &comparisons, instruction_set()?);
            }
        } else if use_fast_paths && !tracks_leads {
            referee.prepare_shortcut_beside_hooks();
        }
        Ok(Self {
            games,
            stride: Stride::EVERY_GAME,
            referee,
            kernel,
            tracks_leads,
            tracks_choices: false,
            first: 0,
            stocks: None,
            results: Vec::new(),
            kernel_games: 0,
        })
    }

    /// Lets the kernel play what it can of these games, which `record_from` is then asked for.
    pub fn begin_batch(&mut self, batch: Range<u64>) {
        self.first = batch.start;
        if let Games::Every(deals) = self.games {
            assert!(self.stride == Stride::EVERY_GAME, "each deal is made from the one before");
            let (mut stock, stocks): (Vec<Card>, &mut Vec<Card>) =
                (deals.nth(batch.start), self.stocks.insert(Vec::new()));
            stocks.extend(&stock);
            for index in batch.clone().skip(1) {
                deals.step_to(index, &mut stock);
                stocks.extend(&stock);
            }
        }
        if let Some(kernel) = &mut self.kernel {
            let seeds: Vec<u64> = batch.map(|nth| self.games.seed_of(self.stride.index(nth)).unwrap_or(0)).collect();
            self.results = kernel.play(&mut self.referee, &seeds, self.stocks.as_deref());
        }
    }

    /// Plays a whole batch, or as far as a game that fails.
    pub fn record_all(&mut self, batch: Range<u64>, records: &mut Vec<Record>) -> Result<()> {
        self.begin_batch(batch.clone());
        let mut next = batch.start;
        while next < batch.end {
            next = self.record_from(next, records)?;
        }
        Ok(())
    }

    /// Adds the records of the kernel's games from `index` up to one that it handed back, or else plays
    /// that one. Returns the index of the next game.
    pub fn record_from(&mut self, index: u64, records: &mut Vec<Record>) -> Result<u64> {
        let results: &[Option<KernelResult>] = self.results.get((index - self.first) as usize..).unwrap_or_default();
        let count = results.iter().take_while(|result| result.is_some()).count();
        if count == 0 {
            records.push(self.play_in_general(index)?);
            return Ok(index + 1);
        }
        // With a known length, each record is built in place.
        let stride = self.stride;
        let nth_record =
            |nth: usize| record(stride.index(index + nth as u64), results[nth].as_ref().expect("it was counted"));
        records.extend((0..count).map(nth_record));
        self.kernel_games += count as u64;
        Ok(index + count as u64)
    }

    #[inline(never)]
    fn play_in_general(&mut self, nth: u64) -> Result<Record> {
        let index = self.stride.index(nth);
        let (seed, size): (u64, usize) = (self.games.seed_of(index).unwrap_or(0), self.referee.rules.deal.stock.len());
        let stock = self.stocks.as_ref().map(|stocks| &stocks[(nth - self.first) as usize * size..][..size]);
        let referee = &mut self.referee;
        let mut events = Vec::new();
        let mut game = match (self.games, stock) {
            (Games::Onward { from, .. }, _) => from[index as usize % from.len()].reshuffled(seed),
            (Games::Every(deals), Some(stock)) => Match::start_with_stock(referee, seed, &deals.as_dealt(stock), None)?,
            _ => Match::start(referee, seed, self.tracks_choices.then_some(&mut events))?,
        };
        game.keep_only_totals();
        let choices = if self.tracks_choices { play_for_choices(&mut game, referee, events)? } else { Vec::new() };
        let mut watch = LeadWatch::default();
        let ending = if self.tracks_leads {
            game.finish(referee, |table| watch.after_trick(table))?
        } else {
            game.finish(referee, |_| ())?
        };
        if stock.is_some() && game.table().has_read_suits() {
            let error = Error::new(
                "cannot play all deals: the script sees suits, by comparing whole cards, making text of them, or choosing among equal ones",
            );
            return Err(error.help("use `card.rank` or `card.name`, or play a sample of games"));
        }
        let points = || referee.rules.seats().iter().map(|seat| game.score(seat).points);
        Ok(Record {
            index,
            outcome: ending.outcome(),
            winners: ending.winners,
            counts: game.counts(),
            cycle: ending.cycle(),
            points: if points().any(|points| points != 0) { points().collect() } else { Vec::new() },
            tallies: game.tallies(),
            leads: watch.leads,
            group: None,
            choices,
        })
    }
}

/// Plays to the end, and lists every choice with the place of its answer. `events` are those so far.
fn play_for_choices(game: &mut Match, referee: &mut Referee, mut events: Vec<Event>) -> Result<Vec<(Choice, usize)>> {
    let mut choices = Vec::new();
    loop {
        for event in events.drain(..) {
            if let Event::Choose { choice, index, .. } = event {
                choices.push((choice, index));
            }
        }
        if game.ending().is_some() {
            return Ok(choices);
        }
        referee.interrupt.check()?;
        game.step(referee, Some(&mut events))?;
    }
}

#[inline(always)]
fn record(index: u64, result: &KernelResult) -> Record {
    let points: Vec<i64> = if result.points == [0; 2] { Vec::new() } else { result.points.to_vec() };
    let outcome = outcome_of(result);
    let KernelResult { winners, counts, cycle, .. } = *result;
    Record {
        index,
        outcome,
        winners,
        counts,
        cycle,
        points,
        tallies: BTreeMap::new(),
        leads: Leads::default(),
        group: None,
        choices: Vec::new(),
    }
}

#[inline]
pub fn outcome_of(result: &KernelResult) -> Outcome {
    match result.cycle {
        Some(_) => Outcome::Endless,
        None if result.winners.is_empty() => Outcome::Draw,
        None => Outcome::Win,
    }
}

pub fn instruction_set() -> Result<InstructionSet> {
    let available = InstructionSet::available();
    let Some(wanted) = std::env::var_os(INSTRUCTION_SET_VARIABLE).filter(|name| !name.is_empty()) else {
        return Ok(available[0]);
    };
    available.iter().copied().find(|set| wanted == set.name).ok_or_else(|| {
        let names: Vec<&str> = available.iter().map(|set| set.name).collect();
        Error::new(format!("`{INSTRUCTION_SET_VARIABLE}` does not name an instruction set of this processor"))
            .help(format!("unset it, or use one of: {}", names.join(", ")))
    })
}
