//! One compiled expression or statement.

use super::by_card::ByCard;
use super::frame::Frame;
use crate::engine::Value;

type Closure = Box<dyn Fn(&mut Frame<'_>) -> Option<Value>>;

pub struct Code {
    pub form: Form,
    /// Whether Rhai may hold the value, or an item of it, as read-only. It does so for a constant
    /// until that is copied, and then refuses some methods and every change.
    pub is_read_only: bool,
    /// If there are any, and their variables hold whole numbers, the value is whether all of them hold.
    pub comparisons: Vec<Comparison>,
    pub by_card: Option<ByCard>,
}

/// Of a variable with a whole number.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub slot: usize,
    pub number: i64,
    /// For a variable that is less, equal and greater.
    pub holds: [bool; 3],
}

/// The simple forms are read in place, with no call.
pub enum Form {
    Constant(Value),
    /// A slot of the frame.
    Variable(usize),
    /// `.state` of a variable, which is usually the game.
    State(usize),
    /// Its value is nothing, unless it has a condition that holds.
    Statement(Box<Statement>),
    Computed(Closure),
}

impl Code {
    /// `run` returns `None` to leave, for the reason in the machine's `exit`.
    pub fn new(run: impl Fn(&mut Frame<'_>) -> Option<Value> + 'static) -> Self {
        Form::Computed(Box::new(run)).into()
    }

    pub fn constant(value: impl Into<Value>) -> Self {
        Form::Constant(value.into()).into()
    }

    /// Runs each in turn, and has the value of the last.
    pub fn sequence(mut steps: Vec<Self>) -> Self {
        let last = steps.pop().unwrap_or(Self::constant(Value::Nothing));
        if steps.is_empty() {
            return last;
        }
        let is_read_only = last.is_read_only;
        let open = |code: Self| match code.form {
            Form::Statement(statement) => *statement,
            _ => Statement::of(code),
        };
        let steps: Vec<Statement> = steps.into_iter().map(open).collect();
        let run = move |frame: &mut Frame<'_>| {
            for step in &steps {
                step.run(frame)?;
            }
            last.run(frame)
        };
        Self::new(run).read_only_if(is_read_only)
    }

    /// Puts the value in a slot.
    pub fn stored_in(self, slot: usize) -> Self {
        Form::Statement(Statement { slot: Some(slot), ..Statement::of(self) }.into()).into()
    }

    /// `variable = value`.
    pub fn assigned_to(self, slot: usize) -> Self {
        Form::Statement(Statement { slot: Some(slot), is_assignment: true, ..Statement::of(self) }.into()).into()
    }

    /// `if` with no `else`.
    pub fn only_if(self, condition: Self) -> Self {
        Form::Statement(Statement { condition: Some(condition), ..Statement::of(self) }.into()).into()
    }

    pub fn read_only_if(self, is_read_only: bool) -> Self {
        Self { is_read_only, ..self }
    }

    pub fn as_constant(&self) -> Option<&Value> {
        if let Form::Constant(value) = &self.form { Some(value) } else { None }
    }

    /// Whether running it does nothing that could be seen.
    pub fn is_simple(&self) -> bool {
        matches!(self.form, Form::Constant(_) | Form::Variable(_))
    }

    #[inline(always)]
    pub fn run(&self, frame: &mut Frame<'_>) -> Option<Value> {
        match &self.form {
            Form::Computed(run) => run(frame),
            Form::Variable(slot) => Some(frame.slots[*slot].clone()),
            _ => self.run_any(frame),
        }
    }

    /// Apart from `run`, so that that tests the form and does not jump through a table.
    #[inline(never)]
    fn run_any(&self, frame: &mut Frame<'_>) -> Option<Value> {
        match &self.form {
            Form::Constant(value) => Some(value.clone()),
            Form::State(slot) => frame.copy_state(*slot),
            Form::Statement(statement) => statement.run(frame),
            _ => self.run(frame),
        }
    }

    /// Runs it, and looks at the value without a copy.
    #[inline(always)]
    pub fn peek<T>(&self, frame: &mut Frame<'_>, look: impl FnOnce(&Value) -> T) -> Option<T> {
        let computed: Value;
        Some(look(match &self.form {
            Form::Variable(slot) => &frame.slots[*slot],
            Form::Constant(value) => value,
            _ => {
                computed = self.run(frame)?;
                &computed
            }
        }))
    }

    /// Runs it as a condition.
    #[inline(always)]
    pub fn test(&self, frame: &mut Frame<'_>) -> Option<bool> {
        let mut all_hold = !self.comparisons.is_empty();
        for Comparison { slot, number, holds } in &self.comparisons {
            let Value::Whole(variable) = &frame.slots[*slot] else {
                all_hold = false;
                break;
            };
            // As a number, an `Ordering` is -1, 0 or 1.
            if !holds[(variable.cmp(number) as i8 + 1) as usize] {
                return Some(false);
            }
        }
        if all_hold { Some(true) } else { self.run(frame)?.as_bool() }
    }
}

impl From<Form> for Code {
    fn from(form: Form) -> Self {
        Self { form, is_read_only: false, comparisons: Vec::new(), by_card: None }
    }
}

/// A statement of a block. `if` and assignment are inlined, to save a closure call.
pub struct Statement {
    condition: Option<Code>,
    code: Code,
    slot: Option<usize>,
    /// Rhai refuses to assign to a variable that holds the game and that a closure has captured.
    is_assignment: bool,
}

impl Statement {
    fn of(code: Code) -> Self {
        Self { condition: None, code, slot: None, is_assignment: false }
    }

    #[inline(always)]
    fn run(&self, frame: &mut Frame<'_>) -> Option<Value> {
        if let Some(condition) = &self.condition
            && !condition.test(frame)?
        {
            return Some(Value::Nothing);
        }
        let value = self.code.run(frame)?;
        let Some(slot) = self.slot else { return Some(value) };
        let old = std::mem::replace(&mut frame.slots[slot], value);
        if matches!(old, Value::Game) && self.is_assignment { None } else { Some(Value::Nothing) }
    }
}

/// Runs each in turn.
#[inline(always)]
pub fn run_all<const N: usize>(codes: &[Code; N], frame: &mut Frame<'_>) -> Option<[Value; N]> {
    let mut values = [const { Value::Nothing }; N];
    for (value, code) in values.iter_mut().zip(codes) {
        *value = code.run(frame)?;
    }
    Some(values)
}
