//! The REPL's way out.

use crate::base::{Error, Result};

/// Where a session's output goes.
pub trait Screen {
    /// Whole lines of a result, with colour and symbols.
    fn print(&mut self, text: &str) -> Result<()>;

    /// Whole lines that a program may read, to be passed on unchanged.
    fn print_data(&mut self, text: &str) -> Result<()> {
        self.print(text)
    }

    fn warn(&mut self, warning: &Error);

    /// Whether people are typing and reading, and no program.
    fn is_terminal(&self) -> bool {
        false
    }

    /// Takes what one person saw and typed out of the next one's sight.
    fn clear(&mut self) {}
}
