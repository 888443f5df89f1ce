//! The working beside a flip: `7 + 8 = 15`, or a script's label.

use std::time::Duration;

use super::style;
use crate::base::clock::Instant;
use crate::base::text;
use crate::cards::table::is_a_sum;
use crate::engine::{Event, Flipped, Hook, Match, Strength};
use crate::variant::Variant;
use crate::words;

/// A longer sum shows only its total.
const MOST_TERMS: usize = 4;
/// How much play `width` looks at.
const SAMPLE_TRICKS: u64 = 200;
/// A slow script gets a smaller sample, so that the game still starts at once.
const SAMPLE_TIME: Duration = Duration::from_millis(500);

/// `shows_number` is whether a strength with no label is worth showing.
pub fn text(flip: &Flipped, shows_number: bool) -> String {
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

pub fn shows_number(variant: &Variant) -> bool {
    let has_values = variant
        .rules()
        .ranks()
        .own
        .as_ref()
        .is_some_and(|own| own.has_values() || own.cards.iter().any(|card| is_a_sum(&card.name)));
    has_values || variant.rules().flip > 1 || variant.hooks().has(Hook::RankHand)
}

/// The columns to keep for it. A script's labels cannot be known in advance, so this plays some tricks.
pub fn width(variant: &Variant) -> usize {
    let shows_number = shows_number(variant);
    if !shows_number && !variant.script().any(|script| script.labels) {
        return 0;
    }
    *variant.working_width().get_or_init(|| {
        let mut events = Vec::new();
        // An error only ends the sample; play itself reports it.
        sample(variant, &mut events);
        let flips =
            events.iter().flat_map(|event| if let Event::Compare { hands, .. } = event { &hands[..] } else { &[] });
        flips.map(|flip| style::width(&text(flip, shows_number))).max().unwrap_or(0)
    })
}

fn sample(variant: &Variant, events: &mut Vec<Event>) -> Option<()> {
    let started = Instant::now();
    let mut referee = variant.at_random(variant.rules().seats()).referee(false).ok()?;
    let mut game = Match::start(&mut referee, 0, None).ok()?;
    for seed in (1..=SAMPLE_TRICKS).take_while(|_| started.elapsed() < SAMPLE_TIME) {
        if game.ending().is_some() {
            game = Match::start(&mut referee, seed, None).ok()?;
        }
        game.step(&mut referee, Some(events)).ok()?;
    }
    Some(())
}
