//! Standard output and standard error: colour only where it is wanted, and no panic if one is closed.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anstream::AutoStream;
use war_sandbox::internal::{Recipe, Result, Screen, style};
use war_sandbox::{Error, Variant};

pub struct Console {
    out: BufWriter<AutoStream<Stdout>>,
    /// Someone is watching, so each piece is shown as it comes.
    is_live: bool,
    pub is_ascii: bool,
}

impl Console {
    pub fn new(is_ascii: bool) -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 16, anstream::stdout()),
            is_live: io::stdout().is_terminal(),
            is_ascii,
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(Error::from_output)
    }

    /// One line or more for standard error. There is nobody to tell if that fails.
    pub fn aside(&mut self, text: &str) {
        self.flush().ok();
        let text = if self.is_ascii { style::to_ascii(text) } else { text.to_owned() };
        writeln!(anstream::stderr(), "{}", text.trim_end()).ok();
    }

    pub fn report(&mut self, error: &Error) {
        self.aside(&error.styled());
    }

    /// Loads rules, and passes on what loading them had to say.
    pub fn load(&mut self, recipe: &Recipe) -> Result<Variant> {
        recipe.load().inspect(|variant| self.introduce(variant))
    }

    pub fn introduce(&mut self, variant: &Variant) {
        variant.warnings().for_each(|warning| self.warn(warning));
        variant.script().printed.iter().for_each(|line| self.aside(&format!("print: {line}")));
    }
}

impl Screen for Console {
    fn print(&mut self, text: &str) -> Result<()> {
        if self.is_ascii { self.print_data(&style::to_ascii(text)) } else { self.print_data(text) }
    }

    fn print_data(&mut self, text: &str) -> Result<()> {
        self.out.write_all(text.as_bytes()).map_err(Error::from_output)?;
        if self.is_live { self.flush() } else { Ok(()) }
    }

    fn warn(&mut self, warning: &Error) {
        self.aside(&warning.styled_as_warning());
    }
}
