//! The rule files and scripts that are built into the program.

use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::base::{Error, Files, Source, text};

static RULES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rules");
static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// In alphabetical order.
pub fn names() -> Vec<&'static str> {
    let files = RULES.files().map(|file| file.path()).filter(|path| path.extension().is_some_and(|end| end == "yaml"));
    let mut names: Vec<&str> = files.filter_map(|path| path.file_stem()?.to_str()).collect();
    names.sort_unstable();
    names
}

/// Each heading, with its presets.
pub fn groups() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    listed(include_str!("../../rules/index.txt"))
}

/// Each heading, with its built-in house rules. Some of those are presets.
pub fn house_rule_groups() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    listed(include_str!("../../rules/house/index.txt"))
}

fn listed(index: &'static str) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let lines = index.lines().filter_map(|line| line.split_once(": "));
    lines.map(|(heading, names)| (heading, names.split(' ').collect()))
}

/// The rule file of a preset or a built-in house rule, by its name in any letter case, with `-`, `_` or spaces.
pub fn rule_file(name: &str) -> Option<Arc<Source>> {
    let file = format!("{}.yaml", text::snake_case(name).replace('_', "-"));
    embedded(&RULES, "rules", &file).or_else(|| embedded(&RULES, "rules", &format!("house/{file}")))
}

/// The built-in file that a path such as `rules/peace.yaml` or `../scripts/peace.rhai` stands for.
pub fn file_at(path: &Path) -> Option<Arc<Source>> {
    [(&RULES, "rules"), (&SCRIPTS, "scripts")]
        .into_iter()
        .find_map(|(files, folder)| embedded(files, folder, name_inside(folder, path)?))
}

pub fn unknown(name: &str, files: &Files) -> Error {
    let error = Error::new(format!("there is no preset `{name}`"));
    match ["yaml", "yml"].map(|end| format!("{name}.{end}")).iter().find(|file| files.exists(Path::new(file))) {
        Some(file) => error.help(format!("for the file, write `{file}`")),
        None if files.is_folder(Path::new(name)) => {
            error.help(format!("`{name}` is a folder; name a rule file inside it"))
        }
        None => error.suggest(name, names(), "`classic` is one; a file's name needs a `.` or a `/` in it"),
    }
}

pub fn unknown_house_rule(name: &str, files: &Files) -> Error {
    let error = Error::new(format!("there is no house rule `{name}`"));
    match ["yaml", "yml", "rhai"].map(|end| format!("{name}.{end}")).iter().find(|file| files.exists(Path::new(file))) {
        Some(file) => error.help(format!("for the file, write `{file}` as its `rule`")),
        None => {
            let known = house_rule_groups().flat_map(|(_, names)| names).chain(names());
            error.suggest(
                name,
                known,
                "the name is a built-in rule or a preset, unless `rule` gives one of those or a path",
            )
        }
    }
}

fn name_inside<'a>(folder: &str, path: &'a Path) -> Option<&'a str> {
    if path.parent()?.ends_with(folder) { path.file_name()?.to_str() } else { None }
}

fn embedded(files: &Dir<'_>, folder: &str, name: &str) -> Option<Arc<Source>> {
    Some(Source::new(format!("{folder}/{name}"), files.get_file(name)?.contents_utf8()?))
}
