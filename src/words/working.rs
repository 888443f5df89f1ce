//! The working beside a flip: `7 + 8 = 15`, or a script's label.

use crate::base::text;
use crate::engine::{Flipped, Strength};
use crate::words;

/// A longer sum shows only its total.
const MOST_TERMS: usize = 4;

/// `shows_number` is whether a strength with no label is worth showing.
pub fn working(flip: &Flipped, shows_number: bool) -> String {
    let total = || plain(&flip.strength);
    if let Some(label) = flip.strength.label() {
        label.to_owned()
    } else if !flip.counts {
        String::new()
    } else if let [first, rest @ ..] = flip.terms.as_slice()
        && rest.len() < MOST_TERMS
    {
        let term = |term: &Strength| term.label().map_or_else(|| plain(term), String::from);
        let later = |next: &Strength| {
            if next.number() < 0.0 { format!(" + ({})", term(next)) } else { format!(" + {}", term(next)) }
        };
        format!("{}{} = {}", term(first), rest.iter().map(later).collect::<String>(), total())
    } else if shows_number {
        format!("= {}", total())
    } else {
        String::new()
    }
}

fn plain(strength: &Strength) -> String {
    let number = |number: &f64| words::decimal(*number, 3).replace('-', "−");
    strength.list().map_or_else(|| number(&strength.number()), |list| text::join(list.iter().map(number), ", "))
}
