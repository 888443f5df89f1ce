//! Reading files as text.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::UTF_8;

use super::{Error, Result, Source, files, text};

impl Source {
    /// Reads a text file of at most `limit` bytes. `what` names its kind, as in "rule file".
    pub fn read(path: &Path, what: &str, limit: usize) -> Result<Arc<Self>> {
        let name = path.display().to_string();
        if path.is_dir() {
            return Err(Error::new(format!("`{name}` is a folder, not a {what}")).help("name a file inside it"));
        }
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)).map_err(|cause| {
            let error = Error::new(format!("cannot read the {what} `{name}`: {}", text::io_cause(&cause)));
            match files::similar_file(path) {
                Some(other) => error.help(format!("did you mean `{}`?", other.display())),
                None if cause.kind() == ErrorKind::NotFound => error.help("check the file's name and its folder"),
                None => error,
            }
        })?;
        if bytes.len() > limit {
            return Err(Error::new(format!("`{name}` is too large: a {what} may have {} KB", limit >> 10)));
        }
        Self::from_bytes(&name, &bytes)
    }

    /// UTF-8, or UTF-16 with its byte-order mark.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Arc<Self>> {
        let (text, encoding, is_malformed) = UTF_8.decode(bytes);
        let source = Self::new(name, text);
        let error = if source.text.contains('\0') || (is_malformed && encoding != UTF_8) {
            Error::new(format!("`{name}` is not a text file"))
        } else if is_malformed {
            let place = source.text.find(char::REPLACEMENT_CHARACTER).map(|at| source.word_at(at));
            Error::new("this character is not UTF-8, so the file's encoding is unknown").at(place)
        } else {
            return Ok(source);
        };
        Err(error.help("save it as plain text, with the encoding UTF-8"))
    }
}
