//! Which games a run plays, and what is kept of each.

use std::collections::BTreeMap;

use super::all_deals::{self, AllDeals};
use super::leads::{LeadWatch, Leads};
use crate::base::{Error, Result};
use crate::cards::chance::{Purpose, derived_seed};
use crate::cards::{Card, notation};
use crate::engine::{Counts, Cycle, Duel, Match, Outcome, Referee};
use crate::rules::{Rules, Seats};

#[derive(Clone)]
pub enum Games {
    Sample {
        seed: u64,
        count: u64,
    },
    Every(AllDeals),
    /// From a position, with each pile in a new order each time.
    Onward {
        from: Box<Match>,
        count: u64,
    },
}

/// What it takes to see one game of a run again.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// `None` if the deal alone settles the game.
    pub seed: Option<u64>,
    pub deal: String,
}

/// One game or match.
pub struct Record {
    /// Its place in the run, from 0.
    pub index: u64,
    pub outcome: Outcome,
    pub winners: Seats,
    pub counts: Counts,
    pub cycle: Option<Cycle>,
    /// By seat; empty if nobody has any.
    pub points: Vec<i64>,
    pub tallies: BTreeMap<String, i64>,
    pub(super) leads: Leads,
}

impl Games {
    pub fn count(&self) -> u64 {
        match self {
            Self::Sample { count, .. } | Self::Onward { count, .. } => *count,
            Self::Every(deals) => deals.count(),
        }
    }

    /// The seed of the run as a whole.
    pub fn seed(&self) -> Option<u64> {
        match self {
            Self::Sample { seed, .. } => Some(*seed),
            Self::Onward { from, .. } => Some(from.seed()),
            Self::Every(_) => None,
        }
    }

    #[inline]
    pub fn seed_of(&self, index: u64) -> Option<u64> {
        self.seed().map(|seed| derived_seed(seed, Purpose::Run, index))
    }

    pub fn replay(&self, rules: &Rules, index: u64) -> Replay {
        let seed = self.seed_of(index);
        let stock = match self {
            Self::Every(deals) => deals.nth(index),
            _ => rules.deal.shuffled_stock(seed.unwrap_or(0)),
        };
        Replay { seed, deal: notation::write_deal(rules.ranks(), &rules.deal.piles_from(&stock)) }
    }
}

/// One thread's means of playing a run's games.
pub(super) struct Dealer<'a> {
    pub games: &'a Games,
    pub referee: Referee,
    pub duel: Option<Box<Duel>>,
    pub tracks_leads: bool,
    /// The arrangement that was played last, with its index.
    pub stock: Option<(u64, Vec<Card>)>,
    pub tuned_games: u64,
}

impl Dealer<'_> {
    #[inline]
    pub fn play(&mut self, index: u64) -> Result<Record> {
        let seed = self.games.seed_of(index).unwrap_or(0);
        if let Games::Every(deals) = self.games {
            match &mut self.stock {
                Some((last, stock)) if *last + 1 == index => {
                    all_deals::advance(stock);
                    *last = index;
                }
                other => *other = Some((index, deals.nth(index))),
            }
        }
        let tuned = self.duel.as_mut().and_then(|duel| match &self.stock {
            Some((_, stock)) => duel.play_stock(seed, stock),
            None => duel.play_seed(seed),
        });
        let Some(result) = tuned else { return self.play_in_general(index, seed) };
        self.tuned_games += 1;
        Ok(Record {
            index,
            outcome: if result.winners.is_empty() { Outcome::Draw } else { Outcome::Win },
            winners: result.winners,
            counts: result.counts,
            cycle: None,
            points: Vec::new(),
            tallies: BTreeMap::new(),
            leads: Leads::default(),
        })
    }

    #[inline(never)]
    fn play_in_general(&mut self, index: u64, seed: u64) -> Result<Record> {
        let referee = &mut self.referee;
        let mut game = match (self.games, &self.stock) {
            (Games::Onward { from, .. }, _) => from.reshuffled(seed),
            (_, Some((_, stock))) => Match::start_with_stock(referee, seed, stock, None)?,
            _ => Match::start(referee, seed, None)?,
        };
        game.keep_only_totals();
        let mut watch = LeadWatch::default();
        let ending = match self.tracks_leads {
            true => game.finish(referee, |table| watch.after_trick(table))?,
            false => game.finish(referee, |_| ())?,
        };
        if self.stock.is_some() && game.table().has_shown_suits() {
            let error = Error::new(
                "cannot play all deals: the script sees suits, by comparing whole cards or making text of them",
            );
            return Err(error.help("use `card.rank` or `card.name`, or sample with `--games N`"));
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
        })
    }
}
