//! A question, as the person who is asked gets it.

use serde::Serialize;

use crate::engine::{Choice, FLIP, PICK_UP, Question};
use crate::words;

/// A question for the seat of a [`View`](crate::View), to be answered with [`Game::answer`](crate::Game::answer).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Prompt {
    /// Who is asked, counted from 1.
    pub seat: usize,
    /// Which of that seat's questions it is, counted from 1 through the game or match.
    pub number: usize,
    /// The trick that it belongs to.
    pub trick: u64,
    /// In words.
    pub question: String,
    /// At least two.
    pub options: Vec<PromptOption>,
    #[serde(skip)]
    pub(crate) choice: Choice,
}

/// One option of a [`Prompt`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PromptOption {
    /// A card's spelling, the title of a fact, a number or a word.
    pub label: String,
    /// Whether it is a card.
    pub is_card: bool,
}

impl Prompt {
    pub(super) fn of(question: &Question, number: usize) -> Self {
        let choice = &question.choice;
        let ranks = question.table.rules.ranks();
        let in_words = match choice.question.as_ref() {
            FLIP => "Which card do you play?",
            PICK_UP => "You won these. Which goes under your pile next?",
            own => own,
        };
        let option = |option| PromptOption { label: words::option(ranks, option), is_card: option.card().is_some() };
        Self {
            seat: choice.seat.number(),
            number,
            trick: question.before.counts().tricks + 1,
            question: in_words.to_owned(),
            options: choice.options.iter().map(option).collect(),
            choice: choice.clone(),
        }
    }
}
