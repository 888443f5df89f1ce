//! One rule file or one override, as a list of checked values that remember where they stand.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::keys::{self, EXCLUSIVE, Key, Kind};
use super::node::Node;
use super::yaml::{Document, Part, Route};
use super::{tests_key, values, zones_key};
use crate::base::{Error, Place, Result, Source, limits, text};

/// One override of the rules, and where it was typed.
#[derive(Clone, Debug)]
pub struct Change {
    key: String,
    value: Typed,
    source: Arc<Source>,
    home: Home,
}

#[derive(Clone, Debug)]
enum Typed {
    /// YAML, which starts at this byte of the source.
    Yaml(usize),
    /// The whole source, as it is.
    Text,
}

#[derive(Clone)]
pub struct Entry {
    pub key: &'static Key,
    /// `Null` resets the key.
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Origin {
    File {
        document: Arc<Document>,
        route: Route,
        home: Home,
    },
    Override(Change),
    /// A saved game, whose values were checked once already.
    Saved,
}

/// What a file's relative paths start from.
#[derive(Clone, Debug)]
pub enum Home {
    /// That of a rule file, which may be someone else's.
    Folder(PathBuf),
    /// The user gave the path, and it starts from the current folder.
    Typed,
    BuiltIn,
}

impl Home {
    /// `None` for the files that are built in.
    pub(super) fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Typed => Some(Path::new("")),
            Self::BuiltIn => None,
        }
    }
}

impl Change {
    /// `KEY=VALUE`, with the value in YAML. `label` says where it came from, as in `--set`.
    pub fn assignment(label: &str, written: &str) -> Result<Self> {
        Self::assignment_in(Source::new(label, written), Home::Typed)
    }

    /// The same, with paths that start from `home`.
    pub(super) fn assignment_in(source: Arc<Source>, home: Home) -> Result<Self> {
        let Some((key, _)) = source.text.split_once('=') else {
            return Err(Error::new(format!("`{}` is not KEY=VALUE", source.text)).help("write it as in `war.stake=1`"));
        };
        Ok(Self { key: key.trim().to_owned(), value: Typed::Yaml(key.len() + 1), source: source.clone(), home })
    }

    /// Sets `key` to the whole of `source`, with no YAML in between.
    pub fn text(key: &str, source: Arc<Source>) -> Self {
        Self { key: key.to_owned(), value: Typed::Text, source, home: Home::Typed }
    }

    /// The key in its standard spelling.
    pub fn key(&self) -> String {
        standard_path(&self.key)
    }

    pub fn value(&self) -> &str {
        &self.source.text[self.value_start()..]
    }

    fn value_start(&self) -> usize {
        if let Typed::Yaml(start) = self.value { start } else { 0 }
    }

    fn is_bare_text(&self) -> bool {
        let written: &str = self.value().trim();
        let would_change: bool = if self.key() == "deal" {
            written.contains('\n') && !written.contains('/')
        } else {
            written.contains('\n') || written.contains(" #")
        };
        would_change && !written.starts_with(['"', '\'', '|', '>', '[']) && !written.starts_with("- ")
    }

    pub(super) fn entries(&self) -> Result<Vec<Entry>> {
        let origin = Origin::Override(self.clone());
        let written = self.value();
        let as_text = Node::Text { text: written.to_owned(), quoted: true };
        let takes_text = keys::find(&self.key()).is_some_and(|key| matches!(key.kind, Kind::Text | Kind::Deal));
        let node = match self.value {
            Typed::Text => as_text,
            Typed::Yaml(_) if written.trim().is_empty() => {
                let error = Error::new(format!("`{}` has no value", self.key)).at(origin.place(Part::Key));
                return Err(error.help("put one after the `=`; `null` resets a key"));
            }
            // YAML would fold the lines of bare text into one, and drop whatever follows a ` #`.
            Typed::Yaml(_) if takes_text && self.is_bare_text() => {
                Node::Text { text: written.trim().to_owned(), quoted: true }
            }
            Typed::Yaml(_) => match Document::parse(&Source::new(&self.source.name, written)) {
                // `deal=* / A` and `name=War: fast` are plain enough, whatever YAML makes of them.
                Ok((_, Node::Map(_))) | Err(_) if takes_text => as_text,
                parsed => parsed?.1,
            },
        };
        let mut walk = Walk::default();
        walk.visit(&self.key, &node, origin)?;
        Ok(walk.entries)
    }
}

impl Origin {
    pub fn place(&self, part: Part) -> Option<Place> {
        match self {
            Self::File { document, route, .. } => document.locate(route, part),
            Self::Override(change) => Some(change.source.place(match part {
                Part::Key => 0..change.value_start().saturating_sub(1),
                Part::Value => change.value_start()..change.source.text.len(),
            })),
            Self::Saved => None,
        }
    }

    /// The place of some bytes of the text `value`, or else of the value as a whole.
    pub fn place_within(&self, value: &str, span: std::ops::Range<usize>) -> Option<Place> {
        let whole = self.place(Part::Value)?;
        Some(whole.within(value, span).unwrap_or(whole))
    }

    pub fn home(&self) -> Home {
        match self {
            Self::File { home, .. } | Self::Override(Change { home, .. }) => home.clone(),
            Self::Saved => Home::Folder(PathBuf::new()),
        }
    }

    pub(super) fn child(&self, index: usize) -> Self {
        let mut child = self.clone();
        if let Self::File { route, .. } = &mut child {
            route.push(index);
        }
        child
    }

    /// `war:` with nothing under it changes nothing, while `war: null` resets the section.
    fn is_blank(&self) -> bool {
        matches!(self, Self::File { .. })
            && !self.place(Part::Value).is_some_and(|place| place.rest_of_line().starts_with(['n', 'N', '~']))
    }
}

pub fn file_entries(source: &Source, home: Home) -> Result<Vec<Entry>> {
    let (document, root) = Document::parse(source)?;
    entries(&root, Origin::File { document: Arc::new(document), route: Route::new(), home })
}

pub fn entries(root: &Node, origin: Origin) -> Result<Vec<Entry>> {
    let mut walk = Walk::default();
    match root {
        Node::Null => {}
        Node::Map(children) => walk.children("", children, &origin)?,
        _ => {
            let error = Error::new("a rule file is made of `key: value` lines").at(origin.place(Part::Value));
            return Err(error.help("put a colon and a space after each key, as in `players: 3`"));
        }
    }
    Ok(walk.entries)
}

fn standard_path(written: &str) -> String {
    text::join(written.split('.').map(text::snake_case), ".")
}

#[derive(Default)]
struct Walk {
    entries: Vec<Entry>,
    seen: HashSet<String>,
}

impl Walk {
    fn children(&mut self, prefix: &str, children: &[(String, Node)], origin: &Origin) -> Result<()> {
        let mut numbered = children.iter().enumerate();
        numbered.try_for_each(|(index, (name, node))| self.visit(&format!("{prefix}{name}"), node, origin.child(index)))
    }

    fn visit(&mut self, written: &str, node: &Node, origin: Origin) -> Result<()> {
        let path = standard_path(written);
        let at_key = |error: Error| error.at(origin.place(Part::Key));
        let at_value = |error: Error| error.at(origin.place(Part::Value));
        let identity: String = if path.starts_with("params.") { text::param_name(written) } else { path.clone() };
        if !self.seen.insert(identity) {
            return Err(at_key(Error::new(format!("`{path}` is set twice")).help("keep one of them, or join the two")));
        }
        let first_in_section = keys::in_section(&path).next();
        let is_section = first_in_section.is_some() || path == "params" || path == "zones";
        match (node, keys::find(&path), first_in_section) {
            (Node::Null, ..) if is_section && origin.is_blank() => {}
            (Node::Map(children), ..) if is_section => self.children(&format!("{path}."), children, &origin)?,
            (_, Some(key), _) => {
                if matches!(key.kind, Kind::Tests) {
                    tests_key::read(node, &origin)?;
                }
                let value = values::check(key, node).map_err(at_value)?;
                self.refuse_exclusive(key, &value).map_err(at_key)?;
                self.entries.push(Entry { key, value, origin });
            }
            (Node::Null, _, Some(_)) => {
                let reset = |key: &'static Key| Entry { key, value: Value::Null, origin: origin.clone() };
                self.entries.extend(keys::in_section(&path).map(reset));
            }
            (.., Some(first)) => {
                let names = text::list(keys::in_section(&path).map(|key| key.section_and_name().1), "and");
                let error = Error::new(format!("`{path}` is a section, so it cannot be {}", node.describe()));
                let example = first.section_and_name().1;
                let help =
                    format!("its keys are {names}; write `{example}: VALUE` under it, with a space after the colon");
                return Err(at_value(error.help(help)));
            }
            _ if path.starts_with("zones.") => {
                let value = zones_key::check(&path.split('.').skip(1).collect::<Vec<_>>(), node).map_err(at_value)?;
                self.entries.extend(keys::find("zones").map(|key| Entry { key, value, origin }));
            }
            _ if path.starts_with("params.") => {
                let names: Vec<&str> = written.split('.').skip(1).collect();
                if names.len() > limits::NESTING {
                    return Err(at_key(Error::new(format!("`params` may nest at most {} deep", limits::NESTING))));
                }
                let value = values::param(node).map_err(at_value)?;
                let value = names.iter().rev().fold(value, |value, name| json!({ name.trim(): value }));

                self.entries.extend(keys::find("params").map(|key| Entry { key, value, origin }));
            }
            _ => return Err(at_key(keys::unknown(&path))),
        }
        Ok(())
    }

    fn refuse_exclusive(&self, key: &Key, value: &Value) -> Result<()> {
        let is_set = |path: &str| self.entries.iter().any(|entry| entry.key.path == path && !entry.value.is_null());
        match EXCLUSIVE.iter().find(|pair| pair.contains(&key.path)) {
            Some([one, other]) if !value.is_null() && (is_set(one) || is_set(other)) => {
                Err(Error::new(format!("`{one}` and `{other}` cannot both be set")).help("keep one of them"))
            }
            _ => Ok(()),
        }
    }
}
