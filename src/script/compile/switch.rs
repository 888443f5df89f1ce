//! `switch`.

use std::cell::RefCell;

use rhai::{BinaryExpr, Expr, Position, Stmt, SwitchCasesCollection};
use rustc_hash::FxHashMap;

use super::code::Code;
use super::compiler::{Compiled, Compiler};
use super::frame::Frame;
use crate::engine::Value;
use crate::script::api::values;

const MOST_SUBJECTS_KEPT: usize = 4096;
/// In values.
const LARGEST_SUBJECT_KEPT: usize = 16;
/// Asking Rhai copies every label.
const WORK_A_LABEL: usize = 64;

/// The tree has only a hash of each label. So Rhai is asked which one a value matches, and the answer is kept.
struct Labels {
    /// A `switch` with the same labels, whose value is the label's number.
    numbered: SwitchCasesCollection,
    /// By label.
    arms: Vec<Vec<usize>>,
    known: RefCell<FxHashMap<Value, Option<usize>>>,
}

impl Labels {
    fn of(switch: &SwitchCasesCollection) -> Self {
        let mut numbered = switch.clone();
        let mut arms = Vec::new();
        numbered.expressions.clear();
        numbered.ranges.clear();
        numbered.def_case = None;
        for (number, label) in numbered.cases.values_mut().enumerate() {
            arms.push(std::mem::replace(&mut label.blocks, [number].into_iter().collect()).to_vec());
            let lhs = Expr::BoolConstant(true, Position::NONE);
            let rhs = Expr::IntegerConstant(number as i64, Position::NONE);
            numbered.expressions.push(BinaryExpr { lhs, rhs });
        }
        Self { numbered, arms, known: RefCell::default() }
    }

    #[inline]
    fn arms_for(&self, frame: &mut Frame<'_>, subject: &Value) -> Option<&[usize]> {
        frame.check(subject)?;
        let known = self.known.borrow().get(subject).copied();
        let label = known.or_else(|| self.ask_rhai(frame, subject))?;
        Some(label.map_or(&[], |label| &self.arms[label]))
    }

    #[cold]
    fn ask_rhai(&self, frame: &mut Frame<'_>, subject: &Value) -> Option<Option<usize>> {
        frame.work(WORK_A_LABEL * (1 + self.arms.len()))?;
        let value = Expr::DynamicConstant(values::to_dynamic(subject).into(), Position::NONE);
        let switch = Stmt::Switch((value, self.numbered.clone()).into(), Position::NONE);
        let label = frame.machine.runtime.run_statement(switch)?.as_int().ok().map(|number| number as usize);
        let mut known = self.known.borrow_mut();
        if known.len() < MOST_SUBJECTS_KEPT && subject.size().values <= LARGEST_SUBJECT_KEPT {
            known.insert(subject.clone(), label);
        }
        Some(label)
    }
}

/// `label if guard => body`.
struct Arm {
    guard: Code,
    body: Code,
}

impl Compiler<'_> {
    pub fn switch(&mut self, subject: &Expr, switch: &SwitchCasesCollection) -> Compiled {
        let subject = self.expression(subject)?;
        let mut arms: Vec<Arm> = Vec::new();
        for arm in &switch.expressions {
            arms.push(Arm { guard: self.guard(&arm.lhs)?, body: self.expression(&arm.rhs)? });
        }
        let labels = Labels::of(switch);
        let ranges = switch.ranges.to_vec();
        let otherwise = switch.def_case;
        let is_read_only = arms.iter().any(|arm| arm.body.is_read_only);
        let run = move |frame: &mut Frame<'_>| {
            let subject = subject.run(frame)?;
            frame.work(ranges.len())?;
            let in_range = ranges.iter().filter(|range| match subject {
                Value::Whole(number) => range.contains_int(number),
                Value::Decimal(number) => range.contains_float(number.get()),
                _ => false,
            });
            for arm in labels.arms_for(frame, &subject)?.iter().copied().chain(in_range.map(|range| range.index())) {
                if arms[arm].guard.test(frame)? {
                    return arms[arm].body.run(frame);
                }
            }
            otherwise.map_or(Some(Value::Nothing), |arm| arms[arm].body.run(frame))
        };
        Ok(Code::new(run).read_only_if(is_read_only))
    }

    /// It is tried again for each label of its arm that matches.
    fn guard(&mut self, guard: &Expr) -> Compiled {
        let (guard, operations) = self.counted(|compiler| compiler.expression(guard))?;
        if guard.as_constant().is_some() {
            return Ok(guard);
        }
        Ok(Code::new(move |frame| frame.spend(operations).and_then(|()| guard.run(frame))))
    }
}
