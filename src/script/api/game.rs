//! `game`: what a script can read of the table, and what each hook may do to it.

use super::function::Function;
use super::function::Owner::Game;
use super::host::{Host, Permission};
use super::values::{self, kind_of};
use crate::base::{Error, Result, limits, text};
use crate::engine::{Count, Event, Hook, Score, Value};
use crate::rules::{self, Destination, Seats, Zone};

pub const GAME_PROPERTIES: &[&str] = &["trick", "depth", "minutes", "seats", "seats_in", "fighters", "pot", "state"];

/// How each method is called, for messages.
#[rustfmt::skip]
pub const GAME_METHODS: &[&str] = &[
    "pile(seat)", "laid(seat)", "shown(seat)", "staked(seat)", "cards(seat)", "points(seat)", "tricks_won(seat)",
    "wars_won(seat)", "name(seat)", "team(seat)", "next_seat(seat)", "add_points(seat, n)", "give(from, to, n)",
    "discard(seat, n)", "shuffle(seat)", "flip(seat)", "flip_top(seat)", "random(n)", "say(text)", "caption(seat, text)", "tally(name, n)",
    "zone(name, seat)", "move(what, from, to)", "move_to_top(what, from, to)", "choose(seat, question, options)", "choose_openly(seat, question, options)",
];

pub(super) const READING: &[Function] = &[
    Game.property("trick", |host, _, _| host.outside_position(Count::Tricks, host.table.counts().tricks as i64)),
    Game.property("minutes", |host, _, _| {
        host.outside_position(Count::Time, rules::minutes(host.table.counts().millis))
    }),
    Game.property("depth", |host, _, _| {
        Ok(Value::Whole(if host.sees_trick() { host.table.depth() as i64 } else { 0 }))
    }),
    Game.property("seats", |host, _, _| Ok(host.table.rules.seats().iter().collect())),
    Game.property("seats_in", |host, _, _| Ok(host.table.seats_in().iter().collect())),
    Game.property("fighters", |host, _, _| {
        let fighters = if host.sees_trick() { host.table.fighters() } else { Seats::NONE };
        Ok(fighters.iter().collect())
    }),
    Game.property("pot", |host, _, _| {
        let pot = &host.table.pot;
        let seats = host.table.rules.seats();
        if host.sees_trick() { host.visible(pot.laid_by(seats)) } else { host.visible(pot.on_table()) }
    }),
    Game.method("pile", 1, |host, _, arguments| {
        let seat = host.seat(&arguments[0])?;
        host.require_visible(Zone::Pile(seat))?;
        host.table.note_cards_read(Zone::Pile(seat));
        let count = if host.is_in(Hook::ChooseCard) { host.table.choosable_count(seat) } else { usize::MAX };
        Ok(host.table.player(seat).playable().take(count).collect())
    }),
    Game.method("laid", 1, |host, _, arguments| {
        let seat = host.seat(&arguments[0])?;
        if host.sees_trick() {
            host.visible(host.table.pot.laid_by(Seats::only(seat)))
        } else {
            Ok(Value::empty_list())
        }
    }),
    Game.method("shown", 1, |host, _, arguments| {
        let seat = host.seat(&arguments[0])?;
        if host.sees_trick() { Ok(host.table.pot.shown(seat).collect()) } else { Ok(Value::empty_list()) }
    }),
    Game.method("staked", 1, |host, _, arguments| {
        let seat = host.seat(&arguments[0])?;
        if host.sees_trick() { host.visible(host.table.pot.staked(seat)) } else { Ok(Value::empty_list()) }
    }),
    Game.method("cards", 1, |host, _, arguments| {
        let count = host.table.player(host.seat(&arguments[0])?).cards();
        if host.table.rules.pickup.to == Destination::ScorePile {
            host.outside_position(Count::Scored, count)
        } else {
            Ok(count.into())
        }
    }),
    Game.method("points", 1, |host, _, arguments| host.score(&arguments[0], Count::Points, |score| score.points)),
    Game.method("tricks_won", 1, |host, _, arguments| {
        host.score(&arguments[0], Count::TricksWon, |score| score.tricks_won as i64)
    }),
    Game.method("wars_won", 1, |host, _, arguments| {
        host.score(&arguments[0], Count::WarsWon, |score| score.wars_won as i64)
    }),
    Game.method("name", 1, |host, _, arguments| Ok(host.table.rules.name_of(host.seat(&arguments[0])?).into())),
    Game.method("team", 1, |host, _, arguments| {
        Ok(host.table.rules.side_of(host.seat(&arguments[0])?).iter().collect())
    }),
    Game.method("next_seat", 1, |host, _, arguments| {
        let seat = host.seat(&arguments[0])?;
        let seats_in = host.table.seats_in();
        let later_seats = seats_in.without(Seats::all(seat.number()));
        let next = later_seats.first().or(seats_in.first());
        Ok(next.unwrap_or(seat).into())
    }),
];

pub(super) const CHANGING: &[Function] = &[
    Game.method("add_points", 2, |host, _, arguments| {
        host.require(Permission::Change, "call `game.add_points`")?;
        let seat = host.seat(&arguments[0])?;
        let points = whole(&arguments[1], "the number of points", -limits::AMOUNT)?;
        host.table.add_points(seat, points);
        host.call.has_counted |= points != 0;
        Ok(Value::Nothing)
    }),
    Game.method("give", 3, |host, _, arguments| {
        host.require(Permission::Change, "call `game.give`")?;
        let from = host.seat(&arguments[0])?;
        let to = host.seat(&arguments[1])?;
        if !host.table.seats_in().contains(to) {
            return Err(Error::new(format!("seat {to} is out, and cannot be given cards"))
                .help("see `game.seats_in`; `game.move` can bring a player back in"));
        }
        let count = card_count(&arguments[2])?;
        let given = host.table.give(from, to, count);
        host.call.has_moved_cards |= given > 0;
        Ok(Value::Nothing)
    }),
    Game.method("discard", 2, |host, _, arguments| {
        host.require(Permission::Change, "call `game.discard`")?;
        let seat = host.seat(&arguments[0])?;
        let count = card_count(&arguments[1])?;
        let discarded = host.table.discard(seat, count);
        host.call.has_moved_cards |= discarded > 0;
        Ok(Value::Nothing)
    }),
];

pub(super) const EFFECTS: &[Function] = &[
    Game.method("random", 1, |host, _, arguments| {
        if host.viewer().is_none() {
            host.require(Permission::Effect, "call `game.random`")?;
        }
        let bound = whole(&arguments[0], "the number of choices", 1)? as u64;
        let drawn: u64 = match host.viewer() {
            Some(seat) => host.table.chance.choose(seat, bound),
            None => host.table.random(bound),
        };
        Ok(Value::Whole(drawn as i64))
    }),
    Game.method("say", 1, |host, _, arguments| {
        host.require(Permission::Effect, "call `game.say`")?;
        let say = |text| Event::Say { text };
        match arguments[0].as_text() {
            Some(words) => host.print(&words, say),
            None => host.print(&values::show(&arguments[0], host.table.rules.ranks()), say),
        }
        Ok(Value::Nothing)
    }),
    Game.method("caption", 1, |host, _, arguments| host.caption(None, &arguments[0])),
    Game.method("caption", 2, |host, _, arguments| host.caption(Some(host.seat(&arguments[0])?), &arguments[1])),
    Game.method("tally", 1, |host, _, arguments| host.tally(&arguments[0], 1)),
    Game.method("tally", 2, |host, _, arguments| {
        host.tally(&arguments[0], whole(&arguments[1], "the amount to tally", -limits::AMOUNT)?)
    }),
];

impl Host<'_> {
    /// Answers with a count that is no part of the position.
    #[inline]
    fn outside_position(&mut self, count: Count, value: impl Into<Value>) -> Result<Value> {
        self.table.note_count_read(count);
        Ok(value.into())
    }

    #[inline]
    fn score(&mut self, seat: &Value, count: Count, part: fn(Score) -> i64) -> Result<Value> {
        self.outside_position(count, part(self.table.player(self.seat(seat)?).score))
    }

    fn tally(&mut self, name: &Value, amount: i64) -> Result<Value> {
        self.require(Permission::Effect, "call `game.tally`")?;
        self.call.has_counted |= amount != 0;
        let name =
            name.as_text().ok_or_else(|| Error::new(format!("a tally's name is text, not {}", kind_of(name))))?;
        if self.table.tallies().contains_key(&*name) {
            self.table.tally(&name, amount);
            return Ok(Value::Nothing);
        }
        let name = text::clean(&name);
        let tallies = self.table.tallies();
        if name.chars().count() > limits::NAME_CHARS
            || (tallies.len() == limits::TALLIES && !tallies.contains_key(&name))
        {
            let count = limits::TALLIES;
            let length = limits::NAME_CHARS;
            return Err(Error::new(format!(
                "a game may have {count} tallies, with names of up to {length} characters"
            )));
        }
        self.table.tally(&name, amount);
        Ok(Value::Nothing)
    }
}

fn card_count(value: &Value) -> Result<usize> {
    if value.as_card().is_some() || value.list_len().is_some() {
        let error = Error::new(format!("the number of cards must be a whole number, not {}", kind_of(value)));
        return Err(error.help("this takes cards from the top; `game.move(cards, from, to)` moves particular ones"));
    }
    whole(value, "the number of cards", 0).map(|count| count as usize)
}

fn whole(value: &Value, what: &str, least: i64) -> Result<i64> {
    match value.as_whole() {
        Some(number) if (least..=limits::AMOUNT).contains(&number) => Ok(number),
        Some(number) => {
            let least = text::thousands(least);
            let most = text::thousands(limits::AMOUNT);
            Err(Error::new(format!("{what} must be from {least} to {most}, not {number}")))
        }
        None => Err(values::not_whole(what, value)),
    }
}
