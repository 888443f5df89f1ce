//! Compiles a script's syntax tree to Rust closures, which run many times faster than Rhai walks it.
//!
//! Rhai stays the authority. Compiled code knows only the usual cases, and has no errors of its own: at
//! anything else it fails, and Rhai runs that call again from its start. See [`Program::call`].
//! So wherever it does not fail, compiled code must do exactly what Rhai does, in the same order.

mod by_card;
mod callbacks;
mod chains;
mod code;
mod compiler;
mod expressions;
mod frame;
mod library;
mod methods;
mod operators;
mod places;
mod program;
mod properties;
mod statements;
mod switch;
mod undo;

pub use program::{Entry, Program};

#[cfg(test)]
mod tests;
