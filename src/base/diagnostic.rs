//! Errors and warnings as data.

use std::fmt;

use serde::Serialize;

/// An error or a warning, in the parts that an editor needs to show it in place.
///
/// ```
/// use war_sandbox::{Severity, Variant};
///
/// let diagnostic = Variant::from_yaml("players: 2\nflipp: 2").unwrap_err().diagnostic();
/// assert_eq!(diagnostic.severity, Severity::Error);
/// assert_eq!(diagnostic.help, ["did you mean `flip`?"]);
/// assert_eq!(diagnostic.span.map(|span| (span.line, span.start, span.end)), Some((2, 1, 6)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stopped the work.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// More about where and when it happened.
    pub notes: Vec<String>,
    /// What is likely to mend it.
    pub help: Vec<String>,
    /// The file that it is in, by the path that was used to read it.
    pub file: Option<String>,
    /// Where it is in that file.
    pub span: Option<Span>,
    /// For a table that cannot be read without being told more: the key that would settle it, such as `deck.value_from`.
    pub key: Option<&'static str>,
}

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The work could not be done.
    Error,
    /// The work was done, but something looks unintended.
    Warning,
}

/// Some characters of one line. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Span {
    /// The line's number.
    pub line: usize,
    /// The column of the first character.
    pub start: usize,
    /// The column after the last character.
    pub end: usize,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(file), Some(span)) = (&self.file, self.span) {
            write!(f, "{file}:{}:{}: ", span.line, span.start)?;
        }
        f.write_str(&self.message)
    }
}
