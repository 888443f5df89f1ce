//! `--vary KEY=0..5` and `--vary KEY=a,b`, multiplied out.

use crate::base::{Error, Result, limits, numbers, text};

/// Every combination, as `KEY=VALUE` settings. The first key changes slowest.
pub fn combinations(varied: &[String], rule_sets: usize) -> Result<Vec<Vec<String>>> {
    let mut all = vec![Vec::new()];
    for (key, values) in varied_keys(varied)? {
        if all.len() * values.len() * rule_sets > limits::COMPARED_RULES {
            return Err(too_many());
        }
        let extend = |settings: &Vec<String>| -> Vec<Vec<String>> {
            values.iter().map(|value| [settings.as_slice(), &[format!("{key}={value}")]].concat()).collect()
        };
        all = all.iter().flat_map(extend).collect();
    }
    Ok(all)
}

/// Each key, with its values.
pub fn varied_keys(varied: &[String]) -> Result<Vec<(&str, Vec<String>)>> {
    let mut keys: Vec<(&str, Vec<String>)> = Vec::new();
    for written in varied {
        let (key, values) = read(written)?;
        if keys.iter().any(|(other, _)| text::snake_case(other) == text::snake_case(key)) {
            return Err(Error::new(format!("`{key}` is varied twice")).help("give all its values at once, with commas"));
        }
        keys.push((key, values));
    }
    Ok(keys)
}

fn too_many() -> Error {
    Error::new(format!("at most {} sets of rules can be compared at once", text::thousands(limits::COMPARED_RULES)))
        .help("vary fewer values; those of several keys multiply")
}

fn read(written: &str) -> Result<(&str, Vec<String>)> {
    let wrong = |why: &str| {
        Error::new(format!("`{written}` {why}")).help("write it as `war.stake=1..5` or `deck.ranks=6,9,13`")
    };
    let (key, list) = written.split_once('=').ok_or_else(|| wrong("has no `=`"))?;
    let mut values = Vec::new();
    for item in items(list) {
        let ends =
            item.split_once("..").map(|(from, to)| (numbers::whole(from), numbers::whole(to.trim_start_matches('='))));
        match ends {
            _ if item.is_empty() => return Err(wrong("has an empty value")),
            _ if item.len() > 1 && item.starts_with('0') && item.bytes().all(|digit| digit.is_ascii_digit()) => {
                let error = Error::new(format!("`{item}` in `{written}` looks like a part of the number before it"));
                return Err(error.help("commas stand between the values, so write 1000 or 0.05 without one"));
            }
            Some((Some(from), Some(to))) if from > to => return Err(wrong("has a range that runs backwards")),
            Some((Some(from), Some(to))) => {
                values.extend((from..=to).take(limits::COMPARED_RULES + 1).map(|value| value.to_string()))
            }
            _ => values.push(item.to_owned()),
        }
        if values.len() > limits::COMPARED_RULES {
            return Err(too_many());
        }
    }
    Ok((key.trim(), values))
}

/// Splits at the commas that are outside brackets and quotes.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let mut is_quoted = false;
    let is_gap = move |c: char| {
        match c {
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && !is_quoted
    };
    list.split(is_gap).map(str::trim)
}
