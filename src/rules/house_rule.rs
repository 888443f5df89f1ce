//! A rule that is added to a game, with a script and params of its own.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::sentence::{Blank, Sentence, is_all_cards, named_cards};
use crate::base::{Error, Place, Result, Source};
use crate::cards::{Card, Ranks, Suit};

#[derive(Clone, Debug)]
pub struct AddedRule {
    /// Its name in this game.
    pub name: String,
    /// The built-in rule or the preset that it is, if it is one.
    pub built_in: Option<String>,
    /// The entry under `house_rules` that has this rule among its own, if it has no entry itself.
    pub brought_by: Option<String>,
    pub description: String,
    pub sentence: Option<Sentence>,
    pub script: Option<Arc<Source>>,
    /// The rule's own, with those that the game gives it.
    pub params: Map<String, Value>,
    /// The names of those that the game gives it, and that the rule does not list.
    pub unlisted_params: Vec<String>,
    /// The keys that it sets, by path.
    pub keys: Vec<(&'static str, Value)>,
    /// Where the game names it.
    pub place: Option<Place>,
}

impl AddedRule {
    /// Says which rule an error is about, since one file may be in a game twice.
    pub fn blame(&self, error: Error) -> Error {
        error.at(self.place.clone()).note(format!("in the house rule `{}`", self.name))
    }

    /// Checks its params against its sentence. `deck` has every card that the game could have.
    pub(super) fn check(&mut self, ranks: &Ranks, deck: &[Card]) -> Result<()> {
        let Some(sentence) = &self.sentence else { return Ok(()) };
        for (param, _) in sentence.blanks().filter(|(_, kind)| matches!(kind, Blank::Cards)) {
            if let Some(Err(error)) = self.params.get(param).map(|value| named_cards(value, ranks)) {
                let help = format!("change `house_rules.{}.{param}`, or switch that house rule off", self.name);
                return Err(self.blame(error).help(help));
            }
        }
        let checked = sentence.check(&mut self.params, ranks, &format!("house_rules.{}", self.name));
        checked.map_err(|error| error.at(self.place.clone()))?;
        for (param, kind) in sentence.blanks() {
            if let Some((missing, help)) = missing_from(deck, ranks, kind, &self.params[param])? {
                let error =
                    Error::new(format!("the house rule `{}` needs {missing}, and the deck has none", self.name));
                return Err(error
                    .at(self.place.clone())
                    .help(format!("{help}change `house_rules.{}.{param}`", self.name)));
            }
        }
        Ok(())
    }

    /// The cards that the blanks of its sentence name.
    pub fn cards_named(&self, ranks: &Ranks) -> Vec<Card> {
        let blanks = self.sentence.iter().flat_map(Sentence::blanks).filter(|(_, kind)| matches!(kind, Blank::Cards));
        let values = blanks.map(|(param, _)| &self.params[param]).filter(|value| !is_all_cards(value, ranks));
        values.flat_map(|value| named_cards(value, ranks).unwrap_or_default()).collect()
    }

    /// Its `rule`, written out so that it needs no other file. Its keys are among the game's.
    pub(super) fn written_out(&self) -> Value {
        json!({
            "description": self.description,
            "sentence": self.sentence.as_ref().map(|sentence| &sentence.written),
            "script_text": self.script.as_ref().map(|script| &script.text),
            "params": self.params,
        })
    }
}

/// What a blank names that the deck lacks, and the start of some help.
fn missing_from(deck: &[Card], ranks: &Ranks, kind: &Blank, value: &Value) -> Result<Option<(String, &'static str)>> {
    Ok(match kind {
        Blank::Cards if !is_all_cards(value, ranks) => {
            let is_there = |wanted: &Card| deck.iter().any(|card| card == wanted || card.without_suit() == *wanted);
            let missing = named_cards(value, ranks)?.into_iter().find(|card| !is_there(card));
            missing.map(|card| match card == ranks.joker() && ranks.own.is_none() {
                true => ("a joker".to_owned(), "set `deck.jokers` to 2, or "),
                false => (format!("the card `{}`", ranks.spell(card)), ""),
            })
        }
        Blank::Suit => {
            let is_there = deck.iter().any(|card| card.suit().map(Suit::letter) == value.as_str());
            if is_there { None } else { Some((format!("cards of the suit {value}"), "use a deck that has them, or ")) }
        }
        _ => None,
    })
}
