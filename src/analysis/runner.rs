//! How the games of an analysis are played: on threads, or in steps on the caller's.
//!
//! An analysis is an `async fn` only so that it can be paused between batches. It never waits for anything, so it
//! needs no executor: whoever runs it polls it until it is done.

mod exchange;

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::base::{Error, Interrupt, Result, limits};

pub use exchange::{Exchange, Extras, Mailbox, PlainAnswer, PlainRecord};

/// Is told how long work is getting on.
pub trait Watcher: Send + Sync {
    /// So many games are planned in all.
    fn expect(&self, _games: u64) {}

    /// So many more are done.
    fn advance(&self, _games: u64) {}

    /// A few words on what has been found so far.
    fn remark(&self, _remark: &str) {}

    /// If the work is one part of a job: where its games are handed out, and those of the other parts come in.
    fn exchange(&self) -> Option<&Exchange> {
        None
    }
}

/// Nobody is watching.
impl Watcher for () {}

#[derive(Clone)]
pub struct Runner {
    /// How many threads play, with 0 for one a core. With `None` the calling thread does, and pauses after each batch.
    pub threads: Option<usize>,
    /// Once it is raised, the work ends with the games played so far.
    pub interrupt: Interrupt,
    pub watcher: Arc<dyn Watcher>,
}

impl Runner {
    pub fn on_threads(threads: usize) -> Self {
        // A browser has no threads to start.
        let threads = cfg!(not(target_family = "wasm")).then_some(threads);
        Self { threads, interrupt: Interrupt::default(), watcher: Arc::new(()) }
    }

    pub fn stepped(watcher: Arc<dyn Watcher>) -> Self {
        Self { threads: None, interrupt: Interrupt::default(), watcher }
    }
}

/// Runs an analysis to its end.
pub fn complete<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = poll_once(work.as_mut()) {
            return result;
        }
    }
}

/// Runs an analysis up to its next pause.
pub(super) fn poll_once<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Returns to the caller once, and goes on when it is polled again.
pub(super) async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}

/// 0 threads is one a core.
pub(super) fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let builder = || ThreadPoolBuilder::new().num_threads(threads);
    // Where address space is rationed, ordinary scripts still run on ordinary stacks.
    let pool = builder().stack_size(limits::STACK_BYTES).build().or_else(|_| builder().build());
    pool.map_err(|cause| Error::new(format!("cannot start the threads: {cause}")).help("try one thread"))
}
