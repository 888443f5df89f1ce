//! A script's tokens, with their places in its text and their brackets paired.

use rhai::{Position, Token};

use crate::base::{Edit, Error, Result, Source, text};

/// Rhai stops counting the characters of a line here.
const LONGEST_LINE: usize = u16::MAX as usize - 1;

pub struct Tokens {
    tokens: Vec<Token>,
    positions: Vec<Position>,
    /// By token: its first byte.
    offsets: Vec<usize>,
    /// By token: for a bracket, the index of its partner, and otherwise its own.
    partners: Vec<usize>,
}

impl Tokens {
    /// `read` is every token of a parse that succeeded.
    pub fn new(source: &Source, read: Vec<(Token, Position)>) -> Result<Self> {
        let mut lines: Vec<Vec<usize>> = vec![Vec::new()];
        for (offset, letter) in source.text.char_indices() {
            lines.last_mut().expect("there is a first line").push(offset);
            if letter == '\n' {
                lines.push(Vec::new());
            }
        }
        if source.text.lines().any(|line| line.chars().count() > LONGEST_LINE) {
            let most = text::counted(LONGEST_LINE, "character");
            return Err(Error::new(format!("a line of `{}` may have at most {most}", source.name)).help("split it"));
        }
        let offset_of = |at: &Position| lines.get(at.line()? - 1)?.get(at.position()? - 1).copied();
        let (tokens, positions): (Vec<Token>, Vec<Position>) = read.into_iter().unzip();
        let offsets = positions.iter().map(|at| offset_of(at).unwrap_or(source.text.len())).collect();
        let partners = partners(&tokens);
        Ok(Self { tokens, positions, offsets, partners })
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Token)> {
        self.tokens.iter().enumerate()
    }

    /// Outside the script there is only `EOF`.
    pub fn get(&self, index: usize) -> &Token {
        self.tokens.get(index).unwrap_or(&Token::EOF)
    }

    pub fn before(&self, index: usize) -> &Token {
        index.checked_sub(1).map_or(&Token::EOF, |index| self.get(index))
    }

    /// The name that a token is, if it is one.
    pub fn name(&self, index: usize) -> Option<&str> {
        match self.get(index) {
            Token::Identifier(name) | Token::Reserved(name) => Some(name),
            _ => None,
        }
    }

    /// By token. They are not all in order, because those of a text with `${...}` in it are not.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn offset(&self, index: usize) -> usize {
        self.offsets[index]
    }

    pub fn partner(&self, index: usize) -> usize {
        self.partners[index]
    }

    /// The tokens from `start` to the end of the brackets that it is in. An inner pair is given by its first bracket.
    pub fn outermost_from(&self, start: usize) -> impl Iterator<Item = usize> {
        let onward = std::iter::successors(Some(start), |&index| Some(self.partners.get(index)? + 1));
        onward.take_while(|&index| self.partners.get(index).is_some_and(|&partner| partner >= index))
    }

    pub fn insert_before(&self, index: usize, text: &str) -> Edit {
        Edit { span: self.offset(index)..self.offset(index), text: text.to_owned() }
    }

    /// Also replaces any space or comment after the token.
    pub fn replace(&self, index: usize, text: &str) -> Edit {
        Edit { span: self.offset(index)..self.offset(index + 1), text: format!("{text} ") }
    }
}

fn partners(tokens: &[Token]) -> Vec<usize> {
    let mut partners: Vec<usize> = (0..tokens.len()).collect();
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::LeftParen | Token::LeftBracket | Token::QuestionBracket | Token::LeftBrace | Token::MapStart => {
                open.push(index)
            }
            Token::RightParen | Token::RightBracket | Token::RightBrace => {
                if let Some(opening) = open.pop() {
                    partners.swap(opening, index);
                }
            }
            _ => {}
        }
    }
    partners
}
