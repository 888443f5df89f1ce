//! Long work that a caller takes a step at a time.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::Poll;

use super::runner::{Runner, Watcher, poll_once};
use crate::base::{Error, Interrupt, Result};

/// An analysis that is played a batch at a time, on the calling thread. Its result is the one that `run` gives.
///
/// ```
/// use war_sandbox::{Simulation, Variant};
///
/// let simulation = Simulation::new(&Variant::load("battle")?).games(2_000).seed(1);
/// let mut job = simulation.start();
/// let summary = loop {
///     match job.advance()? {
///         Some(summary) => break summary,
///         None => println!("{} games so far", job.games_played()),
///     }
/// };
/// assert_eq!(summary, simulation.run()?);
/// # Ok::<(), war_sandbox::Error>(())
/// ```
#[must_use = "nothing is played until `advance` is called"]
pub struct Job<T> {
    /// `None` once it is over.
    work: Option<Work<T>>,
    interrupt: Interrupt,
    counter: Arc<Counter>,
}

type Work<T> = Pin<Box<dyn Future<Output = Result<T>>>>;

#[derive(Default)]
struct Counter {
    played: AtomicU64,
    /// 0 if it is not known.
    planned: AtomicU64,
}

impl Watcher for Counter {
    fn expect(&self, games: u64) {
        self.planned.store(games, Relaxed);
    }

    fn advance(&self, games: u64) {
        self.played.fetch_add(games, Relaxed);
    }
}

impl<T> Job<T> {
    pub(super) fn new(work: impl AsyncFnOnce(&Runner) -> Result<T> + 'static) -> Self {
        let counter = Arc::new(Counter::default());
        let runner = Runner::stepped(counter.clone());
        let interrupt = runner.interrupt.clone();
        Self { work: Some(Box::pin(async move { work(&runner).await })), interrupt, counter }
    }

    /// Plays one batch, which takes some hundredths of a second unless a single game takes longer. Gives the result
    /// once there is one.
    pub fn advance(&mut self) -> Result<Option<T>> {
        let work = self.work.as_mut().ok_or_else(|| Error::new("this job is over"))?;
        match poll_once(work.as_mut()) {
            Poll::Pending => Ok(None),
            Poll::Ready(result) => {
                self.work = None;
                result.map(Some)
            }
        }
    }

    /// Plays no more games, and gives the result so far, marked as partial.
    pub fn stop(mut self) -> Result<T> {
        self.interrupt.raise();
        loop {
            if let Some(result) = self.advance()? {
                return Ok(result);
            }
        }
    }

    /// The games so far.
    pub fn games_played(&self) -> u64 {
        self.counter.played.load(Relaxed)
    }

    /// The games in all. `None` before the first batch, and for a search, whose length is not known.
    pub fn games_planned(&self) -> Option<u64> {
        Some(self.counter.planned.load(Relaxed)).filter(|&games| games > 0)
    }
}
