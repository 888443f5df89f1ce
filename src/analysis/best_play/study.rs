//! Lists the game, and solves it.

use super::refusal::too_large;
use super::result::{BestPlayResult, GivenPlay};
use crate::analysis::job::Job;
use crate::analysis::runner::{Runner, complete, pause};
use crate::base::{Error, Result, limits};
use crate::rules::Strategy;
use crate::strategy::best::{Builder, Refusal, Solver};
use crate::strategy::{TOLERANCE, check_two_players};
use crate::variant::Variant;

/// Rounding leaves errors of about this size.
const LEAST_TOLERANCE: f64 = 1e-9;

/// Finds how two players should choose, as `solve --best-play` does.
///
/// ```
/// use war_sandbox::{BestPlay, Variant};
///
/// let kuhn_poker = BestPlay::new(&Variant::load("bluff-war")?).run()?;
/// assert!((kuhn_poker.value[0] + 1.0 / 18.0).abs() < 0.0001);
/// # Ok::<(), war_sandbox::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is worked out until `run` is called"]
pub struct BestPlay {
    variant: Variant,
    tolerance: f64,
}

impl BestPlay {
    /// The rules are for two players, and have choices.
    pub fn new(variant: &Variant) -> Self {
        Self { variant: variant.clone(), tolerance: TOLERANCE }
    }

    /// The most exploitability that the answer may have. The default is 0.0001.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.tolerance = tolerance;
        self
    }

    /// Does all the work, on the calling thread.
    pub fn run(&self) -> Result<BestPlayResult> {
        complete(self.find(&Runner::on_threads(0)))
    }

    /// The same work, to be done a step at a time. Its games played are the courses of play that it has followed. It has no
    /// answer to stop with until it has followed them all.
    pub fn start(&self) -> Job<BestPlayResult> {
        let study = self.clone();
        Job::new(None, async move |runner| study.find(runner).await)
    }

    pub(crate) async fn find(&self, runner: &Runner) -> Result<BestPlayResult> {
        let variant = &self.variant;
        self.check()?;
        let mut referee = variant.at_random(variant.rules().seats()).referee(false)?;
        referee.interrupt = runner.interrupt.clone();
        let mut builder = Builder::new(referee, variant.sees_suits(), limits::BEST_PLAY_COURSES, true);
        let tree = loop {
            let followed = builder.courses_followed;
            match builder.advance() {
                Ok(Some(tree)) => break tree,
                Ok(None) => runner.watcher.advance(builder.courses_followed - followed),
                Err(Refusal::TooLarge(excess)) => return Err(too_large(variant, &excess, &runner.interrupt)),
                Err(Refusal::Failed(error)) => return Err(error),
            }
            pause().await;
        };

        let mut solver = Solver::new(tree, self.tolerance);
        while !solver.is_done() && !runner.interrupt.is_raised() && solver.work < limits::SOLVE_STEPS {
            solver.sweep();
            runner.watcher.remark(&format!("exploitability {:.2e}", solver.exploitability()));
            runner.watcher.advance(0);
            pause().await;
        }
        let solution = solver.into_solution();
        let is_given_best = variant.rules().strategies.iter().all(|strategy| matches!(strategy, Strategy::Best));
        let given = if is_given_best { Some(solution.worth) } else { solution.given_worth() };
        let mut result = BestPlayResult::of(variant, &solution);
        result.given = given.map(|worth| GivenPlay::of(variant.rules(), worth));
        result.partial = result.exploitability > self.tolerance;
        Ok(result)
    }

    fn check(&self) -> Result<()> {
        let rules = self.variant.rules();
        if !self.variant.has_choices() {
            let error = Error::new(format!("`{}` has no choices, so there is no best play", rules.name));
            return Err(error.help("`solve` alone gives the exact odds of a small game"));
        } else if !(LEAST_TOLERANCE..f64::INFINITY).contains(&self.tolerance) {
            return Err(Error::new(format!(
                "the tolerance must be at least {LEAST_TOLERANCE:.9}, not {}",
                self.tolerance
            )));
        }
        check_two_players(rules)
    }
}
