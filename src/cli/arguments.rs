//! The command line.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, ValueHint};

use crate::base::{limits, numbers};
use crate::cards::chance;
use crate::game::{Override, Recipe};

const EXAMPLES: &str = "\
Examples:
  war-sandbox --rules double-deck            step through a game
  war-sandbox --rules trumps --human 1       play one yourself
  war-sandbox new my-war                     start a variant of your own
  war-sandbox simulate --set war.stake=1     measure a rule
  war-sandbox tune classic --within 10       find a rule that ends games in ten minutes";

/// A rules sandbox for the card game War: state a rule, watch it, play it, measure it.
/// With no command, it opens a REPL that steps through a game.
#[derive(Parser)]
#[command(name = "war-sandbox", version, after_help = EXAMPLES, override_usage = "war-sandbox [OPTIONS]\n       war-sandbox <COMMAND> [OPTIONS]")]
pub struct Arguments {
    #[command(subcommand)]
    pub action: Option<Action>,

    #[command(flatten)]
    pub repl: Repl,

    /// Print no symbols outside ASCII
    #[arg(long, global = true, help_heading = "Output", env = "WAR_SANDBOX_ASCII", value_parser = clap::builder::FalseyValueParser::new())]
    pub ascii: bool,
}

#[derive(Subcommand)]
pub enum Action {
    /// Play one game or match to its end
    #[command(
        after_help = "Examples:\n  war-sandbox play razboi --seed 7\n  war-sandbox play --deal 'A A A A / *' --format json"
    )]
    Play(Play),
    /// Play many games, and sum them up
    #[command(after_help = "Examples:\n  war-sandbox simulate battle --games 1e6 --report battle.html\n  \
        war-sandbox simulate --all-deals --set deck.ranks=3 --set pickup.order=winner_first")]
    Simulate(Simulate),
    /// Measure several sets of rules on the same seeds
    #[command(after_help = "Examples:\n  war-sandbox compare classic three-card-war five-card-war\n  \
        war-sandbox compare classic --vary war.stake=1..5 --vary deck.ranks=6,9,13 --within 10")]
    Compare(Compare),
    /// Find the smallest change of rules that meets a goal
    Tune(super::tune::Arguments),
    /// Play strategies against each other: does skill matter?
    Tournament(super::tournament::Arguments),
    /// Look for record deals: the longest games, or endless ones
    Hunt(super::hunt::Arguments),
    /// Work out the exact odds of a small game, chance and all
    Solve(super::solve::Arguments),
    /// Print the rules, as a sheet to play from or as a rule file
    #[command(
        after_help = "Examples:\n  war-sandbox explain team-war\n  war-sandbox explain --set war.stake=1 --format yaml > ours.yaml\n  war-sandbox explain fraction-cards --format html --cards > cards.html"
    )]
    Explain {
        #[command(flatten)]
        game: NamedGameOptions,
        /// A rule sheet in plain English, the same as a page to print, or a rule file that needs no other
        #[arg(long, value_enum, ignore_case = true, default_value = "text", default_value_if("cards", "true", "html"))]
        format: SheetFormat,
        /// Add the deck to the page, as cards to cut out
        #[arg(long)]
        cards: bool,
    },
    /// Validate rule files and scripts, and play trial games
    #[command(after_help = "Example:\n  war-sandbox check my-war.yaml")]
    Check {
        /// Rule files, scripts or presets
        #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
        files: Vec<String>,
        /// Override one rule in each of them
        #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
        set: Vec<String>,
    },
    /// Run the tests in rule files
    Test(super::test::Arguments),
    /// List the built-in presets, or print one
    #[command(after_help = "Example:\n  war-sandbox presets classic > ours.yaml")]
    Presets {
        /// Print this preset's rule file and script
        name: Option<String>,
        /// Print only the script
        #[arg(long, requires = "name")]
        script: bool,
    },
    /// Write NAME.yaml and NAME.rhai, to start a variant from
    New {
        /// What to call it
        name: String,
    },
    /// Print a JSON Schema for rule files, for an editor
    Schema,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(war-sandbox completions bash)")]
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "The game")]
pub struct GameOptions {
    /// A preset, or the path of a rule file [default: classic]
    #[arg(long, value_name = "FILE|PRESET", value_hint = ValueHint::FilePath)]
    pub rules: Option<String>,
    /// A Rhai script, in place of the rules' own
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    script: Option<String>,
    /// Override one rule, as in war.stake=1; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<String>,
    /// How many play, or their names
    #[arg(long, value_name = "N|Ana,Ben", allow_hyphen_values = true)]
    players: Option<String>,
    /// Who makes each seat's choices: first, random, highest, lowest, search or FILE.rhai [default: random]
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

#[derive(Args)]
pub struct Repl {
    /// Take up a saved game
    #[arg(long, value_name = "FILE", conflicts_with = "GameOptions", value_hint = ValueHint::FilePath)]
    pub load: Option<String>,
    /// People's answers in advance, as in AS,9H
    #[arg(long, value_name = "ANSWERS", allow_hyphen_values = true)]
    pub choices: Option<String>,
    /// Show every hook call and its answer
    #[arg(long)]
    pub trace: bool,
    #[command(flatten)]
    pub game: GameOptions,
}

#[derive(Args)]
pub struct Play {
    /// A transcript, one JSON object, or one object an event
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: PlayFormat,
    /// Print only the result
    #[arg(long, short)]
    pub quiet: bool,
    /// People's answers in advance, as in AS,9H
    #[arg(long, value_name = "ANSWERS", allow_hyphen_values = true)]
    pub choices: Option<String>,
    /// Show every hook call and its answer
    #[arg(long)]
    pub trace: bool,
    #[command(flatten)]
    pub game: NamedGameOptions,
}

#[derive(Args)]
pub struct Simulate {
    /// Also group the games by how many such cards seat 1 was dealt, as in A or J,Q,K
    #[arg(long, value_name = "CARDS", allow_hyphen_values = true)]
    pub by_dealt: Option<String>,
    /// Also group the games by one of the script's tallies
    #[arg(long, value_name = "NAME", conflicts_with = "by_dealt")]
    pub by_tally: Option<String>,
    #[command(flatten)]
    pub measure: Measure,
    #[command(flatten)]
    pub game: NamedGameOptions,
}

#[derive(Args)]
pub struct Compare {
    /// Presets or rule files; the first is the one that the others are tested against
    #[arg(value_name = "RULES", required_unless_present_any = ["vary", "rules"], value_hint = ValueHint::FilePath)]
    pub names: Vec<String>,
    /// Try each value of a key, as in war.stake=1..5 or deck.ranks=6,9,13; several multiply
    #[arg(long, value_name = "KEY=VALUES", value_parser = assignment)]
    pub vary: Vec<String>,
    #[command(flatten)]
    pub measure: Measure,
    #[command(flatten)]
    pub game: GameOptions,
}

#[derive(Args)]
pub struct Measure {
    /// How many games or matches to play
    #[arg(long, value_name = "N", default_value = "10000", value_parser = |text: &str| numbers::count(text, 1, limits::GAMES))]
    pub games: u64,
    /// Play every deal of a small deck once, for exact figures
    #[arg(long, conflicts_with = "games")]
    pub all_deals: bool,
    /// Also give the share of games that finish within this table time
    #[arg(long, value_name = "MINUTES", value_parser = minutes)]
    pub within: Option<f64>,
    /// Also count lead changes and comebacks, which is slower
    #[arg(long)]
    pub leads: bool,
    /// Write one row a game; - is standard output
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write an HTML page with plots
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunOptions,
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
    /// 0 for one a core.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or(0) as usize
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlayFormat {
    Text,
    Json,
    Jsonl,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SummaryFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SheetFormat {
    Text,
    Html,
    Yaml,
}

impl Arguments {
    /// Exits if the command line has the wrong shape. Only `--ascii` may come before a command.
    pub fn read() -> Self {
        let mut command = super::help::grouped(Self::command());
        let matches = command.get_matches_mut();
        let is_typed = |option: &&clap::Arg| {
            !option.is_global_set()
                && matches.ids().any(|id| id == option.get_id())
                && matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let early: Option<&str> = command.get_arguments().find(is_typed).and_then(clap::Arg::get_long);
        if let (Some(name), Some(early)) = (matches.subcommand_name(), early) {
            let message: String = format!("'--{early}' must come after '{name}'");
            command.error(ErrorKind::ArgumentConflict, message).exit();
        }
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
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
        let people = self.human.iter().cloned().map(Override::Human);
        let overrides = single.into_iter().flatten().chain(people).chain(self.set.iter().cloned().map(Override::Set));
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
