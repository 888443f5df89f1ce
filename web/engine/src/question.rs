//! A question that takes many games to answer, worked on a batch at a time.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use war_sandbox::{Balance, Comparison, Job, Report, Simulation, Summary, Tournament, Tuning, TuningResult};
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
    /// `win` is a seat and its share.
    Tune {
        minutes: Option<f64>,
        win: Option<(String, f64)>,
    },
    Balance,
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
    answer: Option<Answer>,
}

impl Answer {
    fn of(report: Report) -> Self {
        let pictures = report.plots.iter().map(|plot| plot.to_svg()).collect();
        Self { csv: report.to_csv(), html: report.to_html(), pictures, changes: Vec::new(), summary: None, report }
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

/// Plays one more batch, or stops if it is told to.
type Step = Box<dyn FnMut(bool) -> Result<Progress>>;

#[wasm_bindgen]
pub struct Work(Step);

#[wasm_bindgen]
impl Work {
    /// `question` is a `Question` as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, question: &str, seed: u32) -> Result<Work> {
        let variant = &rules.0;
        let seed = seed.into();
        Ok(Self(match serde_json::from_str(question)? {
            Question::Simulate { games } => {
                let job = Simulation::new(variant).games(games.into()).seed(seed).start();
                steps(job, |summary| Answer { summary: Some(summary.clone()), ..Answer::of(summary.report()) })
            }
            Question::Compare { values, games } => {
                let comparison = Comparison::new(std::slice::from_ref(variant)).vary(&values)?;
                steps(comparison.games(games.into()).seed(seed).start(), |result| Answer::of(result.report()))
            }
            Question::Tune { minutes, win } => {
                let mut tuning = Tuning::new(variant).seed(seed);
                if let Some(minutes) = minutes {
                    tuning = tuning.within(minutes);
                }
                if let Some((seat, share)) = win {
                    tuning = tuning.win(&seat, share);
                }
                steps(tuning.start(), Answer::of_tuning)
            }
            Question::Balance => steps(Balance::new(variant).seed(seed).start(), |result| Answer::of(result.report())),
            Question::Tournament { games } => {
                steps(Tournament::new(variant).games(games.into()).seed(seed).start(), |result| {
                    Answer::of(result.report())
                })
            }
        }))
    }

    /// With `stop`, it answers from the games so far.
    #[wasm_bindgen(unchecked_return_type = "Progress")]
    pub fn advance(&mut self, stop: bool) -> Result<JsValue> {
        Ok(to_js(&(self.0)(stop)?))
    }
}

fn steps<T: 'static>(job: Job<T>, answer: fn(T) -> Answer) -> Step {
    let mut running = Some(job);
    Box::new(move |stop| {
        let mut job = running.take().ok_or_else(|| Thrown(JsError::new("this work is over").into()))?;
        let played = job.games_played();
        let planned = job.games_planned();
        let result = if stop {
            Some(job.stop()?)
        } else {
            let result = job.advance()?;
            running = Some(job);
            result
        };
        Ok(Progress { played, planned, answer: result.map(answer) })
    })
}
