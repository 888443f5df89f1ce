//! Long work that a caller takes a step at a time.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::Poll;

use super::runner::{Exchange, Runner, Watcher, poll_once};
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
///
/// # Parts
///
/// Workers that share no memory, such as a browser's, can each start one part of the same analysis. A part plays its share of
/// the games, and has to be given those of all the others. Every part comes to the result, or the error, that `run` gives, and
/// any of them can be stopped for the result so far.
///
/// ```
/// use war_sandbox::{Simulation, Variant};
///
/// let simulation = Simulation::new(&Variant::load("battle")?).games(2_000).seed(1);
/// let [mut here, mut there] = [simulation.start_part(0, 2)?, simulation.start_part(1, 2)?];
/// let summary = loop {
///     if let Some(summary) = here.advance()? {
///         break summary;
///     }
///     if let Some(games) = here.take_games() {
///         there.add_games(&games)?;
///     }
///     std::mem::swap(&mut here, &mut there);
/// };
/// assert_eq!(summary, simulation.run()?);
/// # Ok::<(), war_sandbox::Error>(())
/// ```
#[must_use = "nothing is played until `advance` is called"]
pub struct Job<T> {
    /// `None` once it is over.
    work: Option<Work<T>>,
    interrupt: Interrupt,
    link: Arc<Link>,
}

type Work<T> = Pin<Box<dyn Future<Output = Result<T>>>>;

/// What a job and its paused work have in common.
#[derive(Default)]
struct Link {
    played: AtomicU64,
    /// 0 if it is not known.
    planned: AtomicU64,
    /// `None` unless the job is a part.
    exchange: Option<Exchange>,
}

impl Watcher for Link {
    fn expect(&self, games: u64) {
        self.planned.store(games, Relaxed);
    }

    fn advance(&self, games: u64) {
        self.played.fetch_add(games, Relaxed);
    }

    fn exchange(&self) -> Option<&Exchange> {
        self.exchange.as_ref()
    }
}

impl<T> Job<T> {
    pub(super) fn new(exchange: Option<Exchange>, work: impl AsyncFnOnce(&Runner) -> Result<T> + 'static) -> Self {
        let link = Arc::new(Link { exchange, ..Link::default() });
        let runner = Runner::stepped(link.clone());
        let interrupt = runner.interrupt.clone();
        Self { work: Some(Box::pin(async move { work(&runner).await })), interrupt, link }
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

    /// The games so far. A part counts those of all the parts, up to the first that it lacks.
    pub fn games_played(&self) -> u64 {
        self.link.played.load(Relaxed)
    }

    /// The games in all. `None` before the first batch, and for a search, whose length is not known.
    pub fn games_planned(&self) -> Option<u64> {
        Some(self.link.planned.load(Relaxed)).filter(|&games| games > 0)
    }

    /// The games that this part has played since the last call, to be added to every other part. The text is only for
    /// [`add_games`](Self::add_games) in the same build. `None` if there are none, or if the job is not a part.
    pub fn take_games(&mut self) -> Option<String> {
        self.link.exchange.as_ref()?.mailbox().send()
    }

    /// Gives this part some games of another, at any time and in any order.
    pub fn add_games(&mut self, games: &str) -> Result<()> {
        let not_a_part = || Error::new("this job is not a part").help("start it with `start_part`");
        self.link.exchange.as_ref().ok_or_else(not_a_part)?.mailbox().receive(games)
    }

    /// Whether this part has nothing to do until it is given more games.
    pub fn is_waiting(&self) -> bool {
        self.link.exchange.as_ref().is_some_and(|exchange| exchange.mailbox().is_waiting)
    }
}
