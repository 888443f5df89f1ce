//! Edits a script's text where Rhai would silently do other than what it says.
//!
//! Rhai and the compiler both get the edited text, so they cannot disagree. Errors still point into the original.

mod chains;
mod switch;
mod tokens;

use std::sync::Arc;

use rhai::AST;

use crate::base::{Result, Source};
pub use tokens::Tokens;

/// `ast` and `tokens` come from one parse of `source`.
pub fn rewrite(source: &Arc<Source>, ast: &AST, tokens: &Tokens) -> Result<Arc<Source>> {
    let mut edits = switch::edits(source, tokens)?;
    edits.extend(chains::edits(ast, tokens));
    Ok(source.edited(edits))
}
