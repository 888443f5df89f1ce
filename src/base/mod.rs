//! What every layer needs: errors, input text, safe file output, and the stated limits.

mod error;
pub mod files;
mod input;
mod interrupt;
pub mod limits;
pub mod numbers;
#[cfg(feature = "cli")]
pub mod output;
mod source;
pub mod text;

pub use error::{Error, Result};
pub use interrupt::Interrupt;
pub use source::{Edit, Place, Source};
