//! Rhai scripts: the API that they see, the sandbox that they run in, and the checks at load.
//!
//! A [`Script`] is checked once and shared between threads. Each thread makes its own
//! [`ScriptHooks`] from it.

mod answers;
mod budget;
mod card_api;
mod dropped;
mod faults;
mod game_api;
mod lint;
mod lists;
mod loaded;
mod rule_api;
mod runtime;
mod sandbox;
mod signatures;
mod spelling;
mod strict;
mod survey;
mod values;

pub use answers::ScriptHooks;
pub use budget::{MemoryUse, is_running, set_memory_probe};
pub use loaded::Script;
pub use runtime::Runtime;
pub use values::show_state;
