//! `rule("war.stake")` and `number_facts()`, by which a script can follow the rule file and its deck.

use std::sync::Arc;

use rhai::{Array, Dynamic, Engine};

use super::values::{self, Answer, raise};
use crate::rules::Rules;

pub fn register(engine: &mut Engine, rules: &Arc<Rules>) {
    let facts: Array = rules
        .ranks()
        .own
        .iter()
        .flat_map(|own| {
            own.facts().filter(|&place| own.has_numbers(place)).map(|place| own.attributes[place].name.clone().into())
        })
        .collect();
    engine.register_fn("number_facts", move || facts.clone());
    let rules = rules.clone();
    engine.register_fn("rule", move |key: &str| -> Answer<Dynamic> {
        rules.value_for_script(key).map(values::from_json).map_err(raise)
    });
}
