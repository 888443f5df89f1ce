//! Finding files.

use std::fs;
use std::path::{Path, PathBuf};

use super::text;

/// A path as someone wrote it, perhaps on Windows, relative to `folder`.
pub fn resolve(folder: &Path, written: &str) -> PathBuf {
    if let (Some(rest), Some(home)) = (written.strip_prefix("~/"), std::env::home_dir()) {
        return home.join(rest);
    }
    let path = folder.join(written);
    if path.exists() { path } else { folder.join(written.replace('\\', "/")) }
}

/// A neighbour of a missing file that has nearly its name.
pub fn similar_file(path: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(folder_of(path)).ok()?.take(2_000);
    let names: Vec<String> = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    let wanted = path.file_name()?.to_str()?;
    let name = text::nearest(wanted, names.iter().map(String::as_str))?;
    (name != wanted).then(|| path.with_file_name(name))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
