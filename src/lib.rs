pub mod base;
pub mod cards;
pub mod rules;
pub mod engine;
