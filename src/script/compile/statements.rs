//! Blocks, branches and loops.

use std::ops::ControlFlow;

use rhai::{ASTFlags, Expr, FlowControl, Ident, Stmt};

use super::code::Code;
use super::compiler::{Binding, Compiled, Compiler, OPERATIONS_A_NODE, unsupported};
use super::frame::{Exit, Frame};
use crate::base::limits;
use crate::engine::Value;

struct LoopBody {
    code: Code,
    operations: u64,
}

impl LoopBody {
    /// Breaks with the value of the whole loop. Otherwise it says whether the body ran to its end.
    #[inline(always)]
    fn run(&self, frame: &mut Frame<'_>) -> ControlFlow<Option<Value>, bool> {
        if frame.spend(self.operations).and_then(|()| self.code.run(frame)).is_some() {
            ControlFlow::Continue(true)
        } else if frame.catch(Exit::Continue).is_some() {
            ControlFlow::Continue(false)
        } else {
            ControlFlow::Break(frame.catch(Exit::Break))
        }
    }
}

impl Compiler<'_> {
    pub fn block(&mut self, statements: &[Stmt]) -> Compiled {
        let names = self.scope.names.len();
        let steps = statements.iter().map(|statement| self.statement(statement)).collect::<Compiled<_>>()?;
        self.scope.names.truncate(names);
        Ok(Code::sequence(steps))
    }

    fn statement(&mut self, statement: &Stmt) -> Compiled {
        self.operations += OPERATIONS_A_NODE / 2;
        match statement {
            Stmt::Noop(_) => Ok(Code::constant(Value::Nothing)),
            Stmt::Expr(expression) => self.expression(expression),
            Stmt::FnCall(call, at) => self.call(call, *at),
            Stmt::Block(block) => self.block(block.statements()),
            Stmt::Var(declared, flags, _) => self.declaration(&declared.0, &declared.1, *flags),
            Stmt::Assignment(assignment) => self.assignment(&assignment.0, &assignment.1.lhs, &assignment.1.rhs),
            Stmt::If(flow, _) => self.branch(flow),
            Stmt::Switch(switch, _) => self.switch(&switch.0, &switch.1),
            Stmt::While(flow, _) => self.while_loop(flow),
            Stmt::Do(flow, flags, _) => self.do_loop(flow, !flags.contains(ASTFlags::NEGATED)),
            Stmt::For(parts, _) => self.for_loop(&parts.0, parts.1.as_ref(), &parts.2),
            Stmt::BreakLoop(value, flags, _) => {
                self.exit(if flags.contains(ASTFlags::BREAK) { Exit::Break } else { Exit::Continue }, value.as_deref())
            }
            // Any error hands the call to Rhai, which throws it, and may catch it.
            Stmt::Return(_, flags, _) if flags.contains(ASTFlags::BREAK) => Ok(Code::new(|_| None)),
            Stmt::TryCatch(flow, _) => self.block(flow.body.statements()),
            Stmt::Return(value, ..) => self.exit(Exit::Return, value.as_deref()),
            other => unsupported("this kind of statement", other.position()),
        }
    }

    fn declaration(&mut self, variable: &Ident, value: &Expr, flags: ASTFlags) -> Compiled {
        if let Some(closure) = self.closure_literal(value)? {
            self.scope.names.push((variable.name.to_string(), Binding::Closure(closure)));
            return Ok(Code::constant(Value::Nothing));
        }
        let value = self.expression(value)?;
        Ok(value.stored_in(self.declare(&variable.name, flags.contains(ASTFlags::CONSTANT))))
    }

    fn exit(&mut self, exit: Exit, value: Option<&Expr>) -> Compiled {
        let value = value.map_or(Ok(Code::constant(Value::Nothing)), |value| self.expression(value))?;
        self.scope.leaves_read_only |= value.is_read_only;
        Ok(Code::new(move |frame| {
            let value = value.run(frame)?;
            frame.leave(exit, value)
        }))
    }

    fn branch(&mut self, flow: &FlowControl) -> Compiled {
        let condition = self.expression(&flow.expr)?;
        let yes = self.block(flow.body.statements())?;
        let no = self.block(flow.branch.statements())?;
        let is_read_only = yes.is_read_only || no.is_read_only;
        let code = if flow.branch.is_empty() {
            yes.only_if(condition)
        } else {
            Code::new(move |frame| if condition.test(frame)? { yes.run(frame) } else { no.run(frame) })
        };
        Ok(code.read_only_if(is_read_only))
    }

    /// With the loop's condition, which is `()` for `loop`.
    fn loop_body(&mut self, condition: &Expr, body: &[Stmt]) -> Compiled<(Code, LoopBody)> {
        let ((condition, code), operations) = self.counted(|compiler| {
            let condition =
                if let Expr::Unit(_) = condition { Code::constant(true) } else { compiler.expression(condition)? };
            Ok((condition, compiler.block(body)?))
        })?;
        // The condition is tried once more than the body runs.
        self.operations += operations;
        Ok((condition, LoopBody { code, operations }))
    }

    fn while_loop(&mut self, flow: &FlowControl) -> Compiled {
        let (condition, body) = self.loop_body(&flow.expr, flow.body.statements())?;
        let is_endless = condition.as_constant() == Some(&Value::True);
        let run = move |frame: &mut Frame<'_>| {
            while is_endless || condition.test(frame)? {
                if let ControlFlow::Break(value) = body.run(frame) {
                    return value;
                }
            }
            Some(Value::Nothing)
        };
        Ok(Code::new(run).read_only_if(self.scope.leaves_read_only))
    }

    fn do_loop(&mut self, flow: &FlowControl, goes_on_if: bool) -> Compiled {
        if let Expr::Unit(at) = flow.expr {
            return unsupported("`()` as a condition", at);
        }
        let (condition, body) = self.loop_body(&flow.expr, flow.body.statements())?;
        let run = move |frame: &mut Frame<'_>| loop {
            match body.run(frame) {
                ControlFlow::Break(value) => return value,
                // In Rhai, `continue` skips the condition.
                ControlFlow::Continue(true) if condition.test(frame)? != goes_on_if => return Some(Value::Nothing),
                ControlFlow::Continue(_) => {}
            }
        };
        Ok(Code::new(run).read_only_if(self.scope.leaves_read_only))
    }

    fn for_loop(&mut self, variable: &Ident, counter: Option<&Ident>, flow: &FlowControl) -> Compiled {
        let source = self.loop_source(&flow.expr)?;
        let names = self.scope.names.len();
        let counter = counter.map(|counter| self.declare(&counter.name, false));
        let slot = self.declare(&variable.name, source.is_read_only);
        let (code, operations) = self.counted(|compiler| compiler.block(flow.body.statements()))?;
        self.scope.names.truncate(names);
        let body = LoopBody { code, operations };
        let run = move |frame: &mut Frame<'_>| {
            let source = source.run(frame)?;
            let (first, count) = match (&source, source.list_len()) {
                (_, Some(length)) => (None, length),
                (range, None) => numbers_in(range).map(|(first, count)| (Some(first), count))?,
            };
            for index in 0..count {
                if let Some(counter) = counter {
                    frame.slots[counter] = index.into();
                }
                frame.slots[slot] =
                    first.map_or_else(|| source.item(index), |first| Some((first + index as i64).into()))?;
                if let ControlFlow::Break(value) = body.run(frame) {
                    return value;
                }
            }
            Some(Value::Nothing)
        };
        Ok(Code::new(run).read_only_if(self.scope.leaves_read_only))
    }

    /// `range(from, to, step)` is no value that compiled code has, so here it becomes a list.
    fn loop_source(&mut self, source: &Expr) -> Compiled {
        let Expr::FnCall(call, _) = source else { return self.expression(source) };
        if call.name != "range" || call.args.len() != 3 || self.function_called("range", 3).is_some() {
            return self.expression(source);
        }
        self.operations += OPERATIONS_A_NODE;
        let (mut steps, slots) = self.arguments_in_slots(&call.args)?;
        steps.push(Code::new(move |frame| {
            let [from, to, step] =
                [0, 1, 2].map(|index| i32::try_from(frame.slots[slots[index]].as_whole()?).ok().map(i64::from));
            let from = from?;
            let to = to?;
            let step = step.filter(|&step| step != 0)?;
            let numbers = std::iter::successors(Some(from), |number| Some(number + step));
            let numbers = numbers.take_while(|&number| if step > 0 { number < to } else { number > to });
            frame.checked(numbers.take(limits::STATE_VALUES).collect())
        }));
        Ok(Code::sequence(steps))
    }
}

/// A range's first number, and how many it has.
pub fn numbers_in(range: &Value) -> Option<(i64, usize)> {
    let ([first, end], extra) = match range {
        Value::Range(ends) => (ends.get(), 0),
        Value::InclusiveRange(ends) => (ends.get(), 1),
        _ => return None,
    };
    Some((first.into(), (i64::from(end) + extra - i64::from(first)).try_into().unwrap_or(0)))
}
