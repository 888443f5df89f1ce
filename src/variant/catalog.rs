//! What a form or an editor offers: the presets, the keys of a rule file, and the names that a script can use.

use std::path::Path;

use serde::Serialize;

use crate::base::{Files, Result};
use crate::rules::keys::{KEYS, Kind};
use crate::rules::{Draft, presets};
use crate::script;

/// A built-in variant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Preset {
    /// What [`Variant::load`](crate::Variant::load) takes.
    pub id: &'static str,
    /// The heading that it is listed under.
    pub group: &'static str,
    /// What its rules are called.
    pub name: String,
    /// Its rule in a sentence.
    pub description: String,
}

/// A key of a rule file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RuleKey {
    /// As in `war.stake`.
    pub path: &'static str,
    /// As in "cards staked".
    pub label: &'static str,
    /// A sentence.
    pub meaning: &'static str,
    /// What it takes.
    pub kind: KeyKind,
    /// Whether it is not set unless a file sets it.
    pub is_optional: bool,
}

/// What a [`RuleKey`] takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each kind's line covers its fields")]
pub enum KeyKind {
    /// Any text.
    Text,
    /// True or false.
    Flag,
    /// One of some words.
    Word { words: Vec<&'static str> },
    /// A number within these bounds.
    Number { least: f64, most: f64, is_whole: bool },
    /// A list, or a map of its own form.
    Other,
}

/// A name that a script can define or use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ScriptName {
    /// `hook`; `global`; or what it follows after a dot: `game`, `card`, `trick`, `zone` or `choice`.
    pub owner: &'static str,
    /// With any parameters, as in `pile(seat)`.
    pub form: String,
}

impl Preset {
    /// In the order in which they are listed.
    pub fn all() -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for (group, ids) in presets::groups() {
            for id in ids {
                let (name, description) = Draft::open(Some(id), None, Files::default())?.name_and_description();
                all.push(Self { id, group, name, description });
            }
        }
        Ok(all)
    }

    /// The text of a built-in file, such as `rules/peace.yaml` or `scripts/peace.rhai`.
    pub fn file(path: &str) -> Option<String> {
        presets::file_at(Path::new(path)).map(|source| source.text.clone())
    }
}

impl RuleKey {
    /// In the order of the manual.
    pub fn all() -> Vec<Self> {
        let kind = |kind: Kind| match kind {
            Kind::Text => KeyKind::Text,
            Kind::Flag => KeyKind::Flag,
            Kind::Word(words) => KeyKind::Word { words: words.to_vec() },
            Kind::Whole(least, most) => KeyKind::Number { least: least as f64, most: most as f64, is_whole: true },
            Kind::Decimal(least, most) => KeyKind::Number { least, most, is_whole: false },
            _ => KeyKind::Other,
        };
        KEYS.iter()
            .map(|key| Self {
                path: key.path,
                label: key.label,
                meaning: key.meaning,
                kind: kind(key.kind),
                is_optional: key.default().is_null(),
            })
            .collect()
    }
}

impl ScriptName {
    /// The hooks first.
    pub fn all() -> Vec<Self> {
        script::vocabulary().into_iter().map(|(owner, form)| Self { owner, form }).collect()
    }
}
