//! A copy of a deal's text that is safe to split. Each byte keeps its place, for the sake of errors.

use std::ops::Range;

use crate::base::Error;
use crate::cards::Ranks;

/// An error, and the bytes of the text that it is about.
pub type Fault = (Error, Range<usize>);

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"'“”‘’\u{feff}\u{200b}".contains(c);
    text.split(is_gap).filter(|word| !word.is_empty())
}

pub struct Masked<'a> {
    written: &'a str,
    /// With no comments or brackets, a line end after each list, and `_` for each byte that might split a name.
    pub text: String,
    pub has_lists: bool,
}

/// The name in the quotes that `text` starts with, and the bytes up to their end.
pub fn unquote(text: &str) -> Option<(String, usize)> {
    if let Some(rest) = text.strip_prefix('“') {
        return rest.split_once('”').map(|(name, after)| (name.to_owned(), text.len() - after.len()));
    }
    let mut name = String::new();
    let mut rest = text.strip_prefix('"')?;
    loop {
        let (part, after) = rest.split_once('"')?;
        name += part;
        let Some(more) = after.strip_prefix('"') else { return Some((name, text.len() - after.len())) };
        name.push('"');
        rest = more;
    }
}

impl<'a> Masked<'a> {
    pub fn new(ranks: &Ranks, written: &'a str) -> Result<Self, Fault> {
        let is_bracket = |c: char| "[]{}".contains(c) && !ranks.names().iter().any(|name| name.contains(c));
        let brackets: Vec<char> = "[]{}".chars().filter(|&c| is_bracket(c)).collect();
        let mut masked = Self { written, text: String::with_capacity(written.len()), has_lists: false };
        let mut is_comment = false;
        let mut in_list = false;
        // Where a name in quotes ends.
        let mut quoted_until = 0;
        for (at, c) in written.char_indices() {
            if at >= quoted_until && !is_comment && ranks.own.is_some() && ['"', '“'].contains(&c) {
                let Some((_, length)) = unquote(&written[at..]) else {
                    let error = Error::new("this quote is not closed").help("a quote inside a name is written twice");
                    return Err((error, at..at + 1));
                };
                quoted_until = at + length;
            }
            if at < quoted_until {
                masked.text.extend(std::iter::repeat_n('_', c.len_utf8()));
                continue;
            }
            // Excel can open a file with a line that names its separator.
            let names_separator = (at == 0 || written[..at].ends_with('\n')) && written[at..].starts_with("sep=");
            is_comment = c != '\n' && (is_comment || c == '#' || names_separator);
            if is_comment || (c == '\n' && in_list) {
                masked.text.extend(std::iter::repeat_n(' ', c.len_utf8()));
            } else if brackets.contains(&c) {
                masked.text.push(if c == ']' { '\n' } else { ' ' });
                in_list = c == '[';
                masked.has_lists = true;
            } else {
                masked.text.push(c);
            }
        }
        if ranks.own.is_none() {
            masked.join_long_names();
        }
        Ok(masked)
    }

    /// Makes one word of `Ace of Spades`.
    fn join_long_names(&mut self) {
        let words: Vec<Range<usize>> = words(&self.text).map(|word| self.span(word)).collect();
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        for three in words.windows(3) {
            let middle = three[0].end..three[2].start;
            if bytes[middle.clone()].eq_ignore_ascii_case(b" of ") {
                bytes[middle].copy_from_slice(b"_of_");
            }
        }
        self.text = String::from_utf8(bytes).expect("only ASCII was replaced");
    }

    /// The bytes that `part` covers. It must be a slice of `self.text`, because its address gives its place.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        start..start + part.len()
    }

    pub fn as_written(&self, part: &str) -> &'a str {
        &self.written[self.span(part)]
    }
}
