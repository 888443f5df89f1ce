//! Operators, for the kinds of value that they usually get. Rhai's own functions do the rest.

use std::cmp::Ordering;

use super::code::{Code, Comparison, Form};
use super::frame::Frame;
use super::library;
use crate::engine::Value;
use crate::script::api;

/// The most operations that Rhai counts for comparing or adding one item of a list.
pub const OPERATIONS_AN_ITEM: u64 = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Range,
    InclusiveRange,
    Other,
}
use Operator::*;

impl Operator {
    pub fn named(name: &str) -> Self {
        match name {
            "+" => Add,
            "-" => Subtract,
            "*" => Multiply,
            "/" => Divide,
            "%" => Remainder,
            "**" => Power,
            "==" => Equal,
            "!=" => Unequal,
            "<" => Less,
            "<=" => AtMost,
            ">" => Greater,
            ">=" => AtLeast,
            ".." => Range,
            "..=" => InclusiveRange,
            _ => Other,
        }
    }

    #[inline(always)]
    fn on_wholes(self, a: i64, b: i64) -> Option<Value> {
        let ends = || Some([i32::try_from(a).ok()?, i32::try_from(b).ok()?].into());
        match self {
            Add => a.checked_add(b).map(Value::Whole),
            Subtract => a.checked_sub(b).map(Value::Whole),
            Multiply => a.checked_mul(b).map(Value::Whole),
            Divide => a.checked_div(b).map(Value::Whole),
            Remainder => a.checked_rem(b).map(Value::Whole),
            Power => a.checked_pow(b.try_into().ok()?).map(Value::Whole),
            Range => ends().map(Value::Range),
            InclusiveRange => ends().map(Value::InclusiveRange),
            _ => self.on_order(a.cmp(&b)),
        }
    }

    /// Rhai counts two decimals as equal if they differ by no more than rounding.
    fn on_decimals(self, a: f64, b: f64) -> Option<Value> {
        let excess = || (a - b) / if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
        Some(match self {
            Add => (a + b).into(),
            Subtract => (a - b).into(),
            Multiply => (a * b).into(),
            Divide => (a / b).into(),
            _ if !(a.is_finite() && b.is_finite()) => return None,
            Equal => (excess().abs() <= f64::EPSILON).into(),
            Unequal => (excess().abs() > f64::EPSILON).into(),
            Less => (-excess() > f64::EPSILON).into(),
            AtMost => (-excess() > -f64::EPSILON).into(),
            Greater => (excess() > f64::EPSILON).into(),
            AtLeast => (excess() > -f64::EPSILON).into(),
            _ => return None,
        })
    }

    #[inline(always)]
    fn on_order(self, order: Ordering) -> Option<Value> {
        Some(Value::from(match self {
            Equal => order.is_eq(),
            Unequal => order.is_ne(),
            Less => order.is_lt(),
            AtMost => order.is_le(),
            Greater => order.is_gt(),
            AtLeast => order.is_ge(),
            _ => return None,
        }))
    }

    #[inline(always)]
    pub fn on_numbers(self, a: &Value, b: &Value) -> Option<Value> {
        match (a, b) {
            (Value::Whole(a), Value::Whole(b)) => self.on_wholes(*a, *b),
            _ => self.on_decimals(a.as_number()?, b.as_number()?),
        }
    }

    /// `None` where Rhai has to be asked.
    pub fn on_any(self, frame: &mut Frame<'_>, a: &Value, b: &Value) -> Option<Value> {
        match self {
            Equal | Unequal if a.as_number().is_none() || b.as_number().is_none() => {
                are_equal(frame, a, b).map(|are_equal| (are_equal == (self == Equal)).into())
            }
            Add if a.is_text() || (b.is_text() && a.list_len().is_none()) => {
                library::build_text(frame, |frame, text| {
                    library::write(frame, text, a).and_then(|()| library::write(frame, text, b))
                })
            }
            Add if a.list_len().is_some() => frame.checked(a.items()?.chain(b.items()?).collect()),
            _ if a.is_text() => frame.check(a).and_then(|()| self.on_order(a.compare_text(b)?)),
            _ => self.on_numbers(a, b),
        }
    }
}

/// `None` where Rhai has to be asked.
#[inline]
pub fn are_equal(frame: &mut Frame<'_>, a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Whole(a), Value::Whole(b)) => Some(a == b),
        (Value::ShortText(a), Value::ShortText(b)) => Some(a == b),
        (Value::Nothing, other) | (other, Value::Nothing) => Some(other.is_nothing()),
        _ => are_others_equal(frame, a, b),
    }
}

fn are_others_equal(frame: &mut Frame<'_>, a: &Value, b: &Value) -> Option<bool> {
    if a.as_card().is_some() && b.as_card().is_some() {
        Some(api::are_same_card(frame.table, a, b))
    } else if (a.is_text() && b.is_text()) || (a.as_bool().is_some() && b.as_bool().is_some()) {
        frame.check(a).map(|()| a == b)
    } else if let (Some(a), Some(b)) = (a.items(), b.items()) {
        if a.len() != b.len() {
            return Some(false);
        }
        for (a, b) in a.zip(b) {
            frame.spend(OPERATIONS_AN_ITEM)?;
            if !are_equal(frame, &a, &b)? {
                return Some(false);
            }
        }
        Some(true)
    } else {
        Equal.on_numbers(a, b)?.as_bool()
    }
}

pub fn unary(name: &str, operand: Code) -> Code {
    if name == "!" {
        return Code::new(move |frame| Some((!operand.test(frame)?).into()));
    }
    let is_minus = name == "-";
    let name = name.to_owned();
    Code::new(move |frame| match operand.run(frame)? {
        Value::Whole(number) if is_minus => number.checked_neg().map(Value::Whole),
        Value::Decimal(number) if is_minus => Some((-number.get()).into()),
        other => frame.ask_rhai(&name, &other, &[], false),
    })
}

pub fn binary(name: &str, left: Code, right: Code, is_right_first: bool) -> Code {
    let operator = Operator::named(name);
    if matches!(operator, Equal | Unequal) && right.as_constant().is_some_and(Value::is_nothing) {
        return Code::new(move |frame| left.peek(frame, |left| (left.is_nothing() == (operator == Equal)).into()));
    }
    // Only adding lists or maps passes their items on.
    let may_pass_on = |side: &Code| side.is_read_only && side.as_constant().is_none_or(|value| value.size().depth > 0);
    let is_read_only = operator == Add && (may_pass_on(&left) || may_pass_on(&right));
    let comparisons = comparison(operator, &left, &right).into_iter().collect();
    let operands = Operands { name: name.to_owned(), left, right, is_right_first };
    // Each arm makes code of its own, in which the operator is known.
    let code = match operator {
        Add => operands.apply(|| Add),
        Subtract => operands.apply(|| Subtract),
        Equal => operands.apply(|| Equal),
        Unequal => operands.apply(|| Unequal),
        Less => operands.apply(|| Less),
        AtMost => operands.apply(|| AtMost),
        Greater => operands.apply(|| Greater),
        AtLeast => operands.apply(|| AtLeast),
        _ => operands.apply(move || operator),
    };
    Code { is_read_only, comparisons, ..code }
}

fn comparison(operator: Operator, left: &Code, right: &Code) -> Option<Comparison> {
    let (&Form::Variable(slot), number) = (&left.form, right.as_constant()?.as_whole()?) else { return None };
    let holds = |order| operator.on_order(order)?.as_bool();
    Some(Comparison {
        slot,
        number,
        holds: [holds(Ordering::Less)?, holds(Ordering::Equal)?, holds(Ordering::Greater)?],
    })
}

struct Operands {
    name: String,
    left: Code,
    right: Code,
    is_right_first: bool,
}

impl Operands {
    fn apply(self, operator: impl Fn() -> Operator + 'static) -> Code {
        let Self { name, left, right, is_right_first } = self;
        if let Some(&Value::Whole(b)) = right.as_constant() {
            return Code::new(move |frame| match left.run(frame)? {
                Value::Whole(a) => operator().on_wholes(a, b).or_else(|| by_rhai(frame, &name, a.into(), b.into())),
                a => on_others(frame, operator(), &name, a, b.into()),
            });
        }
        Code::new(move |frame| {
            let (a, b) = if is_right_first {
                let b = right.run(frame)?;
                (left.run(frame)?, b)
            } else {
                (left.run(frame)?, right.run(frame)?)
            };
            match (a, b) {
                (Value::Whole(a), Value::Whole(b)) => {
                    operator().on_wholes(a, b).or_else(|| by_rhai(frame, &name, a.into(), b.into()))
                }
                (a, b) => on_others(frame, operator(), &name, a, b),
            }
        })
    }
}

#[inline(never)]
fn on_others(frame: &mut Frame<'_>, operator: Operator, name: &str, a: Value, b: Value) -> Option<Value> {
    operator.on_any(frame, &a, &b).or_else(|| by_rhai(frame, name, a, b))
}

#[cold]
fn by_rhai(frame: &mut Frame<'_>, name: &str, a: Value, b: Value) -> Option<Value> {
    frame.ask_rhai(name, &a, &[b], false)
}
