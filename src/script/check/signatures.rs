//! Which of a script's functions are hooks, and whether they are spelt and shaped as hooks.

use std::sync::Arc;

use rhai::AST;

use super::definitions::is_closure_name;
use super::usage::Usage;
use crate::base::{Error, Place, Result, Source, text};
use crate::engine::{Hook, HookSet};
use crate::script::api::CARD_PROPERTIES;

/// How many functions that nothing calls get a warning.
pub(super) const MOST_WARNINGS: usize = 10;

/// A hook's parameters before `game`, and whether `game` can be left off.
fn shape(hook: Hook) -> (&'static [&'static str], bool) {
    match hook {
        Hook::RankCard => (&["card"], true),
        Hook::Beats => (&["a", "b"], true),
        Hook::RankHand => (&["cards"], true),
        Hook::StakeSize => (&["card", "depth"], true),
        Hook::PickUp => (&["cards", "seat"], true),
        Hook::ChooseCard => (&["seat"], false),
        Hook::Judge => (&["leaders"], false),
        Hook::OnTrick => (&["trick"], false),
        Hook::EndCondition | Hook::OnStart | Hook::PlayTrick | Hook::OnTrickStart | Hook::OnWar => (&[], false),
    }
}

/// How many of a function's first parameters are single cards, if it is a hook.
pub fn card_parameters(function: &str) -> usize {
    match function {
        "rank_card" | "stake_size" => 1,
        "beats" => 2,
        _ => 0,
    }
}

/// How many parameters a hook has in the form that the script defines.
pub fn parameter_count(hook: Hook, defined: HookSet) -> usize {
    shape(hook).0.len() + usize::from(!defined.is_pure(hook))
}

/// `beats(a, b)`
pub fn shortest_form(hook: Hook) -> String {
    let (parameters, can_be_pure) = shape(hook);
    let mut parameters = parameters.to_vec();
    if !can_be_pure {
        parameters.push("game");
    }
    format!("{}({})", hook.name(), parameters.join(", "))
}

fn advice(hook: Hook) -> String {
    let (parameters, can_be_pure) = shape(hook);
    let form = |parameters: &[&str]| format!("`fn {}({})`", hook.name(), parameters.join(", "));
    let full = form(&[parameters, &["game"]].concat());
    if can_be_pure { format!("write {} or {full}", form(parameters)) } else { format!("write {full}") }
}

/// Where `fn name` stands; the last such place if there are several.
pub fn definition(source: &Arc<Source>, name: &str) -> Option<Place> {
    let is_definition = |&(at, _): &(usize, &str)| {
        let before = &source.text[..at];
        let after = &source.text[at + name.len()..];
        let line = before.rsplit('\n').next().unwrap_or(before);
        after.trim_start().starts_with('(') && before.trim_end().ends_with("fn") && !line.contains("//")
    };
    source.text.rmatch_indices(name).find(is_definition).map(|(at, _)| source.word_at(at))
}

/// Finds the hooks. A function that nothing calls is an error if it is nearly one, else a warning.
pub fn hooks(
    source: &Arc<Source>,
    ast: &AST,
    usage: &Usage,
    is_trusted: bool,
    warnings: &mut Vec<Error>,
) -> Result<HookSet> {
    let mut functions: Vec<_> = ast.iter_functions().filter(|function| !is_closure_name(function.name)).collect();
    functions.sort_by_key(|function| (function.name, function.params.len()));
    let mut found = HookSet::default();
    for function in functions {
        let name = function.name;
        let written = &function.params;
        let here = |error: Error| error.at(definition(source, name));
        let Some(hook) = Hook::ALL.into_iter().find(|hook| hook.name() == name) else {
            let is_used = usage.mentions(name);
            let near = text::nearest(name, Hook::ALL.map(Hook::name));
            if !is_trusted && (name.starts_with("on_") || (near.is_some() && !is_used)) {
                let all = format!("names that start with `on_` are kept for hooks, which are {}", all_hooks());
                let error = Error::new(format!("`{name}` is not a hook, so it would never run"));
                return Err(here(match (name, written.len()) {
                    ("choose", 2) => error.help("this looks like a strategy; give it as one of the `strategies`"),
                    _ => error.suggest(name, Hook::ALL.map(Hook::name), all),
                }));
            }
            if !is_used && warnings.len() < MOST_WARNINGS {
                let warning = Error::new(format!("`{name}` is not a hook, and nothing calls it"));
                warnings.push(here(warning.help(format!("the hooks are {}", all_hooks()))));
            }
            continue;
        };
        let (parameters, can_be_pure) = shape(hook);
        let is_pure = can_be_pure && written.len() == parameters.len();
        if written.len() != parameters.len() + 1 && !is_pure {
            let error = Error::new(format!("`{name}` cannot have {}", text::counted(written.len(), "parameter")));
            return Err(here(error.help(advice(hook))));
        }
        if written[..parameters.len()].contains(&"game") {
            return Err(here(Error::new(format!("`game` is in the wrong place in `{name}`")).help(advice(hook))));
        }
        let is_read_as_card = |variable: &str| {
            variable != "game" && usage.properties_of(variable).any(|read| CARD_PROPERTIES.contains(&&*read.text))
        };
        if let Some(last) = written.get(parameters.len()).filter(|last| is_read_as_card(last)) {
            let error = Error::new(format!("`{name}` gets the game as `{last}`, and not a card"));
            return Err(here(error.help(advice(hook))));
        }
        if found.has(hook) {
            return Err(here(
                Error::new(format!("`{name}` is defined twice, with and without `game`")).help("keep one form"),
            ));
        }
        found = found.with(hook, is_pure);
    }
    Ok(found)
}

fn all_hooks() -> String {
    text::list(Hook::ALL.map(Hook::name), "and")
}
