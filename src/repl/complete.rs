//! What Tab offers.

use std::path::Path;

use super::help::{self, COMMANDS};
use crate::base::{Files, text};
use crate::cards::notation;
use crate::engine::{Choice, PICK_UP};
use crate::rules::{Rules, keys, presets};

/// Where the part to replace starts in `line`, and what could replace it.
pub fn complete(line: &str, rules: &Rules) -> (usize, Vec<String>) {
    let words = |words: &[&str]| words.iter().map(ToString::to_string).collect();
    let commands = |end: &str| COMMANDS.iter().map(|entry| format!("{}{end}", entry.name)).collect();
    let (part, mut all): (&str, Vec<String>) = match line.trim_start().split_once(' ') {
        None => (line.trim_start(), commands(" ")),
        Some((command, rest)) => {
            let rest = rest.trim_start();
            match (help::find(command).map_or("", |entry| entry.name), rest.split_once('=')) {
                ("help", _) => (rest, [commands(""), words(&["hooks"])].concat()),
                ("show", _) => (rest, words(&["json"])),
                ("until", _) => (rest, words(&["war"])),
                ("trace", _) => (rest, words(&["on", "off"])),
                ("rules", _) => (rest, [words(&presets::names()), paths(rest, &["yaml", "yml"])].concat()),
                ("with", _) => {
                    let built_in = presets::house_rule_groups().flat_map(|(_, names)| words(&names));
                    (rest, built_in.chain(paths(rest, &["yaml", "yml", "rhai"])).collect())
                }
                ("without", _) => (rest, rules.house_rules.iter().map(|rule| rule.name.clone()).collect()),
                ("save" | "load" | "log", _) => (rest, paths(rest, &[])),
                ("set", Some(("script", value))) => (value, paths(value, &["rhai"])),
                ("set", Some(("deck.cards", value))) => (value, paths(value, &["csv", "tsv", "txt", "xlsx", "ods"])),
                ("deal", _) => {
                    (last_word(rest), rules.ranks().names().iter().map(|name| notation::quoted(name)).collect())
                }
                ("set", Some((key, value))) => (value, words(keys::find(key.trim()).map_or(&[], |key| key.choices()))),
                ("set", None) => {
                    let keys = keys::KEYS
                        .iter()
                        .map(|key| key.path)
                        .filter(|path| !["extends", "house_rules", "params", "tests"].contains(path));
                    let of_house_rules = rules
                        .house_rules
                        .iter()
                        .flat_map(|rule| rule.params.keys().map(|param| format!("house_rules.{}.{param}=", rule.name)));
                    (
                        rest,
                        keys.map(|path| format!("{path}="))
                            .chain(rules.params.keys().map(|name| format!("params.{name}=")))
                            .chain(of_house_rules)
                            .collect(),
                    )
                }
                _ => (rest, Vec::new()),
            }
        }
    };
    all.retain(|candidate| candidate.starts_with(part) && text::clean(candidate) == *candidate);
    all.sort();
    (line.len() - part.len(), all)
}

/// The same at a question, where an option comes before a command.
pub fn complete_answer(line: &str, choice: &Choice, rules: &Rules) -> (usize, Vec<String>) {
    if let Some(command) = line.strip_prefix(':') {
        let (start, all) = complete(command, rules);
        return (start + 1, all);
    }
    let is_list = choice.question == PICK_UP;
    let part = if is_list { last_word(line) } else { line.trim_start() };
    let names = choice.options.iter().map(|option| option.spell(rules.ranks()));
    let mut all: Vec<String> = names.map(|name| if is_list { notation::quoted(&name) } else { name }).collect();
    all.retain(|name| name.to_lowercase().starts_with(&part.to_lowercase()));
    all.dedup();
    if all.is_empty() { complete(line, rules) } else { (line.len() - part.len(), all) }
}

/// From an open quote, or else from the last space.
pub(super) fn last_word(line: &str) -> &str {
    let is_open = line.matches('"').count() % 2 == 1;
    &line[if is_open { line.rfind('"') } else { line.rfind([' ', '/', ',']).map(|at| at + 1) }.unwrap_or(0)..]
}

/// The folders, and the files with one of `endings` if any are given, beside what is typed.
fn paths(typed: &str, endings: &[&str]) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind(['/', '\\']).map_or(0, |at| at + 1));
    let entries = Files::default().resolve(Path::new("."), folder).read_dir().into_iter().flatten().flatten();
    let offer = |entry: std::fs::DirEntry| {
        let name =
            entry.file_name().into_string().ok().filter(|name| !name.starts_with('.') || start.starts_with('.'))?;
        let is_wanted = endings.is_empty() || name.rsplit('.').next().is_some_and(|ending| endings.contains(&ending));
        if entry.path().is_dir() {
            Some(format!("{folder}{name}/"))
        } else {
            is_wanted.then(|| format!("{folder}{name}"))
        }
    };
    entries.filter_map(offer).collect()
}
