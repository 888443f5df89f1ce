//! One rule file or one override, as a list of checked values that remember where they stand.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::keys::{self, EXCLUSIVE, Key, Kind};
use super::node::Node;
use super::origin::{Change, Form, Home, Origin, standard_path};
use super::param::param;
use super::yaml::{Document, Part, Route};
use super::{edits_key, handicap_key, house_rules_key, make_key, tests_key, values, zones_key};
use crate::base::{Error, Result, Source, limits, text};

/// One key, and the checked value that it is given.
#[derive(Clone)]
pub struct Assignment {
    pub key: &'static Key,
    /// `Null` resets the key.
    pub value: Value,
    pub origin: Origin,
}

pub fn change_entries(change: &Change) -> Result<Vec<Assignment>> {
    let origin = Origin::Override(change.clone());
    let written = change.value();
    let as_text = Node::Text { text: written.to_owned(), quoted: true };
    let takes_text = keys::find(&change.key()).is_some_and(|key| matches!(key.kind, Kind::Text | Kind::Deal));
    let node = match change.form {
        Form::Text => as_text,
        Form::Yaml(_) if written.trim().is_empty() => {
            let error = Error::new(format!("`{}` has no value", change.written_key)).at(origin.place(Part::Key));
            return Err(error.help("put one after the `=`; `null` resets a key"));
        }
        // YAML would fold the lines of bare text into one, and drop whatever follows a ` #`.
        Form::Yaml(_) if takes_text && change.is_bare_text() => {
            Node::Text { text: written.trim().to_owned(), quoted: true }
        }
        Form::Yaml(_) => match Document::parse(&Source::new(&change.source.name, written)) {
            // `deal=* / A` and `name=War: fast` are plain enough, whatever YAML makes of them.
            Ok((_, Node::Map(_))) | Err(_) if takes_text => as_text,
            parsed => parsed?.1,
        },
    };
    let mut walk = Walk::default();
    walk.visit(&change.written_key, &node, origin)?;
    Ok(walk.entries)
}

pub fn file_entries(source: &Source, home: Home) -> Result<Vec<Assignment>> {
    let (document, root) = Document::parse(source)?;
    entries(&root, Origin::File { document: Arc::new(document), route: Route::new(), home })
}

pub fn entries(root: &Node, origin: Origin) -> Result<Vec<Assignment>> {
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

#[derive(Default)]
struct Walk {
    entries: Vec<Assignment>,
    seen: HashSet<String>,
}

impl Walk {
    fn children(&mut self, prefix: &str, children: &[(String, Node)], origin: &Origin) -> Result<()> {
        for (index, (name, node)) in children.iter().enumerate() {
            self.visit(&format!("{prefix}{name}"), node, origin.child(index))?;
        }
        Ok(())
    }

    fn visit(&mut self, written: &str, node: &Node, origin: Origin) -> Result<()> {
        let path = standard_path(written);
        let at_key = |error: Error| error.at(origin.place(Part::Key));
        let at_value = |error: Error| error.at(origin.place(Part::Value));
        let identity = if path.starts_with("params.") || path.starts_with("deck.edits.") {
            text::param_name(written)
        } else {
            path.clone()
        };
        if !self.seen.insert(identity) {
            return Err(at_key(Error::new(format!("`{path}` is set twice")).help("keep one of them, or join the two")));
        }
        let first_in_section = keys::in_section(&path).next();
        let is_section =
            first_in_section.is_some() || ["params", "zones", "handicap", "house_rules"].contains(&path.as_str());
        match (node, keys::find(&path), first_in_section) {
            (Node::Null, ..) if is_section && origin.is_blank() => {}
            (Node::Map(children), ..) if path == "house_rules" => {
                for (index, (name, node)) in children.iter().enumerate() {
                    self.house_rule(name, node, origin.child(index))?;
                }
            }
            (Node::Map(children), ..) if is_section => self.children(&format!("{path}."), children, &origin)?,
            (_, Some(key), _) => {
                if matches!(key.kind, Kind::Tests) {
                    tests_key::read(node, &origin)?;
                }
                let value = values::check(key, node).map_err(at_value)?;
                self.refuse_exclusive(key, &value).map_err(at_key)?;
                self.entries.push(Assignment { key, value, origin });
            }
            (Node::Null, _, Some(_)) => {
                let reset = |key: &'static Key| Assignment { key, value: Value::Null, origin: origin.clone() };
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
            _ if path.starts_with("deck.edits.") => {
                let target = written.splitn(3, '.').nth(2).unwrap_or("");
                let value = edits_key::check_one(target, node).map_err(at_value)?;
                self.assign("deck.edits", value, origin);
            }
            _ if let Some(field) = path.strip_prefix("deck.make.") => {
                let value = make_key::check(&Node::Map(vec![(field.to_owned(), node.clone())])).map_err(at_value)?;
                self.assign("deck.make", value, origin);
            }
            _ if path.starts_with("handicap.") => {
                let value = handicap_key::check(written.split_once('.').map_or("", |(_, seat)| seat), node)
                    .map_err(at_value)?;
                self.assign("handicap", value, origin);
            }
            _ if path.starts_with("house_rules.") => {
                let value =
                    house_rules_key::check(&Vec::from_iter(written.split('.').skip(1)), node).map_err(at_value)?;
                self.assign("house_rules", value, origin);
            }
            _ if path.starts_with("zones.") => {
                let value = zones_key::check(&path.split('.').skip(1).collect::<Vec<_>>(), node).map_err(at_value)?;
                self.assign("zones", value, origin);
            }
            _ if path.starts_with("params.") => {
                let names: Vec<&str> = written.split('.').skip(1).collect();
                if names.len() > limits::NESTING {
                    return Err(at_key(Error::new(format!("`params` may nest at most {} deep", limits::NESTING))));
                }
                let value = param(node).map_err(at_value)?;
                let value = names.iter().rev().fold(value, |value, name| json!({ name.trim(): value }));
                self.assign("params", value, origin);
            }
            _ => return Err(at_key(keys::unknown(&path))),
        }
        Ok(())
    }

    /// `name:` with nothing after it would silently leave the rule out.
    fn house_rule(&mut self, name: &str, node: &Node, origin: Origin) -> Result<()> {
        if matches!(node, Node::Null) && origin.is_blank() {
            let error = Error::new(format!("the house rule `{name}` has no value")).at(origin.place(Part::Key));
            return Err(error.help("write `on` after it, or its params under it"));
        }
        self.visit(&format!("house_rules.{name}"), node, origin)
    }

    /// Adds a value for a key that has names under it, such as `zones` for `zones.middle`.
    fn assign(&mut self, path: &str, value: Value, origin: Origin) {
        let key = keys::find(path).expect("the path is one of KEYS");
        self.entries.push(Assignment { key, value, origin });
    }

    fn refuse_exclusive(&self, key: &Key, value: &Value) -> Result<()> {
        let is_on = |value: &Value| !value.is_null() && *value != false;
        let is_set = |path: &str| self.entries.iter().any(|entry| entry.key.path == path && is_on(&entry.value));
        let group = EXCLUSIVE.iter().find(|group| group.contains(&key.path)).copied().unwrap_or_default();
        match group.iter().position(|other| *other != key.path && is_set(other)) {
            Some(other) if is_on(value) => {
                let both = group.iter().filter(|path| [key.path, group[other]].contains(path));
                let both = text::list(both.map(|path| format!("`{path}`")), "and");
                Err(Error::new(format!("{both} cannot both be set")).help("keep one of them"))
            }
            _ => Ok(()),
        }
    }
}
