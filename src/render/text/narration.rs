//! Each event as a sentence, for a screen that has no columns and for one that is read aloud.

use super::notes;
use super::style::{self, without_colour};
use crate::base::text::{self, counted};
use crate::engine::{Event, Flipped};
use crate::rules::Rules;
use crate::words;

/// `workings` has one for each hand of a comparison.
pub fn sentence(rules: &Rules, event: &Event, workings: &[String]) -> Option<String> {
    let words = match event {
        Event::Say { text } => return Some(text.clone()),
        Event::Compare { hands, .. } => {
            let shows = |(hand, working): (&Flipped, &String)| {
                let cards = style::cards(rules.ranks(), hand.cards.iter().copied());
                let working = if working.is_empty() || working.starts_with('=') {
                    working.clone()
                } else {
                    format!("({working})")
                };
                format!("{} has {cards} {working}", rules.name_of(hand.seat)).trim_end().to_owned()
            };
            text::list(hands.iter().zip(workings).map(shows), "and")
        }
        Event::War { depth: 1, .. } => return Some("War!".into()),
        Event::War { .. } => return Some("War again!".into()),
        Event::Take { seat, cards, .. } if !cards.is_empty() => {
            format!("{} takes {}", rules.name_of(*seat), counted(cards.len(), "card"))
        }
        Event::TakeBack { seat, cards, .. } => {
            format!("{} takes {} back", rules.name_of(*seat), counted(cards.len(), "card"))
        }
        Event::PotStays { cards: cards @ 1.. } => format!("the pot of {} stays on the table", counted(cards, "card")),
        Event::Points { seat, points } => {
            format!(
                "{} {} {}",
                rules.name_of(*seat),
                if *points > 0 { "scores" } else { "loses" },
                counted(points.unsigned_abs(), "point")
            )
        }
        Event::GameEnd { game, ending, reason } if rules.series.is_some() => {
            format!(
                "{}. {}: {}",
                words::game_name(rules, *game),
                words::verdict(rules, *ending),
                words::reason(rules, *ending, reason.as_deref())
            )
        }
        Event::Print { .. } | Event::HookCall { .. } => {
            return notes::note(rules, event).map(|note| without_colour(&note));
        }
        _ => notes::note(rules, event)?,
    };
    let words = without_colour(&words);
    // A name keeps its own case.
    Some(if rules.names.iter().any(|name| words.starts_with(name)) { words } else { words::capitalised(&words) } + ".")
}
