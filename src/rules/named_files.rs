//! The files that rules name: a script, a table of cards and its pictures. The first two can also be written out in the rules.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::draft::CardTable;
use super::file_kind::{FileKind, PICTURE, SCRIPT, STRATEGY, TABLE};
use super::origin::{Home, Origin};
use super::yaml::Part;
use super::{Draft, Strategy, presets, zones_key};
use crate::base::{Error, Result, Source, files};
use crate::cards::table::{self, Form, Grid, Recipe};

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
            Some(rows) => Grid::of_list("deck.cards", serde_json::from_value(rows).unwrap_or_default())
                .map_err(|error| self.blame("deck.cards", error))?,
            None if let Some(make) = self.value_of("deck.make") => {
                let recipe: Recipe = serde_json::from_value(zones_key::without_nulls(make)).unwrap_or_default();
                recipe.make(self.reads_times()).map_err(|error| self.blame("deck.make", error))?
            }
            None => match self.written_out("deck.cards_text") {
                Some(source) => table::read_delimited(&source)?,
                None => return Ok(None),
            },
        };
        Ok(Some(CardTable::Cells(Arc::new(grid))))
    }

    pub(super) fn reads_times(&self) -> bool {
        self.value_of("deck.show").is_some_and(|show| show == "clock")
    }

    /// The address of a picture that the table names. It is read only now, as a game plays without it.
    pub fn picture(&self, written: &str) -> Result<String> {
        let stays_near = Path::new(&written.replace('\\', "/"))
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if !stays_near || written.starts_with('~') {
            let error = Error::new(format!("the picture `{written}` is not beside the table"));
            return Err(error.help("put it in the table's folder, or in one inside that, and write only its name"));
        }
        let lost = || {
            Error::new(format!("the picture `{written}` is not among these rules' files"))
                .help("open the rule file itself")
        };
        let folder = self.folder_of_table().ok_or_else(lost)?;
        let path = self.loader.resolve(&folder, written);
        if let Some(address) = self.loader.picture_address(&path) {
            return Ok(address);
        }
        let bytes = PICTURE.read(&self.loader, &path, &Home::Folder(folder))?;
        #[cfg(not(target_family = "wasm"))]
        return crate::cards::picture::address(written, &bytes);
        #[cfg(target_family = "wasm")]
        Err(Error::new(format!("the {} bytes of `{written}` cannot be shown here", bytes.len())))
    }

    /// `None` for a saved game or a preset.
    fn folder_of_table(&self) -> Option<PathBuf> {
        let setting = self.settings.get("deck.cards").or_else(|| self.settings.get("deck.cards_text"))?;
        let home = setting.origin.home();
        let folder = home.folder()?;
        match self.value_of("deck.cards").and_then(Value::as_str) {
            Some(table) => self.loader.resolve(folder, table).parent().map(PathBuf::from),
            None => Some(folder.into()),
        }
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
