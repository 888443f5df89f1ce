//! The binary's own: arguments, the terminal, progress and exit status.

mod arguments;
mod check;
mod console;
mod measure;
pub mod memory;
mod new;
mod play;
mod presets;
mod shell;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use war_sandbox::Error;
use war_sandbox::internal::{Interrupt, Result, Screen, json_schema, sheet};

use arguments::{Action, Arguments, SheetFormat};
use console::Console;

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let mut console = Console::new(arguments.ascii);
    match dispatch(arguments, &mut console).and_then(|()| console.flush()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            console.report(&error);
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: Arguments, console: &mut Console) -> Result<()> {
    match arguments.action {
        None => shell::run(&arguments.repl, console),
        Some(Action::Play(play)) => play::run(&play, console),
        Some(Action::Simulate(simulate)) => measure::simulate(&simulate, console),
        Some(Action::Compare(compare)) => measure::compare(&compare, console),
        Some(Action::Explain { game, format }) => {
            let variant = console.load(&game.recipe())?;
            match format {
                SheetFormat::Text => console.print(&sheet::text(&variant)),
                SheetFormat::Yaml => console.print_data(&variant.rules().to_yaml()),
            }
        }
        Some(Action::Check { files, set }) => check::run(&files, &set, console),
        Some(Action::Presets { name: None, .. }) => presets::list(console),
        Some(Action::Presets { name: Some(name), script }) => presets::show(&name, script, console),
        Some(Action::New { name }) => new::run(&name, console),
        Some(Action::Schema) => console.print_data(&format!("{:#}\n", json_schema())),
        Some(Action::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "war-sandbox", &mut script);
            console.print_data(&String::from_utf8_lossy(&script))
        }
    }
}

/// From now on Ctrl-C raises the flag, and no longer ends the program.
fn catch_ctrl_c() -> Result<Interrupt> {
    let interrupt = Interrupt::default();
    let raised = interrupt.clone();
    ctrlc::set_handler(move || raised.raise()).map_err(|cause| Error::new(format!("cannot catch Ctrl-C: {cause}")))?;
    Ok(interrupt)
}
