//! What every layer needs: errors, text, the stated limits, and the platform's files, clocks and memory.

pub mod clock;
mod diagnostic;
mod error;
pub mod files;
mod interrupt;
pub mod limits;
mod loader;
mod mean;
pub mod memory;
pub mod numbers;
#[cfg(feature = "cli")]
pub mod output;
mod source;
pub mod text;

pub use diagnostic::{Diagnostic, Severity, Span};
pub use error::{Error, FailedGame, Result};
pub use files::Files;
pub use interrupt::Interrupt;
pub use loader::Loader;
pub use mean::Mean;
pub use source::{Edit, Place, Source};
