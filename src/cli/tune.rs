//! `tune`.

use clap::{ArgGroup, Args};

use super::arguments::{NamedGameOptions, RunOptions, SummaryFormat, assignment, minutes};
use super::console::Console;
use super::measure::{finished, with_replay};
use super::progress::Progress;
use crate::analysis::{Answer, Goal, NEARLY_ALL, Tune, Tuned};
use crate::base::{Result, limits, numbers, text};
use crate::game::{Override, Recipe};
use crate::render::data::json;
use crate::render::text::tune;
use crate::repl::Screen;

/// With fewer, hardly any interval would fit inside a goal.
const FEWEST_GAMES: u64 = 100;

#[derive(Args)]
#[command(group = ArgGroup::new("goals").args(["within", "goal"]).multiple(true).required(true))]
#[command(after_help = "Examples:\n  war-sandbox tune classic --within 10\n  \
    war-sandbox tune battle --goal 'wars.mean>=5' --goal 'minutes.p95<=15' --vary war.stake=1..9 --vary deck.ranks=6..13")]
pub struct Arguments {
    /// The goal that most games end within this table time
    #[arg(long, value_name = "MINUTES", value_parser = minutes)]
    within: Option<f64>,
    /// How many of them, as in 90% or 0.9 [default: 95%]
    #[arg(long, requires = "within", value_parser = share)]
    share: Option<f64>,
    /// A bound on any number in simulate's JSON, as in 'wars.mean>=5'; may be repeated
    #[arg(long, value_name = "GOAL")]
    goal: Vec<String>,
    /// Try these values, as in war.stake=1..5, in place of the built-in changes; may be repeated
    #[arg(long, value_name = "KEY=VALUES", value_parser = assignment)]
    vary: Vec<String>,
    /// How many games confirm an answer
    #[arg(long, value_name = "N", default_value = "10000", value_parser = |text: &str| numbers::count(text, FEWEST_GAMES, limits::GAMES))]
    games: u64,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    game: NamedGameOptions,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> Result<()> {
    let goals: Vec<Goal> = arguments.goals()?;
    let recipe: Recipe = arguments.game.recipe();
    let variant = console.load(&recipe)?;
    let changed = |set: &[String]| {
        let mut recipe: Recipe = recipe.clone();
        let key = |setting: &str| setting.split('=').next().map(text::snake_case);
        let is_overruled = |old: &str| set.iter().any(|new| key(new) == key(old));
        recipe.overrides[0].retain(|given| !matches!(given, Override::Set(old) if is_overruled(old)));
        recipe.overrides.push(set.iter().cloned().map(Override::Set).collect());
        recipe
    };
    let progress = Progress::counting("games");
    let tune = Tune {
        variant: &variant,
        goals: &goals,
        within_minutes: arguments.within,
        vary: &arguments.vary,
        games: arguments.games,
        seed: arguments.game.game.pick_seed(),
        threads: arguments.run.threads(),
        interrupt: super::signals::catch_ctrl_c(),
        progress: &|games, tried| {
            progress.remark(&format!("{} tried", text::counted(tried - 1, "change")));
            progress.advance(games);
        },
    };
    let tuned = tune.run();
    progress.clear();
    let tuned: Tuned = tuned.map_err(|(failure, set)| {
        let recipe: Recipe = changed(&set);
        with_replay(failure, &recipe, recipe.load().as_ref().unwrap_or(&variant))
    })?;
    let command_for = |Answer { set, variant, totals }: &Answer| {
        let within = arguments.within.map(|minutes| format!("--within {minutes}"));
        let games = (arguments.games != 10_000).then(|| format!("--games {}", arguments.games));
        let leads = totals.leads.as_ref().map(|_| "--leads".to_owned());
        let seed = totals.source.seed().map(|seed| format!("--seed {seed}"));
        let more: String = text::join([within, games, leads, seed].into_iter().flatten(), " ");
        format!("{} {more}", changed(set).command(variant, "simulate", &[]))
    };
    match arguments.run.format {
        SummaryFormat::Text => console.print(&tune::text(&tune, &tuned, &command_for))?,
        SummaryFormat::Json => console.print_data(&format!("{}\n", json::tuned(&tuned, tune.seed)))?,
    }
    finished(tuned.is_partial)
}

impl Arguments {
    /// `--within` is a goal of its own, unless a `--goal` gives the share.
    fn goals(&self) -> Result<Vec<Goal>> {
        let mut goals: Vec<Goal> = self.goal.iter().map(|goal| Goal::read(goal, self.games)).collect::<Result<_>>()?;
        if self.within.is_some() && (self.share.is_some() || !goals.iter().any(Goal::is_about_within)) {
            goals.insert(0, Goal::within(self.share.unwrap_or(NEARLY_ALL)));
        }
        Ok(goals)
    }
}

/// A plain number above 1 is a percentage.
fn share(text: &str) -> std::result::Result<f64, String> {
    let share =
        numbers::setting(text)?.map(|number| if number > 1.0 && !text.contains('%') { number / 100.0 } else { number });
    share
        .filter(|&share| share > 0.0 && share <= 1.0)
        .ok_or_else(|| "expected a share above 0, as in 90% or 0.9".into())
}
