//! Attributes that a script names, and that the cards do not have.

use std::sync::Arc;

use super::usage::{Name, Usage};
use crate::base::{Result, Source, text};
use crate::cards::Ranks;
use crate::script::api::{CARD_PROPERTIES, no_attribute};
use crate::script::errors;

pub fn check(source: &Arc<Source>, usage: &Usage, ranks: &Ranks) -> Result<()> {
    if ranks.own.is_none() {
        return Ok(());
    }
    let is_known = |name: &str| {
        let name = text::snake_case(name);
        ranks
            .attributes()
            .chain(CARD_PROPERTIES.iter().copied())
            .chain(["value", "attributes"])
            .any(|known| known == name)
    };
    let read = usage.properties_of("card").map(|Name { text, at }| (text, at));
    let shown = usage.calls.iter().filter(|call| call.name.text == "text" && call.is_method && call.arguments == 2);
    let shown = shown.filter_map(|call| Some((call.text_argument.as_ref()?, &call.name.at)));
    match read.chain(shown).find(|(name, _)| !is_known(name)) {
        Some((name, at)) => Err(no_attribute(ranks, name).at(errors::place(source, *at))),
        None => Ok(()),
    }
}
