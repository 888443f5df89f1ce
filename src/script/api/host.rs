//! What the API works on during one call, and what each hook is allowed to do.

use std::cell::RefCell;
use std::rc::Rc;

use super::values;
use crate::base::{Error, Result, limits, text};
use crate::engine::{Event, Hook, Table, Value};
use crate::rules::Seat;

/// What a printed line counts for besides its text, so that empty lines reach the limit too.
const BYTES_A_LINE: usize = 40;

/// One call of a script.
#[derive(Default)]
pub struct Call {
    pub caller: Caller,
    pub has_moved_cards: bool,
    /// Whether it has added to any points or tally.
    pub has_counted: bool,
    /// What it has printed or said, with an allowance for each line.
    pub bytes_printed: usize,
    /// What was printed or said by [`Caller::Outside`].
    pub printed: Vec<String>,
    /// What the API has answered compiled code in this call, and has yet to answer Rhai.
    pub replay: std::vec::IntoIter<Value>,
}

impl Call {
    #[inline]
    pub fn begin(&mut self, caller: Caller) {
        self.caller = caller;
        self.has_moved_cards = false;
        self.has_counted = false;
        self.bytes_printed = 0;
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Caller {
    /// The script's top level or `eval`, which may do anything.
    #[default]
    Outside,
    Hook(Hook),
    /// It may only read, and only what this seat can see.
    Strategy(Seat),
}

/// Rhai's functions cannot borrow, so the table and the call are swapped in here while Rhai runs.
pub struct Loan {
    pub table: Table,
    pub call: Call,
    /// Counts changes to `game.state`, from 1. Each copy that a script gets is tagged with it.
    pub state_version: i16,
}

pub type SharedLoan = Rc<RefCell<Loan>>;

impl Loan {
    pub fn host(&mut self) -> Host<'_> {
        Host { table: &mut self.table, call: &mut self.call }
    }

    /// Runs a function for Rhai, unless compiled code has run it already.
    pub(super) fn answer(&mut self, run: impl FnOnce(&mut Host<'_>) -> Result<Value>) -> Result<Value> {
        match self.call.replay.next() {
            Some(answer) => Ok(answer),
            None => run(&mut self.host()),
        }
    }

    /// `print` and `debug`.
    pub fn print(&mut self, words: &str) {
        if self.call.replay.next().is_none() {
            self.host().print(words, |text| Event::Print { text });
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Permission {
    /// To do anything but read: to say, tally, draw a number, ask, or change `game.state`.
    Effect,
    /// To move cards or add points.
    Change,
    /// To lay a card in the pot.
    Flip,
}

pub struct Host<'a> {
    pub table: &'a mut Table,
    pub call: &'a mut Call,
}

impl Host<'_> {
    pub(super) fn print(&mut self, words: &str, event: impl FnOnce(String) -> Event) {
        self.call.bytes_printed += words.len() + BYTES_A_LINE;
        if self.call.bytes_printed > limits::SCRIPT_OUTPUT_BYTES {
            return;
        }
        match self.call.caller {
            Caller::Outside => self.call.printed.push(text::clean(words)),
            _ => self.table.record(|_| event(text::clean(words))),
        }
    }

    #[inline]
    pub(super) fn caption(&mut self, seat: Option<Seat>, words: &Value) -> Result<Value> {
        self.require(Permission::Effect, "call `game.caption`")?;
        let words =
            words.as_text().ok_or_else(|| Error::new("a caption is text").help("write `${value}` in backticks"))?;
        if self.table.records_moves {
            self.print(&words, |text| Event::Caption { seat, text });
        }
        Ok(Value::Nothing)
    }

    #[inline]
    pub(super) fn seat(&self, value: &Value) -> Result<Seat> {
        values::to_seat(value, self.table.rules.players())
    }

    #[inline]
    pub(super) fn is_in(&self, hook: Hook) -> bool {
        self.call.caller == Caller::Hook(hook)
    }

    /// The seat that a strategy is choosing for.
    #[inline]
    pub(super) fn viewer(&self) -> Option<Seat> {
        if let Caller::Strategy(seat) = self.call.caller { Some(seat) } else { None }
    }

    /// The trick is over by the time that the game's end is judged.
    #[inline]
    pub(super) fn sees_trick(&self) -> bool {
        !self.is_in(Hook::EndCondition)
    }

    #[inline]
    pub fn may_change_state(&self) -> bool {
        self.allows(Permission::Effect)
    }

    #[inline]
    fn allows(&self, permission: Permission) -> bool {
        use Hook::*;
        match (self.call.caller, permission) {
            (Caller::Outside, _) => true,
            (Caller::Strategy(_), _) => false,
            (Caller::Hook(hook), Permission::Effect) => !matches!(hook, RankCard | Beats | RankHand),
            (Caller::Hook(hook), Permission::Change) => {
                matches!(hook, OnStart | OnTrickStart | OnWar | OnTrick | PlayTrick)
            }
            (Caller::Hook(hook), Permission::Flip) => matches!(hook, PlayTrick | OnTrickStart),
        }
    }

    #[inline]
    pub(super) fn require(&self, permission: Permission, what: &str) -> Result<()> {
        if self.allows(permission) { Ok(()) } else { Err(self.refusal(permission, what)) }
    }

    #[cold]
    fn refusal(&self, permission: Permission, what: &str) -> Error {
        let Caller::Hook(hook) = self.call.caller else {
            return Error::new(format!("a strategy may not {}", what.replace("game.", "view.")))
                .help("`view` only reads; return one of `choice.options`, and use `print` to see why");
        };
        Error::new(format!("`{}` may not {what}", hook.name())).help(match permission {
            Permission::Effect => {
                "ranking hooks are called any number of times, so they may only read; use `judge` or `on_trick`"
            }
            Permission::Change => "only `play_trick` and the hooks that start with `on_` may",
            Permission::Flip => "only `play_trick` and `on_trick_start` may",
        })
    }
}
