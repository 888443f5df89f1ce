//! Plays a run as one of the parts of a job.
//!
//! The games are dealt out to the parts in turn. Each part plays its own, and adds up everyone's in order. So all of them
//! come to the same totals, or to the same first error, and the analysis takes the same next step in each.

use std::ops::Range;
use std::time::Duration;

use super::run::{LARGEST_BATCH, Part, Run, STEP_TIME, Sink};
use super::worker::{Stride, Worker};
use super::{Record, Totals};
use crate::analysis::runner::{Exchange, Mailbox, pause};
use crate::base::clock::Instant;
use crate::base::{Error, Result};

/// Batches are played for this long between pauses, as games are handed on at each pause.
const PAUSE_EVERY: Duration = Duration::from_millis(30);

/// What is left of one part's own games.
struct OwnGames {
    /// Counted among its own.
    left: Range<u64>,
    batch_size: u64,
}

impl Run<'_> {
    pub(super) async fn play_in_parts(&self, exchange: &Exchange, mut sink: Option<Sink<'_>>) -> Result<Totals> {
        exchange.mailbox().begin_run();
        let Some(mut part) = self.start_part().map_err(|(_, error)| error)? else { return self.add_up(&[]) };
        let stride = Stride { first: exchange.part, step: exchange.parts };
        part.worker.stride = stride;
        let mut own = OwnGames { left: 0..stride.count_among(self.games.count()), batch_size: 1 };
        let mut added = 0;
        loop {
            let failure = self.take_arrived(&mut exchange.mailbox(), added, &mut part);
            if let Some(sink) = &mut sink {
                sink(&part.records)?;
            }
            part.records.iter().try_for_each(|record| part.totals.add_to_its_group(record))?;
            added += part.records.len() as u64;
            self.runner.watcher.advance(part.records.len() as u64);
            if let Some(message) = failure {
                return Err(self.error_of(added, &message, &mut part.worker));
            }
            if added == self.games.count() || self.runner.interrupt.is_raised() {
                return self.add_up(&[part.totals]);
            }
            exchange.mailbox().is_waiting = own.left.is_empty();
            self.play_own(&mut own, &mut part.worker, &mut exchange.mailbox());
            // Even if the others' games are all here, they cannot go on until they have been handed these.
            pause().await;
        }
    }

    /// Takes the records from game `first` up to one that has not arrived, or that failed. Returns that one's message.
    fn take_arrived(&self, mailbox: &mut Mailbox, first: u64, part: &mut Part<'_>) -> Option<String> {
        part.records.clear();
        for index in first..self.games.count() {
            let mut record = match mailbox.take(index)? {
                Ok(plain) => Record::from_plain(index, plain, self.variant.rules().seats()),
                Err(message) => return Some(message),
            };
            record.group = part.grouper.as_mut().map(|grouper| grouper.value(&record));
            part.records.push(record);
        }
        None
    }

    /// Plays until it is time to pause.
    fn play_own(&self, own: &mut OwnGames, worker: &mut Worker<'_>, mailbox: &mut Mailbox) {
        let started = Instant::now();
        while !own.left.is_empty() && started.elapsed() < PAUSE_EVERY {
            let batch_started = Instant::now();
            let batch = own.left.start..own.left.end.min(own.left.start + own.batch_size);
            let mut records = Vec::new();
            let played = worker.record_all(batch, &mut records);
            own.left.start += records.len() as u64;
            for record in records {
                mailbox.put(record.index, Ok(record.into_plain()));
            }
            if let Err(error) = played {
                mailbox.put(worker.stride.index(own.left.start), Err(error.message().to_owned()));
                own.left.start = own.left.end;
            }
            if batch_started.elapsed() < STEP_TIME {
                own.batch_size = LARGEST_BATCH.min(2 * own.batch_size);
            }
        }
    }

    /// An error's place and advice cannot be sent, so the game is played again to get them. One that ran out of time may
    /// not fail twice, but it has to fail in every part.
    fn error_of(&self, index: u64, message: &str, worker: &mut Worker<'_>) -> Error {
        worker.stride = Stride::EVERY_GAME;
        let played = worker.record_all(index..index + 1, &mut Vec::new());
        let error = played.err().unwrap_or_else(|| Error::new(message));
        self.games.blame(self.variant.rules(), index, error)
    }
}
