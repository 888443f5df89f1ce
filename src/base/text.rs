//! Small helpers for words: making them safe, matching them, and putting them in sentences.

use std::borrow::Cow;
use std::fmt::Display;
use std::io;

use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_width::UnicodeWidthStr;

/// Makes users' text safe for one line of a terminal. White space becomes a space, and any other
/// control or direction-changing character becomes U+FFFD.
pub fn clean(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.to_owned();
    }
    let safe = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        c if c.is_control() => '\u{fffd}',
        c => c,
    };
    text.chars().map(safe).collect()
}

/// [`clean`], with the middle of a very long text left out.
pub fn brief(text: &str) -> String {
    if text.len() <= 500 {
        return clean(text);
    }
    let head = text.floor_char_boundary(300);
    let tail = text.ceil_char_boundary(text.len() - 150);
    clean(&format!("{} ... {}", &text[..head], &text[tail..]))
}

/// Cuts text that has no colour in it to at most `columns`.
pub fn shorten(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let fitting = text.char_indices().map(|(at, _)| &text[..at]).take_while(|start| start.width() < columns);
    format!("{}…", fitting.last().unwrap_or(""))
}

/// Unicode's composed form. Some programs save `é` as an `e` and an accent, where a keyboard types one character.
pub fn nfc(text: &str) -> Cow<'_, str> {
    if is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// The form in which keys and word values are compared: `When-Short` is `when_short`.
pub fn snake_case(word: &str) -> String {
    let parts = word.split(|c: char| c == '-' || c == '_' || c.is_whitespace());
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

/// The form in which names under `params` are compared. No sign is dropped, so `-1` is not `1`.
pub fn param_name(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', ' '], "_")
}

/// The name that `given` is most likely a slip for.
pub fn nearest<'a>(given: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = given.to_lowercase();
    let length = given.chars().count();
    if length > 60 {
        return None;
    }
    let score = |name: &str| {
        let name = name.to_lowercase();
        let slips = strsim::osa_distance(&given, &name);
        let starts_a_word = |(at, _): (usize, &str)| !name[..at].ends_with(char::is_alphanumeric);
        let is_part =
            length.min(name.len()) >= 3 && (name.match_indices(&given).any(starts_a_word) || given.starts_with(&name));
        if slips <= (length + 1) / 3 {
            Some(slips)
        } else if is_part {
            // A part of a name counts only if no name is a near miss.
            Some(100 + slips)
        } else {
            None
        }
    };
    names
        .into_iter()
        .filter_map(|name| Some((score(name)?, name)))
        .min_by_key(|(score, _)| *score)
        .map(|(_, name)| name)
}

/// `a, b and c`, with `last` as the final joining word.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((tail, head)) if !head.is_empty() => format!("{} {last} {tail}", head.join(", ")),
        _ => items.concat(),
    }
}

pub fn join<T: Display>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// `1,234,567`
pub fn thousands(number: impl Display) -> String {
    let plain = number.to_string();
    let (sign, rest) = plain.split_at(usize::from(plain.starts_with('-')));
    let (whole, fraction) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
    let groups = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{sign}{}{fraction}", join(groups, ","))
}

/// `1 card`, `1,000 cards`
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = thousands(count);
    let plural = if count.trim_start_matches('-') == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// The system's reason for a failure, without its error number.
pub fn io_cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_cannot_pass() {
        assert_eq!(clean("a\x1b[2Jb\u{9b}\u{202e}\tc"), "a\u{fffd}[2Jb\u{fffd}\u{fffd} c");
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        let names = ["stake", "fought_by", "when_short"];
        assert_eq!(nearest("steak", names), Some("stake"));
        assert_eq!(nearest("short", names), Some("when_short"));
        assert_eq!(nearest("colour", names), None);
    }

    #[test]
    fn numbers_read_as_prose() {
        assert_eq!(thousands(-1234567.25), "-1,234,567.25");
        assert_eq!(counted(1, "war"), "1 war");
        assert_eq!(counted(1000, "war"), "1,000 wars");
    }
}
