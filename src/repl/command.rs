//! A typed line becomes a [`Command`].

use super::help::{self, CommandInfo};
use crate::base::{Error, Result, limits, numbers};

pub enum Command<'a> {
    Step(u64),
    UntilWar,
    Until(&'a str),
    Back(u64),
    Goto(u64),
    Show,
    ShowJson,
    Peek(Option<&'a str>),
    Seen,
    Odds(Option<u64>),
    Simulate(Option<u64>),
    Hint,
    Count,
    Rules(Option<&'a str>),
    Presets,
    Human(&'a str),
    Set(&'a str),
    With(Option<&'a str>),
    Without(&'a str),
    Reload,
    New(Option<u64>),
    Deal(&'a str),
    Eval(&'a str),
    /// `None` switches it over.
    Trace(Option<bool>),
    Log(Option<&'a str>),
    Save(&'a str),
    Load(&'a str),
    Help(Option<&'static CommandInfo>),
    HelpOnHooks,
    Quit,
}

impl Command<'_> {
    /// Whether another question may take the place of the current one.
    pub fn changes_the_game(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Back(_)
                | Goto(_)
                | Rules(Some(_))
                | Human(_)
                | Set(_)
                | With(Some(_))
                | Without(_)
                | Reload
                | New(_)
                | Deal(_)
                | Load(_)
        )
    }
}

/// An empty line is one step.
pub fn parse(line: &str) -> Result<Command<'_>> {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
    let entry = help::find(if word.is_empty() { "step" } else { word })?;
    let wrong = |what: String| Error::new(what).help(format!("write `{}`, as in `{}`", entry.usage(), entry.example));
    let given = Some(rest).filter(|rest| !rest.is_empty());
    let needed = || given.ok_or_else(|| wrong(format!("`{}` needs something after it", entry.name)));
    let number = |text: &str, least: u64, most: u64| {
        numbers::count(text, least, most).map_err(|why| wrong(format!("{why}, not `{text}`")))
    };
    let count_or = |default: u64| given.map_or(Ok(default), |text| number(text, 0, u64::MAX));
    Ok(match (entry.name, rest.to_lowercase().as_str()) {
        ("step", _) => Command::Step(count_or(1)?),
        ("run", "") | ("until", "end") => Command::Step(u64::MAX),
        ("until", "war") => Command::UntilWar,
        ("until", _) => Command::Until(needed()?),
        ("back", _) => Command::Back(count_or(1)?),
        ("goto", _) => Command::Goto(number(needed()?, 0, u64::MAX)?),
        ("restart", "") => Command::Goto(0),
        ("show", "") => Command::Show,
        ("show", "json") => Command::ShowJson,
        ("peek", _) => Command::Peek(given),
        ("seen", "") => Command::Seen,
        ("odds", _) => Command::Odds(given.map(|text| number(text, 1, limits::GAMES)).transpose()?),
        ("simulate", _) => Command::Simulate(given.map(|text| number(text, 1, limits::GAMES)).transpose()?),
        ("hint", "") => Command::Hint,
        ("count", "") => Command::Count,
        ("rules", _) => Command::Rules(given.map(unquoted)),
        ("presets", "") => Command::Presets,
        ("human", _) => Command::Human(unquoted(needed()?)),
        ("set", _) => Command::Set(unquoted(needed()?)),
        ("with", _) => Command::With(given.map(unquoted)),
        ("without", _) => Command::Without(unquoted(needed()?)),
        ("reload", "") => Command::Reload,
        ("new", _) => Command::New(given.map(|text| number(text, 0, u64::MAX)).transpose()?),
        ("deal", _) => Command::Deal(needed()?),
        ("eval", _) => Command::Eval(needed()?),
        ("trace", "on") => Command::Trace(Some(true)),
        ("trace", "off") => Command::Trace(Some(false)),
        ("trace", "") => Command::Trace(None),
        ("log", _) => Command::Log(given.map(unquoted)),
        ("save", _) => Command::Save(unquoted(needed()?)),
        ("load", _) => Command::Load(unquoted(needed()?)),
        ("help", "hooks" | "hook") => Command::HelpOnHooks,
        ("help", _) => Command::Help(rest.split_whitespace().next().map(help::find).transpose()?),
        ("quit", "") => Command::Quit,
        _ => return Err(wrong(format!("`{}` does not take `{rest}`", entry.name))),
    })
}

/// A path needs no quotes here, but people who know a shell add them.
fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}
