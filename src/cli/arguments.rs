//! The command line.

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};

use super::options::assignment;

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
    pub repl: super::shell::Arguments,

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
    Play(super::play::Arguments),
    /// Play many games, and sum them up
    #[command(after_help = "Examples:\n  war-sandbox simulate battle --games 1e6 --report battle.html\n  \
        war-sandbox simulate --all-deals --set deck.ranks=3 --set pickup.order=winner_first")]
    Simulate(super::simulate::Arguments),
    /// Measure several sets of rules on the same seeds
    #[command(after_help = "Examples:\n  war-sandbox compare classic three-card-war five-card-war\n  \
        war-sandbox compare classic --vary war.stake=1..5 --vary deck.ranks=6,9,13 --within 10")]
    Compare(super::compare::Arguments),
    /// Find the smallest change of rules that meets a goal
    Tune(super::tune::Arguments),
    /// Find a favoured seat, a card that is too strong, or an option that is always right
    Balance(super::balance::Arguments),
    /// Play strategies against each other: does skill matter?
    Tournament(super::tournament::Arguments),
    /// Look for record deals: the longest games, or endless ones
    Hunt(super::hunt::Arguments),
    /// Work out the exact odds of a small game, chance and all
    Solve(super::solve::Arguments),
    /// Print the rules, as a sheet to play from or as a rule file
    Explain(super::explain::Arguments),
    /// Validate rule files and scripts, and play trial games
    #[command(after_help = "Example:\n  war-sandbox check my-war.yaml")]
    Check {
        /// Rule files, scripts or presets
        #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
        files: Vec<String>,
        /// Add a house rule to each of them
        #[arg(long, value_name = "RULE", value_hint = ValueHint::FilePath)]
        with: Vec<String>,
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
        /// List the built-in house rules
        #[arg(long, conflicts_with = "name")]
        house_rules: bool,
        /// List the decks for school topics
        #[arg(long, conflicts_with_all = ["name", "house_rules"])]
        decks: bool,
    },
    /// Write NAME.yaml and NAME.rhai, to start a variant from
    New {
        /// What to call it
        name: String,
        /// Write a house rule, which is one file and is added to a game
        #[arg(long)]
        house_rule: bool,
        /// Write a game with a deck for a school topic, from those that `presets --decks` lists
        #[arg(long, value_name = "TOPIC", conflicts_with = "house_rule")]
        deck: Option<String>,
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
        let early = command.get_arguments().find(is_typed).and_then(clap::Arg::get_long);
        if let (Some(name), Some(early)) = (matches.subcommand_name(), early) {
            let message = format!("'--{early}' must come after '{name}'");
            command.error(ErrorKind::ArgumentConflict, message).exit();
        }
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}
