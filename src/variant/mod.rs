//! A loaded [`Variant`], and the plain data in which its games are handed to a program.

mod catalog;
mod choice;
pub mod deck;
mod event;
mod house_rule;
mod loaded;
mod outline;
mod result;
mod topic;

pub use catalog::{KeyKind, Preset, RuleKey, ScriptName};
pub use choice::{Choice, PlayerView};
pub use deck::{CardsCsv, DeckListing, ListedCard};
pub use event::{ComparedCards, GameEvent, StakedCards};
pub use house_rule::{HouseRule, SentencePart, sentence_in_words};
pub use loaded::{Variant, use_of_cards};
pub use outline::rules_line;
pub use result::{GameResult, PlayerResult, ZoneCards};
pub use topic::DeckTopic;
