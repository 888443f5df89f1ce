//! What a seat has been shown of a trick so far, and where an imagined trick first departs from that.

use std::mem::discriminant;

use crate::cards::{Card, Multiset};
use crate::engine::{Answer, Choice, Event, Table, shown_in_mid_trick};
use crate::rules::Seat;

pub struct Evidence(Vec<Sighting>);

struct Sighting {
    /// Its place among the trick's events. What is seen on the table comes after them all.
    at: usize,
    fact: Fact,
    /// The cards that it shows, or the answer that it gives.
    shown: Vec<Answer>,
    is_ordered: bool,
}

#[derive(PartialEq)]
enum Fact {
    Event(Event),
    /// The size of a zone.
    Zone(usize),
    Choice(Choice),
    /// The trick ended or failed before it came to the choice.
    NoChoice,
}

/// How an imagined trick departs from the evidence.
pub struct Departure {
    /// How many sightings agree, and how many cards of the next. More is nearer.
    pub progress: (usize, usize),
    /// The place among the imagined events of the first that disagrees.
    pub at: usize,
    /// The first disagreement that is about cards or answers: its place, and each wrong one with the right one.
    pub corrections: Option<(usize, Vec<[Answer; 2]>)>,
}

impl Evidence {
    /// `events` are those of the trick that `table` is in.
    pub fn of(viewer: Option<Seat>, table: &Table, events: &[Event], choice: Option<&Choice>) -> Self {
        let rules = &table.rules;
        let mut sightings = Vec::new();
        for (at, mut event) in shown_in_mid_trick(rules, viewer, events).filter(|(_, event)| !event.is_for_debugging())
        {
            if let Event::Choose { choice, .. } = &mut event {
                choice.question = choice.question_as_told_to(viewer).to_owned().into();
            }
            let is_ordered = match &event {
                Event::Take { order_seen_by, .. } => viewer.is_some_and(|viewer| order_seen_by.contains(viewer)),
                _ => true,
            };
            sightings.push(Sighting { at, shown: shown_by(&event), fact: Fact::Event(event), is_ordered });
        }
        let at = events.len();
        for zone in rules.stacks() {
            let cards = table.stack(zone);
            let visible = if table.is_visible_to(viewer, zone) { cards } else { &[] };
            sightings.push(Sighting {
                at,
                fact: Fact::Zone(cards.len()),
                shown: as_answers(visible),
                is_ordered: true,
            });
        }
        let shown = choice.map(|choice| choice.options.clone()).unwrap_or_default();
        sightings.push(Sighting {
            at,
            fact: choice.cloned().map_or(Fact::NoChoice, Fact::Choice),
            shown,
            is_ordered: true,
        });
        Self(sightings)
    }

    /// How many there are, and the cards that they show, as a measure of work.
    pub fn size(&self) -> usize {
        self.0.iter().map(|sighting| 1 + sighting.shown.len() / 8).sum()
    }

    /// `None` if `imagined` looks the same.
    pub fn departure(&self, imagined: &Self) -> Option<Departure> {
        let pairs = || imagined.0.iter().zip(&self.0);
        let agreed = pairs().position(|(a, b)| a.fact != b.fact || a.shown != b.shown)?;
        let mut comparable = pairs().skip(agreed).take_while(|(a, b)| a.is_like(b));
        let wrong = comparable.find(|(a, b)| a.shown != b.shown);
        let first = &imagined.0[agreed];
        let expected = &self.0[agreed];
        let right_cards =
            if first.is_like(expected) { 1 + first.shown.len() - first.corrections(expected).len() } else { 0 };
        Some(Departure {
            progress: (agreed, right_cards),
            at: first.at,
            corrections: wrong.map(|(a, b)| (a.at, a.corrections(b))),
        })
    }
}

impl Sighting {
    fn is_like(&self, other: &Self) -> bool {
        let is_same_kind = match (&self.fact, &other.fact) {
            (Fact::Event(a), Fact::Event(b)) => discriminant(a) == discriminant(b),
            (a, b) => discriminant(a) == discriminant(b),
        };
        is_same_kind && self.shown.len() == other.shown.len()
    }

    fn corrections(&self, right: &Self) -> Vec<[Answer; 2]> {
        let pair = |(wrong, right): (&Answer, &Answer)| [wrong.clone(), right.clone()];
        if self.is_ordered {
            self.shown.iter().zip(&right.shown).filter(|(a, b)| a != b).map(pair).collect()
        } else {
            self.cards_not_in(right).zip(right.cards_not_in(self)).map(pair).collect()
        }
    }

    fn cards_not_in(&self, other: &Self) -> impl Iterator<Item = &Answer> {
        let mut others: Multiset = other.shown.iter().filter_map(Answer::card).collect();
        self.shown.iter().filter(move |answer| answer.card().is_some_and(|card| !others.take(card)))
    }
}

fn shown_by(event: &Event) -> Vec<Answer> {
    match event {
        Event::Compare { hands, .. } => hands.iter().flat_map(|hand| as_answers(&hand.cards)).collect(),
        Event::Flip { card, .. } => as_answers(&[*card]),
        Event::Choose { choice, .. } => choice.options.clone(),
        Event::Take { cards, .. }
        | Event::Discard { cards, .. }
        | Event::Move { cards, .. }
        | Event::TakeBack { cards, .. }
        | Event::Out { cards, .. } => as_answers(cards),
        _ => Vec::new(),
    }
}

fn as_answers(cards: &[Card]) -> Vec<Answer> {
    cards.iter().filter(|&&card| card != Card::HIDDEN).map(|&card| Answer::Card(card)).collect()
}
