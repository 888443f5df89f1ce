//! One card's number divided by another's keeps its fraction: `a.speed / a.weight` becomes `a.speed / 1.0 / a.weight`.
//!
//! Whether a card's number is whole is an accident of the deck. Any other `/` on whole numbers stays Rhai's.

use std::collections::HashSet;

use rhai::{AST, Expr, FnCallExpr, Position, Stmt};

use super::Tokens;
use crate::base::Edit;
use crate::cards::Ranks;
use crate::script::check::definitions::Definition;
use crate::script::check::signatures::card_parameters;
use crate::script::check::usage::{closure_name, links, property, variable};

/// Functions whose answer is a count, a place or a test, whatever they are given.
const COUNTING: [&str; 8] = ["len", "index_of", "is_empty", "contains", "some", "all", "sign", "random"];

/// Something that can hold a number from a card, or a list of them.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Holder {
    /// In the function of that name. Closures count as one function with those that they stand in.
    Variable { function: String, name: String },
    /// Of a card, of `game.state` or of any other map.
    Property(String),
    /// What a function returns.
    Returned(String),
}

/// Finds the variables, properties and functions that can hold a number from a card. It goes by their names, and ignores
/// the order in which statements run.
struct Flow<'a> {
    definitions: &'a [Definition],
    has_attributes: bool,
    holders: HashSet<Holder>,
    /// The function that is being read.
    function: String,
    /// The place of each division between card numbers, and whether it is a `/=`.
    divisions: Vec<(Position, bool)>,
}

pub(super) fn edits(ast: &AST, tokens: &Tokens, ranks: &Ranks) -> Vec<Edit> {
    let definitions = Definition::all_in(ast);
    let numbers = ["rank", "strength", "value"].into_iter().chain(ranks.attributes());
    let mut flow = Flow {
        definitions: &definitions,
        has_attributes: ranks.own.is_some(),
        holders: numbers.map(|name| Holder::Property(name.to_owned())).collect(),
        function: String::new(),
        divisions: Vec::new(),
    };
    // One holder can lead to another, so the script is read again until no new one is found.
    let mut known = 0;
    while known < flow.holders.len() {
        known = flow.holders.len();
        flow.function.clear();
        flow.block(ast.statements());
        for definition in definitions.iter().filter(|definition| !definition.is_closure()) {
            flow.function = definition.name.to_string();
            let returns_card_number = flow.block(&definition.statements);
            flow.note(Holder::Returned(flow.function.clone()), returns_card_number);
        }
    }
    flow.divisions.sort();
    flow.divisions.dedup();
    let edit = |&(at, is_assignment): &(Position, bool)| {
        let after = tokens.offset(tokens.index_at(at)?) + if is_assignment { "/=".len() } else { "/".len() };
        Some(Edit { span: after..after, text: if is_assignment { " 1.0 * " } else { " 1.0 / " }.to_owned() })
    };
    flow.divisions.iter().filter_map(edit).collect()
}

/// Each method that gives a `bool` reads a part of the script, and says whether its value comes from a card.
impl Flow<'_> {
    fn block(&mut self, statements: &[Stmt]) -> bool {
        let mut last = false;
        for statement in statements {
            last = self.statement(statement);
        }
        last
    }

    fn statement(&mut self, statement: &Stmt) -> bool {
        match statement {
            Stmt::Expr(value) => return self.expression(value),
            Stmt::FnCall(call, at) => return self.call(call, *at),
            Stmt::Block(block) => return self.block(block.statements()),
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) | Stmt::TryCatch(flow, _) => {
                self.expression(&flow.expr);
                return self.block(flow.body.statements()) | self.block(flow.branch.statements());
            }
            Stmt::Switch(switch, _) => {
                self.expression(&switch.0);
                self.any(switch.1.expressions.iter().map(|arm| &arm.lhs));
                return self.any(switch.1.expressions.iter().map(|arm| &arm.rhs));
            }
            Stmt::Var(declared, ..) => {
                let is_from_card = self.expression(&declared.1);
                self.note(self.variable(&declared.0.name), is_from_card);
            }
            Stmt::For(parts, _) => {
                let is_from_card = self.expression(&parts.2.expr);
                self.note(self.variable(&parts.0.name), is_from_card);
                self.block(parts.2.body.statements());
            }
            Stmt::Assignment(assignment) => {
                let (operator, sides) = &**assignment;
                let is_from_card = self.expression(&sides.rhs);
                let divides = operator.get_op_assignment_info().is_some_and(|(.., sign)| sign == "/");
                if self.expression(&sides.lhs) && is_from_card && divides {
                    self.divisions.push((operator.position(), true));
                }
                self.store(links(&sides.lhs), is_from_card);
            }
            Stmt::Return(Some(value), ..) => {
                let is_from_card = self.expression(value);
                self.note(Holder::Returned(self.function.clone()), is_from_card);
            }
            Stmt::BreakLoop(Some(value), ..) => return self.expression(value),
            _ => {}
        }
        false
    }

    fn expression(&mut self, expression: &Expr) -> bool {
        match expression {
            _ if closure_name(expression).is_some() => self.closure(expression, false),
            Expr::Variable(variable, ..) => self.holders.contains(&self.variable(&variable.1)),
            Expr::FnCall(call, at) => self.call(call, *at),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression),
            Expr::Stmt(block) => self.block(block.statements()),
            Expr::Array(items, _) => self.any(items.iter()),
            Expr::Coalesce(terms, _) => self.any(terms.iter()),
            Expr::Map(entries, _) => {
                for (key, value) in &entries.0 {
                    let is_from_card = self.expression(value);
                    self.note(Holder::Property(key.name.to_string()), is_from_card);
                }
                false
            }
            Expr::And(terms, _) | Expr::Or(terms, _) => {
                self.any(terms.iter());
                false
            }
            Expr::InterpolatedString(parts, _) => {
                self.any(parts.iter());
                false
            }
            _ => false,
        }
    }

    /// Reads them all, even after the first that comes from a card.
    fn any<'e>(&mut self, expressions: impl Iterator<Item = &'e Expr>) -> bool {
        expressions.fold(false, |found, expression| found | self.expression(expression))
    }

    fn call(&mut self, call: &FnCallExpr, at: Position) -> bool {
        let arguments: Vec<bool> = call.args.iter().map(|argument| self.expression(argument)).collect();
        let definitions = self.definitions;
        if let Some(own) = definitions.iter().find(|definition| definition.is(&call.name, arguments.len())) {
            for (name, is_from_card) in own.parameters.iter().zip(arguments) {
                self.note(Holder::Variable { function: own.name.to_string(), name: name.to_string() }, is_from_card);
            }
            return self.holders.contains(&Holder::Returned(own.name.to_string()));
        }
        if call.name == "/" && arguments == [true, true] {
            self.divisions.push((at, false));
        }
        let is_test = ["==", "!=", "<", "<=", ">", ">=", "..", "..="].contains(&call.name.as_str());
        arguments.contains(&true) && !is_test && !COUNTING.contains(&call.name.as_str())
    }

    fn chain(&mut self, chain: &Expr) -> bool {
        let root = links(chain).next().unwrap_or(chain);
        let mut is_from_card = self.expression(root);
        for (place, link) in links(chain).enumerate().skip(1) {
            is_from_card = match link {
                Expr::Property(names, _) => self.holders.contains(&Holder::Property(names.2.to_string())),
                Expr::MethodCall(call, _) if matches!(call.name.as_str(), "push" | "insert" | "append") => {
                    let adds_card = self.any(call.args.iter());
                    self.store(links(chain).take(place), adds_card);
                    false
                }
                Expr::MethodCall(call, _) => self.method(call, is_from_card),
                Expr::StringConstant(name, _) => self.holders.contains(&Holder::Property(name.to_string())),
                Expr::IntegerConstant(..) => is_from_card,
                index => {
                    self.expression(index);
                    // `card[fact]` is an attribute. Only the name of the variable tells it from `list[place]`.
                    let is_card = place == 1 && variable(root).is_some_and(|name| self.is_card(name));
                    is_from_card || (self.has_attributes && is_card)
                }
            };
        }
        is_from_card && variable(root) != Some("params")
    }

    fn method(&mut self, call: &FnCallExpr, is_on_card_number: bool) -> bool {
        let mut is_given_one = false;
        for argument in &call.args {
            is_given_one |= match closure_name(argument) {
                Some(_) => self.closure(argument, is_on_card_number),
                None => self.expression(argument),
            };
        }
        match call.name.as_str() {
            name if COUNTING.contains(&name) => false,
            "map" | "find_map" => {
                is_given_one || call.args.iter().filter_map(variable).any(|name| self.returns_card_number(name))
            }
            "reduce" | "max" | "min" | "call" => is_on_card_number || is_given_one,
            name => is_on_card_number || self.returns_card_number(name),
        }
    }

    /// `is_given_one` says that its first parameter gets a number from a card.
    fn closure(&mut self, closure: &Expr, is_given_one: bool) -> bool {
        let Some((name, captured)) = closure_name(closure) else { return false };
        let definitions = self.definitions;
        let Some(definition) = definitions.iter().find(|definition| definition.name == name) else { return false };
        if let Some(first) = definition.parameters.get(captured) {
            self.note(self.variable(first), is_given_one);
        }
        self.block(&definition.statements)
    }

    /// Whether a variable is a card that a hook was given, or is used as one.
    fn is_card(&self, name: &str) -> bool {
        let mut is_card = name.contains("card") && !name.contains("cards");
        for definition in self.definitions.iter().filter(|definition| definition.name == self.function) {
            let given = card_parameters(&self.function);
            is_card |= definition.parameters.iter().take(given).any(|parameter| parameter == name);
        }
        is_card
    }

    fn returns_card_number(&self, function: &str) -> bool {
        self.holders.contains(&Holder::Returned(function.to_owned()))
    }

    /// Notes a value that is put in the last property of a chain, or else in its variable.
    fn store<'e>(&mut self, chain: impl Iterator<Item = &'e Expr>, is_from_card: bool) {
        let mut holder = None;
        for link in chain {
            match (property(link), variable(link)) {
                (Some(name), _) => holder = Some(Holder::Property(name.text)),
                (_, Some(name)) if holder.is_none() => holder = Some(self.variable(name)),
                _ => {}
            }
        }
        if let Some(holder) = holder {
            self.note(holder, is_from_card);
        }
    }

    fn variable(&self, name: &str) -> Holder {
        Holder::Variable { function: self.function.clone(), name: name.to_owned() }
    }

    fn note(&mut self, holder: Holder, is_from_card: bool) {
        if is_from_card {
            self.holders.insert(holder);
        }
    }
}
