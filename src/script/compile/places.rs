//! Changing a variable, or something inside one or inside `game.state`.

use rhai::{Expr, OpAssignment, Position};

use super::chains::{Link, Step};
use super::code::{Code, Form};
use super::compiler::{Binding, Compiled, Compiler, OPERATIONS_A_NODE, unsupported};
use super::frame::{Frame, fits};
use super::operators::Operator;
use super::undo::Change;
use crate::engine::Value;
use crate::script::api;
use crate::script::check::usage::variable;

pub struct Place {
    pub slot: usize,
    /// Whether the path starts from the variable's `.state`.
    pub is_in_state: bool,
    path: Vec<Key>,
}

enum Key {
    Constant(Value),
    Variable(usize),
}

fn keys<'a>(path: &'a [Key], slots: &'a [Value]) -> impl ExactSizeIterator<Item = &'a Value> {
    path.iter().map(|key| match key {
        Key::Constant(value) => value,
        Key::Variable(slot) => &slots[*slot],
    })
}

impl Place {
    /// `None` unless each link is a property, or an index that is simple.
    pub fn new(slot: usize, links: &[Link]) -> Option<Self> {
        let is_in_state = links.first().is_some_and(Link::is_state);
        let key = |link: &Link| match &link.step {
            _ if link.is_optional => None,
            Step::Property(name) => Some(Key::Constant(name.as_str().into())),
            Step::Index(Code { form: Form::Constant(value), .. }) => Some(Key::Constant(value.clone())),
            Step::Index(Code { form: Form::Variable(slot), .. }) => Some(Key::Variable(*slot)),
            _ => None,
        };
        let mut path: Vec<Key> = links.iter().map(key).collect::<Option<_>>()?;
        if is_in_state {
            path.remove(0);
        }
        Some(Self { slot, is_in_state, path })
    }

    pub fn is_variable(&self) -> bool {
        !self.is_in_state && self.path.is_empty()
    }

    /// Whether it starts with a property such as `.pot`, which the API makes anew each time that it is read.
    pub fn may_be_made(&self) -> bool {
        let name = if let Some(Key::Constant(name)) = self.path.first() { name.as_text() } else { None };
        !self.is_in_state && name.is_some_and(|name| api::find(&name, None).next().is_some())
    }

    /// Only through lists and maps.
    #[inline]
    fn get(&self, frame: &Frame<'_>) -> Option<Value> {
        let root = if self.is_in_state { frame.state_of(self.slot)? } else { &frame.slots[self.slot] };
        let mut keys = keys(&self.path, frame.slots);
        let first = keys.next().map_or_else(|| Some(root.clone()), |key| root.get(key))?;
        keys.try_fold(first, |owner, key| owner.get(key))
    }

    #[inline]
    pub fn set(&self, frame: &mut Frame<'_>, value: Value) -> Option<()> {
        match self.path.split_last() {
            Some((key, way)) => self.edit(frame, way, |owner, slots| {
                let key = keys(std::slice::from_ref(key), slots).next()?;
                Some(owner.set(key, value)?.map_or(Change::Inserted, Change::Replaced))
            }),
            None if self.is_in_state && (value.entries().is_none() || frame.machine.undo.may_have_stale_copy()) => None,
            None if self.is_in_state => {
                self.edit(frame, &[], |state, _| Some(Change::Replaced(std::mem::replace(state, value))))
            }
            None => {
                frame.slots[self.slot] = value;
                Some(())
            }
        }
    }

    /// Adds to a list without a copy of it. It changes nothing if the place holds no list.
    pub fn push(&self, frame: &mut Frame<'_>, item: Value) -> Option<()> {
        self.edit(frame, &self.path, |list, _| list.push(item).map(|()| Change::Pushed))
    }

    /// `way` is the path, or its start.
    #[inline(always)]
    fn edit(
        &self,
        frame: &mut Frame<'_>,
        way: &[Key],
        change: impl FnOnce(&mut Value, &[Value]) -> Option<Change>,
    ) -> Option<()> {
        if !self.is_in_state {
            let mut root = std::mem::take(&mut frame.slots[self.slot]);
            let done = root.edit(keys(way, frame.slots), |owner| change(owner, frame.slots));
            let checked = done.and_then(|_| frame.check(&root));
            frame.slots[self.slot] = root;
            return checked;
        }
        if !matches!(frame.slots[self.slot], Value::Game) || !frame.host().may_change_state() {
            return None;
        }
        let state = &mut frame.table.state;
        let change = state.edit(keys(way, frame.slots), |owner| change(owner, frame.slots))?;
        frame.machine.undo.record(change, keys(&self.path, frame.slots));
        let size = state.size();
        if fits(state) && size.unstorable == 0 { frame.work(size.values) } else { None }
    }
}

impl Compiler<'_> {
    pub fn assignment(&mut self, assignment: &OpAssignment, target: &Expr, value: &Expr) -> Compiled {
        self.operations += OPERATIONS_A_NODE;
        let mut value = self.expression(value)?;
        let (root, mut links) = self.links(target)?;
        let mut steps = Vec::new();
        if links.iter().any(|link| !link.is_simple()) {
            self.run_early(&mut value, &mut steps);
            self.run_arguments_early(&mut links, &mut steps);
        }
        let Some(place) = self.writable_slot(root).and_then(|slot| Place::new(slot, &links)) else {
            return unsupported("an assignment to this", target.start_position());
        };
        self.note_change(&place, !place.is_variable(), None);
        steps.push(match assignment.get_op_assignment_info() {
            Some((.., name, _, operator)) => update(place, value, name, Operator::named(operator)),
            None if place.is_variable() => value.assigned_to(place.slot),
            None => Code::new(move |frame| {
                let value = value.run(frame)?;
                place.set(frame, value).map(|()| Value::Nothing)
            }),
        });
        Ok(Code::sequence(steps))
    }

    pub fn writable_slot(&self, root: &Expr) -> Option<usize> {
        let is_qualified = matches!(root, Expr::Variable(variable, ..) if !variable.2.is_empty());
        match self.binding(variable(root)?)? {
            Binding::Variable(slot) if !is_qualified && !self.variables[slot].is_read_only => Some(slot),
            _ => None,
        }
    }

    /// A read-only value stays so inside a list or a map, except in `game.state`.
    pub fn note_change(&mut self, place: &Place, reaches_into: bool, stores_read_only: Option<Position>) {
        if !place.is_in_state {
            let variable = &mut self.variables[place.slot];
            variable.is_reached_into |= reaches_into;
            variable.holds_read_only = variable.holds_read_only.or(stores_read_only);
        }
    }
}

/// `place += value` and the like. `name` is the whole sign.
fn update(place: Place, value: Code, name: &'static str, operator: Operator) -> Code {
    Code::new(move |frame| {
        let change = value.run(frame)?;
        if place.is_variable()
            && let Some(result) = operator.on_numbers(&frame.slots[place.slot], &change)
        {
            frame.slots[place.slot] = result;
            return Some(Value::Nothing);
        }
        update_any(frame, &place, change, name, operator, value.is_read_only).map(|()| Value::Nothing)
    })
}

#[inline(never)]
fn update_any(
    frame: &mut Frame<'_>,
    place: &Place,
    change: Value,
    name: &str,
    operator: Operator,
    is_read_only: bool,
) -> Option<()> {
    if place.is_in_state && place.path.is_empty() {
        frame.machine.undo.note_copy();
    }
    let mut value = place.get(frame)?;
    if let Some(result) = operator.on_numbers(&value, &change) {
        return place.set(frame, result);
    }
    if is_read_only && !place.is_in_state && value.size().depth > 0 {
        return None;
    }
    if operator == Operator::Add && value.list_len().is_some() {
        drop(value);
        return match change.items() {
            Some(mut items) => items.try_for_each(|item| place.push(frame, item)),
            None => place.push(frame, change.clone()),
        };
    }
    if operator == Operator::Add && value.is_text() {
        value = operator.on_any(frame, &value, &change)?;
    } else {
        frame.call_rhai(name, &mut value, &[change], false)?;
    }
    place.set(frame, value)
}
