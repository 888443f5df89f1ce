//! A folder of `src` uses only those before it.

use std::path::Path;

use super::support::*;

/// Each folder with layers inside it, and those layers in order.
const LAYERS: &[(&str, &[&str])] = &[
    (
        "",
        &[
            "base", "cards", "rules", "engine", "script", "strategy", "game", "analysis", "render", "repl", "testing",
            "cli",
        ],
    ),
    ("engine", &["value", "state", "hooks", "play", "fast", "cycle", "matches", "backward", "branching"]),
    ("script", &["api", "errors", "check", "rewrite", "run", "compile", "loaded", "hooks", "strategy"]),
    ("render", &["text", "data", "html"]),
];

fn source_under(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| source_under(&entry.unwrap().path())).collect(),
        Err(_) if path.exists() => std::fs::read_to_string(path).unwrap(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn no_layer_imports_a_later_one() {
    for (folder, layers) in LAYERS {
        for (index, layer) in layers.iter().enumerate() {
            let source = source_under(&project("src").join(folder).join(layer));
            for later in &layers[index + 1..] {
                let import = format!("crate::{folder}::{later}").replace("::::", "::");
                assert!(!source.contains(&import), "{folder}/{layer} uses {import}");
            }
        }
    }
}
