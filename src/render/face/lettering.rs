//! Setting text in a picture. Nothing here can measure a font, so widths are estimates on the wide side, in ems.

use maud::{Markup, html};
use unicode_width::UnicodeWidthChar;

use crate::cards::face::{NamePart, name_parts};

pub const FONT: &str = "system-ui, sans-serif";
pub const INK: &str = "#1d1f24";
/// From one line to the next.
pub const LEADING: f64 = 1.15;
/// From the middle of a digit down to its baseline.
const TO_BASELINE: f64 = 0.35;

/// Short, since a deck has thousands of these.
pub fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

pub fn width(text: &str) -> f64 {
    let of_char = |c: char| match c {
        _ if " .,:()ilIj'".contains(c) => 0.38,
        _ if "ftr".contains(c) => 0.5,
        _ if "%WMmw".contains(c) => 1.03,
        _ if "×÷+−=".contains(c) || c.is_uppercase() => 0.82,
        _ => 0.7 * c.width().unwrap_or(0) as f64,
    };
    text.chars().map(of_char).sum()
}

fn part_width(part: &NamePart) -> f64 {
    match part {
        NamePart::Text(text) => width(text),
        NamePart::Fraction([top, bottom]) => width(top).max(width(bottom)) + 0.2,
    }
}

/// Of a name on one line, with its fractions stacked.
pub fn sum_width(name: &str) -> f64 {
    name_parts(name).iter().map(part_width).sum()
}

/// Breaks text at spaces, and inside a word only if that is wider than a line.
pub fn wrap(text: &str, ems: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + width(" ") + width(word) <= ems => *line += &format!(" {word}"),
            _ => lines.push(String::new()),
        }
        if lines.last().is_some_and(String::is_empty) {
            break_word(word, ems, &mut lines);
        }
    }
    lines
}

fn break_word(word: &str, ems: f64, lines: &mut Vec<String>) {
    let mut used = 0.0;
    for c in word.chars() {
        let needed = width(c.encode_utf8(&mut [0; 4]));
        if used > 0.0 && used + needed > ems + 1e-9 {
            lines.push(String::new());
            used = 0.0;
        }
        used += needed;
        lines.last_mut().into_iter().for_each(|line| line.push(c));
    }
}

/// `y` is the middle of the line.
pub fn text(words: &str, x: f64, y: f64, size: f64) -> Markup {
    html! { text x=(rounded(x)) y=(rounded(y + TO_BASELINE * size)) font-size=(rounded(size)) { (words) } }
}

/// Lines that are centred on a point.
pub fn lines(lines: &[String], y: f64, size: f64) -> Markup {
    let first = y - (lines.len() as f64 - 1.0) * LEADING * size / 2.0;
    html! { @for (line, nth) in lines.iter().zip(0..) { (text(line, 50.0, first + f64::from(nth) * LEADING * size, size)) } }
}

/// A name on one line, with its fractions stacked.
pub fn sum(name: &str, y: f64, size: f64) -> Markup {
    let mut left = 50.0 - sum_width(name) * size / 2.0;
    let mut set = |part: &NamePart| {
        let room = part_width(part) * size;
        let x = left + room / 2.0;
        left += room;
        match part {
            NamePart::Text(words) => text(words.trim(), x, y, size),
            NamePart::Fraction([top, bottom]) => html! {
                (text(top, x, y - 0.6 * size, size))
                rect x=(rounded(x - 0.45 * room)) y=(rounded(y - 0.04 * size)) width=(rounded(0.9 * room)) height=(rounded(0.08 * size)) {}
                (text(bottom, x, y + 0.6 * size, size))
            },
        }
    };
    html! { @for part in &name_parts(name) { (set(part)) } }
}
