pub mod base;
pub mod cards;
pub mod rules;
pub mod engine;
pub mod script;
pub mod variant;
pub mod recipe;
pub mod analysis;
