//! `game`: what a script can read of the table, and what each hook may do to it.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, FuncRegistration, Map};

use super::faults::{Answer, raise};
use super::values::{self, kind_of};
use crate::base::{Error, Result, limits, text};
use crate::engine::{Event, Hook, Table};
use crate::rules::{self, Destination, Seat, Seats};

pub const GAME_PROPERTIES: &[&str] = &["trick", "depth", "minutes", "seats", "seats_in", "fighters", "pot", "state"];

/// How each method is called, for messages.
#[rustfmt::skip]
pub const GAME_METHODS: &[&str] = &[
    "pile(seat)", "laid(seat)", "shown(seat)", "staked(seat)", "cards(seat)", "points(seat)", "tricks_won(seat)",
    "wars_won(seat)", "name(seat)", "team(seat)", "next_seat(seat)", "add_points(seat, n)", "give(from, to, n)",
    "discard(seat, n)", "shuffle(seat)", "flip(seat)", "random(n)", "say(text)", "tally(name, n)",
];

/// A script's handle on the game. The table itself stays in the [`Host`].
#[derive(Clone)]
pub struct Game;

pub type SharedHost = Rc<RefCell<Host>>;

/// Rhai's arguments cannot borrow, so the table is swapped in here for the length of a call.
pub struct Host {
    pub table: Table,
    /// `None` for the script's top level and for `eval`, which may do anything.
    pub hook: Option<Hook>,
    /// Counts changes to `game.state`, from 1. Each copy that a script gets is tagged with it.
    pub state_edition: i16,
    /// Whether this call has moved a card.
    pub has_moved_cards: bool,
    /// What this call has printed or said, with an allowance for each line.
    pub bytes_told: usize,
    /// What was printed or said outside any hook.
    pub printed: Vec<String>,
}

#[derive(Clone, Copy)]
enum Power {
    Effect,
    Change,
    Flip,
}

impl Host {
    pub fn tell(&mut self, words: &str, event: fn(String) -> Event) {
        self.bytes_told += words.len() + 40;
        match self.hook {
            _ if self.bytes_told > limits::SCRIPT_OUTPUT_BYTES => {}
            Some(_) => self.table.record(|_| event(text::clean(words))),
            None => self.printed.push(text::clean(words)),
        }
    }

    fn seat(&self, value: &Dynamic) -> Result<Seat> {
        values::to_seat(value, self.table.rules.players())
    }

    /// The trick is over by the time that the game's end is judged.
    fn sees_trick(&self) -> bool {
        self.hook != Some(Hook::EndCondition)
    }

    fn require(&self, power: Power, what: &str) -> Result<()> {
        use Hook::*;
        let Some(hook) = self.hook else { return Ok(()) };
        let (is_allowed, help) = match power {
            Power::Effect => (
                !matches!(hook, RankCard | Beats | RankHand),
                "ranking hooks are called any number of times, so they may only read; use `judge` or `on_trick`",
            ),
            Power::Change => {
                (matches!(hook, OnStart | OnTrick | PlayTrick), "only `on_start`, `on_trick` and `play_trick` may")
            }
            Power::Flip => (hook == PlayTrick, "only `play_trick` may"),
        };
        if is_allowed { Ok(()) } else { Err(Error::new(format!("`{}` may not {what}", hook.name())).help(help)) }
    }

    fn count_outside_position(&mut self, count: i64) -> Dynamic {
        self.table.note_outside_read();
        count.into()
    }

    fn tally(&mut self, name: &Dynamic, amount: i64) -> Result<Dynamic> {
        self.require(Power::Effect, "call `game.tally`")?;
        let name = name
            .as_immutable_string_ref()
            .map_err(|_| Error::new(format!("a tally's name is text, not {}", kind_of(name))))?;
        let (name, tallies) = (text::clean(&name), self.table.tallies());
        if name.chars().count() > limits::NAME_CHARS
            || (tallies.len() == limits::TALLIES && !tallies.contains_key(&name))
        {
            let (count, length) = (limits::TALLIES, limits::NAME_CHARS);
            return Err(Error::new(format!(
                "a game may have {count} tallies, with names of up to {length} characters"
            )));
        }
        self.table.tally(name, amount);
        Ok(Dynamic::UNIT)
    }
}

pub fn register(engine: &mut Engine, host: &SharedHost) {
    engine.register_type_with_name::<Game>("game");
    let mut api = Api { engine, host };
    api.reading();
    api.changing();
    api.effects();
    api.state();
}

struct Api<'a> {
    engine: &'a mut Engine,
    host: &'a SharedHost,
}

impl Api<'_> {
    fn reading(&mut self) {
        self.property("trick", |host| host.count_outside_position(host.table.counts().tricks as i64));
        self.property("minutes", |host| {
            host.table.note_outside_read();
            rules::minutes(host.table.counts().millis).into()
        });
        self.property("depth", |host| Dynamic::from_int(if host.sees_trick() { host.table.depth() as i64 } else { 0 }));
        self.property("seats", |host| values::seats(host.table.rules.seats()).into());
        self.property("seats_in", |host| values::seats(host.table.seats_in()).into());
        self.property("fighters", |host| {
            values::seats(if host.sees_trick() { host.table.fighters() } else { Seats::NONE }).into()
        });
        self.property("pot", |host| match host.sees_trick() {
            true => values::cards(host.table.laid_by(host.table.rules.seats())).into(),
            false => values::cards(host.table.pot()).into(),
        });

        self.by_seat("pile", |host, seat| {
            let count = if host.hook == Some(Hook::ChooseCard) { host.table.choosable_count(seat) } else { usize::MAX };
            values::cards(host.table.player(seat).playable().take(count)).into()
        });
        self.by_seat("laid", |host, seat| {
            values::cards(host.table.laid_by(Seats::only(seat)).filter(|_| host.sees_trick())).into()
        });
        self.by_seat("shown", |host, seat| values::cards(host.table.shown(seat).filter(|_| host.sees_trick())).into());
        self.by_seat("staked", |host, seat| {
            values::cards(host.table.staked(seat).filter(|_| host.sees_trick())).into()
        });
        self.by_seat("cards", |host, seat| {
            match (host.table.player(seat).cards() as i64, host.table.rules.pickup.to) {
                (count, Destination::ScorePile) => host.count_outside_position(count),
                (count, _) => count.into(),
            }
        });
        self.by_seat("points", |host, seat| host.count_outside_position(host.table.player(seat).score.points));
        self.by_seat("tricks_won", |host, seat| {
            host.count_outside_position(host.table.player(seat).score.tricks_won as i64)
        });
        self.by_seat("wars_won", |host, seat| {
            host.count_outside_position(host.table.player(seat).score.wars_won as i64)
        });
        self.by_seat("name", |host, seat| host.table.rules.name_of(seat).into());
        self.by_seat("team", |host, seat| values::seats(host.table.rules.side_of(seat)).into());
        self.by_seat("next_seat", |host, seat| {
            let seats_in = host.table.seats_in();
            values::seat(seats_in.iter().find(|&other| other > seat).or(seats_in.first()).unwrap_or(seat))
        });
    }

    fn changing(&mut self) {
        self.method("add_points", |host, [seat, points]| {
            host.require(Power::Change, "call `game.add_points`")?;
            host.table.add_points(host.seat(seat)?, whole(points, "the number of points", -limits::AMOUNT)?);
            Ok(Dynamic::UNIT)
        });
        self.method("give", |host, [from, to, count]| {
            host.require(Power::Change, "call `game.give`")?;
            let (from, to) = (host.seat(from)?, host.seat(to)?);
            if !host.table.seats_in().contains(to) {
                return Err(
                    Error::new(format!("seat {to} is out, and cannot be given cards")).help("see `game.seats_in`")
                );
            }
            host.has_moved_cards |= host.table.give(from, to, whole(count, "the number of cards", 0)? as usize) > 0;
            Ok(Dynamic::UNIT)
        });
        self.method("discard", |host, [seat, count]| {
            host.require(Power::Change, "call `game.discard`")?;
            host.has_moved_cards |=
                host.table.discard(host.seat(seat)?, whole(count, "the number of cards", 0)? as usize) > 0;
            Ok(Dynamic::UNIT)
        });
        self.method("shuffle", |host, [seat]| {
            host.require(Power::Change, "call `game.shuffle`")?;
            host.table.shuffle(host.seat(seat)?);
            host.has_moved_cards = true;
            Ok(Dynamic::UNIT)
        });
        self.method("flip", |host, [seat]| {
            host.require(Power::Flip, "call `game.flip`")?;
            let card = host.table.flip(host.seat(seat)?);
            host.has_moved_cards |= card.is_some();
            Ok(card.map_or(Dynamic::UNIT, Dynamic::from))
        });
    }

    fn effects(&mut self) {
        self.method("random", |host, [bound]| {
            host.require(Power::Effect, "call `game.random`")?;
            Ok(Dynamic::from_int(host.table.random(whole(bound, "the number of choices", 1)? as u64) as i64))
        });
        self.method("say", |host, [words]| {
            host.require(Power::Effect, "call `game.say`")?;
            let words = words
                .as_immutable_string_ref()
                .map_or_else(|_| values::show(words, host.table.rules.ranks()), |text| text.to_string());
            host.tell(&words, |text| Event::Say { text });
            Ok(Dynamic::UNIT)
        });
        self.method("tally", |host, [name]| host.tally(name, 1));
        self.method("tally", |host, [name, amount]| {
            host.tally(name, whole(amount, "the amount to tally", -limits::AMOUNT)?)
        });
    }

    /// Rhai reads the whole map, changes its copy, and writes it back, even after a mere method call.
    fn state(&mut self) {
        self.property("state", |host| {
            let mut copy = Dynamic::from(values::from_state(&host.table.state));
            copy.set_tag(host.state_edition.into());
            copy
        });
        let host = self.host.clone();
        let write = move |_: &mut Game, value: Dynamic| -> Answer<()> {
            let host = &mut *host.borrow_mut();
            let map = value.read_lock::<Map>();
            let map =
                map.ok_or_else(|| raise(Error::new(format!("`game.state` is a map, not {}", kind_of(&value)))))?;
            let state = values::to_state(&map).map_err(raise)?;
            if state != host.table.state {
                host.require(Power::Effect, "change `game.state`").map_err(raise)?;
                if ![0, host.state_edition].map(Into::into).contains(&value.tag()) {
                    let error =
                        Error::new("`game.state` changed while a copy of it was in use, and that change would be lost");
                    return Err(raise(
                        error.help("loop with `for`, or copy the list first: `let list = game.state.list;`"),
                    ));
                }
                host.table.state = state;
                host.state_edition = host.state_edition % i16::MAX + 1;
            }
            Ok(())
        };
        // Pure, because the handle itself does not change, and inside a closure it is read-only.
        FuncRegistration::new_setter("state").with_purity(true).register_into_engine(self.engine, write);
    }

    fn property(&mut self, name: &str, read: fn(&mut Host) -> Dynamic) {
        let host = self.host.clone();
        self.engine.register_get(name, move |_: &mut Game| read(&mut host.borrow_mut()));
    }

    fn by_seat(&mut self, name: &str, read: fn(&mut Host, Seat) -> Dynamic) {
        self.method(name, move |host, [seat]| host.seat(seat).map(|seat| read(host, seat)));
    }

    /// Takes arguments of any type, so that a wrong one gets this program's message, not Rhai's.
    fn method<const N: usize>(
        &mut self,
        name: &str,
        run: impl Fn(&mut Host, [&Dynamic; N]) -> Result<Dynamic> + 'static,
    ) {
        let host = self.host.clone();
        let run = move |arguments: &[&Dynamic]| -> Answer<Dynamic> {
            run(&mut host.borrow_mut(), std::array::from_fn(|index| arguments[index])).map_err(raise)
        };
        match N {
            1 => self.engine.register_fn(name, move |_: &mut Game, a: Dynamic| run(&[&a])),
            2 => self.engine.register_fn(name, move |_: &mut Game, a: Dynamic, b: Dynamic| run(&[&a, &b])),
            _ => self
                .engine
                .register_fn(name, move |_: &mut Game, a: Dynamic, b: Dynamic, c: Dynamic| run(&[&a, &b, &c])),
        };
    }
}

fn whole(value: &Dynamic, what: &str, least: i64) -> Result<i64> {
    match value.as_int() {
        Ok(number) if (least..=limits::AMOUNT).contains(&number) => Ok(number),
        Ok(number) => {
            let (least, most) = (text::thousands(least), text::thousands(limits::AMOUNT));
            Err(Error::new(format!("{what} must be from {least} to {most}, not {number}")))
        }
        Err(_) => Err(values::not_whole(what, value)),
    }
}
