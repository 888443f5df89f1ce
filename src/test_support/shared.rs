//! Helpers that need only the public API, so that `tests/suite` can use them too.

#![allow(dead_code, reason = "each set uses some of them")]

use std::fs;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use super::{Error, Game, GameResult, Variant};

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(52),
        failure_persistence: None,
        max_global_rejects: 10_000,
        ..Config::default()
    }
}

/// A preset with `settings`, which are split by `; `.
pub fn try_variant(preset: &str, settings: &str) -> Result<Variant, Error> {
    Variant::load(preset)?.with(&settings.split("; ").filter(|setting| !setting.is_empty()).collect::<Vec<_>>())
}

/// Plays by steps and all at once, which must agree.
pub fn finish(variant: &Variant, seed: u64) -> Result<GameResult, Error> {
    let mut stepped = Game::new(variant, seed)?;
    while stepped.step()?.is_some() {}
    assert_eq!(Game::new(variant, seed)?.finish()?, stepped.result());
    Ok(stepped.result())
}

/// A fixed deal, picked up in played order unless `settings` say otherwise.
pub fn play_preset(preset: &str, deal: &str, settings: &str) -> GameResult {
    finish(&try_variant(preset, &format!("pickup.order=played; deal={deal}; {settings}")).unwrap(), 1).unwrap()
}

pub fn play(deal: &str, settings: &str) -> GameResult {
    play_preset("classic", deal, settings)
}

pub fn first_trick(deal: &str, settings: &str) -> GameResult {
    play(deal, &format!("end.after_tricks=1; {settings}"))
}

pub fn with_script(script: &str, deal: &str, settings: &str) -> Result<Variant, Error> {
    let inline = format!("script_text={}", Value::from(script));
    try_variant("classic", &format!("pickup.order=played; deal={deal}; {settings}"))?.with(&[&inline])
}

pub fn play_script(script: &str, deal: &str, settings: &str) -> GameResult {
    finish(&with_script(script, deal, settings).unwrap(), 1).unwrap()
}

pub fn piles(result: &GameResult) -> String {
    let piles: Vec<_> = result
        .players
        .iter()
        .map(|player| if player.pile.is_empty() { "-".into() } else { player.pile.join(" ") })
        .collect();
    piles.join(" / ")
}

pub fn cards(result: &GameResult) -> Vec<usize> {
    result.players.iter().map(|player| player.cards).collect()
}

pub fn points(result: &GameResult) -> Vec<i64> {
    result.players.iter().map(|player| player.points).collect()
}

#[track_caller]
pub fn assert_has(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// An empty folder to run the program in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

/// Every preset's name, from the files, so that a new one joins every test unasked.
pub fn preset_names() -> Vec<String> {
    let files = fs::read_dir(project("rules")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = files.filter_map(|name| name.strip_suffix(".yaml").map(String::from)).collect();
    names.sort();
    names
}
