//! `game.state.prizes.pop().rank` becomes `({ game.state.prizes.pop() }).rank`.
//!
//! Rhai writes its copy of `game.state` back only if the last link of a chain may have changed it. Brackets alone do
//! not end a chain, and a block does.

use rhai::{AST, Token};

use super::Tokens;
use crate::base::Edit;

/// The methods of Rhai's library that can change the value before the dot.
#[rustfmt::skip]
const CHANGING_METHODS: &[&str] = &[
    "append", "call", "chop", "clear", "crop", "dedup", "drain", "fill_with", "for_each", "insert", "make_lower",
    "make_upper", "mixin", "pad", "pop", "push", "remove", "replace", "retain", "reverse", "set", "set_bit", "set_bits",
    "shift", "sort", "sort_by", "sort_desc", "splice", "split", "trim", "truncate",
];

pub(super) fn edits(ast: &AST, tokens: &Tokens) -> Vec<Edit> {
    // A function of the script can change `this`, and so can a closure that is kept in a map.
    let may_change =
        |name: &str| CHANGING_METHODS.contains(&name) || ast.iter_functions().any(|function| function.name == name);
    let mut edits = Vec::new();
    for (index, token) in tokens.iter() {
        if !is_dot(token) || tokens.name(index + 1) != Some("state") {
            continue;
        }
        let Some((method, after)) = first_method(tokens, index) else { continue };
        if !tokens.name(method).is_some_and(may_change) || !starts_link(tokens.get(after)) {
            continue;
        }
        // `?.` skips all the rest of its chain, so it is repeated after the bracket.
        let mut links = tokens.outermost_from(index).take_while(|&link| link < method);
        let may_skip = links.any(|link| is_optional(tokens.get(link))) && !is_optional(tokens.get(after));
        edits.push(tokens.insert_before(chain_start(tokens, index), "({"));
        edits.push(tokens.insert_before(after, if may_skip { "})?" } else { "})" }));
    }
    edits
}

/// From the link at `index` on: the name of the first method, and the token after its arguments.
fn first_method(tokens: &Tokens, mut index: usize) -> Option<(usize, usize)> {
    while starts_link(tokens.get(index)) {
        if !is_dot(tokens.get(index)) {
            index = tokens.partner(index) + 1;
        } else if matches!(tokens.get(index + 2), Token::LeftParen | Token::Unit) {
            return Some((index + 1, tokens.partner(index + 2) + 1));
        } else {
            index += 2;
        }
    }
    None
}

/// The first token of the chain that has a link at `index`.
fn chain_start(tokens: &Tokens, mut index: usize) -> usize {
    loop {
        // Steps back over one name, or one pair of brackets.
        index = tokens.partner(index - 1);
        let follows_value = matches!(
            tokens.before(index),
            Token::Identifier(_) | Token::RightBracket | Token::RightParen | Token::Unit
        );
        if is_dot(tokens.before(index)) {
            index -= 1;
        } else if tokens.name(index).is_some() || !follows_value {
            return index;
        }
    }
}

fn is_dot(token: &Token) -> bool {
    matches!(token, Token::Period | Token::Elvis)
}

fn is_optional(token: &Token) -> bool {
    matches!(token, Token::Elvis | Token::QuestionBracket)
}

fn starts_link(token: &Token) -> bool {
    is_dot(token) || matches!(token, Token::LeftBracket | Token::QuestionBracket)
}
