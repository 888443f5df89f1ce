//! What a cell holds: the text that it shows, and what it means where the text alone does not say.
//!
//! `0.4M {=400000}` shows `0.4M` and is that number, and `9 {=}` is text. That is how a workbook's formatted numbers are
//! written as CSV.

use std::fmt;

use super::numerals::{Amount, has_two_readings, is_blank};
use crate::base::text;

/// No number has more characters when it is written out in full.
const LONGEST_NUMBER: usize = 400;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub text: String,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Meaning {
    /// Whatever the text reads as.
    #[default]
    Unstated,
    Text,
    Number(f64),
}

/// With single spaces, and no characters of zero width.
pub fn tidy(written: &str) -> String {
    text::join(written.replace(['\u{feff}', '\u{200b}'], "").split_whitespace(), " ")
}

impl Entry {
    pub fn read(written: &str) -> Self {
        let whole = tidy(written);
        if let Some((text, stated)) = whole.strip_suffix('}').and_then(|rest| rest.rsplit_once(" {="))
            && stated.len() <= LONGEST_NUMBER
        {
            match stated.parse::<f64>() {
                Ok(number) if number.is_finite() => return Self::stated(text, Meaning::Number(number)),
                _ if stated.is_empty() => return Self::stated(text, Meaning::Text),
                _ => {}
            }
        }
        Self { text: whole, meaning: Meaning::Unstated }
    }

    pub fn stated(text: &str, meaning: Meaning) -> Self {
        Self { text: text.to_owned(), meaning }
    }

    /// A number that shows as `text`. It is stated only if the text is more than its digits, or could be another number.
    pub fn number(text: &str, number: f64) -> Self {
        let is_plain = text == number.to_string() && !has_two_readings(text.trim_start_matches('-'));
        Self::stated(text, if is_plain { Meaning::Unstated } else { Meaning::Number(number) })
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it says that there is no number, as `n/a` does.
    pub fn is_blank(&self) -> bool {
        self.meaning == Meaning::Unstated && is_blank(&self.text)
    }

    pub fn is_stated_number(&self) -> bool {
        matches!(self.meaning, Meaning::Number(_))
    }

    pub fn amount(&self) -> Option<Amount<'_>> {
        match self.meaning {
            Meaning::Unstated => Amount::read(&self.text),
            Meaning::Text => None,
            Meaning::Number(number) => Some(Amount::stated(&self.text, number)),
        }
    }
}

/// In the form that [`Entry::read`] takes.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.meaning {
            Meaning::Number(number) if !self.is_empty() => write!(f, "{} {{={number}}}", self.text),
            Meaning::Text if !self.is_empty() => write!(f, "{} {{=}}", self.text),
            _ => f.write_str(&self.text),
        }
    }
}
