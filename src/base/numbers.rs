//! Numbers as people type them.

/// A whole number: `1000000`, `1_000_000`, `1,000,000`, `1e6` or `2.5e3`. Never rounded.
pub fn whole(text: &str) -> Option<i128> {
    if !is_grouped(text) {
        return None;
    }
    let text = without_separators(text)?.to_lowercase();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // `1.000` is one to some people and a thousand to others.
    if !fraction.bytes().all(|digit| digit.is_ascii_digit()) || (fraction.len() == 3 && !text.contains('e')) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    format!("{integer}{fraction}").parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(zeros)?)
}

pub fn decimal(text: &str) -> Option<f64> {
    without_separators(text)?.parse::<f64>().ok().filter(|number| number.is_finite())
}

/// A number in a setting, where `0,75` has a decimal comma. One that could mean two things is refused, with the reason.
pub fn setting(text: &str) -> Result<Option<f64>, String> {
    let text = text.trim();
    if let Some(percent) = text.strip_suffix('%') {
        return Ok(setting(percent)?.map(|number| number / 100.0));
    }
    refuse_two_readings(text)?;
    let has_decimal_comma = text.matches(',').count() == 1 && !text.contains('.');
    if !has_decimal_comma {
        return Ok(fraction(text).filter(|_| !text.contains(',') || is_grouped(text)));
    }
    let small = decimal(&text.replace(',', "."));
    match (small, decimal(text)) {
        (Some(small), Some(large)) if is_grouped(text) && small.fract() != 0.0 => Err(two_readings(text, small, large)),
        (_, Some(large)) if is_grouped(text) => Ok(Some(large)),
        _ => Ok(small),
    }
}

/// Refuses `1.000`, which is one to some people and a thousand to others.
pub fn refuse_two_readings(text: &str) -> Result<(), String> {
    match text.strip_suffix(".000").and_then(|units| units.parse::<i16>().ok()) {
        Some(units) if (1..1000).contains(&units.unsigned_abs()) => {
            Err(two_readings(text, units.into(), f64::from(units) * 1000.0))
        }
        _ => Ok(()),
    }
}

fn two_readings(text: &str, small: f64, large: f64) -> String {
    format!("`{text}` could be {small} or {large}; write one of those")
}

/// Whether its commas can stand between thousands: `1,500`, but not `0,500` or `1234,500`.
fn is_grouped(text: &str) -> bool {
    let Some((first, rest)) = text.trim().trim_start_matches(['-', '+', '−']).split_once(',') else { return true };
    let whole_part = rest.split('.').next().unwrap_or(rest);
    (1..=3).contains(&first.len()) && !first.starts_with('0') && whole_part.split(',').all(|group| group.len() == 3)
}

/// `-3`, `0.25`, `75%`, `3/4`, `1 1/2` or `¾`.
pub fn fraction(text: &str) -> Option<f64> {
    const GLYPHS: &str = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒";
    const SPELT: &str = "1/2 1/3 2/3 1/4 3/4 1/5 2/5 3/5 4/5 1/6 5/6 1/7 1/8 3/8 5/8 7/8 1/9 1/10";
    let spell = |c: char| match GLYPHS.chars().zip(SPELT.split(' ')).find(|&(glyph, _)| glyph == c) {
        Some((_, spelt)) => format!(" {spelt}"),
        None if c == '⁄' => "/".into(),
        None if c == '−' || c == '–' => "-".into(),
        None => c.into(),
    };
    let text: String = text.trim().chars().map(spell).collect();
    if let Some(percent) = text.strip_suffix('%') {
        if percent.contains('%') {
            return None;
        }
        return Some(fraction(percent)? / 100.0);
    }
    let Some((before, bottom)) = text.split_once('/') else { return decimal(&text) };
    let (sign, before) = match before.trim().strip_prefix('-') {
        Some(rest) => (-1.0, rest.trim()),
        None => (1.0, before.trim()),
    };
    let (units, top) = before.split_once(char::is_whitespace).unwrap_or(("0", before));
    let [units, top, bottom] = [units, top, bottom].map(|part| part.trim().parse::<u32>().ok().map(f64::from));
    Some(sign * (units? + top? / bottom?)).filter(|number| number.is_finite())
}

/// [`whole`] within a range, with the message for a value that is not.
pub fn count(text: &str, least: u64, most: u64) -> Result<u64, String> {
    match whole(text).map(u64::try_from) {
        Some(Ok(number)) if (least..=most).contains(&number) => Ok(number),
        None if least == 0 => Err("expected a whole number".into()),
        _ => Err(format!("expected a whole number from {least} to {}", super::text::thousands(most))),
    }
}

/// For serde: a whole value is written without a `.0`.
pub fn serialize_plain<S: serde::Serializer>(value: &f64, out: S) -> Result<S::Ok, S::Error> {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        out.serialize_i64(*value as i64)
    } else {
        out.serialize_f64(*value)
    }
}

pub fn serialize_all_plain<S: serde::Serializer>(values: &[f64], out: S) -> Result<S::Ok, S::Error> {
    #[derive(serde::Serialize)]
    struct Plain(#[serde(serialize_with = "serialize_plain")] f64);
    out.collect_seq(values.iter().map(|&value| Plain(value)))
}

/// A comma counts only between groups of three digits: `1,5` may mean one and a half.
fn without_separators(text: &str) -> Option<String> {
    let text = text.trim();
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
    let grouped = text.split(',').skip(1).all(is_group);
    grouped.then(|| text.replace(['_', ','], "").replace('\u{2212}', "-"))
}

#[cfg(test)]
mod tests {
    use super::{setting, whole};

    #[test]
    fn every_spelling_of_a_million() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E6", "1.0e6", "0.1e7", " +1000000.0 "] {
            assert_eq!(whole(text), Some(1_000_000), "{text}");
        }
    }

    #[test]
    fn a_comma_in_a_setting_is_read_only_where_it_has_one_meaning() {
        for (text, number) in
            [("0,500", 0.5), ("7,5", 7.5), ("1,000", 1e3), ("1,250,000", 1.25e6), ("2,5%", 0.025), ("1.500", 1.5)]
        {
            assert_eq!(setting(text), Ok(Some(number)), "{text}");
        }
        assert_eq!(setting("1,500").unwrap_err(), "`1,500` could be 1.5 or 1500; write one of those");
        assert_eq!(setting("10.000").unwrap_err(), "`10.000` could be 10 or 10000; write one of those");
        assert_eq!(setting("1,2,3"), Ok(None));
    }

    #[test]
    fn nothing_is_rounded_or_guessed() {
        assert_eq!(whole("18446744073709551615"), Some(u64::MAX.into()));
        for text in ["1.5", "1,5", "0,500", "1234,567", "1.000", "1e-1", "1e99", "", "e", "ten", "1.-5e3"] {
            assert_eq!(whole(text), None, "{text}");
        }
    }
}
