//! The fixed engine. It does no I/O and knows no preset and no script language.
//!
//! A [`Table`] is one game's plain data. A [`Referee`] plays tricks on it, asking [`Hooks`] where
//! a script has a say. A [`Match`] is one game or several, stepped through or played out.

mod value;

mod state;

mod hooks;

mod play;

mod fast;

mod cycle;

mod matches;

mod backward;

mod branches;

mod tracking;

mod courses;

pub use backward::{BackwardRules, BackwardSearch};
pub use branches::{Branching, Node, Relevance, Ways};
pub use courses::{Course, Courses, Standing};
pub use fast::{InstructionSet, Kernel, KernelResult};
pub use hooks::{Hook, HookSet, Hooks};
pub use matches::{Match, Question};
pub use play::{AnswerLog, Referee, Strategies, Turn};
pub use state::*;
pub use value::{Object, Value, Verdict};
