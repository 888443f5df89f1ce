//! The list of presets.

use super::style::{self, ACCENT, BOLD, LINE_WIDTH, paint};
use crate::base::Result;
use crate::rules::presets;
use crate::variant::Variant;

/// `how_to_play` says how to take a seat.
pub fn list(how_to_play: &str) -> Result<String> {
    let width: usize = presets::names().iter().map(|name| name.len()).max().unwrap_or(0) + 1;
    let mut parts: Vec<String> = Vec::new();
    for (heading, names) in presets::groups() {
        let variants: Vec<Variant> = names.iter().map(|name| Variant::load(name)).collect::<Result<_>>()?;
        let line = |(name, variant): (&&str, &Variant)| {
            let line = format!("{} {}", style::left(&paint(ACCENT, name), width), variant.rules().description);
            format!("  {}\n", style::wrap(&line, LINE_WIDTH - 2, &" ".repeat(width + 3)))
        };
        let hint = variants.iter().all(Variant::has_choices).then(|| format!(" ({how_to_play})"));
        let lines: String = names.iter().zip(&variants).map(line).collect();
        parts.push(format!("{}{}\n{lines}", paint(BOLD, heading), hint.unwrap_or_default()));
    }
    Ok(parts.join("\n"))
}
