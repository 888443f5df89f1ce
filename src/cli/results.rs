//! What the commands that play many games do with their results: files, and the commands that replay a game.

use std::path::Path;

use super::console::Console;
use crate::analysis::Replay;
use crate::base::output::{OutputFile, OutputKind};
use crate::base::{Error, Result, text};
use crate::render::html::report::{Report, is_report};
use crate::repl::{Override, Recipe, command_line};
use crate::variant::Variant;

const REPORT: OutputKind = OutputKind { what: "an earlier report", starts: is_report };

/// Opened before the games are played, so that a wrong path is found at once.
pub fn open_report(path: Option<&Path>, console: &mut Console) -> Result<Option<OutputFile>> {
    let file = path.map(|path| OutputFile::create(path, REPORT)).transpose()?;
    console.is_output_taken |= file.iter().any(OutputFile::is_standard_output);
    Ok(file)
}

/// `picked_seed` is the seed, if the user gave none.
pub fn write_report(
    mut file: OutputFile,
    mut report: Report,
    picked_seed: Option<u64>,
    console: &mut Console,
) -> Result<()> {
    report.commands.insert(0, ("This page".into(), this_command(picked_seed)));
    file.write(report.to_html().as_bytes())?;
    finish_file(file, report.notice.is_some(), console)
}

/// Adds the command that shows the game in which the error came, if it came in one.
pub fn with_replay(error: Error, recipe: &Recipe, variant: &Variant) -> Error {
    let Some(game) = error.failed_game().cloned() else { return error };
    let recipe = recipe.with_settings(&game.settings);
    let changed = if game.settings.is_empty() { None } else { recipe.load_one_of_many().ok() };
    let replay = Replay { seed: game.seed, is_dealt_by_seed: game.deal.is_none(), deal: game.deal.unwrap_or_default() };
    error.help(format!("to see that game: {}", replay_command(&recipe, changed.as_ref().unwrap_or(variant), &replay)))
}

pub fn replay_command(recipe: &Recipe, variant: &Variant, replay: &Replay) -> String {
    let mut recipe = recipe.clone();
    if !replay.is_dealt_by_seed {
        let mut overrides = Vec::new();
        if variant.rules().deal.handicap.is_some() {
            // The deal has the handicap in it already.
            overrides.push(Override::Set("handicap=null".into()));
        }
        overrides.push(Override::Deal(replay.deal.clone()));
        recipe.overrides.push(overrides);
    }
    match replay.seed {
        Some(seed) => recipe.command(variant, "play", &["--seed", &seed.to_string()]),
        None => recipe.command(variant, "play", &[]),
    }
}

/// What was typed, with the seed added if the program picked it.
fn this_command(picked_seed: Option<u64>) -> String {
    let mut words = vec!["war-sandbox".to_owned()];
    words.extend(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()));
    if let Some(seed) = picked_seed {
        words.push("--seed".to_owned());
        words.push(seed.to_string());
    }
    command_line(words.iter().map(String::as_str))
}

pub fn finish_file(file: OutputFile, is_partial: bool, console: &mut Console) -> Result<()> {
    if !is_partial {
        return file.finish();
    }
    if let Some(path) = file.finish_partial()? {
        let path = text::clean(&path.to_string_lossy());
        console.print_err(&format!("The earlier file is kept, and the partial one is {path}."));
    }
    Ok(())
}

pub fn finished(is_partial: bool) -> Result<()> {
    if is_partial { Err(Error::new("interrupted, so the results are partial")) } else { Ok(()) }
}
