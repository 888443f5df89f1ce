//! What a name, or a cell that gives a value, comes to.

use super::arithmetic::{self, evaluate};
use super::entry::{Entry, Meaning};
use super::numerals::{Amount, DecimalMark};
use super::units;
use crate::base::Error;

/// A value has at most fifteen digits before the point.
pub const VALUE_LIMIT: f64 = 1e15;
const MONTHS: [&str; 18] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mär", "mrz", "mai", "okt",
    "dez", "ene",
];

/// Reads a column as arithmetic, or as amounts in one unit if at least half of it has units.
pub struct Worth<'a> {
    mark: DecimalMark,
    unit: Option<&'a str>,
}

fn unit_of(entry: &Entry) -> Option<&str> {
    entry.amount().map(|amount| amount.unit).filter(|unit| !matches!(*unit, "" | "%"))
}

impl<'a> Worth<'a> {
    pub fn of(entries: impl Iterator<Item = &'a Entry> + Clone, mark: DecimalMark) -> Self {
        let units = entries.clone().filter_map(unit_of);
        let without_units = entries.filter(|entry| unit_of(entry).is_none() && !entry.is_stated_number()).count();
        let unit = if units.clone().count() >= without_units { units::common(units) } else { None };
        Self { mark, unit }
    }

    /// `None` if it is no number, or cannot be compared with the others. An error if its digits could be two numbers.
    pub fn number(&self, entry: &Entry) -> Result<Option<f64>, Error> {
        let number = match entry.amount() {
            Some(amount) => self.of_amount(&amount, entry.is_stated_number())?,
            None if entry.meaning == Meaning::Text || self.unit.is_some() || is_date(&entry.text) => None,
            None => evaluate(&entry.text, self.mark),
        };
        Ok(number.filter(|number| number.abs() < VALUE_LIMIT))
    }

    fn of_amount(&self, amount: &Amount<'_>, is_stated: bool) -> Result<Option<f64>, Error> {
        let number = amount.number(self.mark)?;
        Ok(match (amount.unit, self.unit) {
            ("", Some(_)) if !is_stated => None,
            ("", _) => Some(number),
            ("%", None) => Some(number / 100.0),
            (unit, Some(common)) => units::convert(number, unit, common),
            (_, None) => None,
        })
    }

    /// Why a cell has no number, if there is more to say than that.
    pub fn doubt(&self, entry: &Entry) -> Option<Error> {
        let text = &entry.text;
        if is_date(text) {
            let error = Error::new(format!("`{text}` is a date, so the spreadsheet has probably changed a fraction"));
            return Some(error.help("if so, format the column as text, and type the fraction again"));
        }
        match self.unit {
            Some(unit) if entry.amount().is_some() => {
                let error = Error::new(format!("`{text}` is not in `{unit}`, so these amounts cannot be compared"));
                Some(error.help("give them one unit"))
            }
            _ => arithmetic::two_readings(text, self.mark),
        }
    }
}

/// The hour and the minute of `9:40`.
pub fn time_of(text: &str) -> Option<(u32, u32)> {
    let (hour, minute) = text.split_once(':')?;
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(hour) || !is_digits(minute) || minute.len() != 2 {
        return None;
    }
    let hour: u32 = hour.parse().ok()?;
    let minute: u32 = minute.parse().ok()?;
    (hour < 24 && minute < 60).then_some((hour, minute))
}

/// Where times are read, one counts in minutes.
pub fn with_time(entry: Entry, reads_times: bool) -> Entry {
    match time_of(&entry.text) {
        Some((hour, minute)) if reads_times => {
            Entry { meaning: Meaning::Number(f64::from(60 * hour + minute)), ..entry }
        }
        _ => entry,
    }
}

/// `02-Jan`, `Jan 2`, `01/02/2024` or `2024-01-02`.
fn is_date(name: &str) -> bool {
    let day = if name.contains(':') { name.split([' ', 'T']).next().unwrap_or(name) } else { name };
    let parts: Vec<&str> = day.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect();
    let is_digits = |part: &&str| part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &&str| MONTHS.contains(&part.to_lowercase().as_str());
    let numbers: Vec<u32> = parts.iter().copied().filter(is_digits).filter_map(|part| part.parse().ok()).collect();
    if parts.iter().any(is_month) {
        return matches!(parts.len(), 2 | 3) && numbers.len() == parts.len() - 1;
    }
    let has_one_mark = ['-', '/', '.'].iter().any(|&mark| day.matches(mark).count() == 2) && !day.contains(' ');
    // `9-4-2` and `1000-200-50` are sums.
    let is_on_calendar = match numbers[..] {
        [1900..=2099, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..=2099] => true,
        [1..=31, 1..=31, _] => day.contains('/') && parts[2].len() == 2,
        _ => false,
    };
    parts.len() == 3 && has_one_mark && is_on_calendar
}
