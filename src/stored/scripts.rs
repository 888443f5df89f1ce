//! Brings a script from a save of version 3 or earlier, or from a link or draft of version 1, into today's form.

use std::collections::HashSet;
use std::sync::Arc;

use rhai::{AST, Position, Token};

use crate::base::{Edit, Result, Source};
use crate::cards::own::{Cell, OwnCard};
use crate::rules::{Draft, Edition, Rules, Strategy};
use crate::script::{self, Division, Tokens};

/// Replaces the draft's script, and those of its strategies. The game leaves the second edition if that makes no difference.
pub fn migrate_scripts(draft: &mut Draft) -> Result<()> {
    let rules = Arc::new(draft.finish()?);
    let strategies = draft.strategies.iter_mut().flatten().filter_map(|strategy| match strategy {
        Strategy::Script(source) => Some(source),
        _ => None,
    });
    for source in draft.script.iter_mut().chain(strategies) {
        *source = migrated(source, &rules);
    }
    let reads_state =
        |strategy: &Strategy| matches!(strategy, Strategy::Script(source) if source.text.contains("state"));
    if draft.edition == Edition::Second && !rules.strategies.iter().any(reads_state) {
        draft.edition = Edition::Current;
    }
    Ok(())
}

/// A script that does not parse is left as it is, so that its mistake is reported when it is loaded.
pub(super) fn migrated(source: &Arc<Source>, rules: &Arc<Rules>) -> Arc<Source> {
    let Ok((ast, tokens)) = script::parse(rules, source) else { return source.clone() };
    let mut edits = Vec::new();
    if rules.hand.size > 0 || source.text.contains("hand") {
        edits.extend(flips(&ast, &tokens));
    }
    // In the first edition `/` was Rhai's, and no check applies.
    if rules.edition != Edition::First {
        // A key of the script's own was taken for a card's number if it had the name of one.
        for division in script::divisions(&ast, rules.ranks(), &HashSet::new()) {
            edits.extend(explicit_division(division, &tokens, rules).unwrap_or_default());
        }
        edits.extend(script::lost_answers(&ast).into_iter().filter_map(|at| unused_answer(at, &tokens)));
    }
    if edits.is_empty() { source.clone() } else { Source::new(&source.name, &source.edited(edits).text) }
}

/// `game.flip(seat)` laid the top of the pile, even beside a hand.
fn flips(ast: &AST, tokens: &Tokens) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, _) in tokens.iter() {
        if tokens.name(index) != Some("flip") || *tokens.get(index + 1) != Token::LeftParen {
            continue;
        }
        let commas = tokens
            .outermost_from(index + 2)
            .filter(|&inner| *tokens.get(inner) == Token::Comma && *tokens.get(inner + 1) != Token::RightParen);
        let arguments = commas.count() + 1;
        let is_method = matches!(tokens.before(index), Token::Period | Token::Elvis);
        let is_own = ast.iter_functions().any(|own| own.name == "flip" && own.params.len() == arguments);
        let with_game = arguments + usize::from(is_method);
        if with_game == 2 && !is_own {
            edits.push(insert_at(tokens.offset(index) + "flip".len(), "_top"));
        }
    }
    edits
}

/// A division between cards' numbers kept its fraction, if a binary search found its operator.
fn explicit_division(division: Division, tokens: &Tokens, rules: &Rules) -> Option<Vec<Edit>> {
    let Ok(operator) = tokens.positions().binary_search(&division.at) else {
        return whole_division(division, tokens, rules);
    };
    let follows_to_float = *tokens.before(operator) == Token::Unit && tokens.name(operator - 2) == Some("to_float");
    let edit = match division.start {
        _ if follows_to_float => return None,
        Some(_) => insert_at(tokens.offset(operator) + "/".len(), " 1.0 /"),
        None => insert_at(tokens.offset(operator) + "/=".len(), " 1.0 *"),
    };
    Some(vec![edit])
}

/// `a / b` becomes `(a / b).to_int()`, which is the same for a deck of whole numbers.
fn whole_division(division: Division, tokens: &Tokens, rules: &Rules) -> Option<Vec<Edit>> {
    let has_decimals = |card: &OwnCard| {
        card.cells.iter().filter_map(Cell::number).chain([card.value]).any(|number| number.fract() != 0.0)
    };
    if division.is_explicit || rules.ranks().own.iter().flat_map(|own| &own.cards).any(has_decimals) {
        return None;
    }
    let operator = index_at(division.at, tokens)?;
    let mut start = index_at(division.start?, tokens)?;
    while *tokens.before(start) == Token::LeftParen && tokens.partner(start - 1) < operator {
        start -= 1;
    }
    let is_in_operand = |&index: &usize| {
        use Token::*;
        let is_link = matches!(tokens.get(index), Period | Elvis | LeftParen | LeftBracket | QuestionBracket | Unit);
        is_link
            || tokens.name(index).is_some()
            || matches!(tokens.get(index), UnaryMinus | PowerOf | IntegerConstant(_))
    };
    let last = tokens.outermost_from(operator + 1).take_while(is_in_operand).last()?;
    let last = tokens.partner(last);
    let length = match tokens.get(last) {
        Token::Unit => "()".len(),
        Token::RightParen | Token::RightBracket => 1,
        _ => tokens.name(last)?.len(),
    };
    Some(vec![tokens.insert_before(start, "("), insert_at(tokens.offset(last) + length, ").to_int()")])
}

/// A value that was thrown away goes into a variable. An arm of a `switch` cannot declare one.
fn unused_answer(at: Position, tokens: &Tokens) -> Option<Edit> {
    let mut start = index_at(at, tokens)?;
    while *tokens.before(start) == Token::LeftParen {
        start -= 1;
    }
    let starts_statement = matches!(tokens.before(start), Token::LeftBrace | Token::RightBrace | Token::SemiColon);
    starts_statement.then(|| tokens.insert_before(start, "let unused = "))
}

fn index_at(position: Position, tokens: &Tokens) -> Option<usize> {
    tokens.positions().iter().position(|&other| other == position)
}

fn insert_at(offset: usize, text: &str) -> Edit {
    Edit { span: offset..offset, text: text.to_owned() }
}
