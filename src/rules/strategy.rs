//! Who makes each seat's choices: the `strategies` key, and `--human`.

use std::fmt;
use std::sync::Arc;

use serde_json::{Value, json};

use super::layer::Origin;
use super::named_files::STRATEGY;
use super::node::Node;
use super::{Draft, Edition, Seat};
use crate::base::{Error, Result, Source, limits, numbers, text};

pub const STRATEGY_NAMES: [&str; 6] = ["first", "random", "highest", "lowest", "search", "human"];

#[derive(Clone, Debug)]
pub enum Strategy {
    First,
    Random,
    Highest,
    Lowest,
    /// `effort` is the games played on for each choice, if it is given.
    Search {
        effort: Option<u64>,
    },
    Script(Arc<Source>),
    Human,
}

impl Strategy {
    /// `None` for the path of a script.
    fn built_in(written: &str) -> Result<Option<Self>> {
        let word: String = written.to_lowercase();
        Ok(Some(match (word.as_str(), word.split_once(':')) {
            ("first", _) => Self::First,
            ("random", _) => Self::Random,
            ("highest", _) => Self::Highest,
            ("lowest", _) => Self::Lowest,
            ("human", _) => Self::Human,
            ("search", _) => Self::Search { effort: None },
            _ if word.ends_with(".rhai") => return Ok(None),
            (_, Some(("search", effort))) => {
                let wrong = |why: String| Error::new(format!("the effort in `{written}` is wrong: {why}"));
                Self::Search { effort: Some(numbers::count(effort.trim(), 1, limits::SEARCH_EFFORT).map_err(wrong)?) }
            }
            _ => {
                let help = format!("there are {}, or a file that ends in `.rhai`", text::list(STRATEGY_NAMES, "and"));
                return Err(Error::new(format!("there is no strategy `{written}`")).suggest(
                    &word,
                    STRATEGY_NAMES,
                    help,
                ));
            }
        }))
    }

    /// Whether its answers are kept, since the seed may not give them again.
    pub fn is_logged(&self) -> bool {
        matches!(self, Self::Search { .. } | Self::Human)
    }

    /// As a rule file has it, with a script written out.
    pub(super) fn to_value(&self) -> Value {
        match self {
            Self::Script(source) => json!({ "name": self.to_string(), "script_text": source.text }),
            _ => self.to_string().into(),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "first",
            Self::Random => "random",
            Self::Highest => "highest",
            Self::Lowest => "lowest",
            Self::Human => "human",
            Self::Search { effort: None } => "search",
            Self::Search { effort: Some(effort) } => return write!(f, "search:{effort}"),
            Self::Script(source) => source.name.rsplit(['/', '\\']).next().unwrap_or(""),
        })
    }
}

/// The key's standard form: a list of names, of paths, and of scripts that are written out.
pub(super) fn check(node: &Node) -> Result<Value> {
    let wrong = |node: &Node| {
        Error::new(format!("a strategy is a name or a file, not {}", node.describe()))
            .help("give one for each seat, as in `[search, random]`")
    };
    let named = |written: &str| Strategy::built_in(written.trim()).map(|_| Value::from(written.trim()));
    let item = |node: &Node| match node {
        Node::Map(entries) => {
            let field = |wanted: &str| entries.iter().find(|(name, _)| name == wanted)?.1.written();
            match (field("search"), field("script_text"), field("name"), entries.len()) {
                (Some(effort), .., 1) => named(&format!("search:{effort}")),
                (_, Some(script), None, 1) => Ok(json!({ "name": "script_text", "script_text": script })),
                (_, Some(script), Some(name), 2) => Ok(json!({ "name": name, "script_text": script })),
                _ => Err(wrong(node)),
            }
        }
        _ => named(&node.written().ok_or_else(|| wrong(node))?),
    };
    let list: Vec<Value> = match node {
        Node::List(items) => items.iter().map(item).collect::<Result<_>>()?,
        Node::Text { text, .. } => text.split(',').map(named).collect::<Result<_>>()?,
        _ => vec![item(node)?],
    };
    if !(1..=limits::PLAYERS).contains(&list.len()) {
        return Err(Error::new(format!("`strategies` lists {}, and takes 1 to {}", list.len(), limits::PLAYERS)));
    }
    Ok(list.into())
}

impl Draft {
    /// The strategies as they are listed.
    pub(super) fn read_strategies(&mut self) -> Result<Vec<Strategy>> {
        let Some(setting) = self.settings.get("strategies").cloned() else { return Ok(vec![Strategy::Random]) };
        let read = |item: &Value| {
            let field = |name: &str| item[name].as_str().unwrap_or("");
            let Some(written) = item.as_str() else {
                return Ok(Strategy::Script(Source::new(field("name"), field("script_text"))));
            };
            match Strategy::built_in(written)? {
                Some(strategy) => Ok(strategy),
                None if matches!(setting.origin, Origin::Saved) => Err(Error::new("saved rules cannot name a file")),
                None => self.read_named("strategies", written, &STRATEGY).map(Strategy::Script),
            }
        };
        setting.value.as_array().into_iter().flatten().map(read).collect()
    }

    /// One for each of the players called `names`. A short list starts again.
    pub(super) fn strategies_by_seat(&self, names: &[String]) -> Result<Vec<Strategy>> {
        let listed: &[Strategy] = self.strategies.as_deref().unwrap_or(&[Strategy::Random]);
        // A later file or override may seat fewer players than the list was written for.
        let is_outdated = self.layer("players").max(self.layer("deal")) > self.layer("strategies");
        if listed.len() > names.len() && !is_outdated && self.edition == Edition::Current {
            let error = Error::new(format!("{} strategies are listed for {} players", listed.len(), names.len()));
            return Err(self.blame("strategies", error.help("the list is by seat: shorten it, or set `players`")));
        }
        let mut by_seat: Vec<Strategy> = listed.iter().cycle().take(names.len()).cloned().collect();
        for person in &self.people {
            let seat = Seat::parse(person, names).map_err(|error| error.note("it was given to a person to play"))?;
            by_seat[seat.index()] = Strategy::Human;
        }
        Ok(by_seat)
    }
}
