//! Finds an answer that is worked out and then thrown away, as in `if a { win(1) } if b { win(2) }`.

use std::sync::Arc;

use rhai::{AST, ASTNode, Expr, Position, Stmt};

use super::definitions::Definition;
use super::usage::{first_position, links, without_braces};
use crate::base::{Error, Result, Source};
use crate::script::errors;

/// Functions that do nothing but give a value.
#[rustfmt::skip]
const VALUE_FUNCTIONS: &[&str] = &[
    "labelled", "abs", "contains", "len", "max", "min", "sum", "to_float", "to_int", "cards", "points", "shown",
];

pub fn check(source: &Arc<Source>, ast: &AST) -> Result<()> {
    let Some(&at) = lost_answers(ast).first() else { return Ok(()) };
    let error = Error::new("this answer is thrown away, because the function goes on").at(errors::place(source, at));
    Err(error.help("write `return` before it, or join the `if`s with `else`"))
}

/// Where each starts, in the order of the text.
pub fn lost_answers(ast: &AST) -> Vec<Position> {
    let mut found = Vec::new();
    for definition in Definition::all_in(ast) {
        // A statement's value is lost if another follows it, or if it ends the body of a loop.
        found.extend(but_last(&definition.statements).iter().flat_map(answers_in));
        for statement in &definition.statements {
            statement.walk(&mut Vec::new(), &mut |path| {
                if let [.., ASTNode::Stmt(statement)] = path {
                    found.extend(lost_inside(statement).flat_map(answers_in));
                } else if let [.., ASTNode::Expr(Expr::Stmt(block))] = path {
                    found.extend(but_last(block.statements()).iter().flat_map(answers_in));
                }
                true
            });
        }
    }
    found.sort();
    found.dedup();
    found
}

fn but_last(block: &[Stmt]) -> &[Stmt] {
    block.split_last().map_or(&[], |(_, others)| others)
}

fn lost_inside(statement: &Stmt) -> impl Iterator<Item = &Stmt> {
    let blocks: [&[Stmt]; 2] = match statement {
        Stmt::If(flow, _) => [but_last(flow.body.statements()), but_last(flow.branch.statements())],
        Stmt::While(flow, _) | Stmt::Do(flow, ..) => [flow.body.statements(), &[]],
        Stmt::For(the_loop, _) => [the_loop.2.body.statements(), &[]],
        _ => [&[], &[]],
    };
    blocks.into_iter().flatten()
}

/// Where a statement that is not the last gives a value that can only be meant as the function's answer.
fn answers_in(statement: &Stmt) -> Vec<Position> {
    match statement {
        Stmt::If(..) | Stmt::Switch(..) => branch_answers(statement),
        Stmt::FnCall(call, at) if is_verdict(&call.name) => vec![*at],
        Stmt::Expr(value) => match &**value {
            Expr::FnCall(call, at) if is_verdict(&call.name) => vec![*at],
            Expr::BoolConstant(_, at) | Expr::IntegerConstant(_, at) | Expr::FloatConstant(_, at) => vec![*at],
            Expr::Stmt(block) => block.statements().last().map(answers_in).unwrap_or_default(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// Where the branches that a statement ends in have a value and no effect.
fn branch_answers(statement: &Stmt) -> Vec<Position> {
    match statement {
        Stmt::If(flow, _) => {
            let ends = [&flow.body, &flow.branch].into_iter().filter_map(|block| block.statements().last());
            ends.flat_map(branch_answers).collect()
        }
        Stmt::Switch(switch, _) => {
            // Beside arms that do something, `_ => 0` is only a way to do nothing.
            let arms = || switch.1.expressions.iter().map(|arm| without_braces(&arm.rhs));
            let has_actions = arms().any(|arm| answers_of(arm).is_empty() && !arm.is_unit());
            arms().filter(|arm| !(has_actions && arm.is_constant())).flat_map(answers_of).collect()
        }
        Stmt::FnCall(call, at) => answers_of(&Expr::FnCall(call.clone(), *at)),
        Stmt::Expr(value) => answers_of(value),
        _ => Vec::new(),
    }
}

fn answers_of(value: &Expr) -> Vec<Position> {
    match value {
        Expr::Stmt(block) => block.statements().last().map(branch_answers).unwrap_or_default(),
        _ if is_only_a_value(value) => vec![first_position(value)],
        _ => Vec::new(),
    }
}

/// Whether an expression is of no use unless its value is used.
fn is_only_a_value(value: &Expr) -> bool {
    match value {
        Expr::BoolConstant(..) | Expr::IntegerConstant(..) | Expr::FloatConstant(..) => true,
        Expr::Variable(..) | Expr::Property(..) => true,
        Expr::Array(items, _) => !items.is_empty(),
        Expr::FnCall(call, _) | Expr::MethodCall(call, _) => {
            call.op_token.is_some() || is_verdict(&call.name) || VALUE_FUNCTIONS.contains(&call.name.as_str())
        }
        Expr::And(terms, _) | Expr::Or(terms, _) => terms.iter().all(is_only_a_value),
        Expr::Dot(..) | Expr::Index(..) => links(value).all(is_only_a_value),
        _ => false,
    }
}

fn is_verdict(function: &str) -> bool {
    function == "win" || function == "draw"
}
