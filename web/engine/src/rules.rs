//! Rules that are loaded from the page's files.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tsify::Tsify;
use war_sandbox::{
    Batch, DeckListing, Diagnostic, Loader, Preset, Printout, SheetSection, Simulation, Variant, run_tests,
};
use wasm_bindgen::prelude::*;

use crate::{Result, to_js};

/// The page has no folders, so a file goes by the last part of its path.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(HashMap<String, Vec<u8>>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }
}

impl Files {
    fn get(&self, path: &Path) -> Option<Vec<u8>> {
        let own = self.0.get(path.file_name()?.to_str()?).cloned();
        own.or_else(|| Preset::file(path.to_str()?).map(String::into_bytes))
    }
}

impl Loader for Files {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.get(path).and(path.file_name()).map(PathBuf::from)
    }

    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        self.get(path).ok_or(io::ErrorKind::NotFound.into())
    }
}

#[wasm_bindgen]
pub struct Rules(pub(crate) Variant);

/// What the page shows of some rules.
#[derive(Serialize, Tsify)]
struct Outline {
    name: String,
    description: String,
    /// Every key's value, in sections.
    #[tsify(type = "Record<string, unknown>")]
    settings: serde_json::Value,
    deck: DeckListing,
    sheet: Vec<SheetSection>,
    has_choices: bool,
    compares_cards: bool,
    warnings: Vec<Diagnostic>,
}

#[wasm_bindgen]
impl Rules {
    /// `main` is the rule file among `files`.
    #[wasm_bindgen(constructor)]
    pub fn new(main: &str, files: Files) -> Result<Rules> {
        Ok(Self(Variant::load_with(main, files)?))
    }

    /// Each of `settings` is `key=value`.
    pub fn with(&self, settings: Vec<String>) -> Result<Rules> {
        if settings.is_empty() {
            return Ok(Self(self.0.clone()));
        }
        Ok(Self(self.0.with(&Vec::from_iter(settings.iter().map(String::as_str)))?))
    }

    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn outline(&self) -> Result<JsValue> {
        let variant = &self.0;
        Ok(to_js(&Outline {
            name: variant.name().to_owned(),
            description: variant.description().to_owned(),
            settings: serde_json::from_str(&variant.to_json())?,
            deck: DeckListing::of(variant),
            sheet: variant.rule_sheet(),
            has_choices: variant.has_choices(),
            compares_cards: variant.compares_cards(),
            warnings: variant.warnings(),
        }))
    }

    /// A rule file that needs no other.
    pub fn yaml(&self) -> String {
        self.0.to_yaml()
    }

    #[wasm_bindgen(unchecked_return_type = "TestResult[]")]
    pub fn test(&self) -> Result<JsValue> {
        Ok(to_js(&run_tests(&self.0)?))
    }

    /// A page to print.
    pub fn printout(&self, sets: usize, has_backs: bool) -> Result<String> {
        let printout = Printout::new(&self.0).sets(sets);
        Ok(if has_backs { printout.backs() } else { printout }.to_html()?)
    }

    /// Plays some of a simulation's games. The text is only for [`Self::add_up`].
    #[wasm_bindgen(js_name = playBatch)]
    pub fn play_batch(&self, seed: u32, games: u32, first: u32, end: u32) -> Result<String> {
        Ok(serde_json::to_string(&self.simulation(seed, games).play_batch(first.into()..end.into())?)?)
    }

    #[wasm_bindgen(js_name = addUp, unchecked_return_type = "Summary")]
    pub fn add_up(&self, seed: u32, games: u32, batches: Vec<String>) -> Result<JsValue> {
        let batches =
            batches.iter().map(|batch| serde_json::from_str(batch)).collect::<serde_json::Result<Vec<Batch>>>()?;
        Ok(to_js(&self.simulation(seed, games).add_up(batches)?))
    }

    fn simulation(&self, seed: u32, games: u32) -> Simulation {
        Simulation::new(&self.0).seed(seed.into()).games(games.into())
    }
}
