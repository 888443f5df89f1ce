//! A question that takes many games to answer, worked on a batch at a time. Each worker has one part of it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use war_sandbox::{
    Balance, BestPlay, Comparison, Job, Report, RuleEffect, Simulation, Summary, Tournament, Tuning, TuningResult,
};
use wasm_bindgen::prelude::*;

use crate::rules::Rules;
use crate::{Result, Thrown, to_js};

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Question {
    Simulate {
        games: u32,
    },
    /// `values` is as in `war.stake=1..5`.
    Compare {
        values: String,
        games: u32,
    },
    EachRule {
        games: u32,
    },
    /// `win` is a seat and its share.
    Tune {
        minutes: Option<f64>,
        win: Option<(String, f64)>,
    },
    Balance,
    BestPlay,
    Tournament {
        games: u32,
    },
}

#[derive(Serialize, Tsify)]
struct Answer {
    report: Report,
    csv: String,
    html: String,
    /// Each plot as a file.
    pictures: Vec<String>,
    changes: Vec<SuggestedChange>,
    summary: Option<Summary>,
    house_rules: Vec<RuleEffect>,
    strong_cards: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct SuggestedChange {
    set: Vec<String>,
    instruction: String,
    effect: String,
}

#[derive(Serialize, Tsify)]
struct Progress {
    played: u64,
    planned: Option<u64>,
    /// What this part has just played, for the others.
    games: Option<String>,
    /// Whether it has nothing to do until it is given more of theirs.
    is_waiting: bool,
    answer: Option<Answer>,
}

impl Answer {
    fn of(report: Report) -> Self {
        let pictures = report.plots.iter().map(|plot| plot.to_svg()).collect();
        Self {
            csv: report.to_csv(),
            html: report.to_html(),
            pictures,
            changes: Vec::new(),
            summary: None,
            house_rules: Vec::new(),
            strong_cards: Vec::new(),
            report,
        }
    }

    fn of_tuning(result: TuningResult) -> Self {
        let suggestions = result.found.iter().chain(&result.nearest).filter(|found| !found.set.is_empty());
        let changes = suggestions.map(|found| SuggestedChange {
            set: found.set.clone(),
            instruction: found.instruction.clone(),
            effect: found.effect.clone(),
        });
        Self { changes: changes.collect(), ..Self::of(result.report()) }
    }
}

/// Takes the games of other parts. Then it plays one more batch, or stops if it is told to.
type Step = Box<dyn FnMut(&[String], bool) -> Result<Progress>>;

#[wasm_bindgen]
pub struct Work(Step);

#[wasm_bindgen]
impl Work {
    /// `question` is a `Question` as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, question: &str, seed: u32, part: usize, parts: usize) -> Result<Work> {
        let variant = &rules.0;
        let seed = seed.into();
        Ok(Self(match serde_json::from_str(question)? {
            Question::Simulate { games } => {
                let job = Simulation::new(variant).games(games.into()).seed(seed).start_part(part, parts)?;
                steps(job, |summary| Answer { summary: Some(summary.clone()), ..Answer::of(summary.report()) })
            }
            Question::Compare { values, games } => {
                let comparison = Comparison::new(std::slice::from_ref(variant)).vary(&values)?;
                let job = comparison.games(games.into()).seed(seed).start_part(part, parts)?;
                steps(job, |result| Answer::of(result.report()))
            }
            Question::EachRule { games } => {
                let job = Comparison::each_rule(variant)?.games(games.into()).seed(seed).start_part(part, parts)?;
                steps(job, |result| Answer { house_rules: result.house_rules.clone(), ..Answer::of(result.report()) })
            }
            Question::Tune { minutes, win } => {
                let mut tuning = Tuning::new(variant).seed(seed);
                if let Some(minutes) = minutes {
                    tuning = tuning.within(minutes);
                }
                if let Some((seat, share)) = win {
                    tuning = tuning.win(&seat, share);
                }
                steps(tuning.start_part(part, parts)?, Answer::of_tuning)
            }
            Question::Balance => {
                let job = Balance::new(variant).seed(seed).start_part(part, parts)?;
                steps(job, |result| Answer { strong_cards: result.strong_cards.clone(), ..Answer::of(result.report()) })
            }
            // It cannot be shared out, so it is asked of one worker.
            Question::BestPlay => steps(BestPlay::new(variant).start(), |result| Answer::of(result.report())),
            Question::Tournament { games } => {
                let job = Tournament::new(variant).games(games.into()).seed(seed).start_part(part, parts)?;
                steps(job, |result| Answer::of(result.report()))
            }
        }))
    }

    /// `from_others` has the games of the other parts since the last call. With `stop`, it answers from the games so far.
    #[wasm_bindgen(unchecked_return_type = "Progress")]
    pub fn advance(&mut self, from_others: Vec<String>, stop: bool) -> Result<JsValue> {
        Ok(to_js(&(self.0)(&from_others, stop)?))
    }
}

fn steps<T: 'static>(job: Job<T>, answer: fn(T) -> Answer) -> Step {
    let mut running = Some(job);
    Box::new(move |from_others, stop| {
        let mut job = running.take().ok_or_else(|| Thrown(JsError::new("this work is over").into()))?;
        for games in from_others {
            job.add_games(games)?;
        }
        let mut result = if stop { None } else { job.advance()? };
        let (played, planned) = (job.games_played(), job.games_planned());
        let (games, is_waiting) = (job.take_games(), job.is_waiting());
        if stop {
            result = Some(job.stop()?);
        } else {
            running = Some(job);
        }
        Ok(Progress { played, planned, games, is_waiting, answer: result.map(answer) })
    })
}
