//! The REPL without its terminal: a line and a [`Session`] become output. All play is [`Game`](crate::Game)'s.

mod command;
mod complete;
mod dispatch;
mod help;
mod inspect;
mod navigate;
mod prompt;
mod recipe;
mod screen;
mod session;
mod setup;
mod switch;

pub use complete::{complete, complete_answer};
pub use dispatch::Flow;
pub use recipe::{Override, Recipe, as_argument, command_line};
pub use screen::Screen;
pub use session::Session;

#[cfg(test)]
mod tests;

#[cfg(test)]
mod noise_tests;
