//! What a strategy's script must define, and what its two arguments have.

use std::sync::Arc;

use rhai::AST;

use super::definitions::is_closure_name;
use super::signatures::{MOST_WARNINGS, definition};
use super::usage::Usage;
use crate::base::{Error, Result, Source, text};
use crate::script::api::{CHOICE_PROPERTIES, GAME_PROPERTIES};
use crate::script::errors::{self, game_method};

const FORM: &str = "write `fn choose(choice, view)`, and return one of `choice.options`";

pub fn check(source: &Arc<Source>, ast: &AST, usage: &Usage, warnings: &mut Vec<Error>) -> Result<()> {
    let mut names: Vec<&str> = ast.iter_functions().map(|function| function.name).collect();
    names.retain(|name| !is_closure_name(name));
    names.sort_unstable();
    let here = |name: &str, error: Error| error.at(definition(source, name));
    match ast.iter_functions().find(|function| function.name == "choose" && function.params.len() == 2) {
        Some(function) if function.params == ["view", "choice"] => {
            return Err(here("choose", Error::new("the parameters of `choose` are the wrong way round").help(FORM)));
        }
        Some(_) => {}
        None if names.contains(&"choose") => {
            return Err(here("choose", Error::new("`choose` must have 2 parameters").help(FORM)));
        }
        None => {
            let error = Error::new(format!("the strategy `{}` does not define `choose`", source.name)).help(FORM);
            return Err(here(text::nearest("choose", names).unwrap_or("choose"), error));
        }
    }
    for name in names.into_iter().filter(|name| *name != "choose" && !usage.mentions(name)).take(MOST_WARNINGS) {
        let warning = Error::new(format!("nothing calls `{name}`")).help("of a strategy, only `choose` is run");
        warnings.push(here(name, warning));
    }
    let of_view = [GAME_PROPERTIES, &["seat", "history"]].concat();
    for (owner, known) in [("choice", CHOICE_PROPERTIES), ("view", &of_view)] {
        if let Some(name) = usage.properties_of(owner).find(|name| !known.contains(&name.text.as_str())) {
            let error = Error::new(format!("`{owner}` has no property `{}`", name.text));
            let error = match game_method(&name.text) {
                Some(form) if owner == "view" => error.help(format!("it is a method: write `view.{form}`")),
                _ if name.text == "hand" => error.help("write `view.zone(\"hand\", view.seat).cards`"),
                _ => error.suggest(&name.text, known.iter().copied(), format!("it has {}", text::list(known, "and"))),
            };
            return Err(error.at(errors::place(source, name.at)));
        }
    }
    Ok(())
}
