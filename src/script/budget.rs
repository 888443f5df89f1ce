//! What one call of a script may spend.
//!
//! Rhai's own operation limit misses callbacks, and its size limits miss several ways to grow. Time
//! and memory differ between machines, so they only ever end a run and never decide a game.

use std::cell::Cell;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::base::{Error, limits, text};

/// Bytes allocated and not yet freed.
#[derive(Clone, Copy, Default)]
pub struct MemoryUse {
    pub thread: isize,
    pub process: isize,
}

static MEMORY_PROBE: OnceLock<fn() -> MemoryUse> = OnceLock::new();

thread_local! {
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
}

/// Only a program can count its allocations, so it lends the library a way to read the count.
pub fn set_memory_probe(probe: fn() -> MemoryUse) {
    MEMORY_PROBE.get_or_init(|| probe);
}

/// Whether this thread is inside a script, where a panic is caught and reported as an error.
pub fn is_running() -> bool {
    IS_RUNNING.get()
}

fn memory_use() -> MemoryUse {
    MEMORY_PROBE.get().map_or_else(MemoryUse::default, |probe| probe())
}

/// Operations between looks at the clock. Small hooks never look.
const CLOCK_INTERVAL: u64 = 32;
/// A longer gap between looks is a suspended process, not a slow script.
const LONGEST_GAP: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
enum Breach {
    Operations,
    Time,
    Memory,
    Leak,
}

#[derive(Default)]
pub struct Budget {
    operations: Cell<u64>,
    memory_at_start: Cell<isize>,
    /// The last look at the clock, and the time spent until then.
    clock: Cell<Option<(Instant, Duration)>>,
    breach: Cell<Option<Breach>>,
}

impl Budget {
    pub fn open(&self) {
        self.operations.set(0);
        self.memory_at_start.set(memory_use().thread);
        self.clock.set(None);
        self.breach.set(None);
        IS_RUNNING.set(true);
    }

    /// Counts one operation. Once it has said no, it keeps saying no.
    #[inline]
    pub fn allows_more(&self) -> bool {
        if self.breach.get().is_none() {
            self.breach.set(self.spend());
        }
        self.breach.get().is_none()
    }

    /// The limit that the call passed, even if the script swallowed the error.
    pub fn close(&self) -> Option<Error> {
        IS_RUNNING.set(false);
        let endless = "look for a loop that never ends, or do less in one call";
        let growing = "look for a list, map or text that keeps growing";
        let (message, help) = match self.breach.get()? {
            Breach::Operations => {
                (format!("ran too long: over {}", text::counted(limits::SCRIPT_OPERATIONS, "operation")), endless)
            }
            Breach::Time => (format!("ran too long: over {} ms in one call", limits::SCRIPT_MILLIS), endless),
            Breach::Memory => {
                (format!("took too much memory: over {} MB in one call", limits::SCRIPT_MEMORY >> 20), growing)
            }
            Breach::Leak => (
                format!("took too much memory: over {} MB in all", limits::SCRIPT_LEAK >> 20),
                "look for a closure that captures itself",
            ),
        };
        Some(Error::new(format!("the script {message}")).help(help))
    }

    #[inline]
    fn spend(&self) -> Option<Breach> {
        let operations = self.operations.get() + 1;
        self.operations.set(operations);
        let memory = memory_use();
        if memory.thread - self.memory_at_start.get() > limits::SCRIPT_MEMORY {
            Some(Breach::Memory)
        } else if memory.process > limits::SCRIPT_LEAK {
            Some(Breach::Leak)
        } else if !operations.is_multiple_of(CLOCK_INTERVAL) {
            None
        } else if operations >= limits::SCRIPT_OPERATIONS {
            Some(Breach::Operations)
        } else {
            self.is_out_of_time().then_some(Breach::Time)
        }
    }

    fn is_out_of_time(&self) -> bool {
        let now = Instant::now();
        let spent = self.clock.get().map_or(Duration::ZERO, |(last, spent)| spent + (now - last).min(LONGEST_GAP));
        self.clock.set(Some((now, spent)));
        spent > Duration::from_millis(limits::SCRIPT_MILLIS)
    }
}
