//! A rules sandbox for the card game War.
//!
//! Load a [`Variant`], and play a [`Game`] of it:
//!
//! ```
//! use war_sandbox::{Game, Outcome, Variant};
//!
//! // In Peace the low card wins.
//! let peace = Variant::load("peace")?.with(&["deal=2 3 / K A"])?;
//! let result = Game::new(&peace, 7)?.finish()?;
//! assert_eq!(result.outcome, Some(Outcome::Win));
//! assert_eq!((result.winners, result.tricks), (vec![1], 2));
//! # Ok::<(), war_sandbox::Error>(())
//! ```
//!
//! Rules can be text, with their script inside, and a game can be watched a trick at a time:
//!
//! ```
//! use war_sandbox::{Game, Variant};
//!
//! let variant = Variant::from_yaml(
//!     "players: [Ana, Ben]\n\
//!      deal: 7S / AH\n\
//!      script_text: fn beats(a, b) { a.rank == 7 }",
//! )?;
//! let mut game = Game::new(&variant, 1)?;
//! while let Some(lines) = game.step()? {
//!     assert!(lines.contains("Ana +2"));
//! }
//! assert_eq!(game.result().players[0].cards, 2);
//! # Ok::<(), war_sandbox::Error>(())
//! ```
//!
//! Scripts have no files and no clock, and their time is limited. The limit on their memory needs
//! the `war-sandbox` program's allocator and large stacks, so run a stranger's script with the program.

mod base;

mod cards;

mod rules;

mod engine;

mod script;

mod variant;

mod recipe;

mod analysis;

mod render;

mod game;

mod repl;

pub use base::Error;
pub use engine::{Cycle, Outcome};
pub use game::Game;
pub use render::result::{GameResult, PlayerResult};
pub use variant::Variant;

/// What this package's own binary, tests and benchmarks need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::{AllDeals, Failure, Games, Record, Replay, Run, Sink, Summary, combinations, trial};
    pub use crate::base::{Interrupt, Result, Source, files, limits, numbers, text};
    pub use crate::cards::chance;
    pub use crate::engine::{Event, Match};
    pub use crate::recipe::{Override, Recipe, command_line};
    pub use crate::render::{comparison, csv, events, report, sheet, style, summary, summary_json, transcript, words};
    pub use crate::repl::{Flow, Screen, Session, complete};
    pub use crate::rules::{json_schema, keys, presets, yaml_line};
    pub use crate::script::{MemoryUse, is_running, set_memory_probe};
}
