//! Events, rules and summaries become text, JSON, CSV and HTML. Nothing here changes a game.
//!
//! Text is always written in its richest form, with colour and symbols. Whoever prints it strips
//! what the reader cannot use.

pub mod text;

pub mod data;

pub mod face;

pub mod html;
