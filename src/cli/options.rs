//! The options that several commands share.

use std::sync::Arc;

use clap::{Args, ValueEnum, ValueHint};

use super::progress::Progress;
use super::signals;
use crate::analysis::Runner;
use crate::base::{limits, numbers};
use crate::cards::chance;
use crate::repl::{Override, Recipe};

#[derive(Args)]
#[command(next_help_heading = "The game")]
pub struct GameOptions {
    /// A preset, or the path of a rule file [default: classic]
    #[arg(long, value_name = "FILE|PRESET", value_hint = ValueHint::FilePath)]
    pub rules: Option<String>,
    /// A Rhai script, in place of the rules' own
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    script: Option<String>,
    /// Add a house rule: a built-in one, a preset, a rule file or a script; may be repeated
    #[arg(long, value_name = "RULE", value_hint = ValueHint::FilePath)]
    with: Vec<String>,
    /// Override one rule, as in war.stake=1; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<String>,
    /// How many play, or their names
    #[arg(long, value_name = "N|Ana,Ben", allow_hyphen_values = true)]
    players: Option<String>,
    /// Who makes each seat's choices: first, random, highest, lowest, beginner, search, best or FILE.rhai [default: random]
    #[arg(long, value_name = "A,B")]
    pub strategies: Option<String>,
    /// Play this seat yourself, by number or name; may be repeated
    #[arg(long, value_name = "SEAT", value_delimiter = ',')]
    human: Vec<String>,
    /// The same seed gives the same game [default: a new one]
    #[arg(long, value_name = "N", value_parser = |text: &str| numbers::count(text, 0, u64::MAX))]
    seed: Option<u64>,
    /// Fixed piles, top card first, as in 'AS KD / KH *'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "deal_file")]
    deal: Option<String>,
    /// The same from a file, with one pile a line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    deal_file: Option<String>,
}

#[derive(Args)]
pub struct NamedGameOptions {
    /// Short for --rules
    #[arg(value_name = "RULES", conflicts_with = "rules", value_hint = ValueHint::FilePath)]
    name: Option<String>,
    #[command(flatten)]
    pub game: GameOptions,
}

/// What every command that plays many games takes.
#[derive(Args)]
pub struct RunOptions {
    /// Text, or JSON
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: SummaryFormat,
    /// The results are the same for any number [default: one a core]
    #[arg(long, value_name = "N", value_parser = |text: &str| numbers::count(text, 1, limits::THREADS))]
    threads: Option<u64>,
}

impl RunOptions {
    /// Plays on the threads that were asked for, shows `progress`, and stops at Ctrl-C.
    pub fn runner(&self, progress: &Arc<Progress>) -> Runner {
        let threads = Some(self.threads.unwrap_or(0) as usize);
        Runner { threads, interrupt: signals::catch_ctrl_c(), watcher: progress.clone() }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SummaryFormat {
    Text,
    Json,
}

impl GameOptions {
    pub fn recipe(&self) -> Recipe {
        let single = [
            self.script.clone().map(Override::Script),
            self.players.clone().map(Override::Players),
            self.strategies.clone().map(Override::Strategies),
            self.deal.clone().map(Override::Deal),
            self.deal_file.clone().map(Override::DealFile),
        ];
        let house_rules = self.with.iter().cloned().map(Override::With);
        let people = self.human.iter().cloned().map(Override::Human);
        let overrides = single
            .into_iter()
            .flatten()
            .chain(house_rules)
            .chain(people)
            .chain(self.set.iter().cloned().map(Override::Set));
        Recipe { rules: self.rules.clone(), overrides: vec![overrides.collect()] }
    }

    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    /// A new one at each call, if none was given.
    pub fn pick_seed(&self) -> u64 {
        self.seed.unwrap_or_else(chance::fresh_seed)
    }
}

impl NamedGameOptions {
    pub fn recipe(&self) -> Recipe {
        Recipe { rules: self.name.clone().or(self.game.rules.clone()), ..self.game.recipe() }
    }
}

pub fn assignment(text: &str) -> Result<String, &'static str> {
    if text.contains('=') { Ok(text.to_owned()) } else { Err("expected KEY=VALUE, as in war.stake=1") }
}

pub fn minutes(text: &str) -> Result<f64, String> {
    let minutes = numbers::setting(text)?.filter(|&minutes| minutes > 0.0 && minutes <= 1e9 && !text.contains('%'));
    minutes.ok_or_else(|| "expected minutes above 0, as in 10 or 7.5".into())
}
