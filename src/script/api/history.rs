//! `view.history`: what a strategy's seat has been shown in this trick.

use super::choice::from_answer;
use super::function::Function;
use super::function::Owner::Game;
use crate::base::Error;
use crate::cards::Card;
use crate::engine::{Event, Value, latest_trick, shown_in_mid_trick};
use crate::rules::{Rules, Seat};

/// Those that an entry can have.
pub const HISTORY_KEYS: [&str; 13] = [
    "event",
    "seat",
    "question",
    "answer",
    "cards",
    "from",
    "to",
    "from_seat",
    "to_seat",
    "count",
    "depth",
    "points",
    "text",
];

pub(super) const HISTORY: Function = Game.property("history", |host, _, _| {
    let viewer = host.viewer().ok_or_else(|| Error::new("only a strategy's `view` has a history"))?;
    let rules = &host.table.rules;
    let shown = shown_in_mid_trick(rules, Some(viewer), latest_trick(host.table.events()));
    Ok(shown.flat_map(|(_, event)| entries(rules, &event)).collect())
});

fn entries(rules: &Rules, event: &Event) -> Vec<Value> {
    let flip = |seat: Seat, cards: &[Card]| entry("flip", [("seat", seat.into()), ("cards", seen(cards))]);
    match event {
        Event::Choose { choice, index, .. } => {
            let question = ("question", choice.question.as_ref().into());
            let answer = ("answer", from_answer(&choice.options[*index]));
            vec![entry("choose", [("seat", choice.seat.into()), question, answer])]
        }
        Event::Flip { seat, card } => vec![flip(*seat, &[*card])],
        Event::Compare { hands, .. } => {
            hands.iter().filter(|hand| hand.is_new).map(|hand| flip(hand.seat, &hand.cards)).collect()
        }
        Event::Move { from, to, cards, .. } => {
            let [source, target] = [from, to].map(|zone| Value::from(rules.zone_name(*zone)));
            let seats = [("from_seat", from.seat().into()), ("to_seat", to.seat().into())];
            let cards = [("count", cards.len().into()), ("cards", seen(cards))];
            vec![entry("move", [("from", source), ("to", target)].into_iter().chain(seats).chain(cards))]
        }
        Event::War { depth, .. } => vec![entry("war", [("depth", Value::Whole(*depth as i64))])],
        Event::Points { seat, points } => {
            vec![entry("points", [("seat", (*seat).into()), ("points", (*points).into())])]
        }
        Event::Say { text } => vec![entry("say", [("text", text.as_str().into())])],
        _ => Vec::new(),
    }
}

fn entry(kind: &str, fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let all = [("event", Value::from(kind))].into_iter().chain(fields);
    Value::map(all.map(|(name, value)| (Value::from(name), value)))
}

fn seen(cards: &[Card]) -> Value {
    cards.iter().copied().filter(|&card| card != Card::HIDDEN).collect()
}
