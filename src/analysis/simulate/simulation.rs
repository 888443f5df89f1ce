//! Many games of one variant.

use std::ops::Range;

use super::{AllDeals, Batch, Games, Grouping, Run, Summary};
use crate::analysis::runner::Runner;
use crate::analysis::sample::{Sample, analysis_methods};
use crate::base::{Result, limits};
use crate::variant::Variant;

/// Plays many games of a [`Variant`] on every core, as `simulate` does.
///
/// ```
/// use war_sandbox::{Simulation, Variant};
///
/// let speed_war = Variant::load("speed-war")?;
/// let summary = Simulation::new(&speed_war).games(500).seed(1).run()?;
/// // The first to ten tricks wins, so no game has more than 10 + 9.
/// assert_eq!(summary.tricks.map(|tricks| tricks.max), Some(19.0));
/// assert!(summary.to_json().contains(r#""games":500"#));
/// # Ok::<(), war_sandbox::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is played until `run` is called"]
pub struct Simulation {
    variant: Variant,
    sample: Sample,
    pub(crate) measures: Measures,
    group_by: Option<GroupBy>,
}

/// What a simulation or a comparison measures, beyond the usual figures.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measures {
    pub within_minutes: Option<f64>,
    pub leads: bool,
    /// Every deal once, in place of a sample.
    pub all_deals: bool,
}

#[derive(Clone, Debug)]
enum GroupBy {
    Dealt(String),
    Tally(String),
}

impl Measures {
    pub fn run<'a>(&self, variant: &'a Variant, sample: &Sample, seed: u64, runner: &Runner) -> Result<Run<'a>> {
        sample.check_size(limits::GAMES)?;
        let games = if self.all_deals {
            Games::Every(AllDeals::of(variant)?)
        } else {
            Games::Sample { seed, count: sample.games }
        };
        Ok(Run {
            runner: runner.clone(),
            within_minutes: self.within_minutes,
            tracks_leads: self.leads,
            ..Run::new(variant, games)
        })
    }
}

impl Simulation {
    /// 10,000 games, from a new seed that the summary gives.
    pub fn new(variant: &Variant) -> Self {
        Self { variant: variant.clone(), sample: Sample::of(10_000), measures: Measures::default(), group_by: None }
    }

    analysis_methods!(Summary, "How many games to play, or matches.");

    /// Also finds the share of games that finish within this much table time.
    pub fn within(mut self, minutes: f64) -> Self {
        self.measures.within_minutes = Some(minutes);
        self
    }

    /// Also groups the games by how many such cards seat 1 was dealt: `"A"`, or `"J,Q,K"`.
    pub fn by_dealt(self, cards: &str) -> Self {
        Self { group_by: Some(GroupBy::Dealt(cards.to_owned())), ..self }
    }

    /// Also groups the games by one of the script's tallies, in place of any other grouping.
    pub fn by_tally(self, name: &str) -> Self {
        Self { group_by: Some(GroupBy::Tally(name.to_owned())), ..self }
    }

    /// Plays only some of the games, counted from 0, on the calling thread. This shares a simulation out among workers
    /// of your own, so it needs a seed.
    ///
    /// ```
    /// use war_sandbox::{Simulation, Variant};
    ///
    /// let simulation = Simulation::new(&Variant::load("battle")?).games(300).seed(1);
    /// let batches = [simulation.play_batch(100..300)?, simulation.play_batch(0..100)?];
    /// assert_eq!(simulation.add_up(batches)?, simulation.run()?);
    /// # Ok::<(), war_sandbox::Error>(())
    /// ```
    pub fn play_batch(&self, games: Range<u64>) -> Result<Batch> {
        Ok(self.shared_plan()?.play_range(games)?.into_batch())
    }

    /// The summary of some batches of this simulation that do not overlap. It is partial unless they have every game.
    pub fn add_up(&self, batches: impl IntoIterator<Item = Batch>) -> Result<Summary> {
        let run = self.shared_plan()?;
        let empty = run.empty_totals();
        let parts: Vec<_> = batches.into_iter().map(|batch| empty.with_batch(batch)).collect();
        Ok(Summary::of(&run.add_up(&parts)?))
    }

    fn shared_plan(&self) -> Result<Run<'_>> {
        self.sample.require_seed()?;
        self.plan(&Runner::on_threads(1))
    }

    pub(crate) fn plan(&self, runner: &Runner) -> Result<Run<'_>> {
        let run = self.measures.run(&self.variant, &self.sample, self.sample.pick_seed(), runner)?;
        let grouping = match &self.group_by {
            Some(GroupBy::Dealt(cards)) => Some(Grouping::by_dealt(&self.variant, &run.games, cards)?),
            Some(GroupBy::Tally(name)) => Some(Grouping::by_tally(&self.variant, name)?),
            None => None,
        };
        Ok(Run { grouping, ..run })
    }

    async fn play(&self, runner: &Runner) -> Result<Summary> {
        let run = self.plan(runner)?;
        runner.watcher.expect(run.games.count());
        Ok(Summary::of(&run.play(None).await?))
    }
}
