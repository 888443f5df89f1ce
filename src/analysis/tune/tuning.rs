//! What a tuning is asked for.

use super::changes;
use super::search::Question;
use super::win_goal::WinGoal;
use super::{Goal, TuningResult};
use crate::analysis::compare::metric::NEARLY_ALL;
use crate::analysis::runner::Runner;
use crate::analysis::sample::{Sample, analysis_methods};
use crate::base::{Error, Result, limits};
use crate::variant::Variant;

/// Looks for the smallest change of rules that meets some goals, as `tune` does.
///
/// ```
/// use war_sandbox::{Tuning, Variant};
///
/// let tuning = Tuning::new(&Variant::load("classic")?).within(10.0).vary("war.stake=5,12");
/// assert_eq!(tuning.games(2_000).seed(1).run()?.found[0].set, ["war.stake=12"]);
/// # Ok::<(), war_sandbox::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is played until `run` is called"]
pub struct Tuning {
    variant: Variant,
    within_minutes: Option<f64>,
    share: Option<f64>,
    /// A seat as it was written, and its share of wins.
    win: Option<(String, f64)>,
    goals: Vec<String>,
    varied: Vec<String>,
    sample: Sample,
}

impl Tuning {
    /// With no goal yet. 10,000 games confirm each answer.
    pub fn new(variant: &Variant) -> Self {
        Self {
            variant: variant.clone(),
            within_minutes: None,
            share: None,
            win: None,
            goals: Vec::new(),
            varied: Vec::new(),
            sample: Sample::of(10_000),
        }
    }

    analysis_methods!(TuningResult, "How many games confirm an answer, or matches.");

    /// The goal that 95% of games end within this much table time.
    pub fn within(self, minutes: f64) -> Self {
        Self { within_minutes: Some(minutes), ..self }
    }

    /// Another share of games for [`within`](Self::within), from 0 to 1.
    pub fn share(self, share: f64) -> Self {
        Self { share: Some(share), ..self }
    }

    /// The goal that this seat's side wins so large a share of games, from 0 to 1, give or take two points. The seat goes by
    /// name or number. Handicaps are then tried too.
    pub fn win(self, seat: &str, share: f64) -> Self {
        Self { win: Some((seat.to_owned(), share)), ..self }
    }

    /// A bound on any number in a summary's JSON, as in `"wars.mean>=5"`.
    pub fn goal(mut self, goal: &str) -> Self {
        self.goals.push(goal.to_owned());
        self
    }

    /// Tries these values of a key, as in `"war.stake=1..5"`, in place of the built-in changes.
    pub fn vary(mut self, values: &str) -> Self {
        self.varied.push(values.to_owned());
        self
    }

    fn read_goals(&self) -> Result<Vec<Goal>> {
        let mut goals: Vec<Goal> =
            self.goals.iter().map(|goal| Goal::read(goal, self.sample.games)).collect::<Result<_>>()?;
        // The time is a goal of its own, unless another goal gives its share.
        if self.within_minutes.is_some() && (self.share.is_some() || !goals.iter().any(Goal::is_about_within)) {
            goals.insert(0, Goal::within(self.share.unwrap_or(NEARLY_ALL)));
        }
        match goals.len() {
            0 if self.win.is_none() => Err(Error::new("there is no goal to tune for")
                .help("say within how many minutes games should end, or who should win how often")),
            0..=limits::GOALS => Ok(goals),
            _ => Err(Error::new(format!("`tune` takes at most {} goals", limits::GOALS))),
        }
    }

    pub(crate) async fn play(&self, runner: &Runner) -> Result<TuningResult> {
        self.sample.check_size(limits::GAMES)?;
        let goals = self.read_goals()?;
        let varied = if self.varied.is_empty() { None } else { Some(changes::varied(&self.variant, &self.varied)?) };
        let question = Question {
            variant: &self.variant,
            goals,
            win: self.win.as_ref().map(|(seat, share)| WinGoal::new(seat, *share, self.variant.rules())).transpose()?,
            within_minutes: self.within_minutes,
            varied,
            games: self.sample.games,
            seed: self.sample.pick_seed(),
            runner,
        };
        question.answer().await
    }
}
