//! `tournament`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{NamedGameOptions, RunOptions, SummaryFormat};
use super::console::Console;
use super::measure::{REPORT, finished, this_command, with_replay, write_report};
use super::progress::Progress;
use crate::analysis::{Standings, Tournament, lineups};
use crate::base::output::OutputFile;
use crate::base::{Error, Result, limits, numbers};
use crate::game::{Override, Recipe, Variant};
use crate::render::html::report;
use crate::render::text::tournament;
use crate::repl::Screen;
use crate::rules::Change;

const FIELD: &str = "random,highest,lowest,search";

#[derive(Args)]
#[command(after_help = "Here --strategies is the field, and the default is random,highest,lowest,search.\n\n\
    Examples:\n  war-sandbox tournament trumps\n  war-sandbox tournament hand-of-three --strategies random,highest,mine.rhai --games 10000")]
pub struct Arguments {
    /// How many games or matches each pair plays
    #[arg(long, value_name = "N", default_value = "200", value_parser = |text: &str| numbers::count(text, 1, limits::PAIR_GAMES))]
    games: u64,
    /// Write an HTML page with plots
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    game: NamedGameOptions,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> Result<()> {
    let recipe: Recipe = arguments.game.recipe();
    let given = recipe
        .overrides
        .iter()
        .flatten()
        .rfind(|given| given.sets("strategies"))
        .map(|given| given.change(None))
        .transpose()?;
    let field: Vec<&str> = field(given.as_ref().map_or(FIELD, Change::value))?;
    let seated = |lineup: &[&str]| {
        let overrides = [recipe.overrides.clone(), vec![vec![Override::Strategies(lineup.join(","))]]].concat();
        Recipe { overrides, ..recipe.clone() }
    };
    // Each is loaded before any plays, so that a mistake in the last is not found late.
    let entrants: Vec<Variant> = field.iter().map(|name| seated(&[name]).load_one_of_many()).collect::<Result<_>>()?;
    Variant::refuse_params_unread_by_all(&entrants.iter().collect::<Vec<_>>())?;
    entrants.iter().try_for_each(|variant| variant.referee(false).map(drop))?;
    let page: Option<OutputFile> =
        arguments.report.as_deref().map(|path| OutputFile::create(path, REPORT)).transpose()?;
    console.is_output_taken = page.iter().any(OutputFile::is_standard_output);
    let has_choices: bool = entrants[0].has_choices();
    console.print_warnings(&entrants[..if has_choices { entrants.len() } else { 1 }]);
    let rules = entrants[0].rules();
    let pairs: Vec<[&str; 2]> =
        field.iter().enumerate().flat_map(|(index, a)| field[index + 1..].iter().map(move |b| [*a, *b])).collect();
    let progress = Progress::new(arguments.games * pairs.len() as u64);
    let tournament = Tournament {
        seed: arguments.game.game.pick_seed(),
        games: arguments.games,
        pairs: pairs.len(),
        threads: arguments.run.threads(),
        interrupt: super::signals::catch_ctrl_c(),
        progress: &|games| progress.advance(games),
    };
    let strategies: Vec<String> = field.iter().map(ToString::to_string).collect();
    let mut standings = Standings {
        rules: rules.name.clone(),
        seed: tournament.seed,
        strategies,
        pairs: Vec::new(),
        partial: false,
        has_choices,
    };
    for [a, b] in pairs {
        let recipes: Vec<Recipe> = lineups(rules, a, b).iter().map(|lineup| seated(lineup)).collect();
        let variants: Vec<Variant> = recipes.iter().map(Recipe::load_one_of_many).collect::<Result<_>>()?;
        let pair = tournament.play_pair([a, b], &variants);
        let pair = pair.map_err(|(side, failure)| with_replay(failure, &recipes[side], &variants[side]))?;
        // Part of a pair would favour one side.
        if tournament.interrupt.is_raised() {
            standings.partial = true;
            break;
        }
        standings.pairs.push(pair);
    }
    progress.clear();
    let command: String = this_command((!arguments.game.game.has_seed()).then_some(tournament.seed));
    write_report(page.filter(|_| !standings.pairs.is_empty()), standings.partial, console, || {
        report::tournament(&entrants[0], &standings, tournament.interrupt.is_raised(), &command)
    })?;
    match arguments.run.format {
        SummaryFormat::Text if standings.pairs.is_empty() => {}
        SummaryFormat::Text => console.print(&tournament::text(rules, &standings))?,
        SummaryFormat::Json => console
            .print_data(&format!("{}\n", serde_json::to_string(&standings).expect("standings are plain data")))?,
    }
    finished(tournament.interrupt.is_raised())
}

fn field(written: &str) -> Result<Vec<&str>> {
    let field: Vec<&str> = written.trim_matches(['[', ']']).split(',').map(str::trim).collect();
    if !(2..=limits::PLAYERS).contains(&field.len()) {
        let error = Error::new(format!("a tournament has 2 to {} strategies, not {}", limits::PLAYERS, field.len()));
        return Err(error.help(format!("list them, as in `--strategies random,{}`", field[0])));
    }
    Ok(field)
}
