//! Where the files that rules name come from.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A source of the files that rules name: other rule files, scripts and tables of cards.
///
/// ```
/// use std::io;
/// use std::path::{Path, PathBuf};
/// use war_sandbox::{Loader, Variant};
///
/// struct OneFile;
///
/// impl Loader for OneFile {
///     fn find(&self, path: &Path) -> Option<PathBuf> {
///         (path == "ours.yaml").then(|| path.into())
///     }
///
///     fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
///         self.find(path).ok_or(io::ErrorKind::NotFound)?;
///         Ok(b"extends: battle".into())
///     }
/// }
///
/// assert_eq!(Variant::load_with("ours.yaml", OneFile)?.name(), "ours");
/// # Ok::<(), war_sandbox::Error>(())
/// ```
pub trait Loader: Send + Sync {
    /// The one path that every way of naming this file leads to, or `None` if there is no such file.
    fn find(&self, path: &Path) -> Option<PathBuf>;

    /// The file's contents. Whatever comes after the first `most_bytes` may be left out.
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>>;

    /// False for a folder, a pipe or a device, which a rule file may not name.
    fn is_ordinary(&self, _path: &Path) -> bool {
        true
    }

    /// The names in a folder, from which one is suggested for a file that is missing. `None` if it is no folder.
    fn list(&self, _folder: &Path) -> Option<Vec<String>> {
        None
    }

    /// Where a page can get a card's picture from. With `None` the file is read and put in the page, which a build for
    /// WebAssembly cannot do.
    fn picture_address(&self, _path: &Path) -> Option<String> {
        None
    }
}

/// The computer's own files.
pub struct Disk;

/// A larger folder is not searched to its end for a suggestion.
const MOST_LISTED: usize = 2_000;

impl Loader for Disk {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        // A shell's pipe exists, but leads to no path.
        path.exists().then(|| path.canonicalize().unwrap_or_else(|_| path.into()))
    }

    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn is_ordinary(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn list(&self, folder: &Path) -> Option<Vec<String>> {
        let entries = fs::read_dir(folder).ok()?.take(MOST_LISTED);
        Some(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
    }
}
