//! Calls of the API and of Rhai's library. Which one a name means can depend on the value that it is called on.

use std::rc::Rc;

use rhai::{Expr, Position};

use super::callbacks::{self, Closure};
use super::code::{Code, Form, run_all};
use super::compiler::{Compiled, Compiler, unsupported};
use super::frame::Frame;
use super::library;
use super::places::Place;
use crate::engine::Value;
use crate::script::api;

pub enum Argument {
    Value(Code),
    Closure(Rc<Closure>),
}

impl Argument {
    pub fn as_code(&self) -> Option<&Code> {
        if let Self::Value(code) = self { Some(code) } else { None }
    }

    pub fn as_code_mut(&mut self) -> Option<&mut Code> {
        if let Self::Value(code) = self { Some(code) } else { None }
    }

    pub fn into_code(self) -> Option<Code> {
        if let Self::Value(code) = self { Some(code) } else { None }
    }

    pub fn as_closure(&self) -> Option<Rc<Closure>> {
        if let Self::Closure(closure) = self { Some(closure.clone()) } else { None }
    }
}

/// What a function is called on. It runs after the arguments, unless it is a `FirstArgument`.
pub enum Receiver {
    /// Something that lasts, with the code that reads it. A change is written back.
    Place(Place, Code),
    /// Something that lasts, or may, and that compiled code cannot write to.
    Unchanged(Code),
    Temporary(Code),
    /// A temporary, in `name(first, ..)`.
    FirstArgument(Code),
}

impl Receiver {
    pub fn is_read_only(&self) -> bool {
        let (Self::Place(_, code) | Self::Unchanged(code) | Self::Temporary(code) | Self::FirstArgument(code)) = self;
        code.is_read_only
    }

    /// Code that calls `run`, which leaves the receiver as it is.
    pub fn apply<const N: usize>(
        self,
        arguments: [Code; N],
        run: impl Fn(&mut Frame<'_>, &mut Value, &[Value; N]) -> Option<Value> + 'static,
    ) -> Code {
        let is_first = matches!(self, Self::FirstArgument(_));
        let (Self::Place(_, code) | Self::Unchanged(code) | Self::Temporary(code) | Self::FirstArgument(code)) = self;
        Code::new(move |frame| {
            let first = if is_first { Some(code.run(frame)?) } else { None };
            let arguments = run_all(&arguments, frame)?;
            let mut receiver = first.or_else(|| code.run(frame))?;
            run(frame, &mut receiver, &arguments)
        })
    }

    /// Code that calls `run`, which may change the receiver.
    pub fn change<const N: usize>(
        self,
        arguments: [Code; N],
        run: impl Fn(&mut Frame<'_>, &mut Value, &[Value; N]) -> Option<Value> + 'static,
    ) -> Code {
        match self {
            Self::Temporary(_) | Self::FirstArgument(_) => self.apply(arguments, run),
            Self::Unchanged(_) => self.apply(arguments, move |frame, receiver, arguments| {
                let before = receiver.clone();
                let result = run(frame, receiver, arguments)?;
                if *receiver == before { Some(result) } else { None }
            }),
            // Taken out of its slot, a list is not shared, and so is not copied.
            Self::Place(place, _) if place.is_variable() => Code::new(move |frame| {
                let arguments = run_all(&arguments, frame)?;
                let mut receiver = std::mem::take(&mut frame.slots[place.slot]);
                let result = run(frame, &mut receiver, &arguments);
                frame.slots[place.slot] = receiver;
                result
            }),
            Self::Place(place, read) => Code::new(move |frame| {
                let arguments = run_all(&arguments, frame)?;
                let before = read.run(frame)?;
                let changes = frame.machine.undo.len();
                let mut receiver = before.clone();
                let result = run(frame, &mut receiver, &arguments)?;
                let is_made = !place.is_in_state && api::Owner::of(&frame.slots[place.slot]).is_some();
                if !is_made && receiver != before {
                    frame.check(&before)?;
                    // A callback has changed the state, and writing this copy back could lose that change.
                    if place.is_in_state && frame.machine.undo.len() != changes {
                        return None;
                    }
                    place.set(frame, receiver)?;
                }
                Some(result)
            }),
        }
    }
}

/// False if the method is known only to read.
pub fn may_change_receiver(name: &str, arguments: &[Argument]) -> bool {
    if arguments.iter().any(|argument| argument.as_code().is_none()) {
        return callbacks::changes_list(name);
    }
    library::reader(name, arguments.len()).is_none() && api::find(name, Some(arguments.len())).next().is_none()
}

/// Refuses what looks at Rhai's own workings, or makes a kind of value that only Rhai has.
pub fn refuse_reflection(name: &str, arguments: usize, at: Position) -> Compiled<()> {
    match (name, arguments) {
        ("Fn" | "call" | "curry" | "is_def_fn" | "is_def_var" | "is_shared" | "chars", _) | ("range", 3) => {
            unsupported(format!("`{name}`"), at)
        }
        _ => Ok(()),
    }
}

impl Compiler<'_> {
    pub fn arguments(&mut self, arguments: &[Expr]) -> Compiled<Vec<Argument>> {
        let argument = |argument| match self.closure(argument)? {
            Some(closure) => Ok(Argument::Closure(closure)),
            None => self.expression(argument).map(Argument::Value),
        };
        arguments.iter().map(argument).collect()
    }

    pub fn method(&mut self, name: &str, receiver: Receiver, arguments: Vec<Argument>, at: Position) -> Compiled {
        let may_change = may_change_receiver(name, &arguments);
        let takes_read_only = arguments.iter().filter_map(Argument::as_code).any(|code| code.is_read_only);
        if let Receiver::Place(place, _) = &receiver {
            let only_adds = matches!(name, "push" | "append" | "insert") && place.is_variable();
            self.note_change(place, !only_adds, takes_read_only.then_some(at));
        }
        let is_read_only = receiver.is_read_only();
        let has_closure = arguments.iter().any(|argument| argument.as_code().is_none());
        let is_known_to_change = may_change && (has_closure || library::changer(name, arguments.len()).is_some());
        if is_known_to_change && (is_read_only || matches!(receiver, Receiver::Unchanged(_))) {
            return unsupported(format!("`{name}` on a constant, or written as a function"), at);
        }
        if has_closure {
            return callbacks::method(name, receiver, arguments, at);
        }
        let arguments: Vec<Code> = arguments.into_iter().filter_map(Argument::into_code).collect();
        let known_zone = self.known_zone(name, &receiver, &arguments);
        let call = Method { name: name.to_owned(), may_change, is_read_only };
        let code = match arguments.len() {
            0 => call.with::<0>(receiver, arguments),
            1 => call.with::<1>(receiver, arguments),
            2 => call.with::<2>(receiver, arguments),
            3 => call.with::<3>(receiver, arguments),
            _ => return unsupported(format!("`{name}` with this many arguments"), at),
        };
        if let Some((slot, zone)) = known_zone {
            return Ok(Code::new(move |frame| match frame.slots[slot] {
                Value::Game => frame.keep_answer(zone.clone()),
                _ => code.run(frame),
            }));
        }
        // What is known only to read makes a new value. Any other function may hand one back.
        Ok(code.read_only_if(may_change && (is_read_only || takes_read_only)))
    }

    /// For a call such as `game.zone("row")`: the variable's slot, and the zone, which is then looked up only once.
    fn known_zone(&self, method: &str, receiver: &Receiver, arguments: &[Code]) -> Option<(usize, Value)> {
        let ("zone", Receiver::Place(_, owner) | Receiver::Unchanged(owner), [name]) = (method, receiver, arguments)
        else {
            return None;
        };
        let Form::Variable(slot) = owner.form else { return None };
        let zone = self.runtime.rules.zone(&name.as_constant()?.as_text()?, None).ok()?;
        Some((slot, Value::Zone(zone.into())))
    }
}

struct Method {
    name: String,
    may_change: bool,
    /// Of the receiver.
    is_read_only: bool,
}

impl Method {
    fn with<const N: usize>(self, receiver: Receiver, arguments: Vec<Code>) -> Code {
        let Self { name, may_change, is_read_only } = self;
        let Ok(arguments) = <[Code; N]>::try_from(arguments) else { unreachable!("the caller counted them") };
        if may_change {
            return changing(name, receiver, arguments, is_read_only);
        }
        let reader = if is_read_only && library::needs_writable(&name) { None } else { library::reader(&name, N) };
        let function = api::find(&name, Some(N)).next();
        let otherwise = move |frame: &mut Frame<'_>, receiver: &Value, arguments: &[Value]| {
            let read = reader.and_then(|read| read(frame, receiver, arguments));
            read.or_else(|| frame.ask_rhai(&name, receiver, arguments, is_read_only))
        };
        match function {
            Some(&api::Function { owner, run, .. }) => receiver.apply(arguments, move |frame, receiver, arguments| {
                if api::Owner::of(receiver) == Some(owner) {
                    frame.ask(run, receiver, arguments)
                } else {
                    otherwise(frame, receiver, arguments)
                }
            }),
            None => receiver.apply(arguments, move |frame, receiver, arguments| otherwise(frame, receiver, arguments)),
        }
    }
}

fn changing<const N: usize>(name: String, receiver: Receiver, arguments: [Code; N], is_read_only: bool) -> Code {
    let changer = library::changer(&name, N);
    match receiver {
        Receiver::Place(place, _) if name == "push" && N == 1 && !place.may_be_made() => Code::new(move |frame| {
            let item = arguments[0].run(frame)?;
            place.push(frame, item).map(|()| Value::Nothing)
        }),
        _ => receiver.change(arguments, move |frame, receiver, arguments| {
            match changer.and_then(|change| change(receiver, arguments)) {
                Some(result) => frame.check(receiver).map(|()| result),
                None => frame.call_rhai(&name, receiver, arguments, is_read_only),
            }
        }),
    }
}
