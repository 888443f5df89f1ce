//! `solve`.

use clap::Args;

use super::console::Console;
use super::options::{NamedGameOptions, SummaryFormat};
use super::progress::Progress;
use crate::analysis::{Watcher, solve};
use crate::base::Result;
use crate::render::text::solution;
use crate::repl::Screen;

#[derive(Args)]
#[command(after_help = "Examples:\n  war-sandbox solve --set deck.ranks=3 --set war.stake=1\n  \
    war-sandbox solve --deal 'A 2 3 / K Q J'")]
pub struct Arguments {
    /// Text, or JSON
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: SummaryFormat,
    #[command(flatten)]
    game: NamedGameOptions,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> Result<()> {
    let variant = console.load(&arguments.game.recipe())?;
    let progress = Progress::counting("positions");
    let solved = solve(&variant, &super::signals::catch_ctrl_c(), &|positions| progress.advance(positions));
    progress.clear();
    match arguments.format {
        SummaryFormat::Text => console.print(&solution::text(&variant, &solved?)),
        SummaryFormat::Json => console.print_json(&serde_json::json!(solved?).to_string()),
    }
}
