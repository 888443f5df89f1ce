//! The clocks. They limit how long work may take, and never decide a game.

pub use web_time::Instant;

/// The processor's time for this thread, which stands still while the machine does other work.
#[cfg(not(target_family = "wasm"))]
pub use cpu_time::ThreadTime;

/// A browser has no such clock, so the wall clock stands in.
#[cfg(target_family = "wasm")]
pub use web_time::Instant as ThreadTime;
