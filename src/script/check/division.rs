//! Refuses one card's number divided by another's, unless the script says what becomes of the fraction.
//!
//! Rhai drops the fraction if both numbers are whole, which ruins a game of ratios without a sign. This check never
//! changes what a script does.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rhai::{AST, Expr, FnCallExpr, Ident, ImmutableString, Position, Stmt};

use super::definitions::Definition;
use super::holds::Holds;
use super::signatures::card_parameters;
use super::usage::{closure_name, first_position, links, property, variable};
use crate::base::{Error, Result, Source};
use crate::cards::Ranks;
use crate::script::errors;

/// Functions whose answer is a count, a place or a test, whatever they are given.
const COUNTING: [&str; 8] = ["len", "index_of", "is_empty", "contains", "some", "all", "sign", "random"];

/// Something that a script can keep a value in.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Holder {
    /// By the place of its declaration, so that its name does not matter.
    Variable(Position),
    /// Of the function or closure of that name, counted from 0.
    Parameter(String, usize),
    /// `this`, in the function or closure of that name.
    This(String),
    /// Of a card, of `game.state` or of any other map.
    Property(String),
    /// What the function or closure of that name returns.
    Returned(String),
}

/// A `/` or a `/=` with a card's number on both sides.
#[derive(Clone, Copy)]
pub struct Division {
    /// The place of the operator.
    pub at: Position,
    /// Where the left side starts. `None` for a `/=`.
    pub start: Option<Position>,
    /// Whether a side has been made a decimal, or the answer is made whole.
    pub is_explicit: bool,
}

/// Follows cards and their numbers through a script. It ignores the order in which statements run.
struct Flow<'a> {
    definitions: &'a [Definition],
    ranks: &'a Ranks,
    /// The keys of the script's own maps.
    own_keys: &'a HashSet<String>,
    holders: HashMap<Holder, Holds>,
    /// Whether this reading of the script has added to `holders`.
    has_learnt: bool,
    /// The function or closure that is being read.
    function: String,
    /// The variables that are in scope, the innermost last.
    scope: Vec<(ImmutableString, Holder)>,
    /// Those found in this reading of the script.
    divisions: Vec<Division>,
}

pub fn check(source: &Arc<Source>, ast: &AST, ranks: &Ranks, own_keys: &HashSet<String>) -> Result<()> {
    let Some(division) = divisions(ast, ranks, own_keys).into_iter().find(|division| !division.is_explicit) else {
        return Ok(());
    };
    let error = Error::new("this divides one card's number by another's, and `/` drops the fraction of whole numbers");
    let help = "write `a.to_float() / b` to keep the fraction, or `(a / b).to_int()` to drop it";
    Err(error.at(errors::place(source, division.at)).help(help))
}

/// In the order of the text. A name in `own_keys` is a card's number only on a value that is known to be a card.
pub fn divisions(ast: &AST, ranks: &Ranks, own_keys: &HashSet<String>) -> Vec<Division> {
    let definitions = Definition::all_in(ast);
    let mut flow = Flow {
        definitions: &definitions,
        ranks,
        own_keys,
        holders: HashMap::new(),
        has_learnt: false,
        function: String::new(),
        scope: Vec::new(),
        divisions: Vec::new(),
    };
    flow.note_sources();
    // One holder can lead to another, so the script is read again until nothing new is found.
    while flow.has_learnt {
        flow.has_learnt = false;
        flow.divisions.clear();
        flow.block(ast.statements());
        for definition in definitions.iter().filter(|definition| !definition.is_closure()) {
            flow.body(definition, 0);
        }
    }
    flow.divisions.sort_by_key(|division| division.at);
    flow.divisions.dedup_by_key(|division| division.at);
    flow.divisions
}

/// Each method that gives a `Holds` reads a part of the script, and says what its value can hold.
impl<'a> Flow<'a> {
    /// The properties and the hooks' parameters through which a script gets cards.
    fn note_sources(&mut self) {
        for name in ["cards", "options", "pot"] {
            self.note(Holder::Property(name.to_owned()), Holds::CARDS);
        }
        for hook in ["rank_hand", "pick_up"] {
            self.note(Holder::Parameter(hook.to_owned(), 0), Holds::CARDS);
        }
        for definition in self.definitions {
            for place in 0..card_parameters(&definition.name) {
                self.note(Holder::Parameter(definition.name.to_string(), place), Holds::CARD);
            }
        }
    }

    /// A closure's first `captured` parameters are variables of the scope around it.
    fn body(&mut self, definition: &Definition, captured: usize) -> Holds {
        let name = definition.name.to_string();
        let outer_function = std::mem::replace(&mut self.function, name.clone());
        let outer_scope = self.scope.len();
        for (place, parameter) in definition.parameters.iter().skip(captured).enumerate() {
            self.scope.push((parameter.clone(), Holder::Parameter(name.clone(), place)));
        }
        let last = self.block(&definition.statements);
        self.note(Holder::Returned(name.clone()), last);
        self.scope.truncate(outer_scope);
        self.function = outer_function;
        self.returned_by(&name)
    }

    fn block(&mut self, statements: &[Stmt]) -> Holds {
        let outer_scope = self.scope.len();
        let mut last = Holds::NOTHING;
        for statement in statements {
            last = self.statement(statement);
        }
        self.scope.truncate(outer_scope);
        last
    }

    fn statement(&mut self, statement: &Stmt) -> Holds {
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
                let value = self.expression(&declared.1);
                self.declare(&declared.0, value);
            }
            Stmt::For(parts, _) => {
                let (item, counter, flow) = &**parts;
                let list = self.expression(&flow.expr);
                let outer_scope = self.scope.len();
                self.declare(item, list.item());
                if let Some(counter) = counter {
                    self.declare(counter, Holds::NOTHING);
                }
                self.block(flow.body.statements());
                self.scope.truncate(outer_scope);
            }
            Stmt::Assignment(assignment) => {
                let (operator, sides) = &**assignment;
                let value = self.expression(&sides.rhs);
                let target = self.expression(&sides.lhs);
                let sign = operator.get_op_assignment_info().map(|(.., sign)| sign);
                if sign == Some("/") && target.number && value.number {
                    let is_explicit = target.decimal || value.decimal;
                    self.divisions.push(Division { at: operator.position(), start: None, is_explicit });
                }
                // `+=` adds a card to a list.
                let stored = if sign == Some("+") { value.list() } else { value };
                self.store(links(&sides.lhs), stored);
            }
            Stmt::Return(Some(value), ..) => {
                let value = self.expression(value);
                self.note(Holder::Returned(self.function.clone()), value);
            }
            Stmt::BreakLoop(Some(value), ..) => return self.expression(value),
            _ => {}
        }
        Holds::NOTHING
    }

    fn expression(&mut self, expression: &Expr) -> Holds {
        if let Some((closure, captured)) = self.closure(expression) {
            return self.body(closure, captured);
        }
        match expression {
            Expr::Variable(..) | Expr::ThisPtr(_) => match self.variable(expression) {
                Some(holder) => self.held_by(&holder),
                None => Holds::NOTHING,
            },
            Expr::FloatConstant(..) => Holds::DECIMAL,
            Expr::FnCall(call, at) => self.call(call, *at),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression),
            Expr::Stmt(block) => self.block(block.statements()),
            Expr::Array(items, _) => self.any(items.iter()).list(),
            Expr::Coalesce(terms, _) => self.any(terms.iter()),
            Expr::Map(entries, _) => {
                for (key, value) in &entries.0 {
                    let value = self.expression(value);
                    self.note(Holder::Property(key.name.to_string()), value);
                }
                Holds::NOTHING
            }
            Expr::And(terms, _) | Expr::Or(terms, _) => {
                self.any(terms.iter());
                Holds::NOTHING
            }
            Expr::InterpolatedString(parts, _) => {
                self.any(parts.iter());
                Holds::NOTHING
            }
            _ => Holds::NOTHING,
        }
    }

    fn any<'e>(&mut self, expressions: impl Iterator<Item = &'e Expr>) -> Holds {
        expressions.fold(Holds::NOTHING, |found, expression| found | self.expression(expression))
    }

    fn call(&mut self, call: &FnCallExpr, at: Position) -> Holds {
        let name = call.name.as_str();
        let arguments: Vec<Holds> = call.args.iter().map(|argument| self.expression(argument)).collect();
        if self.is_own(name, arguments.len()) {
            for (place, argument) in arguments.into_iter().enumerate() {
                self.note(Holder::Parameter(name.to_owned(), place), argument);
            }
            return self.returned_by(name);
        }
        if name == "/" && arguments.iter().all(|side| side.number) {
            let is_explicit = arguments.iter().any(|side| side.decimal);
            self.divisions.push(Division { at, start: Some(first_position(&call.args[0])), is_explicit });
        }
        match name {
            "card" => Holds::CARD,
            "to_float" if let [number] = arguments[..] => number | Holds::DECIMAL,
            "to_int" if let [number] = arguments[..] => {
                self.note_made_whole(&call.args[0]);
                number.made_whole()
            }
            "==" | "!=" | "<" | "<=" | ">" | ">=" | ".." | "..=" => Holds::NOTHING,
            _ if COUNTING.contains(&name) => Holds::NOTHING,
            _ => arguments.into_iter().fold(Holds::NOTHING, |found, argument| found | argument),
        }
    }

    fn chain(&mut self, chain: &Expr) -> Holds {
        let root = links(chain).next().unwrap_or(chain);
        let mut value = self.expression(root);
        for (place, link) in links(chain).enumerate().skip(1) {
            value = match link {
                Expr::Property(names, _) => self.property(&names.2, value),
                Expr::MethodCall(call, _) if call.name == "to_float" => value | Holds::DECIMAL,
                Expr::MethodCall(call, _) if call.name == "to_int" => {
                    self.note_made_whole(root);
                    value.made_whole()
                }
                Expr::MethodCall(call, _) if matches!(call.name.as_str(), "push" | "insert" | "append") => {
                    let added = self.any(call.args.iter());
                    self.store(links(chain).take(place), added.list());
                    Holds::NOTHING
                }
                Expr::MethodCall(call, _) => self.method(call, value),
                Expr::StringConstant(name, _) => self.property(name, value),
                Expr::IntegerConstant(..) => value.item(),
                index => {
                    self.expression(index);
                    let is_attribute = value.card && self.ranks.own.is_some();
                    if is_attribute { value.item() | Holds::NUMBER } else { value.item() }
                }
            };
        }
        // A setting may have the name of an attribute.
        let is_setting = variable(root) == Some("params") && self.variable(root).is_none();
        if is_setting { Holds::NOTHING } else { value }
    }

    /// `owner` is the value before the dot.
    fn property(&self, name: &str, owner: Holds) -> Holds {
        let stored = self.held_by(&Holder::Property(name.to_owned()));
        let cards_have_it =
            ["rank", "strength", "value"].contains(&name) || self.ranks.attributes().any(|attribute| attribute == name);
        let may_be_of_card = owner.card || !self.own_keys.contains(name);
        if cards_have_it && may_be_of_card { stored | Holds::NUMBER } else { stored }
    }

    /// Every division in the arithmetic of `value` has said that its fraction is to go.
    fn note_made_whole(&mut self, value: &Expr) {
        let Expr::FnCall(call, at) = value else { return };
        for division in self.divisions.iter_mut().filter(|division| division.at == *at) {
            division.is_explicit = true;
        }
        if call.op_token.is_some() {
            call.args.iter().for_each(|side| self.note_made_whole(side));
        }
    }

    /// `subject` is the value before the dot.
    fn method(&mut self, call: &FnCallExpr, subject: Holds) -> Holds {
        let name = call.name.as_str();
        let is_own = self.is_own(name, call.args.len());
        let mut given = Holds::NOTHING;
        for (place, argument) in call.args.iter().enumerate() {
            self.give_items(name, subject, argument);
            let value = self.expression(argument);
            if is_own {
                self.note(Holder::Parameter(name.to_owned(), place), value.only_cards());
            }
            given |= value;
        }
        match name {
            _ if COUNTING.contains(&name) => Holds::NOTHING,
            _ if is_own => {
                self.note(Holder::This(name.to_owned()), subject.only_cards());
                subject.only_number() | self.returned_by(name)
            }
            "map" | "find_map" => {
                for function in call.args.iter().filter_map(|argument| self.function_named(argument)) {
                    given |= self.returned_by(function);
                }
                if name == "map" { given.list() } else { given }
            }
            "reduce" | "max" | "min" | "call" => subject.only_number() | given,
            "get" | "find" | "pop" | "shift" | "remove" => subject.item(),
            "pile" | "laid" | "shown" | "staked" => Holds::CARDS,
            "flip" | "flip_top" => Holds::CARD,
            "choose" | "choose_openly" => given.item().only_cards(),
            _ => subject,
        }
    }

    /// If `argument` is a closure or a function, notes that `method` calls it with the items of `list`.
    fn give_items(&mut self, method: &str, list: Holds, argument: &Expr) {
        let card = list.item().only_cards();
        let (function, number) = match (self.closure(argument), self.function_named(argument)) {
            (Some((closure, _)), _) => (closure.name.to_string(), list.only_number()),
            (_, Some(function)) => (function.to_owned(), Holds::NOTHING),
            _ => return,
        };
        // `reduce` passes the result so far, and then the item. `sort` passes two items.
        let first = if method == "reduce" { self.returned_by(&function).only_cards() } else { card };
        self.note(Holder::Parameter(function.clone(), 0), first | number);
        self.note(Holder::Parameter(function.clone(), 1), card);
        self.note(Holder::This(function), card);
    }

    /// If `expression` is a closure: its definition, and how many variables it captures.
    fn closure(&self, expression: &Expr) -> Option<(&'a Definition, usize)> {
        let (name, captured) = closure_name(expression)?;
        let definition = self.definitions.iter().find(|definition| definition.name == name)?;
        Some((definition, captured))
    }

    /// The `score` of `cards.map(score)`, unless it is a variable.
    fn function_named<'e>(&self, argument: &'e Expr) -> Option<&'e str> {
        if self.variable(argument).is_some() { None } else { variable(argument) }
    }

    fn is_own(&self, function: &str, parameters: usize) -> bool {
        self.definitions.iter().any(|definition| definition.is(function, parameters))
    }

    /// Notes a value that is put in the last property of a chain, or else in its variable.
    fn store<'e>(&mut self, chain: impl Iterator<Item = &'e Expr>, value: Holds) {
        let mut holder = None;
        let mut stored = value;
        for (place, link) in chain.enumerate() {
            if let Some(name) = property(link) {
                holder = Some(Holder::Property(name.text));
                stored = value;
            } else if place == 0 {
                holder = self.variable(link);
            } else {
                // After an index, the holder is the list or map that the value goes into.
                stored = value.list();
            }
        }
        if let Some(holder) = holder {
            self.note(holder, stored);
        }
    }

    fn declare(&mut self, variable: &Ident, value: Holds) {
        let holder = Holder::Variable(variable.pos);
        self.note(holder.clone(), value);
        self.scope.push((variable.name.clone(), holder));
    }

    /// The holder, if `expression` is `this` or a variable that is in scope.
    fn variable(&self, expression: &Expr) -> Option<Holder> {
        if matches!(expression, Expr::ThisPtr(_)) {
            return Some(Holder::This(self.function.clone()));
        }
        let name = variable(expression)?;
        let (_, holder) = self.scope.iter().rfind(|(declared, _)| declared.as_str() == name)?;
        Some(holder.clone())
    }

    fn returned_by(&self, function: &str) -> Holds {
        self.held_by(&Holder::Returned(function.to_owned()))
    }

    fn held_by(&self, holder: &Holder) -> Holds {
        self.holders.get(holder).copied().unwrap_or(Holds::NOTHING)
    }

    fn note(&mut self, holder: Holder, value: Holds) {
        let before = self.held_by(&holder);
        let after = before | value;
        if after != before {
            self.holders.insert(holder, after);
            self.has_learnt = true;
        }
    }
}
