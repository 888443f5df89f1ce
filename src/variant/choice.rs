//! A choice as a program gets it.

use std::collections::BTreeMap;

use super::{GameEvent, ZoneCards};
use crate::base::{Error, Result};
use crate::engine::{self, Event, Table, shown_so_far};
use crate::rules::{Seat, Zone};

/// A question for one seat, with what that seat can see.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// Counted from 1.
    pub seat: usize,
    /// `flip`, `pick_up`, or the script's own.
    pub question: String,
    /// Cards spelt as in `10H`, numbers or texts. There are at least two.
    pub options: Vec<String>,
    /// The trick in progress, as a script's `game.trick`: it starts again in each game of a match.
    pub trick: u64,
    /// In seat order.
    pub players: Vec<PlayerView>,
    /// The declared zones that this seat can see, by name. Where only the owner sees one, the others' cards are `""`.
    pub zones: BTreeMap<String, ZoneCards>,
    /// For [`Step::Waiting`](crate::Step::Waiting): the events since the last finished trick. They are as this seat
    /// is shown them, with `""` for a hidden card. A strategy gets none.
    pub events: Vec<GameEvent>,
}

/// One player's part of a [`Choice`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerView {
    /// Playable cards and score pile.
    pub cards: usize,
    /// Points in this game.
    pub points: i64,
    /// Tricks taken in this game.
    pub tricks_won: u64,
    /// Oldest first; `None` if it is hidden.
    pub hand: Option<Vec<String>>,
    /// The latest flip of this trick.
    pub shown: Vec<String>,
}

impl Choice {
    pub(crate) fn of(choice: &engine::Choice, table: &Table, events: &[Event]) -> Self {
        let rules = &table.rules;
        let ranks = table.rules.ranks();
        let player = |seat: Seat| {
            let player = table.player(seat);
            let is_visible = rules.is_visible_to(Some(choice.seat), Zone::Hand(seat));
            PlayerView {
                cards: player.cards(),
                points: player.score.points,
                tricks_won: player.score.tricks_won,
                hand: is_visible.then(|| ranks.spell_all(player.hand().iter().copied())),
                shown: ranks.spell_all(table.pot.shown(seat)),
            }
        };
        Self {
            seat: choice.seat.number(),
            question: choice.question.to_string(),
            options: choice.options.iter().map(|option| option.spell(ranks)).collect(),
            trick: table.counts().tricks,
            players: rules.seats().iter().map(player).collect(),
            zones: ZoneCards::by_name(table, |zone| table.is_visible_to(Some(choice.seat), zone)),
            events: shown_so_far(rules, Some(choice.seat), events)
                .into_iter()
                .map(|event| GameEvent::of(rules, event))
                .collect(),
        }
    }

    pub(crate) fn checked(&self, index: usize) -> Result<usize> {
        let count = self.options.len();
        let error =
            || Error::new(format!("there is no option {index}")).help(format!("they count from 0 to {}", count - 1));
        (index < count).then_some(index).ok_or_else(error)
    }
}
