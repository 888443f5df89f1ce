//! `deck.show`: the figures that stand for the numbers in a card's name. This says what is drawn, and `render` draws it.

use super::table::{evaluate_term, time_of};
use crate::base::{Error, Result};

const MOST_TERMS: usize = 3;
const MOST_COUNTERS: u32 = 30;
const MOST_IN_BLOCKS: u32 = 999;
/// In a pie, a bar or a line. Hundredths are drawn too.
const MOST_PARTS: u32 = 24;
const MOST_WHOLES: u32 = 4;
const MOST_COINS: usize = 12;
pub const STEPS_ON_A_LINE: i64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    Dots,
    TenFrame,
    Blocks,
    Pie,
    Bar,
    NumberLine,
    Clock,
    Coins,
}

/// One number, drawn.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Dots(u32),
    TenFrame(u32),
    /// If any card has hundreds, the blocks of all are small.
    Blocks {
        number: u32,
        are_small: bool,
    },
    Pie(Parts),
    Bar(Parts),
    /// A tick for each label, with an arrow at one.
    Line {
        labels: Vec<Option<String>>,
        arrow: usize,
    },
    /// `half` is `am` or `pm`, in a deck that needs it.
    Clock {
        hour: u32,
        minute: u32,
        half: Option<&'static str>,
    },
    /// Each with its worth in cents, and its legend.
    Coins(Vec<(u32, String)>),
}

/// So many parts, of wholes that each have `per_whole`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts {
    pub shaded: u32,
    pub per_whole: u32,
}

/// A name as figures, each but the first with the sign before it.
pub type Drawing = Vec<(Option<char>, Figure)>;

/// What all the cards of a deck have in common, so that any two can be compared by eye.
struct Manner {
    has_hundreds: bool,
    has_24_hours: bool,
    /// `£`, `$` or `€`, if the names say.
    currency: Option<char>,
    has_decimals: bool,
}

impl Show {
    pub const ALL: &[Self] =
        &[Self::Dots, Self::TenFrame, Self::Blocks, Self::Pie, Self::Bar, Self::NumberLine, Self::Clock, Self::Coins];
    pub const WORDS: &[&str] = &["dots", "ten_frame", "blocks", "pie", "bar", "number_line", "clock", "coins"];

    /// A drawing for each name, or an error that names a card which has none.
    pub fn drawings(self, names: &[String]) -> Result<Vec<Drawing>> {
        let manner = Manner::of(names);
        let drawing = |name: &String| {
            let terms = terms(name);
            let figures = terms.iter().map(|&(sign, term)| Some((sign, self.figure(term, &manner)?)));
            let drawing: Option<Drawing> = figures.collect();
            drawing.filter(|drawing| drawing.len() <= MOST_TERMS).ok_or_else(|| self.cannot_draw(name))
        };
        names.iter().map(drawing).collect()
    }

    fn cannot_draw(self, name: &str) -> Error {
        let able = match self {
            Self::Dots | Self::TenFrame => format!("whole numbers from 0 to {MOST_COUNTERS}"),
            Self::Blocks => format!("whole numbers from 0 to {MOST_IN_BLOCKS}"),
            Self::Pie | Self::Bar => {
                format!("fractions from 0 to {MOST_WHOLES}, in hundredths or up to {MOST_PARTS} parts")
            }
            Self::NumberLine => format!("numbers with up to three decimals, and fractions in up to {MOST_PARTS} parts"),
            Self::Clock => "times such as `9:40`".into(),
            Self::Coins => format!("amounts such as `35p` or `$1.50` that take up to {MOST_COINS} coins"),
        };
        Error::new(format!("the card `{name}` cannot be drawn with `show: {}`", Self::WORDS[self as usize]))
            .help(format!("that draws {able}, and sums of up to {MOST_TERMS} of them"))
            .help("leave the card out, or change `deck.show`")
    }

    fn figure(self, term: &str, manner: &Manner) -> Option<Figure> {
        let whole = |most: u32| {
            let number = evaluate_term(term)?;
            (number.fract() == 0.0 && (0.0..=f64::from(most)).contains(&number)).then_some(number as u32)
        };
        match self {
            Self::Dots => whole(MOST_COUNTERS).map(Figure::Dots),
            Self::TenFrame => whole(MOST_COUNTERS).map(Figure::TenFrame),
            Self::Blocks => {
                whole(MOST_IN_BLOCKS).map(|number| Figure::Blocks { number, are_small: manner.has_hundreds })
            }
            Self::Pie => parts(term).map(Figure::Pie),
            Self::Bar => parts(term).map(Figure::Bar),
            Self::NumberLine => line(term),
            Self::Clock => {
                let (hour, minute) = time_of(term)?;
                let half = manner.has_24_hours.then_some(if hour < 12 { "am" } else { "pm" });
                Some(Figure::Clock { hour, minute, half })
            }
            Self::Coins => coins(term, manner),
        }
    }
}

impl Manner {
    fn of(names: &[String]) -> Self {
        let all_terms = || names.iter().flat_map(|name| terms(name)).map(|(_, term)| term);
        let has = |signs: &[char]| names.iter().any(|name| name.contains(signs));
        let currencies: [(char, &[char]); 3] = [('£', &['£', 'p']), ('$', &['$', '¢']), ('€', &['€', 'c'])];
        Self {
            has_hundreds: all_terms().filter_map(evaluate_term).any(|number| number >= 100.0),
            has_24_hours: all_terms().filter_map(time_of).any(|(hour, _)| !(1..=12).contains(&hour)),
            currency: currencies.into_iter().find(|(_, signs)| has(signs)).map(|(currency, _)| currency),
            has_decimals: has(&['.', ',']),
        }
    }
}

/// Cuts a sum at its signs. A minus that starts a term, or is inside brackets, belongs to its number.
fn terms(name: &str) -> Vec<(Option<char>, &str)> {
    let sum = name.trim_end_matches(['?', '_', ' ']).strip_suffix('=').unwrap_or(name);
    let mut all: Vec<(Option<char>, &str)> = Vec::new();
    let (mut start, mut sign_before, mut depth) = (0, None, 0);
    for (at, c) in sum.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let sign = match c {
            '+' => '+',
            '-' | '−' | '–' => '−',
            '×' | 'x' | 'X' | '*' | '·' => '×',
            '÷' => '÷',
            '/' | ':' if sum[..at].ends_with(' ') => '÷',
            _ => continue,
        };
        if depth == 0 && !sum[start..at].trim().is_empty() {
            all.push((sign_before.replace(sign), &sum[start..at]));
            start = at + c.len_utf8();
        }
    }
    all.push((sign_before, &sum[start..]));
    all.into_iter().map(|(sign, term)| (sign, term.trim_matches([' ', '(', ')']))).collect()
}

/// Into how many parts a number cuts a whole, as it is written: 4 for `2/4`, and 10 for `0.5`.
fn written_parts(term: &str) -> Option<u32> {
    let number = evaluate_term(term)?;
    if let Some((_, bottom)) = term.split_once(['/', '⁄']) {
        return bottom.parse().ok();
    }
    let decimals = term.split_once(['.', ',']).map_or(0, |(_, rest)| rest.trim_end_matches(['%', ' ']).len());
    let places = decimals + if term.ends_with('%') { 2 } else { 0 };
    // A whole number has one part, and `¾` the fewest that fit it.
    let fits = |parts: &u32| ((number * f64::from(*parts)).round() - number * f64::from(*parts)).abs() < 1e-9;
    if places > 0 { 10_u32.checked_pow(places as u32) } else { (1..=MOST_PARTS).find(fits) }
}

fn parts(term: &str) -> Option<Parts> {
    let number = evaluate_term(term).filter(|number| (0.0..=f64::from(MOST_WHOLES)).contains(number))?;
    let per_whole = written_parts(term).filter(|&parts| parts <= MOST_PARTS || parts == 100)?;
    Some(Parts { shaded: (number * f64::from(per_whole)).round() as u32, per_whole })
}

/// The stretch of the line that has the number. Its own tick has no label.
fn line(term: &str) -> Option<Figure> {
    let number = evaluate_term(term).filter(|number| number.abs() < 1e6)?;
    let per_whole = i64::from(written_parts(term)?);
    let decimals = [1, 10, 100, 1000].iter().position(|&parts| parts == per_whole);
    let steps = if decimals.is_some() { STEPS_ON_A_LINE } else { per_whole };
    if steps > i64::from(MOST_PARTS) {
        return None;
    }
    let place = (number * per_whole as f64).round() as i64;
    // Ten is at the end of the first stretch, and not at the start of the second.
    let first = (place - i64::from(place > 0)).div_euclid(steps) * steps;
    let label = |tick: i64| {
        let is_mark = tick == 0 || tick == steps || (decimals.is_some() && 2 * tick == steps);
        // A stretch of fractions has only its two ends to go by.
        let is_answer = first + tick == place && decimals.is_some();
        let value = (first + tick) as f64 / per_whole as f64;
        (is_mark && !is_answer).then(|| value.to_string().replace('-', "−"))
    };
    Some(Figure::Line { labels: (0..=steps).map(label).collect(), arrow: (place - first) as usize })
}

/// The fewest coins that make an amount.
fn coins(term: &str, manner: &Manner) -> Option<Figure> {
    let digits = term.trim_matches(['£', '$', '€', 'p', 'c', '¢', ' ']);
    let is_in_cents = term.ends_with(['p', 'c', '¢']) || (digits == term && !manner.has_decimals);
    let cents = evaluate_term(digits)? * if is_in_cents { 1.0 } else { 100.0 };
    if cents < 1.0 || (cents - cents.round()).abs() > 1e-6 {
        return None;
    }
    let (sizes, cent): (&[u32], &str) = match manner.currency {
        Some('$') => (&[100, 25, 10, 5, 1], "¢"),
        Some('£') => (&[200, 100, 50, 20, 10, 5, 2, 1], "p"),
        _ => (&[200, 100, 50, 20, 10, 5, 2, 1], "c"),
    };
    let legend = |size: u32| match manner.currency {
        None if manner.has_decimals => format!("{:.2}", f64::from(size) / 100.0),
        None => size.to_string(),
        Some(sign) if size >= 100 => format!("{sign}{}", size / 100),
        Some(_) => format!("{size}{cent}"),
    };
    let mut left = cents.round() as u32;
    let mut coins: Vec<(u32, String)> = Vec::new();
    while left > 0 && coins.len() < MOST_COINS {
        let size = *sizes.iter().find(|&&size| size <= left)?;
        left -= size;
        coins.push((size, legend(size)));
    }
    (left == 0).then_some(Figure::Coins(coins))
}
