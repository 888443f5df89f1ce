//! What a balance report found.

use serde::Serialize;

use crate::analysis::simulate::{FEWEST_GAMES, Summary};
use crate::analysis::tournament::{Pair, findings};

/// What a [`Balance`](crate::Balance) found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BalanceResult {
    /// The name of the rules.
    pub rules: String,
    /// The seed that plays it again.
    pub seed: u64,
    /// Games played, or matches.
    pub games: u64,
    /// Whether it was stopped before its end.
    pub partial: bool,
    /// In seat order. Partners have the same.
    pub seats: Vec<SeatBalance>,
    /// Each kind of card that the deal can vary, strongest first.
    pub cards: Vec<CardEffect>,
    /// The names of those that `findings` calls too strong.
    pub strong_cards: Vec<String>,
    /// Each option of each question.
    pub choices: Vec<ChoiceBalance>,
    /// What the strategies take from `random`; `None` if the rules have no choices.
    pub skill: Option<Pair>,
    /// What is wrong, a sentence each. A fair game has none.
    pub findings: Vec<String>,
    #[serde(skip)]
    pub(crate) summary: Summary,
}

/// How one seat fares.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatBalance {
    /// Counted from 1.
    pub seat: usize,
    /// Its side's wins, and an even part of the games with no winner.
    pub share: f64,
    /// The interval of that. Those of all the seats and cards hold together, 95 times in 100.
    pub ci95: [f64; 2],
    /// Its side's mean points.
    pub points: f64,
    /// The interval of that, which also holds together with the others.
    pub points_ci95: Option<[f64; 2]>,
}

/// What it is worth to be dealt one kind of card.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CardEffect {
    /// Its rank, with its suit only if the script looks at suits.
    pub name: String,
    /// The slope of a side's share on how many of them it was dealt; or of its points, if the game is played for those.
    pub effect: f64,
    /// The interval of that. Those of all the seats and cards hold together, 95 times in 100.
    pub ci95: [f64; 2],
}

/// How one option of one question fares.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChoiceBalance {
    /// `flip`, `pick_up`, or the script's own.
    pub question: String,
    /// A card as in [`CardEffect::name`], a number or a word.
    pub option: String,
    /// How often it was among the options.
    pub offered: u64,
    /// How often it was the answer.
    pub picked: u64,
    /// The share of whoever picked it; `None` if nobody did.
    pub share: Option<f64>,
    /// The 95% interval of that.
    pub ci95: Option<[f64; 2]>,
    /// The mean points of whoever picked it.
    pub points: Option<f64>,
    /// The 95% interval of that.
    pub points_ci95: Option<[f64; 2]>,
}

impl ChoiceBalance {
    pub(crate) fn rate(&self) -> f64 {
        self.picked as f64 / self.offered as f64
    }
}

impl BalanceResult {
    /// The findings, or that there are none; and then whether skill matters.
    pub(crate) fn sentences(&self) -> Vec<String> {
        let mut sentences = self.findings.clone();
        if self.games < FEWEST_GAMES {
            sentences.push("Too few games were played to tell what stands out.".into());
        } else if sentences.is_empty() {
            sentences.push("Nothing stands out in these games: no seat, no card and no option. More games would show a smaller fault.".into());
        }
        sentences.extend(
            self.skill
                .as_ref()
                .map(|pair| findings::finding(std::slice::from_ref(pair), &self.summary.totals().variant)),
        );
        sentences
    }

    /// The object that `balance --format json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a balance report is plain data")
    }
}
