//! A stored number becomes the text that its cell shows, and the number that this text stands for.

use ssfmt::ast::{DatePart, FormatPart};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use crate::cards::table::arithmetic::evaluate;
use crate::cards::table::entry::{Entry, Meaning, tidy};
use crate::cards::table::numerals::{DecimalMark, all_digits, readings};
use crate::cards::table::units::times_power_of_ten;

const SECONDS_A_DAY: f64 = 86_400.0;
/// Excel takes no longer code.
const LONGEST_CODE: usize = 255;
/// The formatter's arithmetic overflows past these.
const MOST_PLACES: usize = 7;
const LARGEST_FORMATTED: f64 = 1e15;
const LAST_DAY: f64 = 2_958_465.0;

/// `None` is the format General.
#[derive(Default)]
pub struct Format(Option<NumberFormat>);

impl Format {
    /// One of Excel's own, which files give only by number. Some depend on the reader's country.
    pub fn built_in(id: usize) -> Self {
        Self::of_code(match id {
            5 | 6 | 42 => "$#,##0",
            7 | 8 | 44 => "$#,##0.00",
            14 | 27..=36 | 50..=58 => "yyyy-mm-dd",
            22 => "yyyy-mm-dd h:mm",
            41 => "#,##0",
            43 => "#,##0.00",
            47 => "mm:ss.0",
            _ => u32::try_from(id).ok().and_then(ssfmt::format_code_from_id).unwrap_or("General"),
        })
    }

    /// From a code such as `0.0%`, `# ?/8` or `[$£-809]#,##0.00`.
    pub fn of_code(code: &str) -> Self {
        // General may come after a colour, as in `[Red]General`.
        let after_colour = code.split_once(']').map_or(code, |(_, after)| after);
        if code.len() > LONGEST_CODE || code == "@" || after_colour.trim().eq_ignore_ascii_case("general") {
            return Self(None);
        }
        // This code hides a cell's contents, and the formatter would take it for General.
        let code = if code == ";;;" { r#"" ";" ";" ";" ""# } else { code };
        let is_too_fine = |part: &FormatPart| match part {
            FormatPart::DatePart(DatePart::SubSecond(places)) => usize::from(*places) > MOST_PLACES,
            FormatPart::Fraction { numerator_digits, .. } => numerator_digits.len() > MOST_PLACES,
            _ => false,
        };
        Self(NumberFormat::parse(code).ok().filter(|format| !parts(format).any(is_too_fine)))
    }

    pub fn number(&self, stored: f64, date_system: DateSystem) -> Entry {
        let Some(format) = &self.0 else { return general(stored) };
        let is_date = format.is_date_format();
        if stored.abs() >= LARGEST_FORMATTED || (is_date && !(0.0..=LAST_DAY).contains(&stored)) {
            return general(stored);
        }
        let shown = format.format(stored, &FormatOptions { date_system, ..FormatOptions::default() });
        if !is_date {
            shown_number(&shown, stored)
        } else if parts(format).any(is_of_calendar) {
            Entry::read(&shown)
        } else {
            shown_time(&shown, stored * SECONDS_A_DAY)
        }
    }

    pub fn text(&self, stored: &str) -> Entry {
        match &self.0 {
            Some(format) if stored.len() <= LONGEST_CODE => {
                Entry::read(&format.format_text(stored, &FormatOptions::default()))
            }
            _ => Entry::read(stored),
        }
    }
}

fn parts(format: &NumberFormat) -> impl Iterator<Item = &FormatPart> {
    format.sections().iter().flat_map(|section| &section.parts)
}

fn is_of_calendar(part: &FormatPart) -> bool {
    use DatePart::{Hour, Hour2, Minute, Minute2, Second, Second2, SubSecond};
    match part {
        FormatPart::DatePart(Hour | Hour2 | Minute | Minute2 | Second | Second2 | SubSecond(_)) => false,
        FormatPart::DatePart(_) => true,
        _ => false,
    }
}

/// To the fifteen digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
fn general(stored: f64) -> Entry {
    let number: f64 = format!("{stored:.14e}").parse().unwrap_or(stored);
    Entry::number(&number.to_string(), number)
}

/// A number means what it shows, so 390,000 that is shown as `0.4M` is 400,000. The stored number only settles the sign,
/// the decimal mark and the scale.
pub fn shown_number(shown: &str, stored: f64) -> Entry {
    let shown = tidy(shown);
    if shown.contains('/') && evaluate(&shown, DecimalMark::Point).is_some() {
        return Entry::read(&shown);
    }
    let size = if shown.contains('%') { 100.0 * stored.abs() } else { stored.abs() };
    let digits: Vec<&str> = all_digits(&shown).collect();
    let mut candidates = Vec::new();
    if let [only] = digits[..] {
        // The digits of `.5` start at its point.
        let starts_at_mark = shown.starts_with(&format!(".{only}")) || shown.starts_with(&format!("-.{only}"));
        let digits = if starts_at_mark { format!(".{only}") } else { only.to_owned() };
        for reading in readings(&digits).into_iter().flatten() {
            candidates.extend([0, 3, 6, 9, 12].map(|power| times_power_of_ten(reading, power)));
        }
    }
    let nearest = candidates.into_iter().min_by(|a, b| (a - size).abs().total_cmp(&(b - size).abs()));
    let number = match nearest {
        Some(0.0) => 0.0,
        Some(nearest) => nearest.copysign(stored),
        None => stored,
    };
    Entry::number(&shown, number)
}

/// A time is worth its seconds, to the decimals that it shows.
pub fn shown_time(shown: &str, seconds: f64) -> Entry {
    let shown = tidy(shown);
    let decimals = shown.rsplit_once(['.', ',']).map_or("", |(_, decimals)| decimals);
    let places = decimals.bytes().take_while(u8::is_ascii_digit).count().min(MOST_PLACES);
    Entry::stated(&shown, Meaning::Number(format!("{seconds:.places$}").parse().unwrap_or(0.0)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::test_support::seeded;

    #[test]
    fn a_number_shows_and_means_what_its_format_makes_of_it() {
        #[rustfmt::skip]
        let cells = [
            ("General", 0.1 + 0.2, "0.3"), ("General", 1.125, "1.125 {=1.125}"), ("0", 2.6, "3"), ("0%", 0.07, "7% {=7}"),
            ("# ?/?", 1.5, "1 1/2"), ("?/8", 0.5, "4/8"), ("[$£-809]#,##0.00", 1.5, "£1.50 {=1.5}"), ("#.0", 0.5, ".5 {=0.5}"),
            ("#,##0", 250_000.0, "250,000 {=250000}"), ("0.00\" km\"", -2.0, "-2.00 km {=-2}"), ("0;(0)", -5.0, "(5) {=-5}"),
            ("0.0,,\"M\"", 2_740_000.0, "2.7M {=2700000}"), ("[>=1000]0,\"K\";0", 640.0, "640"), ("\"Year \"0", 4.0, "Year 4 {=4}"),
            ("0.00E+00", 12_345.0, "1.23E+04 {=12300}"), ("mm:ss.00", 75.25 / 86_400.0, "01:15.25 {=75.25}"),
            ("d-mmm", 45_293.0, "2-Jan"), ("yyyy-mm-dd", 45_293.0, "2024-01-02"), (";;;", 5.0, ""),
        ];
        for (code, stored, written) in cells {
            assert_eq!(Format::of_code(code).number(stored, DateSystem::Date1900).to_string(), written, "{code}");
        }
        assert_eq!(Format::built_in(14).number(1.0, DateSystem::Date1904).text, "1904-01-02");
        assert_eq!(shown_number("1.200 €", 1200.4).meaning, Meaning::Number(1200.0));
    }

    const PIECES: &[&str] = &[
        "0",
        "#",
        "?",
        ".",
        ",",
        "/",
        "%",
        "E+",
        ";",
        " ",
        "\"é\"",
        "\"",
        "\\",
        "_",
        "*",
        "@",
        "[",
        "]",
        "[h]",
        "[s]",
        "[<5]",
        "[$€-407]",
        "y",
        "mm",
        "mmmmm",
        "dddd",
        "h",
        "ss",
        "AM/PM",
        "b",
        "B2",
        "General",
        "8",
        "99999999999",
        "000000000000",
        "????????????",
        ",,,,,,,,",
        "é",
    ];

    proptest! {
        #![proptest_config(seeded(4_000))]

        #[test]
        fn any_format_gives_an_entry_that_reads_back(
            pieces in proptest::collection::vec(select(PIECES), 1..7),
            stored in select(&[0.0, -0.4, 1.0 / 3.0, 59.999_999, 1e-300, 2_958_465.0, -9e14, 9e14, 1e300][..]),
        ) {
            let entry = Format::of_code(&pieces.concat()).number(stored, DateSystem::Date1904);
            prop_assert!(entry.is_empty() || Entry::read(&entry.to_string()) == entry);
        }
    }
}
