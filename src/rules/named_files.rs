//! The files that rules name: a script, and a table of cards. Each can also be written out in the rules.

use std::path::Path;
use std::sync::Arc;

use super::layer::{Home, Origin};
use super::yaml::Part;
use super::{Draft, presets};
use crate::base::{Error, Result, Source, files, limits, text};
use crate::cards::table;

/// A kind of file that rules can name.
pub(super) struct FileKind {
    pub what: &'static str,
    endings: &'static [&'static str],
    pub limit: usize,
}

pub(super) const RULE_FILE: FileKind =
    FileKind { what: "rule file", endings: &["yaml", "yml", "json"], limit: limits::RULE_FILE_BYTES };
pub(super) const STRATEGY: FileKind = FileKind { what: "strategy", ..SCRIPT };
const SCRIPT: FileKind = FileKind { what: "script", endings: &["rhai"], limit: limits::SCRIPT_BYTES };
const TABLE: FileKind =
    FileKind { what: "table of cards", endings: &["csv", "tsv", "txt"], limit: limits::TABLE_BYTES };

impl FileKind {
    /// A rule file may come from a stranger, so it cannot have any other file read, or a pipe waited on.
    pub fn read(&self, path: &Path, home: &Home) -> Result<Arc<Source>> {
        if matches!(home, Home::Folder(_))
            && !path.is_dir()
            && let Ok(target) = path.canonicalize()
        {
            let has_ending = |path: &Path| {
                path.extension()
                    .is_some_and(|ending| self.endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
            };
            let cannot = |why: &str| Error::new(format!("`{}` cannot be a {}: {why}", path.display(), self.what));
            let endings = text::list(self.endings.iter().map(|ending| format!("`.{ending}`")), "or");
            if !has_ending(path) {
                return Err(cannot(&format!("its name does not end in {endings}")).help("if it is one, rename it"));
            } else if !has_ending(&target) {
                return Err(cannot("it is a link to another kind of file").help("put the file itself in its place"));
            } else if !target.is_file() {
                return Err(cannot("it is a pipe or a device").help("save its contents as an ordinary file"));
            }
        }
        Source::read(path, self.what, self.limit)
    }
}

impl Draft {
    pub(super) fn read_script(&mut self) -> Result<Option<Arc<Source>>> {
        let Some(script) = self.written_out("script_text") else { return self.named_by("script", &SCRIPT) };
        self.refuse_folded_comment(&script)?;
        Ok(Some(script))
    }

    /// YAML joins the lines of text that is not under a `|`, and a `//` then hides all that follows it.
    fn refuse_folded_comment(&self, script: &Source) -> Result<()> {
        let origin = &self.settings["script_text"].origin;
        let place = origin.place(Part::Value).filter(|_| matches!(origin, Origin::File { .. }));
        let Some(place) = place.filter(|place| !place.rest_of_line().starts_with(['|', '"', '\''])) else {
            return Ok(());
        };
        if script.text.lines().any(|line| line.contains("//") && place.within(line, 0..0).is_none()) {
            let error = Error::new("YAML joins the lines of this script, so a `//` comment hides the code after it");
            return Err(error.at(place).help("write `script_text: |`, which keeps the lines apart"));
        }
        Ok(())
    }

    pub(super) fn read_table(&mut self) -> Result<Option<Arc<Source>>> {
        let rows = self
            .settings
            .get("deck.cards")
            .and_then(|set| serde_json::from_value::<Vec<Vec<String>>>(set.value.clone()).ok());
        let listed: Option<Arc<Source>> = rows.map(|rows| Source::new("deck.cards", table::write(&rows)));
        match listed.or_else(|| self.written_out("deck.cards_text")) {
            None => self.named_by("deck.cards", &TABLE),
            text => Ok(text),
        }
    }

    fn written_out(&self, key: &str) -> Option<Arc<Source>> {
        let setting = self.settings.get(key)?;
        let in_file = setting.origin.place(Part::Value).filter(|_| matches!(setting.origin, Origin::File { .. }));
        Some(Source::inside(in_file, key, setting.value.as_str()?))
    }

    fn named_by(&mut self, key: &str, kind: &FileKind) -> Result<Option<Arc<Source>>> {
        let written: Option<String> = self.settings.get(key).and_then(|set| set.value.as_str()).map(String::from);
        written.map(|written| self.read_named(key, &written, kind)).transpose()
    }

    /// Reads a path that `key` has.
    pub(super) fn read_named(&mut self, key: &str, written: &str, kind: &FileKind) -> Result<Arc<Source>> {
        let home = self.settings[key].origin.home();
        let Some(folder) = home.folder() else {
            return presets::file_at(Path::new(written))
                .ok_or_else(|| Error::new(format!("`{written}` is not built in")));
        };
        let path = files::resolve(folder, written);
        if let Some(source) = self.stand_in(written, &path) {
            return Ok(source);
        }
        self.files.push(path.clone());
        kind.read(&path, &home).map_err(|error| {
            let is_misplaced = !path.exists() && !folder.as_os_str().is_empty();
            self.blame(
                key,
                if is_misplaced { error.note("the path starts from the rule file's folder") } else { error },
            )
        })
    }
}
