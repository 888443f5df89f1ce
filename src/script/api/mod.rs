//! What scripts can call, written once for Rhai and for compiled code.

mod card;
mod choice;
mod comparisons;
mod function;
mod game;
mod history;
mod host;
mod lists;
mod predicates;
mod rules;
mod state;
mod strength;
mod switch;
mod trick;
pub mod values;
mod zones;

use rhai::Engine;

use crate::base::Error;
use crate::rules::Edition;

pub use card::{CARD_PROPERTIES, CardProperty, are_same_card, attribute, card_property};
pub use card::{means_strength, no_attribute, rank_constants, spell, strength_so_far};
pub use choice::{CHOICE_PROPERTIES, from_choice, option_index};
pub use function::{Function, Owner, Run};
pub use game::{GAME_METHODS, GAME_PROPERTIES};
pub use history::HISTORY_KEYS;
pub use host::{Call, Caller, Host, Loan, SharedLoan};
pub use lists::insertion_sort;
pub use strength::{label, to_strength};
pub use switch::{SWITCH_KEY, standard_number};
pub use trick::TRICK_PROPERTIES;
pub use zones::ZONE_PROPERTIES;

/// What any script can call on the game, a trick or a zone.
const FUNCTIONS: &[&[Function]] =
    &[game::READING, game::CHANGING, game::EFFECTS, zones::FUNCTIONS, choice::FUNCTIONS, trick::FUNCTIONS];

/// The methods of this name that take so many arguments, or with `None` the properties.
pub fn find(name: &str, arguments: Option<usize>) -> impl Iterator<Item = &'static Function> {
    let all = FUNCTIONS.iter().copied().flatten().chain([&choice::SEAT, &history::HISTORY]);
    all.filter(move |function| function.name == name && function.arguments == arguments)
}

pub fn register(engine: &mut Engine, loan: &SharedLoan) {
    comparisons::register(engine);
    // What `catch (e)` gets from this program's own functions.
    engine
        .register_type_with_name::<Error>("error")
        .register_get("message", |error: &mut Error| error.message().to_owned());
    for name in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(name, |error: &mut Error| error.message().to_owned());
    }
    let rules = loan.borrow().table.rules.clone();
    if rules.edition != Edition::First {
        comparisons::register_own_types(engine);
        predicates::register(engine);
        switch::register(engine);
    }
    values::register_types(engine);
    lists::register(engine);
    rules::register(engine, &rules);
    card::register(engine, loan);
    trick::register_verdicts(engine, rules.players());
    strength::register(engine);
    state::register(engine, loan);
    for function in FUNCTIONS.iter().copied().flatten() {
        function.register(engine, loan);
    }
}

/// Adds what only a strategy has.
pub fn register_view(engine: &mut Engine, loan: &SharedLoan) {
    choice::SEAT.register(engine, loan);
    history::HISTORY.register(engine, loan);
}
