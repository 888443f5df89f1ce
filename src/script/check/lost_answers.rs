//! Finds an answer that is worked out and then thrown away, as in `if a { win(1) } if b { win(2) }`.

use std::sync::Arc;

use rhai::{AST, ASTNode, Expr, Position, Stmt};

use crate::base::{Error, Result, Source};
use crate::engine::HookSet;
use crate::script::errors;

pub fn check(source: &Arc<Source>, ast: &AST, hooks: HookSet) -> Result<()> {
    let Some(at) = first_lost(ast, hooks) else { return Ok(()) };
    let error = Error::new("this answer is thrown away, because the function goes on").at(errors::place(source, at));
    Err(error.help("write `return` before it, or join the `if`s with `else`"))
}

fn first_lost(ast: &AST, hooks: HookSet) -> Option<Position> {
    let mut found = Vec::new();
    for hook in hooks.iter() {
        let mut function = ast.clone_functions_only();
        function.retain_functions(|_, _, name, _| name == hook.name());
        // A statement's value is lost if another follows it, or if it ends the body of a loop.
        let mut previous = None;
        function.walk(&mut |path| {
            if let [ASTNode::Stmt(statement)] = path {
                if let Some(at) = previous {
                    found.push(at);
                }
                previous = answer_in(statement);
            }
            if let [.., ASTNode::Stmt(statement)] = path {
                found.extend(lost_inside(statement).filter_map(answer_in));
            } else if let [.., ASTNode::Expr(Expr::Stmt(block))] = path {
                found.extend(but_last(block.statements()).iter().filter_map(answer_in));
            }
            true
        });
    }
    found.into_iter().min()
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

/// Where a statement gives a value that can only be meant as the function's answer.
fn answer_in(statement: &Stmt) -> Option<Position> {
    match statement {
        Stmt::If(flow, _) => {
            [&flow.body, &flow.branch].into_iter().find_map(|block| answer_in(block.statements().last()?))
        }
        Stmt::Switch(switch, _) => {
            // Beside arms that do something, `_ => 0` is only a way to do nothing.
            let arms = || switch.1.expressions.iter().map(|arm| without_braces(&arm.rhs));
            let is_idle =
                |arm: &&Expr| arm.is_constant() && arms().any(|other| answer_of(other).is_none() && !other.is_unit());
            arms().filter(|arm| !is_idle(arm)).find_map(answer_of)
        }
        Stmt::FnCall(call, at) => is_verdict(&call.name).then_some(*at),
        Stmt::Expr(value) => answer_of(value),
        _ => None,
    }
}

fn answer_of(value: &Expr) -> Option<Position> {
    match value {
        Expr::FnCall(call, at) => is_verdict(&call.name).then_some(*at),
        Expr::BoolConstant(_, at) | Expr::IntegerConstant(_, at) | Expr::FloatConstant(_, at) => Some(*at),
        Expr::Stmt(block) => answer_in(block.statements().last()?),
        _ => None,
    }
}

fn without_braces(value: &Expr) -> &Expr {
    match value {
        Expr::Stmt(block) if let [Stmt::Expr(only)] = block.statements() => only,
        _ => value,
    }
}

fn is_verdict(function: &str) -> bool {
    function == "win" || function == "draw"
}
