pub mod base;
pub mod cards;
pub mod rules;
