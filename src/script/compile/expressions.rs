//! Literals, variables, logic, and calls written as `name(arguments)`.

use rhai::{Expr, FnCallExpr, Ident, Position};

use super::code::{Code, Form};
use super::compiler::{Binding, Compiled, Compiler, OPERATIONS_A_NODE, unsupported};
use super::frame::{Frame, fits};
use super::methods::{self, Receiver};
use super::{library, operators};
use crate::engine::Value;
use crate::script::api::values;

const CLOSURE_AS_VALUE: &str = "a closure other than in a list's method or with `call`";

impl Compiler<'_> {
    pub fn expression(&mut self, expression: &Expr) -> Compiled {
        self.operations += OPERATIONS_A_NODE / 2;
        match expression {
            Expr::Unit(_) => Ok(Code::constant(Value::Nothing)),
            Expr::BoolConstant(flag, _) => Ok(Code::constant(*flag)),
            Expr::IntegerConstant(number, _) => Ok(Code::constant(*number)),
            Expr::FloatConstant(number, _) => Ok(Code::constant(**number)),
            Expr::CharConstant(letter, _) => Ok(Code::constant(Value::Char((*letter).into()))),
            Expr::StringConstant(text, _) => Ok(Code::constant(text.as_str())),
            Expr::InterpolatedString(parts, _) => self.interpolation(parts),
            Expr::Array(items, _) => self.list(items),
            Expr::Map(entries, _) => self.map(&entries.0),
            Expr::Variable(variable, _, at) if variable.2.is_empty() => self.variable(&variable.1, *at),
            Expr::Variable(variable, _, at) if variable.2.path.len() == 1 && variable.2.root() == "global" => {
                self.global(&variable.1, *at)
            }
            Expr::And(terms, _) => self.logic(terms, false),
            Expr::Or(terms, _) => self.logic(terms, true),
            Expr::Coalesce(terms, _) => self.coalesce(terms),
            Expr::FnCall(call, at) => self.call(call, *at),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression),
            _ if self.closure_literal(expression)?.is_some() => unsupported(CLOSURE_AS_VALUE, expression.position()),
            Expr::Stmt(block) => self.block(block.statements()),
            Expr::ThisPtr(at) => unsupported("`this`", *at),
            other => unsupported("this kind of expression", other.position()),
        }
    }

    pub fn expressions<'a>(&mut self, list: impl IntoIterator<Item = &'a Expr>) -> Compiled<Vec<Code>> {
        list.into_iter().map(|expression| self.expression(expression)).collect()
    }

    pub fn variable(&mut self, name: &str, at: Position) -> Compiled {
        match self.binding(name) {
            Some(Binding::Variable(slot)) => Ok(Form::Variable(slot).into()),
            Some(Binding::Copy(value, _)) => Ok(Code::constant(value)),
            Some(Binding::Closure(_)) => unsupported(CLOSURE_AS_VALUE, at),
            None => self.global(name, at),
        }
    }

    fn global(&mut self, name: &str, at: Position) -> Compiled {
        match self.constant(name) {
            Some(value) => Ok(Code::constant(value).read_only_if(true)),
            None => unsupported(format!("`{name}` as a value"), at),
        }
    }

    fn interpolation(&mut self, parts: &[Expr]) -> Compiled {
        self.operations += OPERATIONS_A_NODE * parts.len() as u64;
        let parts = self.expressions(parts)?;
        Ok(Code::new(move |frame| {
            library::build_text(frame, |frame, text| {
                parts.iter().try_for_each(|part| {
                    let part = part.run(frame)?;
                    library::write(frame, text, &part)
                })
            })
        }))
    }

    fn list(&mut self, items: &[Expr]) -> Compiled {
        let items = self.expressions(items)?;
        let is_read_only = items.iter().any(|item| item.is_read_only);
        let code = match items.iter().map(|item| item.as_constant().cloned()).collect::<Option<Value>>().filter(fits) {
            Some(list) => Code::constant(list),
            None => Code::new(move |frame| {
                let list = items.iter().map(|item| item.run(frame)).collect::<Option<_>>()?;
                frame.checked(list)
            }),
        };
        Ok(code.read_only_if(is_read_only))
    }

    fn map(&mut self, entries: &[(Ident, Expr)]) -> Compiled {
        let values = self.expressions(entries.iter().map(|(_, value)| value))?;
        let is_read_only = values.iter().any(|value| value.is_read_only);
        let keys: Vec<Value> = entries.iter().map(|(key, _)| key.name.as_str().into()).collect();
        let constants: Option<Vec<Value>> = values.iter().map(|value| value.as_constant().cloned()).collect();
        let code = match constants.map(|values| Value::map(keys.iter().cloned().zip(values))).filter(fits) {
            Some(map) => Code::constant(map),
            None => Code::new(move |frame| {
                let mut map = Value::map([]);
                for (key, value) in keys.iter().zip(&values) {
                    map.set(key, value.run(frame)?)?;
                }
                frame.checked(map)
            }),
        };
        Ok(code.read_only_if(is_read_only))
    }

    /// `||` is decided by the first term that is true, and `&&` by the first that is false.
    fn logic(&mut self, terms: &[Expr], decided_by: bool) -> Compiled {
        let terms = self.expressions(terms)?;
        let are_comparisons = !decided_by && terms.iter().all(|term| !term.comparisons.is_empty());
        let comparisons =
            if are_comparisons { terms.iter().flat_map(|term| term.comparisons.clone()).collect() } else { Vec::new() };
        let code = Code::new(move |frame| {
            for term in &terms {
                if term.test(frame)? == decided_by {
                    return Some(decided_by.into());
                }
            }
            Some((!decided_by).into())
        });
        Ok(Code { comparisons, ..code })
    }

    fn coalesce(&mut self, terms: &[Expr]) -> Compiled {
        let terms = self.expressions(terms)?;
        let is_read_only = terms.iter().any(|term| term.is_read_only);
        let table = match &terms[..] {
            [Code { by_card: Some(first), .. }, Code { form: Form::Constant(second), .. }] => {
                first.then(|value| Some(if value.is_nothing() { second } else { value }.clone()))
            }
            _ => None,
        };
        let run = move |frame: &mut Frame<'_>| {
            for term in &terms {
                match term.run(frame)? {
                    Value::Nothing => {}
                    value => return Some(value),
                }
            }
            Some(Value::Nothing)
        };
        Ok(Code::new(run).read_only_if(is_read_only).with_table(table))
    }

    /// Operators are calls too.
    pub fn call(&mut self, call: &FnCallExpr, at: Position) -> Compiled {
        self.operations += OPERATIONS_A_NODE / 2;
        let name: &str = &call.name;
        if call.is_qualified() || call.capture_parent_scope {
            return unsupported(format!("this way of calling `{name}`"), at);
        }
        methods::refuse_reflection(name, call.args.len(), at)?;
        if let Some(function) = self.function_called(name, call.args.len()) {
            return self.script_call(function, &call.args, at);
        }
        let Some((first, rest)) = call.args.split_first() else {
            let name = name.to_owned();
            return Ok(Code::new(move |frame| frame.call_with(&name, &mut [])));
        };
        // Rhai passes a variable in first place by reference, so it reads it after the other arguments.
        let is_variable = matches!(first, Expr::Variable(..));
        let mut code = self.expression(first)?;
        if let (Form::Variable(slot), true) = (&code.form, is_variable) {
            code.is_read_only = self.variables[*slot].is_read_only;
        }
        if call.op_token.is_some() && name != "contains" {
            return match rest {
                [] => Ok(operators::unary(name, code)),
                [right] => Ok(operators::binary(name, code, self.expression(right)?, is_variable)),
                _ => unsupported("this operator", at),
            };
        }
        if let (Some(key), [], "rule" | "card") = (code.as_constant(), rest, name)
            && let Some(answer) = self.runtime.call_native(name, &mut [values::to_dynamic(key)])
        {
            return Ok(Code::constant(values::from_dynamic(&answer)));
        }
        let arguments = self.arguments(rest)?;
        let receiver = if is_variable { Receiver::Unchanged(code) } else { Receiver::FirstArgument(code) };
        self.method(name, receiver, arguments, at)
    }

    fn script_call(&mut self, function: usize, arguments: &[Expr], at: Position) -> Compiled {
        if self.definitions[function].is_typed {
            return unsupported("a method of the script's own", at);
        }
        let (mut steps, slots) = self.arguments_in_slots(arguments)?;
        steps.push(self.call_from_slots(function, slots));
        Ok(Code::sequence(steps))
    }

    /// Calls a function of the script, and moves its arguments out of `slots`.
    pub fn call_from_slots(&mut self, function: usize, slots: Vec<usize>) -> Code {
        self.callees.push(function);
        let run = move |frame: &mut Frame<'_>| {
            frame.call(function, |parameters, own| {
                for (parameter, &slot) in parameters.iter_mut().zip(&slots) {
                    *parameter = std::mem::take(&mut own[slot]);
                }
            })
        };
        Code::new(run).read_only_if(self.returns_read_only[function])
    }

    /// The steps that run a call's arguments in Rhai's order, and the slots that they fill.
    pub fn arguments_in_slots(&mut self, arguments: &[Expr]) -> Compiled<(Vec<Code>, Vec<usize>)> {
        let slots: Vec<usize> = arguments.iter().map(|_| self.temporary()).collect();
        let codes = self.expressions(arguments)?;
        let mut steps: Vec<Code> = codes.into_iter().zip(&slots).map(|(code, &slot)| code.stored_in(slot)).collect();
        if let [Expr::Variable(..), ..] = arguments {
            steps.rotate_left(1);
        }
        Ok((steps, slots))
    }
}
