//! Input text with a name, and places in it.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{Error, Result, files, text};

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where the text stands, if it is a value inside another file.
    host: Option<Place>,
}

#[derive(Clone, Debug)]
pub struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

/// The line that a [`Place`] is on, safe to print.
pub(super) struct Excerpt {
    pub name: String,
    pub line_number: usize,
    pub line: String,
    pub span: Range<usize>,
}

impl Source {
    pub fn new(name: impl AsRef<str>, text: impl AsRef<str>) -> Arc<Self> {
        Self::inside(None, name, text)
    }

    /// Text whose places are shown in the file that holds it, where its lines can be found there.
    pub fn inside(host: Option<Place>, name: impl AsRef<str>, text: impl AsRef<str>) -> Arc<Self> {
        let text = text.as_ref().trim_start_matches('\u{feff}');
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self { name: text::clean(name.as_ref()), text, host })
    }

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

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Arc<Self>> {
        decode(name, bytes).map(|text| Self::new(name, text))
    }

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        let in_host = self.host.as_ref().and_then(|host| host.within(&self.text, start..end));
        in_host.unwrap_or_else(|| Place { source: self.clone(), span: start..end })
    }

    /// The word that starts at a byte offset.
    pub fn word_at(self: &Arc<Self>, offset: usize) -> Place {
        let start = self.text.floor_char_boundary(offset);
        let rest = &self.text[start..];
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        self.place(start..start + word.max(1))
    }

    /// The byte offset of a line and a column in characters, both counted from 1.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let line = self.text[start..].lines().next().unwrap_or("");
        start + line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(at, _)| at)
    }
}

impl Place {
    /// The source from here to the end of the line.
    pub fn rest_of_line(&self) -> &str {
        self.source.text[self.span.start..].lines().next().unwrap_or("")
    }

    pub fn whole_line(&self) -> &str {
        let start = self.source.text[..self.span.start].rfind('\n').map_or(0, |at| at + 1);
        &self.source.text[start..self.span.start + self.rest_of_line().len()]
    }

    /// The place of some bytes of `value`, which is written from here on, perhaps with more indentation.
    pub fn within(&self, value: &str, span: Range<usize>) -> Option<Place> {
        let indent_start = value[..span.start.min(value.trim_end().len())].rfind('\n').map_or(0, |at| at + 1);
        let line_start = value.len() - value[indent_start..].trim_start().len();
        let line = value[line_start..].lines().next()?.trim_end();
        let earlier_copies = value[..line_start].matches(line).count();
        let (found, _) = self.source.text[self.span.start..].match_indices(line).nth(earlier_copies)?;
        let moved = |at: usize| self.span.start + found + at.saturating_sub(line_start).min(line.len());
        Some(self.source.place(moved(span.start)..moved(span.end)))
    }

    pub(super) fn excerpt(&self) -> Excerpt {
        let all = &self.source.text;
        // An error at the very end is best shown on the last line that has something on it.
        let at = self.span.start.min(all.trim_end().len());
        let line_start = all[..at].rfind('\n').map_or(0, |at| at + 1);
        let line_end = all[at..].find('\n').map_or(all.len(), |length| at + length);
        let end = self.span.end.clamp(at, line_end);
        let [before, marked, after] = [line_start..at, at..end, end..line_end].map(|part| text::clean(&all[part]));
        Excerpt {
            name: self.source.name.clone(),
            line_number: all[..at].matches('\n').count() + 1,
            span: before.len()..before.len() + marked.len(),
            line: [before, marked, after].concat(),
        }
    }
}

/// UTF-8, or the UTF-16 that Windows tools write, with or without a byte-order mark.
fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let resave = "save it as plain text, with the encoding UTF-8";
    let unit: Option<fn([u8; 2]) -> u16> = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    let text = match (unit, bytes.as_chunks::<2>()) {
        (Some(unit), (pairs, [])) => char::decode_utf16(pairs.iter().copied().map(unit)).map(|c| c.ok()).collect(),
        _ if bytes.contains(&0) => None,
        _ => Some(String::from_utf8(bytes.to_vec()).map_err(|fault| {
            let good = Source::new(name, String::from_utf8_lossy(&bytes[..fault.utf8_error().valid_up_to()]));
            let place = Source::new(name, String::from_utf8_lossy(bytes)).word_at(good.text.len());
            Error::new("this character is not UTF-8, so the file's encoding is unknown").at(place).help(resave)
        })?),
    };
    text.filter(|text: &String| !text.contains('\0'))
        .ok_or_else(|| Error::new(format!("`{name}` is not a text file")).help(resave))
}
