//! What compiled code runs on, what it may spend, and its ways out to the API and to Rhai's library.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::code::Code;
use super::undo::UndoLog;
use crate::base::clock::Instant;
use crate::base::memory::memory_use;
use crate::base::{Error, Interrupt, limits};
use crate::cards::Card;
use crate::engine::{Table, Value};
use crate::script::api::{self, Call, Host, values};
use crate::script::run::Runtime;

/// Work between looks at the clock and the memory, counted in values copied.
const WORK_BETWEEN_CHECKS: usize = 1 << 14;
/// A call of the API can take time by the size of the deck.
const API_WORK: usize = 64;
const MOST_CARD_TEXTS: usize = 4_096;
/// With Rhai's own half second to follow, a runaway script is stopped within a second.
const LONGEST_CALL: Duration = Duration::from_millis(limits::SCRIPT_MILLIS / 2);

/// A compiled function of the script.
pub struct Function {
    pub body: Code,
    /// The parameters come first.
    pub slots: usize,
    /// Of the body, apart from its loops and callbacks.
    pub operations: u64,
}

/// Why code has returned `None`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Exit {
    /// Rhai has to run this call.
    #[default]
    Fail,
    Break,
    Continue,
    Return,
}

/// What lasts for one call of a hook. It is kept between calls for its buffers.
pub struct Machine {
    pub runtime: Runtime,
    pub call: Call,
    /// What the API has answered, in order.
    pub answers: Vec<Value>,
    pub undo: UndoLog,
    /// Set if the call stopped at a choice.
    pub waiting: Option<Error>,
    /// Never more than Rhai would have left, so that no call passes its limit unnoticed.
    pub operations_left: u64,
    pub text: String,
    /// By card and attribute.
    card_texts: FxHashMap<(Card, Value), Value>,
    exit: Exit,
    /// The value of a `break` or a `return`.
    carried: Value,
    work_left: usize,
    /// The time and this thread's memory at the call's first check.
    first_check: Option<(Instant, isize)>,
}

impl Machine {
    pub fn new(runtime: Runtime) -> Self {
        Self {
            runtime,
            call: Call::default(),
            answers: Vec::new(),
            undo: UndoLog::default(),
            waiting: None,
            operations_left: 0,
            text: String::new(),
            card_texts: FxHashMap::default(),
            exit: Exit::Fail,
            carried: Value::Nothing,
            work_left: 0,
            first_check: None,
        }
    }

    #[inline]
    pub fn begin_call(&mut self) {
        self.operations_left = limits::SCRIPT_OPERATIONS - 1;
        self.work_left = WORK_BETWEEN_CHECKS;
        self.first_check = None;
    }

    #[cold]
    fn may_go_on(&mut self) -> bool {
        self.work_left = WORK_BETWEEN_CHECKS;
        let now = Instant::now();
        let memory = memory_use().thread;
        let (start, memory_at_start) = *self.first_check.get_or_insert((now, memory));
        now - start < LONGEST_CALL && memory - memory_at_start < limits::SCRIPT_MEMORY / 2 && !Interrupt::is_signalled()
    }
}

/// Whether it is within every limit on one value, and on `game.state`.
#[inline]
pub fn fits(value: &Value) -> bool {
    let size = value.size();
    size.values <= limits::STATE_VALUES && size.text_bytes <= limits::SCRIPT_TEXT_BYTES && size.depth <= limits::NESTING
}

/// One call of a function.
pub struct Frame<'a> {
    pub slots: &'a mut [Value],
    /// The slots for calls that this one makes. They hold nothing.
    pub stack: &'a mut [Value],
    pub table: &'a mut Table,
    pub machine: &'a mut Machine,
    pub functions: &'a [Option<Function>],
    /// Never less than the depth of calls that Rhai would count.
    pub depth: usize,
}

/// Limits.
impl Frame<'_> {
    /// Counts at least as many operations as Rhai would.
    #[inline(always)]
    pub fn spend(&mut self, operations: u64) -> Option<()> {
        self.machine.operations_left = self.machine.operations_left.checked_sub(operations)?;
        Some(())
    }

    /// Counts a step that takes time or memory by the size of a value.
    #[inline(always)]
    pub fn work(&mut self, values: usize) -> Option<()> {
        match self.machine.work_left.checked_sub(values) {
            Some(left) => self.machine.work_left = left,
            None => self.machine.may_go_on().then_some(())?,
        }
        Some(())
    }

    /// Checks a value that has just been built or changed.
    #[inline(always)]
    pub fn check(&mut self, value: &Value) -> Option<()> {
        if value.as_object().is_some() { self.check_object(value) } else { Some(()) }
    }

    fn check_object(&mut self, value: &Value) -> Option<()> {
        self.work(value.size().values)?;
        if fits(value) { Some(()) } else { None }
    }

    #[inline(always)]
    pub fn checked(&mut self, value: Value) -> Option<Value> {
        self.check(&value).map(|()| value)
    }
}

/// Control flow.
impl Frame<'_> {
    #[inline]
    pub fn leave(&mut self, exit: Exit, value: Value) -> Option<Value> {
        self.machine.exit = exit;
        self.machine.carried = value;
        None
    }

    /// The value that came with `exit`, if that is why code has left.
    #[inline]
    pub fn catch(&mut self, exit: Exit) -> Option<Value> {
        (self.machine.exit == exit).then(|| {
            self.machine.exit = Exit::Fail;
            std::mem::take(&mut self.machine.carried)
        })
    }

    /// Calls a function of the script. `pass` fills its parameters, given the caller's slots.
    #[inline]
    pub fn call(&mut self, function: usize, pass: impl FnOnce(&mut [Value], &mut [Value])) -> Option<Value> {
        let function = self.functions[function].as_ref()?;
        if self.depth >= limits::SCRIPT_CALL_DEPTH {
            return None;
        }
        self.spend(function.operations)?;
        let (slots, stack) = self.stack.split_at_mut_checked(function.slots)?;
        pass(slots, self.slots);
        let table = &mut *self.table;
        let machine = &mut *self.machine;
        let mut frame = Frame { slots, stack, table, machine, functions: self.functions, depth: self.depth + 1 };
        let result = function.body.run(&mut frame).or_else(|| frame.catch(Exit::Return));
        for slot in frame.slots.iter_mut() {
            *slot = Value::Nothing;
        }
        result
    }
}

/// The game.
impl Frame<'_> {
    #[inline(always)]
    pub fn host(&mut self) -> Host<'_> {
        Host { table: self.table, call: &mut self.machine.call }
    }

    /// Calls the API, and keeps the answer in case Rhai has to run this call.
    #[inline(always)]
    pub fn ask(&mut self, run: api::Run, receiver: &Value, arguments: &[Value]) -> Option<Value> {
        match run(&mut self.host(), receiver, arguments) {
            Ok(answer) => self.keep_answer(answer),
            Err(error) => self.stop_at(error),
        }
    }

    /// Takes `answer` as one that the API has given.
    #[inline(always)]
    pub fn keep_answer(&mut self, answer: Value) -> Option<Value> {
        self.machine.answers.push(answer.clone());
        self.work(API_WORK)?;
        self.checked(answer)
    }

    /// `card.text(name)`. Writing a number out is slow, so the answers are kept.
    pub fn card_text(&mut self, card: Card, name: &Value) -> Option<Value> {
        let key = (card, name.clone());
        if let Some(text) = self.machine.card_texts.get(&key) {
            return Some(text.clone());
        }
        let written = name.as_text()?;
        let text = api::attribute(self.table.rules.ranks(), card, &written, true).ok()?;
        if self.machine.card_texts.len() < MOST_CARD_TEXTS && written.len() <= limits::NAME_CHARS {
            self.machine.card_texts.insert(key, text.clone());
        }
        Some(text)
    }

    #[cold]
    fn stop_at(&mut self, error: Error) -> Option<Value> {
        self.machine.waiting = error.is_waiting().then_some(error);
        None
    }

    /// `.state` of a variable: the game's, or else a map's entry of that name.
    #[inline]
    pub fn state_of(&self, slot: usize) -> Option<&Value> {
        match &self.slots[slot] {
            Value::Game => Some(&self.table.state),
            other => other.entry(&"state".into())?,
        }
    }

    pub fn copy_state(&mut self, slot: usize) -> Option<Value> {
        self.machine.undo.note_copy();
        self.state_of(slot).cloned()
    }
}

/// Rhai's library.
impl Frame<'_> {
    /// Calls one of Rhai's functions or operators, which may change `first`.
    #[inline(never)]
    pub fn call_rhai(&mut self, name: &str, first: &mut Value, rest: &[Value], is_read_only: bool) -> Option<Value> {
        let all = std::iter::once(&*first).chain(rest);
        self.work(all.clone().map(|value| API_WORK + value.size().values).sum())?;
        let mut arguments: Vec<rhai::Dynamic> = all.map(values::to_dynamic).collect();
        if is_read_only {
            arguments[0] = arguments[0].take().into_read_only();
        }
        let result = self.call_with(name, &mut arguments)?;
        let changed = values::from_dynamic(&arguments[0]);
        if changed != *first {
            *first = self.checked(changed)?;
        }
        Some(result)
    }

    /// The same, for a function that must leave `first` as it is.
    pub fn ask_rhai(&mut self, name: &str, first: &Value, rest: &[Value], is_read_only: bool) -> Option<Value> {
        let mut copy = first.clone();
        let result = self.call_rhai(name, &mut copy, rest, is_read_only)?;
        if copy == *first { Some(result) } else { None }
    }

    pub fn call_with(&mut self, name: &str, arguments: &mut [rhai::Dynamic]) -> Option<Value> {
        let Machine { runtime, call, answers, .. } = self.machine;
        let bytes_printed = call.bytes_printed;
        let result = runtime.with_loan(self.table, call, |runtime| runtime.call_native(name, arguments));
        // It has printed. If Rhai runs this call again, this answer keeps it from printing twice.
        if call.bytes_printed != bytes_printed {
            answers.push(Value::Nothing);
        }
        self.spend(self.machine.runtime.operations())?;
        self.checked(values::from_dynamic(&result?))
    }
}
