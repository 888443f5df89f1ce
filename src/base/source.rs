//! Input text with a name, and places in it.

use std::ops::Range;
use std::sync::Arc;

use super::text;

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where the text stands, if it is a value inside another file.
    host: Option<Place>,
    /// The text that this was made from, with the edits in order. Places are shown there.
    original: Option<(Arc<Source>, Vec<Edit>)>,
}

/// Replaces some bytes of a text. With an empty span it only inserts.
#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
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

    /// Text that is written inside another file, at `host`. Errors point into that file if their line is found there.
    pub fn inside(host: Option<Place>, name: impl AsRef<str>, text: impl AsRef<str>) -> Arc<Self> {
        let text = text.as_ref().trim_start_matches('\u{feff}');
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self { name: text::clean(name.as_ref()), text, host, original: None })
    }

    /// A copy with `edits`, which do not overlap. Its places are shown in this text.
    pub fn edited(self: &Arc<Self>, mut edits: Vec<Edit>) -> Arc<Self> {
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let mut text = String::new();
        let mut copied = 0;
        for edit in &edits {
            text += &self.text[copied..edit.span.start];
            text += &edit.text;
            copied = edit.span.end;
        }
        text += &self.text[copied..];
        Arc::new(Self { name: self.name.clone(), text, host: None, original: Some((self.clone(), edits)) })
    }

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        if let Some((original, edits)) = &self.original {
            return original.place(offset_before(edits, span.start)..offset_before(edits, span.end));
        }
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

/// Where a byte of an edited text was before the edits.
fn offset_before(edits: &[Edit], mut offset: usize) -> usize {
    for edit in edits {
        if offset < edit.span.start + edit.text.len() {
            return offset.min(edit.span.start);
        }
        offset = offset + edit.span.len() - edit.text.len();
    }
    offset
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
