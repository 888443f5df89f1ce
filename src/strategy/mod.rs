//! The strategies that need more than the engine has: scripts, `search`, `beginner`, and a program's own.

mod evaluation;
mod evidence;
mod habits;
mod lineup;
mod sampler;
mod search;
mod survey;

pub use lineup::Lineup;
pub use sampler::Sampler;
pub use search::SHORT_GAME;
pub use search::Search;
