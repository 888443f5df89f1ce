//! The events that take a line of their own in a transcript.

use super::style::{self, ACCENT, BOLD, DIM, paint};
use crate::base::text::counted;
use crate::cards::Card;
use crate::engine::{Event, OutBecause, ZoneEnd};
use crate::rules::{Destination, Rules, Seat};
use crate::words;

pub fn note(rules: &Rules, event: &Event) -> Option<String> {
    let name = |seat: &Seat| rules.name_of(*seat);
    let list = |cards: &[Card]| style::cards(rules.ranks(), cards.iter().copied());
    Some(match event {
        Event::TurnOver { seat, cards, shuffled } => paint(
            DIM,
            format!("{} {} a won pile of {cards}", name(seat), if *shuffled { "shuffles" } else { "turns over" }),
        ),
        Event::Discard { seat: Some(seat), cards } => format!("{} discards {}", name(seat), list(cards)),
        Event::Discard { seat: None, cards } => format!("out of the game: {}", list(cards)),
        Event::Give { from, to, cards } if cards.contains(&Card::HIDDEN) => {
            format!("{} gives {} {}", name(from), name(to), counted(cards.len(), "card"))
        }
        Event::Give { from, to, cards } => format!("{} gives {} {}", name(from), name(to), list(cards)),
        Event::Shuffle { seat } => paint(DIM, format!("{} shuffles", name(seat))),
        Event::Out { seat, because: OutBecause::CannotFlip, cards }
            if cards.is_empty() && rules.pickup.to == Destination::ScorePile =>
        {
            paint(DIM, format!("{} has played every card", name(seat)))
        }
        Event::Out { seat, because, cards } => {
            let held = if cards.is_empty() {
                "no cards".into()
            } else {
                format!("only {} ({})", counted(cards.len(), "card"), list(cards))
            };
            let why = match because {
                OutBecause::CannotFlip if cards.is_empty() => "no cards left".into(),
                OutBecause::CannotFlip => format!("{held} left, too few to flip"),
                OutBecause::ShortForWar { needed } => format!("{held} for a war that needs {needed}"),
            };
            format!("{}: {why}", paint(BOLD, format!("{} is out", name(seat))))
        }
        Event::Move { from, to, end, cards, seen_by } => {
            let what = if *seen_by == rules.seats() { list(cards) } else { counted(cards.len(), "card") };
            let from = words::zone(rules, *from);
            let to = words::zone(rules, *to);
            format!("{what} from {from} to {}{to}", if *end == ZoneEnd::Top { "the top of " } else { "" })
        }
        Event::ShuffleZone { zone } => paint(DIM, format!("shuffled: {}", words::zone(rules, *zone))),
        Event::BackIn { seat } => paint(BOLD, format!("{} is in again", name(seat))),
        Event::Flip { seat, card } => format!("{} shows {}", name(seat), list(&[*card])),
        // A chosen card shows when it is played, and may be a secret until then.
        Event::Choose { choice, index, is_open, .. } if *is_open || choice.options[*index].card().is_none() => {
            let answer = &choice.options[*index];
            // A number alone does not say what it is for.
            let question = answer.number().map(|_| paint(DIM, format!(" ({})", choice.question)));
            format!(
                "{} chooses {}{}",
                name(&choice.seat),
                style::option(rules.ranks(), answer),
                question.unwrap_or_default()
            )
        }
        Event::Say { text } => paint(ACCENT, text),
        Event::Print { text } => paint(DIM, format!("print: {text}")),
        Event::HookCall { hook, arguments, answer, house_rule } => {
            let whose = house_rule.as_ref().map(|name| format!("{name}: "));
            paint(DIM, format!("{}{hook}({arguments}) -> {answer}", whose.unwrap_or_default()))
        }
        _ => return None,
    })
}
