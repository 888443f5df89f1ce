//! Cards that are made from patterns, such as `{1..20} − {1..10}`.

use super::entry::Entry;
use super::grid::Grid;
use super::numerals::DecimalMark;
use super::worth::{Worth, with_time};
use crate::base::{Error, Result, limits, text};
use crate::cards::chance::{Purpose, Stream};

/// Values that are nearer than this are one value.
const TOLERANCE: f64 = 1e-9;
const MOST_DIGITS: usize = 12;

/// The key `deck.make`.
#[derive(Debug, Default, serde::Deserialize)]
#[serde(default)]
pub struct Recipe {
    pub patterns: Vec<String>,
    pub least: Option<f64>,
    pub most: Option<f64>,
    pub whole: bool,
    pub cards: Option<usize>,
}

/// A name, and what it comes to.
type Valued = (String, f64);

impl Recipe {
    /// With `reads_times`, `9:40` is a time.
    pub fn make(&self, reads_times: bool) -> Result<Grid> {
        if self.patterns.is_empty() {
            return Err(Error::new("`deck.make` has no `patterns`").help("add `patterns: [\"{1..10} + {1..10}\"]`"));
        }
        let mut room = limits::FILLINGS;
        let mut by_pattern: Vec<Vec<String>> = Vec::new();
        for pattern in &self.patterns {
            let names = fillings(pattern, room).map_err(|error| error.note(format!("in the pattern `{pattern}`")))?;
            room -= names.len();
            by_pattern.push(names);
        }
        let goes_by_values = self.has_filter() || self.cards.is_some();
        let names = if goes_by_values { self.select(by_pattern, reads_times)? } else { by_pattern.concat() };
        if self.cards.is_none() && names.len() > limits::RANKS {
            let [made, most] = [names.len(), limits::RANKS].map(text::thousands);
            let error =
                Error::new(format!("`deck.make` gives {made} cards, and a deck may have {most} different ones"));
            return Err(error.help("narrow its ranges, or pick some with `cards: 40`"));
        }
        Grid::of_list("deck.make", ["name".to_owned()].into_iter().chain(names).map(|name| vec![name]).collect())
    }

    fn has_filter(&self) -> bool {
        self.whole || self.least.is_some() || self.most.is_some()
    }

    fn keeps(&self, value: f64) -> bool {
        let is_whole = (value - value.round()).abs() < TOLERANCE;
        self.least.is_none_or(|least| value > least - TOLERANCE)
            && self.most.is_none_or(|most| value < most + TOLERANCE)
            && (is_whole || !self.whole)
    }

    fn select(&self, by_pattern: Vec<Vec<String>>, reads_times: bool) -> Result<Vec<String>> {
        let entry = |name: &String| with_time(Entry::read(name), reads_times);
        let all: Vec<Entry> = by_pattern.iter().flatten().map(entry).collect();
        let worth = Worth::of(all.iter(), DecimalMark::Point);
        let mut kept: Vec<Valued> = Vec::new();
        for name in by_pattern.into_iter().flatten() {
            match worth.number(&entry(&name))? {
                Some(value) if self.keeps(value) => kept.push((name, value)),
                Some(_) => {}
                // A range of divisors may well start at nothing.
                None if divides_by_zero(&name) => {}
                None => {
                    let no_number =
                        || Error::new(format!("`{name}` is no number, so `deck.make` cannot go by its value"));
                    let error = worth.doubt(&entry(&name)).unwrap_or_else(no_number);
                    return Err(error.help("correct the pattern; for times, set `deck.show: clock`"));
                }
            }
        }
        if kept.is_empty() {
            let error = Error::new("`deck.make` keeps no card");
            return Err(error.help("widen its ranges, or its lowest and highest answers (`least`, `most` and `whole`)"));
        }
        Ok(match self.cards {
            Some(count) => spread(kept, count),
            None => kept.into_iter().map(|(name, _)| name).collect(),
        })
    }
}

fn divides_by_zero(name: &str) -> bool {
    let mut divisors = name.split(['÷', '/']).skip(1).chain(name.split(" : ").skip(1));
    divisors.any(|rest| {
        let digits = rest.trim_start().split(|c: char| !c.is_ascii_digit() && c != '.').next();
        digits.and_then(|digits| digits.parse::<f64>().ok()) == Some(0.0)
    })
}

/// Takes a card of each value in turn, and repeats cards only once all have been taken. The last turn, which has too
/// few cards for every value, takes evenly spaced ones. The deck that this gives must never change.
fn spread(mut all: Vec<Valued>, count: usize) -> Vec<String> {
    Stream::new(0, Purpose::Make).shuffle(&mut all);
    all.sort_by(|a, b| a.1.total_cmp(&b.1));
    let by_value: Vec<&[Valued]> = all.chunk_by(|a, b| b.1 - a.1 < TOLERANCE).collect();
    let deepest = by_value.iter().map(|cards| cards.len()).max().unwrap_or(0);
    let mut picked: Vec<&Valued> = Vec::new();
    for turn in (0..deepest).cycle() {
        let offered: Vec<&Valued> = by_value.iter().filter_map(|cards| cards.get(turn)).collect();
        let wanted = offered.len().min(count - picked.len());
        for nth in 0..wanted {
            // Evenly spaced, from the first that is offered to the last.
            let gaps = (wanted - 1).max(1);
            picked.push(offered[nth * (offered.len() - 1) / gaps]);
        }
        if picked.len() == count {
            break;
        }
    }
    picked.sort_by(|a, b| a.1.total_cmp(&b.1));
    picked.into_iter().map(|(name, _)| name.clone()).collect()
}

fn too_many() -> Error {
    let most = text::thousands(limits::FILLINGS);
    Error::new(format!("the patterns of `deck.make` can be filled in over {most} ways")).help("narrow their ranges")
}

/// Every way of filling the braces, if there are at most `room`.
fn fillings(pattern: &str, room: usize) -> Result<Vec<String>> {
    let unpaired = || Error::new("its braces are not in pairs").help("write it as in `{1..10} + {1..10}`");
    let mut names: Vec<String> = vec![String::new()];
    let mut rest = pattern;
    while let Some((before, after)) = rest.split_once('{') {
        let (inside, after) = after.split_once('}').ok_or_else(unpaired)?;
        if before.contains('}') || inside.contains('{') {
            return Err(unpaired());
        }
        let mut choices: Vec<String> = Vec::new();
        for item in inside.split(',').map(str::trim) {
            choices.extend(if item.contains("..") { Range::read(item)?.numbers()? } else { vec![item.to_owned()] });
            if names.len() * choices.len() > room {
                return Err(too_many());
            }
        }
        names =
            names.iter().flat_map(|name| choices.iter().map(move |choice| format!("{name}{before}{choice}"))).collect();
        rest = after;
    }
    if rest.contains('}') {
        return Err(unpaired());
    }
    if names.len() > room {
        return Err(too_many());
    }
    Ok(names.into_iter().map(|name| name + rest).collect())
}

/// `1..20`, `0.1..0.9` or `00..55..5`, counted in its last decimal place.
struct Range {
    first: i64,
    last: i64,
    step: i64,
    decimals: usize,
    /// The digits that an end with a leading zero asks for.
    width: usize,
    minus: char,
}

impl Range {
    fn read(written: &str) -> Result<Self> {
        let wrong = || {
            Error::new(format!("`{written}` is no range"))
                .help("write `1..20`, `0.1..0.9`, or `0..100..5` for steps of 5")
        };
        let parts: Vec<String> = written.split("..").map(|part| part.trim().replace(['−', '–'], "-")).collect();
        let decimals =
            parts.iter().map(|part| part.split_once('.').map_or(0, |(_, decimals)| decimals.len())).max().unwrap_or(0);
        let scaled = |part: &String| {
            let (whole, fraction) = part.split_once('.').unwrap_or((part, ""));
            let digits = format!("{whole}{fraction:0<decimals$}");
            let is_number = whole.ends_with(|c: char| c.is_ascii_digit()) && digits.len() <= MOST_DIGITS;
            if !is_number {
                return Err(wrong());
            }
            digits.parse::<i64>().map_err(|_| wrong())
        };
        let (first, last, step) = match parts.iter().map(scaled).collect::<Result<Vec<i64>>>()?[..] {
            [first, last] => (first, last, 1),
            [first, last, step] if step > 0 => (first, last, step),
            _ => return Err(wrong()),
        };
        let padded = parts[..2].iter().filter(|part| part.starts_with('0') && !part.contains('.'));
        Ok(Self {
            first: first.min(last),
            last: first.max(last),
            step,
            decimals,
            width: padded.map(String::len).max().unwrap_or(1),
            minus: if written.contains('-') { '-' } else { '−' },
        })
    }

    fn numbers(&self) -> Result<Vec<String>> {
        if (self.last - self.first) / self.step >= limits::FILLINGS as i64 {
            return Err(too_many());
        }
        let unit = 10_i64.pow(self.decimals as u32);
        let write = |number: i64| {
            let sign = if number < 0 { self.minus.to_string() } else { String::new() };
            let whole = format!("{sign}{:0width$}", number.abs() / unit, width = self.width);
            match self.decimals {
                0 => whole,
                decimals => format!("{whole}.{:0decimals$}", number.abs() % unit),
            }
        };
        Ok((self.first..=self.last).step_by(self.step as usize).map(write).collect())
    }
}
