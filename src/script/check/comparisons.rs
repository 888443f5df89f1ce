//! Comparisons that run without an error, and cannot mean what they say.

use std::collections::HashMap;
use std::sync::Arc;

use rhai::{AST, ASTFlags, ASTNode, Dynamic, Expr, FnCallExpr, ImmutableString, Position, Stmt};

use super::signatures::card_parameters;
use super::spelling;
use super::usage::{Usage, is_in_own_map, links, property, variable};
use crate::base::{Error, Result, Source, text};
use crate::cards::Ranks;
use crate::script::api::CARD_PROPERTIES;
use crate::script::errors;

const USUAL_NAMES: [&str; 14] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "joker"];

struct Finder<'a> {
    source: &'a Arc<Source>,
    ranks: &'a Ranks,
    usage: &'a Usage,
    /// The top-level constants that are written out.
    constants: HashMap<String, Dynamic>,
    /// The variables of this function that are known to be cards.
    cards: Vec<String>,
    found: Vec<(Position, Error)>,
}

pub fn check(source: &Arc<Source>, ast: &AST, usage: &Usage, ranks: &Ranks) -> Result<()> {
    let constant = |statement: &Stmt| match statement {
        Stmt::Var(declared, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
            Some((declared.0.name.to_string(), declared.1.get_literal_value(None)?))
        }
        _ => None,
    };
    let constants = ast.statements().iter().filter_map(constant).collect();
    let mut finder = Finder { source, ranks, usage, constants, cards: Vec::new(), found: Vec::new() };
    // The top level is all that an expression typed at the REPL has.
    finder.walk(&ast.clone_statements_only());
    for function in ast.iter_fn_def() {
        let mut alone = ast.clone_functions_only();
        alone.retain_functions(|_, _, name, count| name == function.name && count == function.params.len());
        finder.cards = card_variables(&function.name, &function.params, &Usage::of(&alone));
        finder.walk(&alone);
    }
    match finder.found.into_iter().min_by_key(|(at, _)| *at) {
        Some((at, error)) => Err(error.at(errors::place(source, at))),
        None => Ok(()),
    }
}

impl Finder<'_> {
    fn walk(&mut self, ast: &AST) {
        ast.walk(&mut |path| {
            self.visit(path);
            true
        });
    }

    fn visit(&mut self, path: &[ASTNode<'_>]) {
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Switch(switch, _))) => {
                let arms = switch.1.expressions.iter().filter(|arm| arm.lhs.is_constant());
                let labels: Vec<Dynamic> =
                    arms.flat_map(|arm| labels_before(self.source, arm.rhs.start_position())).collect();
                self.compare(&switch.0, &labels, true);
            }
            Some(ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _))) => self.call(call),
            Some(ASTNode::Expr(Expr::Dot(pair, ..))) => {
                if let Expr::MethodCall(call, _) = &pair.rhs
                    && let ("contains", [subject]) = (call.name.as_str(), call.args.as_slice())
                {
                    self.compare(subject, &self.items(&pair.lhs), false);
                }
            }
            _ => {}
        }
    }

    fn call(&mut self, call: &FnCallExpr) {
        let [a, b] = call.args.as_slice() else { return };
        match call.name.as_str() {
            "==" | "!=" => {
                self.compare(a, self.value(b).as_slice(), false);
                self.compare(b, self.value(a).as_slice(), false);
            }
            // Rhai parses `x in list` as this.
            "contains" => self.compare(b, &self.items(a), false),
            "<" | "<=" | ">" | ">=" if self.ranks.own.is_none() => {
                if let Some(name) =
                    [a, b].into_iter().find(|side| self.card_property(side).is_some_and(|name| name == "name"))
                {
                    let error =
                        Error::new("names are compared as text, in which \"9\" is above \"10\" and \"K\" above \"A\"");
                    self.found.push((name.start_position(), error.help("compare `.strength` or `.rank`")));
                }
            }
            _ => {}
        }
    }

    fn value(&self, expression: &Expr) -> Option<Dynamic> {
        expression.get_literal_value(None).or_else(|| self.constants.get(variable(expression)?).cloned())
    }

    fn items(&self, list: &Expr) -> Vec<Dynamic> {
        self.value(list).and_then(|list| list.into_array().ok()).unwrap_or_default()
    }

    /// The last property of a chain, unless it may be a key of one of the script's own maps.
    fn card_property(&self, chain: &Expr) -> Option<String> {
        let name = property(links(chain).last()?)?.text;
        if is_in_own_map(chain) || self.usage.keys.contains(&name) { None } else { Some(name) }
    }

    fn compare(&mut self, subject: &Expr, values: &[Dynamic], is_switch: bool) {
        let is_card = variable(subject).is_some_and(|name| self.cards.iter().any(|card| card == name));
        let property = self.card_property(subject).unwrap_or_default();
        let never_matches = |value: &Dynamic| {
            let text = value.to_string();
            let is_text = value.is_string() || value.is_char();
            let is_name =
                |name: &str| USUAL_NAMES.contains(&name) || self.ranks.names().iter().any(|known| known == name);
            let is_value = |number: i64| {
                (2..=15).contains(&number)
                    || self.ranks.every_card().any(|card| self.ranks.value(card) == number as f64)
            };
            let help = match property.as_str() {
                "" if is_card && is_switch => {
                    "a card is no label; write `switch card.name` or `switch card.rank`".into()
                }
                "suit" if !["S", "H", "D", "C", ""].contains(&text.as_str()) => {
                    "suits are \"S\", \"H\", \"D\" and \"C\"".into()
                }
                "name" if is_text && let Some(name) = spelling::rank_meant(&text, self.ranks, self.usage) => {
                    if text::nfc(&text) == text::nfc(name) {
                        format!("this deck has the accents in another Unicode form; copy \"{name}\" from here")
                    } else {
                        format!("this deck spells it \"{name}\"")
                    }
                }
                "name" if (is_text && !is_name(&text)) || value.is_int() => {
                    format!(
                        "a card's name is text such as \"{}\", and `card.rank` is its number",
                        self.ranks.names().last()?
                    )
                }
                "rank" | "strength" if is_text => {
                    "it is a number: write `card.rank == ACE`, or `card.name == \"A\"`".into()
                }
                "rank" if value.as_int().is_ok_and(|number| !is_value(number)) => {
                    "no card has that rank; `ACE` is an ace's".into()
                }
                _ => return None,
            };
            Some(Error::new(format!("this can never match {value:?}")).help(help))
        };
        if let Some(error) = values.iter().find_map(never_matches) {
            self.found.push((subject.start_position(), error));
        }
    }
}

/// The variables of one function that are known to be cards. `usage` is of that function alone.
fn card_variables(function: &str, parameters: &[ImmutableString], usage: &Usage) -> Vec<String> {
    let mut cards: Vec<String> = parameters.iter().take(card_parameters(function)).map(ToString::to_string).collect();
    for (name, read) in &usage.variable_properties {
        if CARD_PROPERTIES.contains(&read.text.as_str()) {
            cards.push(name.clone());
        }
    }
    // A name that is declared twice may be a card in only one of its places.
    cards.retain(|name| usage.variables.iter().filter(|other| *other == name).count() <= 1);
    cards
}

/// The texts and numbers in `LABEL | LABEL => arm`. The syntax tree keeps only their hashes.
fn labels_before(source: &Source, arm: Position) -> Vec<Dynamic> {
    let start = source.offset(arm.line().unwrap_or(1), arm.position().unwrap_or(1));
    let mut rest = source.text[..start].trim_end().strip_suffix("=>");
    let mut labels = Vec::new();
    while let Some((before, label)) = rest.and_then(|rest| last_literal(rest.trim_end())) {
        labels.insert(0, label);
        rest = before.trim_end().strip_suffix('|');
    }
    labels
}

fn last_literal(text: &str) -> Option<(&str, Dynamic)> {
    if let Some((before, inside)) = text.strip_suffix('"').and_then(|open| open.rsplit_once('"')) {
        Some((before, inside.into()))
    } else if let Some((before, inside)) = text.strip_suffix('\'').and_then(|open| open.rsplit_once('\'')) {
        Some((before, inside.parse::<char>().ok()?.into()))
    } else {
        let start = text.rfind([' ', '\n', '\t', '{', ',', '|'])? + 1;
        Some((&text[..start], Dynamic::from_int(text[start..].parse().ok()?)))
    }
}
