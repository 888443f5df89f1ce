//! Who makes each seat's choices: the `strategies` key.

use std::fmt;
use std::sync::Arc;

use serde_json::{Value, json};

use super::node::Node;
use crate::base::{Error, Result, Source, limits, numbers, text};

pub const STRATEGY_NAMES: [&str; 8] = ["first", "random", "highest", "lowest", "beginner", "search", "best", "human"];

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
    Beginner,
    Best,
    Script(Arc<Source>),
    Human,
}

impl Strategy {
    /// `None` for the path of a script.
    pub(super) fn built_in(written: &str) -> Result<Option<Self>> {
        let word = written.to_lowercase();
        Ok(Some(match (word.as_str(), word.split_once(':')) {
            ("first", _) => Self::First,
            ("random", _) => Self::Random,
            ("highest", _) => Self::Highest,
            ("lowest", _) => Self::Lowest,
            ("beginner", _) => Self::Beginner,
            ("best", _) => Self::Best,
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
        matches!(self, Self::Search { .. } | Self::Beginner | Self::Best | Self::Human)
    }

    /// As a rule file has it, with a script written out.
    pub fn to_value(&self) -> Value {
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
            Self::Beginner => "beginner",
            Self::Best => "best",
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
    let list = match node {
        Node::List(items) => items.iter().map(item).collect::<Result<_>>()?,
        Node::Text { text, .. } => text.split(',').map(named).collect::<Result<_>>()?,
        _ => vec![item(node)?],
    };
    if !(1..=limits::PLAYERS).contains(&list.len()) {
        return Err(Error::new(format!("`strategies` lists {}, and takes 1 to {}", list.len(), limits::PLAYERS)));
    }
    Ok(list.into())
}
