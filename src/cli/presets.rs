//! `presets NAME`: the files of a built-in preset.

use super::console::Console;
use crate::base::{Error, Files, Result};
use crate::repl::Screen;
use crate::rules::presets;
use crate::variant::Variant;

/// The script follows as a comment, so that the output can be saved as a rule file.
pub fn show(name: &str, only_script: bool, console: &mut Console) -> Result<()> {
    let source = presets::rule_file(name).ok_or_else(|| presets::unknown(name, &Files::default()))?;
    let variant = Variant::load(name)?;
    match (&variant.rules().script, only_script) {
        (Some(script), true) => console.print_data(&script.text),
        (None, true) => Err(Error::new(format!("the preset `{name}` has no script"))),
        (Some(_), false) if variant.draft().value_of("script_text").is_some() => console.print_data(&source.text),
        (None, false) => console.print_data(&source.text),
        (Some(script), false) => {
            let lines: String =
                script.text.lines().map(|line| format!("{}\n", format!("#   {line}").trim_end())).collect();
            console.print_data(&format!(
                "{}\n# {}, which `presets {name} --script` prints alone:\n#\n{lines}",
                source.text, script.name
            ))
        }
    }
}
