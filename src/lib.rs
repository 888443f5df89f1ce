pub mod base;
pub mod cards;
