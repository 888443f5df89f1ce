//! Plays a run's games in batches, and adds them up.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::grouping::Grouper;
use super::worker::Worker;
use super::{Games, Grouping, Record, Totals};
use crate::analysis::runner::{Runner, complete, pause, thread_pool};
use crate::base::clock::Instant;
use crate::base::{Error, Result};
use crate::variant::Variant;

/// Small enough that its records stay in the processor's cache.
pub const LARGEST_BATCH: u64 = 1024;
/// With no threads, batches grow until one takes this long.
pub(super) const STEP_TIME: Duration = Duration::from_millis(15);

/// Takes every game's record, in order.
pub type Sink<'a> = &'a mut (dyn FnMut(&[Record]) -> Result<()> + Send);

pub struct Run<'a> {
    pub variant: &'a Variant,
    pub games: Games,
    pub runner: Runner,
    pub within_minutes: Option<f64>,
    pub tracks_leads: bool,
    /// Whether each record lists the game's choices.
    pub tracks_choices: bool,
    pub grouping: Option<Grouping>,
    /// How many of the first games the totals keep whole.
    pub games_kept: u64,
    /// The games that a thread takes at a time; `None` to go by the size of the run.
    pub batch_size: Option<u64>,
    /// False keeps to the general engine, which the fast paths are tested against.
    pub use_fast_paths: bool,
}

/// An error, and the index of the game that had it.
type Failure = (u64, Error);

/// What the threads of a run have in common.
struct Shared<'a> {
    next_game: AtomicU64,
    /// Games before this one still have to be played, in case one of them fails too.
    first_failure: AtomicU64,
    writer: Option<Mutex<Writer<'a>>>,
    turn_passed: Condvar,
}

/// Hands batches to the sink in order.
struct Writer<'a> {
    sink: Sink<'a>,
    /// The first game of the batch whose turn it is.
    next_batch: u64,
    written: u64,
}

/// One thread's part of a run.
pub(super) struct Part<'a> {
    pub worker: Worker<'a>,
    pub grouper: Option<Grouper<'a>>,
    pub records: Vec<Record>,
    pub totals: Totals,
}

impl<'a> Run<'a> {
    pub fn new(variant: &'a Variant, games: Games) -> Self {
        Self {
            variant,
            games,
            runner: Runner::on_threads(0),
            within_minutes: None,
            tracks_leads: false,
            tracks_choices: false,
            grouping: None,
            games_kept: 0,
            batch_size: None,
            use_fast_paths: true,
        }
    }

    /// [`Self::play`], with no pause.
    pub fn play_now(&self, sink: Option<Sink<'_>>) -> Result<Totals> {
        complete(self.play(sink))
    }

    pub async fn play(&self, sink: Option<Sink<'_>>) -> Result<Totals> {
        if let Some(exchange) = self.runner.watcher.exchange() {
            return self.play_in_parts(exchange, sink).await;
        }
        let shared = Shared::new(0, sink);
        let mut parts = match self.runner.threads {
            Some(threads) => self.play_on_threads(&shared, threads)?,
            None => vec![self.play_in_steps(&shared, self.games.count()).await],
        };
        parts.sort_by_key(|part| part.as_ref().err().map_or(u64::MAX, |(index, _)| *index));
        let parts: Vec<Totals> =
            parts.into_iter().collect::<std::result::Result<_, _>>().map_err(|(_, error)| error)?;
        self.add_up(&parts)
    }

    /// Some of the games, on this thread. The totals are only for [`Self::add_up`].
    pub(super) fn play_range(&self, games: Range<u64>) -> Result<Totals> {
        let end = games.end.min(self.games.count());
        complete(self.play_in_steps(&Shared::new(games.start, None), end)).map_err(|(_, error)| error)
    }

    pub(super) fn add_up(&self, parts: &[Totals]) -> Result<Totals> {
        let mut totals = self.empty_totals();
        for part in parts {
            totals.merge(part)?;
        }
        totals.finish()?;
        if let Some(Grouping::Tally(name)) = self.grouping.as_ref().filter(|_| !totals.is_partial()) {
            totals.check_tally(name)?;
        }
        Ok(totals)
    }

    pub(super) fn empty_totals(&self) -> Totals {
        let mut totals = Totals::new(self.variant, &self.games, self.within_minutes, self.tracks_leads);
        totals.games_kept = self.games_kept;
        totals.grouping = self.grouping.clone();
        totals
    }

    fn play_on_threads(
        &self,
        shared: &Shared<'_>,
        threads: usize,
    ) -> Result<Vec<std::result::Result<Totals, Failure>>> {
        let pool = thread_pool(threads)?;
        let even_size = (self.games.count() / (pool.current_num_threads() as u64 * 64)).clamp(1, LARGEST_BATCH);
        let size = self.batch_size.unwrap_or(even_size);
        Ok(pool.broadcast(|_| {
            let Some(mut part) = self.start_part()? else { return Ok(self.empty_totals()) };
            while self.play_next(shared, &mut part, size, self.games.count())? {}
            Ok(part.totals)
        }))
    }

    async fn play_in_steps(&self, shared: &Shared<'_>, end: u64) -> std::result::Result<Totals, Failure> {
        let Some(mut part) = self.start_part()? else { return Ok(self.empty_totals()) };
        let mut size = 1;
        loop {
            let started = Instant::now();
            if !self.play_next(shared, &mut part, size, end)? {
                return Ok(part.totals);
            }
            if started.elapsed() < STEP_TIME {
                size = LARGEST_BATCH.min(2 * size);
            }
            pause().await;
        }
    }

    /// `None` after an interrupt, which can also stop the top level of a script.
    pub(super) fn start_part(&self) -> std::result::Result<Option<Part<'_>>, Failure> {
        match self.worker() {
            Err(error) if error.is_interrupt() => Ok(None),
            Err(error) => Err((0, error)),
            Ok(worker) => Ok(Some(Part {
                worker,
                grouper: self.grouping.as_ref().map(|grouping| grouping.grouper(self.variant.rules(), &self.games)),
                records: Vec::new(),
                totals: self.empty_totals(),
            })),
        }
    }

    fn worker(&self) -> Result<Worker<'_>> {
        let mut referee = self.variant.referee(false)?;
        referee.interrupt = self.runner.interrupt.clone();
        referee.refuses_chance = matches!(self.games, Games::Every(_));
        let mut worker = Worker::new(&self.games, referee, self.use_fast_paths, self.tracks_leads)?;
        worker.tracks_choices = self.tracks_choices;
        Ok(worker)
    }

    /// Claims the next batch of games before `end`, and plays it. Returns false if there is none.
    fn play_next(
        &self,
        shared: &Shared<'_>,
        part: &mut Part<'_>,
        size: u64,
        end: u64,
    ) -> std::result::Result<bool, Failure> {
        if self.runner.interrupt.is_raised() || shared.first_failure.load(Relaxed) != u64::MAX {
            return Ok(false);
        }
        let start = shared.next_game.fetch_add(size, Relaxed);
        let games = start..end.min(start + size);
        if games.is_empty() {
            return Ok(false);
        }
        let played = self.play_batch(shared, games.clone(), part);
        if let Err((index, _)) = &played {
            shared.first_failure.fetch_min(*index, Relaxed);
        }
        if let Some(grouper) = &mut part.grouper {
            for record in &mut part.records {
                record.group = Some(grouper.value(record));
            }
        }
        // Every batch that is claimed has to take its turn, or the later ones would wait for ever.
        let kept = shared.write_in_turn(&games, &part.records);
        played?;
        let add = |record: &Record| part.totals.add_to_its_group(record);
        if let Err(error) = kept.and_then(|kept| kept.iter().try_for_each(add)) {
            shared.first_failure.store(0, Relaxed);
            return Err((start, error));
        }
        part.totals.kernel_games = part.worker.kernel_games;
        self.runner.watcher.advance(games.end - games.start);
        Ok(true)
    }

    fn play_batch(
        &self,
        shared: &Shared<'_>,
        games: Range<u64>,
        part: &mut Part<'_>,
    ) -> std::result::Result<(), Failure> {
        part.records.clear();
        part.worker.begin_batch(games.clone());
        let mut index = games.start;
        while index < games.end && !self.runner.interrupt.is_raised() && index < shared.first_failure.load(Relaxed) {
            match part.worker.record_from(index, &mut part.records) {
                Ok(next) => index = next,
                Err(error) if error.is_interrupt() => break,
                Err(error) => return Err((index, self.games.blame(self.variant.rules(), index, error))),
            }
        }
        Ok(())
    }
}

impl<'a> Shared<'a> {
    fn new(first_game: u64, sink: Option<Sink<'a>>) -> Self {
        Self {
            next_game: first_game.into(),
            first_failure: u64::MAX.into(),
            writer: sink.map(|sink| Mutex::new(Writer { sink, next_batch: 0, written: 0 })),
            turn_passed: Condvar::new(),
        }
    }

    /// Returns the records that count: after an interrupt, the sink gets none beyond the first gap.
    fn write_in_turn<'r>(&self, games: &Range<u64>, records: &'r [Record]) -> Result<&'r [Record]> {
        let Some(writer) = &self.writer else { return Ok(records) };
        let writer = writer.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.turn_passed.wait_while(writer, |writer| writer.next_batch != games.start);
        let mut writer = waited.unwrap_or_else(PoisonError::into_inner);
        let records = if writer.written == games.start { records } else { &[] };
        writer.next_batch = games.end;
        writer.written += records.len() as u64;
        self.turn_passed.notify_all();
        (writer.sink)(records).map(|()| records)
    }
}
