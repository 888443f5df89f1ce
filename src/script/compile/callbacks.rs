//! Closures, and the methods of lists that call them.
//!
//! A closure is compiled in the frame of the function where it stands. So it captures by reference, as in
//! Rhai, and it can be used only where it cannot outlast that frame.

use std::rc::Rc;

use rhai::{Expr, Position};

use super::code::Code;
use super::compiler::{Binding, Compiled, Compiler, OPERATIONS_A_NODE, Scope, unsupported};
use super::frame::{Exit, Frame};
use super::methods::{Argument, Receiver};
use crate::base::limits;
use crate::engine::Value;
use crate::script::api;
use crate::script::check::usage::{closure_name, variable};
use crate::script::run::COPY;

/// The most levels of calls that Rhai counts from a method to the body of its callback.
const CALLBACK_DEPTH: usize = 3;

pub struct Closure {
    /// The slots that it uses from outside, those of closures that it calls included.
    pub captures: Vec<usize>,
    parameters: Vec<usize>,
    body: Code,
    operations: u64,
}

impl Closure {
    /// Arguments past its last parameter are left out.
    #[inline(always)]
    fn call<const N: usize>(&self, frame: &mut Frame<'_>, arguments: [Value; N]) -> Option<Value> {
        for (&slot, argument) in self.parameters.iter().zip(arguments) {
            frame.slots[slot] = argument;
        }
        self.run(frame)
    }

    #[inline(always)]
    fn run(&self, frame: &mut Frame<'_>) -> Option<Value> {
        frame.spend(self.operations)?;
        if frame.depth + CALLBACK_DEPTH >= limits::SCRIPT_CALL_DEPTH {
            return None;
        }
        frame.depth += CALLBACK_DEPTH;
        let result = self.body.run(frame).or_else(|| frame.catch(Exit::Return));
        frame.depth -= CALLBACK_DEPTH;
        result
    }

    /// No answer counts as false.
    #[inline(always)]
    fn accepts(&self, frame: &mut Frame<'_>, item: Value, index: usize) -> Option<bool> {
        match self.call(frame, [item, index.into()])? {
            Value::True => Some(true),
            Value::False | Value::Nothing => Some(false),
            _ => None,
        }
    }

    /// The place of the first item for which it answers `wanted`.
    #[inline(always)]
    fn position(&self, frame: &mut Frame<'_>, list: &Value, wanted: bool) -> Option<Option<usize>> {
        for (index, item) in list.items()?.enumerate() {
            if self.accepts(frame, item, index)? == wanted {
                return Some(Some(index));
            }
        }
        Some(None)
    }

    /// The items that it accepts, and then the others.
    fn partition(&self, frame: &mut Frame<'_>, list: &Value) -> Option<[Value; 2]> {
        let mut accepted = Value::empty_list();
        let mut others = Value::empty_list();
        for (index, item) in list.items()?.enumerate() {
            let part = if self.accepts(frame, item.clone(), index)? { &mut accepted } else { &mut others };
            part.push(item);
        }
        Some([accepted, others])
    }

    fn sort(&self, frame: &mut Frame<'_>, list: &mut Value) -> Option<()> {
        let is_in_order = |a: &Value, b: &Value| {
            let answer = self.call(frame, [a.clone(), b.clone()]).ok_or(())?;
            answer.as_number().map(|order| order <= 0.0).or(answer.as_bool()).ok_or(())
        };
        list.edit_items(|items| api::insertion_sort(items, is_in_order))?.ok()
    }

    /// `closure.call(arguments)`.
    pub fn call_with(self: Rc<Self>, compiler: &mut Compiler<'_>, arguments: Vec<Argument>, at: Position) -> Compiled {
        let codes: Option<Vec<Code>> = arguments.into_iter().map(Argument::into_code).collect();
        let Some(mut codes) = codes.filter(|codes| codes.len() == self.parameters.len()) else {
            return unsupported("`call` with these arguments", at);
        };
        // An argument may call the same closure, so none is passed until all have run.
        let mut steps = Vec::new();
        for code in codes.iter_mut() {
            compiler.run_early(code, &mut steps);
        }
        steps.extend(codes.into_iter().zip(&self.parameters).map(|(code, &slot)| code.stored_in(slot)));
        let is_read_only = self.body.is_read_only;
        steps.push(Code::new(move |frame| self.run(frame)).read_only_if(is_read_only));
        Ok(Code::sequence(steps))
    }
}

impl Compiler<'_> {
    /// A closure that is written out or held in a variable, or a function of the script by its name.
    pub fn closure(&mut self, expression: &Expr) -> Compiled<Option<Rc<Closure>>> {
        let Some(name) = variable(expression) else { return self.closure_literal(expression) };
        match self.binding(name) {
            Some(Binding::Closure(closure)) => Ok(Some(closure)),
            None if self.runtime.constant(name).is_none() => Ok(self.function_as_closure(name)),
            _ => Ok(None),
        }
    }

    fn function_as_closure(&mut self, name: &str) -> Option<Rc<Closure>> {
        let mut named = self.definitions.iter().zip(0..).filter(|(definition, _)| definition.name == name);
        let (Some((definition, function)), None) = (named.next(), named.next()) else { return None };
        // Rhai tries its own function of that name first.
        if definition.is_typed || self.runtime.has_native(name) {
            return None;
        }
        let parameters: Vec<usize> = definition.parameters.iter().map(|_| self.temporary()).collect();
        let body = self.call_from_slots(function, parameters.clone());
        Some(Rc::new(Closure { captures: Vec::new(), parameters, body, operations: 3 * OPERATIONS_A_NODE }))
    }

    /// `None` if `expression` is no closure.
    pub fn closure_literal(&mut self, expression: &Expr) -> Compiled<Option<Rc<Closure>>> {
        let Some((name, captured)) = closure_name(expression) else { return Ok(None) };
        let Some(definition) = self.definitions.iter().find(|definition| definition.name == name) else {
            return Ok(None);
        };
        let (captured, own) = definition.parameters.split_at(captured);
        self.operations += OPERATIONS_A_NODE * (2 + captured.len() as u64);
        let mut scope = Scope::default();
        let mut captures = Vec::new();
        for name in captured.iter().filter(|name| !name.ends_with(COPY)) {
            let Some(binding) =
                self.binding(name).or_else(|| Some(Binding::Copy(self.constant(name)?, self.temporary())))
            else {
                return unsupported(format!("`{name}` as a value"), expression.position());
            };
            match &binding {
                Binding::Variable(slot) | Binding::Copy(_, slot) => captures.push(*slot),
                Binding::Closure(closure) => captures.extend(&closure.captures),
            }
            scope.names.push((name.to_string(), binding));
        }
        captures.sort_unstable();
        captures.dedup();
        let outer = std::mem::replace(&mut self.scope, scope);
        let parameters = own.iter().map(|name| self.declare(name, false)).collect();
        let (body, operations) = self.counted(|compiler| compiler.body(&definition.statements))?;
        self.scope = outer;
        Ok(Some(Rc::new(Closure { captures, parameters, body, operations: operations + 2 * OPERATIONS_A_NODE })))
    }
}

pub fn changes_list(method: &str) -> bool {
    matches!(method, "sort" | "sort_by" | "retain" | "drain")
}

/// A method whose first argument is a closure.
pub fn method(name: &str, receiver: Receiver, arguments: Vec<Argument>, at: Position) -> Compiled {
    let refusal = || unsupported(format!("`{name}` with this closure"), at);
    let mut arguments = arguments.into_iter();
    let (Some(Argument::Closure(closure)), start, None) = (arguments.next(), arguments.next(), arguments.next()) else {
        return refusal();
    };
    let returns_read_only = closure.body.is_read_only;
    let is_on_read_only = receiver.is_read_only();
    // A closure may leave off the last parameter, which is the item's index.
    let code = match (name, closure.parameters.len(), start) {
        ("map", 1 | 2, None) => receiver.apply([], move |frame, list, []| {
            let mapped = list.items()?.enumerate().map(|(index, item)| closure.call(frame, [item, index.into()]));
            let mapped = mapped.collect::<Option<_>>()?;
            frame.checked(mapped)
        }),
        ("filter", 1 | 2, None) => receiver.apply([], move |frame, list, []| {
            let mut kept = Value::empty_list();
            for (index, item) in list.items()?.enumerate() {
                if closure.accepts(frame, item.clone(), index)? {
                    kept.push(item);
                }
            }
            frame.checked(kept)
        }),
        ("some" | "all", 1 | 2, None) => {
            let is_some = name == "some";
            receiver.apply([], move |frame, list, []| {
                Some((closure.position(frame, list, is_some)?.is_some() == is_some).into())
            })
        }
        ("index_of", 1 | 2, None) => receiver.apply([], move |frame, list, []| {
            Some(closure.position(frame, list, true)?.map_or(Value::Whole(-1), Value::from))
        }),
        ("find", 1 | 2, None) => receiver.apply([], move |frame, list, []| {
            Some(closure.position(frame, list, true)?.and_then(|place| list.item(place)).into())
        }),
        ("find_map", 1 | 2, None) => receiver.apply([], move |frame, list, []| {
            let mut answers = list.items()?.enumerate().map(|(index, item)| closure.call(frame, [item, index.into()]));
            answers.find(|answer| !matches!(answer, Some(Value::Nothing))).unwrap_or(Some(Value::Nothing))
        }),
        ("reduce", 2 | 3, start) => {
            let Some(start) = start.map_or(Some(Code::constant(Value::Nothing)), Argument::into_code) else {
                return refusal();
            };
            let is_read_only = returns_read_only || start.is_read_only;
            let code = receiver.apply([start], move |frame, list, [start]| {
                let step = |so_far, (index, item): (usize, _)| closure.call(frame, [so_far, item, index.into()]);
                list.items()?.enumerate().try_fold(start.clone(), step)
            });
            return Ok(code.read_only_if(is_read_only));
        }
        ("order" | "order_by", 2, None) => {
            receiver.apply([], move |frame, list, []| closure.sort(frame, list).map(|()| std::mem::take(list)))
        }
        ("sort" | "sort_by", 2, None) => {
            receiver.change([], move |frame, list, []| closure.sort(frame, list).map(|()| Value::Nothing))
        }
        ("retain" | "drain", 1 | 2, None) => {
            let keeps_accepted = name == "retain";
            receiver.change([], move |frame, list, []| {
                let [accepted, others] = closure.partition(frame, list)?;
                let (kept, removed) = if keeps_accepted { (accepted, others) } else { (others, accepted) };
                *list = kept;
                frame.checked(removed)
            })
        }
        _ => return refusal(),
    };
    Ok(code.read_only_if(match name {
        "map" | "find_map" => returns_read_only,
        "order" | "order_by" => is_on_read_only,
        _ => false,
    }))
}
