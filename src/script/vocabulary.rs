//! The names that a script can define or use, for an editor to complete.

use super::api::{
    CARD_PROPERTIES, CHOICE_PROPERTIES, GAME_METHODS, GAME_PROPERTIES, TRICK_PROPERTIES, ZONE_PROPERTIES,
};
use super::check::signatures;
use crate::engine::Hook;

#[rustfmt::skip]
const GLOBALS: &[&str] = &[
    "win(seat, reason)", "draw(reason)", "card(name)", "cards_named(names)", "deck()", "labelled(strength, label)", "rule(key)", "number_facts()", "params",
    "JACK", "QUEEN", "KING", "ACE",
];

/// Each with what it belongs to.
pub fn vocabulary() -> Vec<(&'static str, String)> {
    let lists = [
        ("global", GLOBALS),
        ("game", GAME_PROPERTIES),
        ("game", GAME_METHODS),
        ("card", CARD_PROPERTIES),
        ("trick", TRICK_PROPERTIES),
        ("zone", ZONE_PROPERTIES),
        ("choice", CHOICE_PROPERTIES),
    ];
    let names = lists.into_iter().flat_map(|(owner, names)| names.iter().map(move |&name| (owner, name.to_owned())));
    Hook::ALL.into_iter().map(|hook| ("hook", signatures::shortest_form(hook))).chain(names).collect()
}
