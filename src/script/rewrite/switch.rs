//! Makes a `switch` match what `==` would.
//!
//! Rhai matches by a hash that includes the type, so `2.0` would miss `2`, and `'H'` would miss `"H"`. The subject
//! and the labels are all put in one standard form.

use std::sync::Arc;

use rhai::Token;

use super::Tokens;
use crate::base::{Edit, Error, Result, Source};
use crate::script::api::{SWITCH_KEY, standard_number};

pub(super) fn edits(source: &Arc<Source>, tokens: &Tokens) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    // A subject can be a `switch` itself, whose body then comes first.
    let mut awaiting_body = Vec::new();
    for (index, token) in tokens.iter() {
        match token {
            Token::Switch => awaiting_body.push(index),
            Token::LeftBrace if is_body(tokens, index) => {
                let Some(switch) = awaiting_body.pop() else { continue };
                if only_asks_for_nothing(tokens, index) {
                    continue;
                }
                let after_keyword = tokens.offset(switch) + "switch".len();
                edits.push(Edit { span: after_keyword..after_keyword, text: format!(" {SWITCH_KEY}(") });
                edits.push(tokens.insert_before(index, ") "));
            }
            Token::DoubleArrow => {
                refuse_declaration(source, tokens, index + 1)?;
                edits.extend(labels_before(tokens, index).filter_map(|label| standard_label(tokens, label)));
            }
            _ => {}
        }
    }
    Ok(edits)
}

fn is_body(tokens: &Tokens, brace: usize) -> bool {
    tokens.outermost_from(brace + 1).any(|index| *tokens.get(index) == Token::DoubleArrow)
}

/// Whether the only labels are `()` and `_`. Those suit a subject of any kind, a card too.
fn only_asks_for_nothing(tokens: &Tokens, brace: usize) -> bool {
    let arrows = tokens.outermost_from(brace + 1).filter(|&index| *tokens.get(index) == Token::DoubleArrow);
    let mut labels = arrows.flat_map(|arrow| labels_before(tokens, arrow));
    labels.all(|label| matches!(tokens.get(label), Token::Unit | Token::Underscore))
}

/// Rhai's parser keeps such a variable in scope although it is gone, and later reads the wrong ones.
fn refuse_declaration(source: &Arc<Source>, tokens: &Tokens, arm: usize) -> Result<()> {
    if !matches!(tokens.get(arm), Token::Let | Token::Const) {
        return Ok(());
    }
    let error = Error::new("this variable is gone as soon as its arm of the `switch` ends");
    Err(error.at(source.word_at(tokens.offset(arm))).help("to change a variable, leave out `let`: `1 => y = 5`"))
}

/// The tokens of an arm's labels, without its guard.
fn labels_before(tokens: &Tokens, arrow: usize) -> impl Iterator<Item = usize> {
    let mut start = arrow;
    let mut end = arrow;
    loop {
        let is_map = *tokens.get(tokens.partner(start - 1)) == Token::MapStart;
        match tokens.before(start) {
            Token::Comma | Token::LeftBrace | Token::SemiColon | Token::DoubleArrow => return start..end,
            Token::RightBrace if !is_map => return start..end,
            Token::If => end = start - 1,
            _ => {}
        }
        start = tokens.partner(start - 1);
    }
}

fn standard_label(tokens: &Tokens, index: usize) -> Option<Edit> {
    let standard = match tokens.get(index) {
        Token::FloatConstant(number) => format!("{:?}", standard_number(*number.0)),
        Token::CharConstant(letter) => format!("\"\\U{:08x}\"", u32::from(*letter)),
        _ => return None,
    };
    Some(tokens.replace(index, &standard))
}
