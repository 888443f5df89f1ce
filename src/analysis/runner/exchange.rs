//! The games that pass between the parts of a job.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result};

/// One part's end of the exchange.
pub struct Exchange {
    /// Counted from 0.
    pub part: u64,
    pub parts: u64,
    mailbox: Mutex<Mailbox>,
}

/// Every part makes the same runs in the same order, so a run goes by its number.
#[derive(Default)]
pub struct Mailbox {
    /// Whether this part can do nothing until it is given more games.
    pub is_waiting: bool,
    /// The number of the run that is under way, from 1.
    run: u64,
    /// The games of any part that are yet to be added up, by run and index. Another part may be some runs ahead.
    arrived: BTreeMap<(u64, u64), Played>,
    /// This part's games that are yet to be handed out, each after its run and index.
    unsent: Vec<(u64, u64, Played)>,
}

/// A game's record, or the message of its error.
pub type Played = std::result::Result<PlainRecord, String>;

/// A record as plain data: the outcome, the winning seats, the counts, and the rest if there is any. Every part reads every
/// game, so the usual fields are written without names.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlainRecord(pub usize, pub u16, pub [u64; 4], pub Option<Box<Extras>>);

/// What most records lack.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Extras {
    pub cycle: Option<(u64, u64)>,
    pub points: Vec<i64>,
    pub tallies: BTreeMap<String, i64>,
    pub leads: [u64; 4],
    /// Each as its seat, its question, its options and the place of its answer.
    pub choices: Vec<(usize, String, Vec<PlainAnswer>, usize)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum PlainAnswer {
    Card(usize),
    Whole(i64),
    /// Its bits, as JSON has no infinity.
    Decimal(u64),
    Text(String),
}

impl Exchange {
    pub fn new(part: usize, parts: usize) -> Result<Self> {
        if part >= parts {
            return Err(Error::new(format!("there is no part {part} of {parts}")).help("count the parts from 0"));
        }
        Ok(Self { part: part as u64, parts: parts as u64, mailbox: Mutex::default() })
    }

    pub fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Mailbox {
    /// Drops what is left of the last run, which is the games after one that failed.
    pub fn begin_run(&mut self) {
        self.run += 1;
        self.arrived = self.arrived.split_off(&(self.run, 0));
    }

    /// Adds a game of this run that this part has played.
    pub fn put(&mut self, index: u64, game: Played) {
        self.unsent.push((self.run, index, game.clone()));
        self.arrived.insert((self.run, index), game);
    }

    /// A game of this run, if it has arrived.
    pub fn take(&mut self, index: u64) -> Option<Played> {
        self.arrived.remove(&(self.run, index))
    }

    /// The games that were put since the last call, for the other parts to receive.
    pub fn send(&mut self) -> Option<String> {
        if self.unsent.is_empty() {
            return None;
        }
        Some(serde_json::to_string(&std::mem::take(&mut self.unsent)).expect("games are plain data"))
    }

    pub fn receive(&mut self, sent: &str) -> Result<()> {
        let games: Vec<(u64, u64, Played)> = serde_json::from_str(sent).map_err(|_| {
            Error::new("these are not the games of another part").help("pass on what `take_games` gives, unchanged")
        })?;
        self.arrived.extend(games.into_iter().map(|(run, index, game)| ((run, index), game)));
        self.is_waiting = false;
        Ok(())
    }
}
