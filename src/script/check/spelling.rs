//! Text that means a rank or a suit, but is not what `card.name` or `card.suit` gives for it.

use serde_json::{Map, Value};

use super::usage::Usage;
use crate::base::{Error, Result};
use crate::cards::{Ranks, Suit};

/// The deck's spelling of a rank, if `word` is another. A script that knows both is left alone.
pub fn rank_meant<'a>(word: &str, ranks: &'a Ranks, usage: &Usage) -> Option<&'a str> {
    let name = ranks.name(ranks.card_by_any_name(word)?);
    (name != word && !usage.mentions(name)).then_some(name)
}

fn suit_meant(word: &str) -> Option<&'static str> {
    let suit = Suit::from_word(&word.to_lowercase().replace(['\u{fe0e}', '\u{fe0f}'], ""))?;
    (suit.letter() != word).then(|| suit.letter())
}

/// Refuses a setting that is spelt as no card is, in a script that looks at suits or names.
pub fn check_params(params: &Map<String, Value>, ranks: &Ranks, usage: &Usage) -> Result<()> {
    for (name, value) in params.iter().filter(|(name, _)| usage.computes_with_param(name)) {
        for word in texts_in(value).into_iter().filter(|word| !usage.mentions(word)) {
            let (property, meant) = if usage.reads_property("suit")
                && let Some(letter) = suit_meant(word)
            {
                ("suit", letter)
            } else if usage.reads_property("name")
                && let Some(rank) = rank_meant(word, ranks, usage)
            {
                ("name", rank)
            } else {
                continue;
            };
            let error = Error::new(format!("`params.{name}` has \"{word}\", which `card.{property}` never equals"));
            return Err(error.help(format!("write \"{meant}\"")));
        }
    }
    Ok(())
}

fn texts_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts_in).collect(),
        Value::Object(map) => map.values().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}
