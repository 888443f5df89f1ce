//! The kinds of file that rules can name.

use std::path::Path;
use std::sync::Arc;

use super::origin::Home;
use crate::base::{Error, Files, Result, Source, files, limits, text};

/// A kind of file that rules can name.
pub(super) struct FileKind {
    pub what: &'static str,
    endings: &'static [&'static str],
    pub limit: usize,
}

pub(super) const RULE_FILE: FileKind =
    FileKind { what: "rule file", endings: &["yaml", "yml", "json"], limit: limits::RULE_FILE_BYTES };
pub(super) const STRATEGY: FileKind = FileKind { what: "strategy", ..SCRIPT };
pub(super) const SCRIPT: FileKind = FileKind { what: "script", endings: &["rhai"], limit: limits::SCRIPT_BYTES };
pub(super) const TABLE: FileKind =
    FileKind { what: "table of cards", endings: &["csv", "tsv", "txt", "xlsx", "ods"], limit: limits::WORKBOOK_BYTES };
pub(super) const PICTURE: FileKind =
    FileKind { what: "picture", endings: &["png", "jpg", "jpeg", "webp"], limit: limits::PICTURE_BYTES };

impl FileKind {
    pub fn read_text(&self, files: &Files, path: &Path, home: &Home) -> Result<Arc<Source>> {
        files::decode(&path.display().to_string(), &self.read(files, path, home)?)
    }

    pub fn read(&self, files: &Files, path: &Path, home: &Home) -> Result<Vec<u8>> {
        if matches!(home, Home::Folder(_)) && !files.is_folder(path) {
            self.refuse_other_kinds(files, path)?;
        }
        files.bytes(path, self.what, self.limit)
    }

    /// A rule file may come from a stranger, so it cannot have any other file read, or a pipe waited on.
    fn refuse_other_kinds(&self, files: &Files, path: &Path) -> Result<()> {
        let Some(target) = files.find(path) else { return Ok(()) };
        let cannot = |why: &str| Error::new(format!("`{}` cannot be a {}: {why}", path.display(), self.what));
        if !self.has_ending(path) {
            let endings = text::list(self.endings.iter().map(|ending| format!("`.{ending}`")), "or");
            Err(cannot(&format!("its name does not end in {endings}")).help("if it is one, rename it"))
        } else if !self.has_ending(&target) {
            Err(cannot("it is a link to another kind of file").help("put the file itself in its place"))
        } else if !files.is_ordinary(&target) {
            Err(cannot("it is a pipe or a device").help("save its contents as an ordinary file"))
        } else {
            Ok(())
        }
    }

    fn has_ending(&self, path: &Path) -> bool {
        path.extension().is_some_and(|ending| self.endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }
}
