//! The files that rules name: a script, and a table of cards. Each can also be written out in the rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::draft::CardTable;
use super::file_kind::{FileKind, SCRIPT, STRATEGY, TABLE};
use super::origin::{Home, Origin};
use super::yaml::Part;
use super::{Draft, Strategy, presets};
use crate::base::{Error, Result, Source, files};
use crate::cards::table::{self, Form, Grid};

enum Named {
    BuiltIn(Arc<Source>),
    File(PathBuf, Home),
}

impl Draft {
    /// Reads the files that the rules name now, so that copies of this draft do not see later edits.
    pub fn read_files(&mut self) -> Result<()> {
        if self.table.is_none() {
            self.table = self.read_table()?;
        }
        self.turn_to_sheet()?;
        if self.script.is_none() {
            self.script = self.read_script()?;
        }
        if self.strategies.is_none() {
            self.strategies = Some(self.read_strategies()?);
        }
        Ok(())
    }

    /// The strategies as they are listed.
    fn read_strategies(&mut self) -> Result<Vec<Strategy>> {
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

    fn sheet(&self) -> Option<&str> {
        self.settings.get("deck.sheet")?.value.as_str()
    }

    fn read_workbook(&self, name: &str, bytes: Arc<[u8]>) -> Result<Grid> {
        let blame = |error: Error| self.blame(error.key().unwrap_or("deck.cards"), error);
        table::read_workbook(name, bytes, self.sheet()).map_err(blame)
    }

    /// An override may ask for another sheet of the workbook that has been read.
    fn turn_to_sheet(&mut self) -> Result<()> {
        if let Some(CardTable::Cells(grid)) = &self.table
            && let Form::Workbook(workbook) = &grid.form
            && workbook.sheet.as_deref() != self.sheet()
        {
            let turned = self.read_workbook(&grid.name, workbook.bytes.clone())?;
            self.table = Some(CardTable::Cells(Arc::new(turned)));
        }
        Ok(())
    }

    fn read_table(&mut self) -> Result<Option<CardTable>> {
        let grid = match self.settings.get("deck.cards").map(|setting| setting.value.clone()) {
            Some(Value::String(written)) => {
                match self.find_named(&self.settings["deck.cards"].origin.home(), &written)? {
                    Named::BuiltIn(source) => table::read_delimited(&source)?,
                    Named::File(path, home) => {
                        let bytes = TABLE
                            .read(&self.loader, &path, &home)
                            .map_err(|error| self.unreadable(&self.settings["deck.cards"].origin, &path, error))?;
                        let name = path.display().to_string();
                        if table::is_workbook(&bytes) {
                            self.read_workbook(&name, bytes.into())?
                        } else {
                            let grid = files::decode(&name, &bytes).and_then(|source| table::read_delimited(&source));
                            grid.map_err(|error| self.blame("deck.cards", error))?
                        }
                    }
                }
            }
            Some(rows) => Grid::of_list(serde_json::from_value(rows).unwrap_or_default())
                .map_err(|error| self.blame("deck.cards", error))?,
            None => match self.written_out("deck.cards_text") {
                Some(source) => table::read_delimited(&source)?,
                None => return Ok(None),
            },
        };
        Ok(Some(CardTable::Cells(Arc::new(grid))))
    }

    fn written_out(&self, key: &str) -> Option<Arc<Source>> {
        let setting = self.settings.get(key)?;
        let in_file = setting.origin.place(Part::Value).filter(|_| matches!(setting.origin, Origin::File { .. }));
        Some(Source::inside(in_file, key, setting.value.as_str()?))
    }

    fn named_by(&mut self, key: &str, kind: &FileKind) -> Result<Option<Arc<Source>>> {
        let written = self.settings.get(key).and_then(|set| set.value.as_str()).map(String::from);
        written.map(|written| self.read_named(key, &written, kind)).transpose()
    }

    /// Reads a path that `key` has, as text.
    fn read_named(&mut self, key: &str, written: &str, kind: &FileKind) -> Result<Arc<Source>> {
        self.read_from(&self.settings[key].origin.clone(), written, kind)
    }

    /// Reads a path that was written at `origin`, as text.
    pub(super) fn read_from(&mut self, origin: &Origin, written: &str, kind: &FileKind) -> Result<Arc<Source>> {
        match self.find_named(&origin.home(), written)? {
            Named::BuiltIn(source) => Ok(source),
            Named::File(path, home) => {
                kind.read_text(&self.loader, &path, &home).map_err(|error| self.unreadable(origin, &path, error))
            }
        }
    }

    fn find_named(&mut self, home: &Home, written: &str) -> Result<Named> {
        let Some(folder) = home.folder() else {
            let source = presets::file_at(Path::new(written));
            return source.map(Named::BuiltIn).ok_or_else(|| Error::new(format!("`{written}` is not built in")));
        };
        let path = self.loader.resolve(folder, written);
        if let Some(source) = self.stand_in(written, &path) {
            return Ok(Named::BuiltIn(source));
        }
        self.files.push(path.clone());
        Ok(Named::File(path, home.clone()))
    }

    fn unreadable(&self, origin: &Origin, path: &Path, error: Error) -> Error {
        let is_elsewhere = origin.home().folder().is_some_and(|folder| !folder.as_os_str().is_empty());
        let is_misplaced = is_elsewhere && !self.loader.exists(path);
        let error = if is_misplaced { error.note("the path starts from the rule file's folder") } else { error };
        error.at(origin.place(Part::Value))
    }
}
