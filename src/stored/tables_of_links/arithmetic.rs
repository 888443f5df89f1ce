//! Arithmetic as schools write it: `3/4`, `1 1/2`, `75%`, `7 × 8`, `3 + 4 × 2`, `(−2)²` and `√49`.

use super::numerals::{DecimalMark, digits_length};
use crate::base::numbers;

const MINUS: [char; 3] = ['-', '−', '–'];
const TIMES: [char; 7] = ['×', 'x', 'X', '*', '·', '⋅', '✕'];
const DIVIDED_BY: [char; 2] = ['÷', '/'];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const FRACTION_GLYPHS: &str = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒";
/// No card's name is longer, and this bounds the depth of brackets too.
const MOST_BYTES: usize = 200;

/// What `text` comes to, or `None` if it is no arithmetic. A question may end in `=` or `= ?`.
pub fn evaluate(text: &str, mark: DecimalMark) -> Option<f64> {
    let rest = text.trim_end_matches(['?', '_', ' ']).strip_suffix('=').unwrap_or(text).replace('⁄', "/");
    if rest.len() > MOST_BYTES {
        return None;
    }
    let mut parser = Parser { rest: &rest, mark };
    let value = parser.sum()?;
    (parser.rest.trim().is_empty() && value.is_finite()).then_some(value)
}

struct Parser<'a> {
    rest: &'a str,
    mark: DecimalMark,
}

impl Parser<'_> {
    /// Takes one of `signs`, if that comes next.
    fn take(&mut self, signs: &[char]) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(signs) else { return false };
        self.rest = rest;
        true
    }

    fn sum(&mut self) -> Option<f64> {
        let mut value = self.product()?;
        loop {
            if self.take(&['+']) {
                value += self.product()?;
            } else if self.take(&MINUS) {
                value -= self.product()?;
            } else {
                return Some(value);
            }
        }
    }

    fn product(&mut self) -> Option<f64> {
        let mut value = self.signed()?;
        loop {
            if self.take(&TIMES) {
                value *= self.signed()?;
            } else if self.take(&DIVIDED_BY) {
                value /= self.signed()?;
            } else if let Some(rest) = self.rest.strip_prefix(" of ") {
                self.rest = rest;
                value *= self.signed()?;
            } else {
                return Some(value);
            }
        }
    }

    /// A power comes before the sign, so `−2²` is −4.
    fn signed(&mut self) -> Option<f64> {
        if self.take(&MINUS) {
            return Some(-self.signed()?);
        }
        self.take(&['+']);
        let base = self.term()?;
        if self.take(&['^']) {
            return Some(base.powf(self.signed()?));
        }
        let sign = if self.take(&['⁻']) { -1 } else { 1 };
        let digits: Vec<i32> = self
            .rest
            .chars()
            .map_while(|c| SUPERSCRIPTS.chars().position(|digit| digit == c))
            .map(|digit| digit as i32)
            .collect();
        self.rest = self.rest.trim_start_matches(|c| SUPERSCRIPTS.contains(c));
        match digits.len() {
            0 if sign == 1 => Some(base),
            1..=3 => Some(base.powi(sign * digits.iter().fold(0, |number, digit| 10 * number + digit))),
            _ => None,
        }
    }

    fn term(&mut self) -> Option<f64> {
        if self.take(&['√']) {
            Some(self.term()?.sqrt())
        } else if self.take(&['∛']) {
            Some(self.term()?.cbrt())
        } else if self.take(&['(']) {
            let value = self.sum()?;
            self.take(&[')']).then_some(value)
        } else {
            let number = self.number()?;
            Some(if self.take(&['%']) { number / 100.0 } else { number })
        }
    }

    /// A fraction with no spaces is one number, so `1/2 ÷ 1/4` is 2.
    fn number(&mut self) -> Option<f64> {
        self.rest = self.rest.trim_start();
        if let Some(fraction) = self.fraction() {
            return Some(fraction);
        }
        let (digits, rest) = self.rest.split_at(digits_length(self.rest));
        let number = self.mark.read(digits)?;
        self.rest = rest.trim_start();
        match self.fraction().filter(|_| number.fract() == 0.0) {
            Some(fraction) => Some(number + fraction),
            None => {
                self.rest = rest;
                Some(number)
            }
        }
    }

    fn fraction(&mut self) -> Option<f64> {
        if let Some(glyph) = self.rest.chars().next().filter(|&c| FRACTION_GLYPHS.contains(c)) {
            self.rest = &self.rest[glyph.len_utf8()..];
            return numbers::fraction(&glyph.to_string());
        }
        let (top, rest) = self.rest.split_once('/')?;
        let (bottom, rest) = rest.split_at(digits_length(rest));
        // In `1/2²` only the 2 is squared, so that is a division and not a fraction.
        let is_raised = rest.starts_with(|c| c == '^' || SUPERSCRIPTS.contains(c));
        let whole = |digits: &str| digits.parse::<u64>().ok().filter(|_| !digits.starts_with('+') && !is_raised);
        let value = whole(top)? as f64 / whole(bottom)? as f64;
        self.rest = rest;
        Some(value)
    }
}
