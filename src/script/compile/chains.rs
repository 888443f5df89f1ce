//! Chains such as `game.shown(seat)[0].rank`.
//!
//! Rhai runs every argument and index of a chain first, from left to right, and only then its root and links.

use rhai::{ASTFlags, Expr, Position};

use super::code::{Code, Form};
use super::compiler::{Binding, Compiled, Compiler, OPERATIONS_A_NODE, unsupported};
use super::methods::{self, Argument, Receiver};
use super::places::Place;
use super::properties;
use crate::engine::Value;
use crate::script::check::usage::variable;
use crate::script::run::COPY;

pub struct Link {
    pub step: Step,
    /// `?.` or `?[`.
    pub is_optional: bool,
    pub at: Position,
}

pub enum Step {
    Property(String),
    Index(Code),
    Method(String, Vec<Argument>),
}

impl Link {
    fn arguments(&self) -> &[Argument] {
        if let Step::Method(_, arguments) = &self.step { arguments } else { &[] }
    }

    fn codes(&self) -> impl Iterator<Item = &Code> {
        let index = if let Step::Index(code) = &self.step { Some(code) } else { None };
        self.arguments().iter().filter_map(Argument::as_code).chain(index)
    }

    pub fn is_simple(&self) -> bool {
        self.codes().all(Code::is_simple) && self.arguments().iter().all(|argument| argument.as_code().is_some())
    }

    /// Whether it is `.state`.
    pub fn is_state(&self) -> bool {
        matches!(&self.step, Step::Property(name) if name == "state")
    }

    fn is_constant(&self) -> bool {
        self.is_simple() && self.codes().all(|code| code.as_constant().is_some())
    }

    fn may_change_receiver(&self) -> bool {
        matches!(&self.step, Step::Method(name, arguments) if methods::may_change_receiver(name, arguments))
    }
}

impl Compiler<'_> {
    /// The root of a chain, and its links with their arguments compiled. Any other expression has no links.
    pub fn links<'a>(&mut self, chain: &'a Expr) -> Compiled<(&'a Expr, Vec<Link>)> {
        let (Expr::Dot(start, ..) | Expr::Index(start, ..)) = chain else { return Ok((chain, Vec::new())) };
        let mut links = Vec::new();
        let mut rest = Some(chain);
        while let Some(parent @ (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _))) = rest.take() {
            // In `a[b.c]`, the flag says that `b.c` is the index and not more links.
            let link = match &pair.rhs {
                Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                    rest = Some(&pair.rhs);
                    &next.lhs
                }
                last => last,
            };
            self.operations += 2 * OPERATIONS_A_NODE;
            let step = match link {
                _ if matches!(parent, Expr::Index(..)) => Step::Index(self.expression(link)?),
                Expr::Property(names, _) => Step::Property(names.2.to_string()),
                Expr::MethodCall(call, _) => Step::Method(call.name.to_string(), self.arguments(&call.args)?),
                other => return unsupported("this kind of expression", other.position()),
            };
            links.push(Link { step, is_optional: flags.contains(ASTFlags::NEGATED), at: link.position() });
        }
        Ok((&start.lhs, links))
    }

    pub fn run_arguments_early(&mut self, links: &mut [Link], steps: &mut Vec<Code>) {
        for link in links {
            match &mut link.step {
                Step::Property(_) => {}
                Step::Index(code) => self.run_early(code, steps),
                Step::Method(_, arguments) => {
                    for code in arguments.iter_mut().filter_map(Argument::as_code_mut) {
                        self.run_early(code, steps);
                    }
                }
            }
        }
    }

    pub fn chain(&mut self, chain: &Expr) -> Compiled {
        let (root, mut links) = self.links(chain)?;
        let mut steps = Vec::new();
        // Each link runs its arguments before the links to its left. That is Rhai's order too, unless
        // several have arguments, a link can be skipped, or an index leads to a change.
        let may_skip = links.iter().any(|link| link.is_optional);
        let several_have_arguments = links.iter().filter(|link| !link.is_constant()).count() > 1;
        let is_out_of_order = several_have_arguments || links.iter().any(Link::may_change_receiver);
        let order_matters = !links.iter().all(Link::is_simple);
        if may_skip || (is_out_of_order && order_matters) {
            self.run_arguments_early(&mut links, &mut steps);
        }
        let closures: Vec<_> = links.iter().flat_map(Link::arguments).filter_map(Argument::as_closure).collect();
        let is_in_state = links.first().is_some_and(Link::is_state);
        let calls_back_in_state = is_in_state && !closures.is_empty();
        // Rhai locks a variable for the length of a chain on it, so a closure can capture it only if it is the game.
        match variable(root).and_then(|name| self.binding(name)) {
            Some(Binding::Variable(slot) | Binding::Copy(_, slot))
                if closures.iter().any(|closure| closure.captures.contains(&slot)) =>
            {
                steps.push(Code::new(move |frame| matches!(frame.slots[slot], Value::Game).then_some(Value::Nothing)));
            }
            Some(Binding::Closure(_)) if !closures.is_empty() => {
                return unsupported("this use of a closure", root.position());
            }
            _ => {}
        }
        let code = self.linked(root, links)?;
        steps.push(if calls_back_in_state { without_state_changes(code) } else { code });
        Ok(Code::sequence(steps))
    }

    fn linked(&mut self, root: &Expr, mut links: Vec<Link>) -> Compiled {
        let start = match variable(root).map(|name| (name.strip_suffix(COPY), self.binding(name))) {
            Some((Some(name), _)) => self.variable(name, root.position())?.read_only_if(true),
            Some((_, Some(Binding::Closure(closure)))) => match links.remove(0) {
                Link { step: Step::Method(name, arguments), at, .. } if name == "call" => {
                    let called = closure.call_with(self, arguments, at)?;
                    return self.follow(called, links, false);
                }
                other => return unsupported("this use of a closure", other.at),
            },
            Some((_, Some(Binding::Variable(slot)))) => {
                self.expression(root)?.read_only_if(self.variables[slot].is_read_only)
            }
            _ => self.expression(root)?,
        };
        let first_method = links.iter().position(|link| matches!(link.step, Step::Method(..)));
        let change = first_method.filter(|&index| links[index].may_change_receiver() && !links[index].is_optional);
        let place = change.zip(self.writable_slot(root)).and_then(|(index, slot)| Place::new(slot, &links[..index]));
        let (Some(index), Some(place)) = (change, place) else {
            return self.follow(start, links, variable(root).is_some());
        };
        let mut rest = links.split_off(index);
        let Link { step: Step::Method(name, arguments), at, .. } = rest.remove(0) else {
            unreachable!("the link is a method")
        };
        self.refuse_own_method(&name, &arguments, at)?;
        let read = self.follow(start, links, true)?;
        let changed = self.method(&name, Receiver::Place(place, read), arguments, at)?;
        self.follow(changed, rest, false)
    }

    /// `is_stored` says that `value` is in a variable, which no method here may change.
    fn follow(&mut self, mut value: Code, links: Vec<Link>, mut is_stored: bool) -> Compiled {
        let mut links = links.into_iter();
        let mut ends_in_part = false;
        while let Some(mut link) = links.next() {
            let is_read_only = value.is_read_only;
            if std::mem::take(&mut link.is_optional) {
                let slot = self.temporary();
                let owner = Code::from(Form::Variable(slot)).read_only_if(is_read_only);
                let rest = self.follow(owner, [link].into_iter().chain(links).collect(), is_stored)?;
                let is_read_only = rest.is_read_only;
                let code = Code::new(move |frame| {
                    frame.slots[slot] = value.run(frame)?;
                    if frame.slots[slot].is_nothing() { Some(Value::Nothing) } else { rest.run(frame) }
                });
                return Ok(code.read_only_if(is_read_only));
            }
            ends_in_part = !matches!(link.step, Step::Method(..));
            value = match link.step {
                Step::Property(name) => {
                    // The game's state can be changed through any copy of the game.
                    is_stored |= name == "state";
                    self.property(value, &name).read_only_if(is_read_only)
                }
                Step::Index(key) => properties::indexing(value, key).read_only_if(is_read_only),
                Step::Method(name, arguments) => {
                    self.refuse_own_method(&name, &arguments, link.at)?;
                    let is_stored = std::mem::take(&mut is_stored);
                    let receiver = if is_stored { Receiver::Unchanged(value) } else { Receiver::Temporary(value) };
                    self.method(&name, receiver, arguments, link.at)?
                }
            };
        }
        // Rhai copies a property or an item out, and a copy is never read-only.
        value.is_read_only &= !ends_in_part;
        Ok(value)
    }

    /// In `x.name(..)`, a function of the script comes first, and gets `x` as `this`.
    fn refuse_own_method(&self, name: &str, arguments: &[Argument], at: Position) -> Compiled<()> {
        methods::refuse_reflection(name, arguments.len() + 1, at)?;
        match self.function_called(name, arguments.len()) {
            Some(_) => unsupported(format!("the script's own `{name}` as a method"), at),
            None => Ok(()),
        }
    }
}

/// Rhai works on a copy of the state during a chain, and it is an error if a closure changes the real one.
fn without_state_changes(chain: Code) -> Code {
    let is_read_only = chain.is_read_only;
    let code = Code::new(move |frame| {
        let changes = frame.machine.undo.len();
        let value = chain.run(frame)?;
        if frame.machine.undo.len() == changes { Some(value) } else { None }
    });
    code.read_only_if(is_read_only)
}
