//! Saved games. A save holds what it takes to play the game again, and the position that this
//! must reach, so that a damaged file is refused rather than misread.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::setup::Setup;
use super::timeline::tricks;
use super::{Screen, Session};
use crate::base::files::{self, NewFile};
use crate::base::{Error, Interrupt, Result, Source, limits, text};
use crate::engine::Match;
use crate::render::words;
use crate::rules::Draft;

const FORMAT: &str = "war-sandbox saved game";
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    format: String,
    version: u64,
    /// As text, because some JSON tools round a large number.
    seed: String,
    /// The first game's piles before its first trick.
    deal: Vec<String>,
    position: Position,
    rules: Value,
    script: Option<SavedScript>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedScript {
    name: String,
    lines: Vec<String>,
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
struct Position {
    trick: u64,
    game: usize,
    /// Whether `count` ended it.
    stopped: bool,
    outcome: Option<String>,
    piles: Vec<String>,
    points: Vec<i64>,
}

fn piles(game: &Match) -> Vec<String> {
    let rules = game.rules();
    rules.seats().iter().map(|seat| rules.ranks().spell_all(game.table().player(seat).playable()).join(" ")).collect()
}

impl Position {
    fn of(game: &Match) -> Self {
        Self {
            trick: tricks(game),
            game: game.game_number(),
            stopped: game.is_stopped(),
            outcome: game.ending().map(|ending| words::outcome(ending.outcome()).to_owned()),
            piles: piles(game),
            points: game.rules().seats().iter().map(|seat| game.score(seat).points).collect(),
        }
    }
}

/// Judged by its first lines, so that a save that was cut short still counts.
fn looks_like_save(opening: &str) -> bool {
    opening.trim_start().starts_with('{') && opening.contains(&format!("\"{FORMAT}\""))
}

impl Session {
    pub(super) fn save(&self, written: &str, screen: &mut dyn Screen) -> Result<()> {
        let path = files::resolve(Path::new(""), written);
        if files::opening_of(&path).is_some_and(|opening| !looks_like_save(&opening)) {
            return Err(Error::new(format!("`{written}` is there already, and is not a saved game"))
                .help("choose another name"));
        }
        let rules = self.variant.rules();
        let script = rules.script.as_ref().map(|script| SavedScript {
            name: script.name.rsplit(['/', '\\']).next().unwrap_or("script").to_owned(),
            lines: script.text.split('\n').map(String::from).collect(),
        });
        let save = Save {
            format: FORMAT.into(),
            version: VERSION,
            seed: self.game.seed().to_string(),
            deal: piles(self.timeline.opening()),
            position: Position::of(&self.game),
            rules: rules.to_json(),
            script,
        };
        let json = serde_json::to_string_pretty(&save).expect("a save is plain data");
        if json.len() >= limits::SAVE_BYTES {
            return Err(Error::new(format!("this game would take over {} MB to save", limits::SAVE_BYTES >> 20)));
        }
        let mut file = NewFile::create(&path)?;
        file.write(format!("{json}\n").as_bytes())?;
        file.finish()?;
        screen.print(&format!("Saved trick {} to {}.\n", tricks(&self.game), text::clean(written)))
    }

    pub(super) fn load(&mut self, path: &str, screen: &mut dyn Screen) -> Result<()> {
        let next = Self::from_save(path, self.is_traced, self.interrupt())?;
        self.replace_with(next, screen)?;
        self.show(screen)
    }

    pub fn from_save(path: &str, is_traced: bool, interrupt: &Interrupt) -> Result<Self> {
        let save = read(path)?;
        let damaged = |why: &str| {
            Error::new(format!("`{path}` is damaged: {why}"))
                .help("a saved game cannot be edited; load it, and use `set`")
        };
        let in_save =
            |error: Error| if error.is_interrupt() { error } else { error.note(format!("in the saved game `{path}`")) };
        let seed = save.seed.parse().map_err(|_| damaged("its seed is not a number"))?;
        let script = save.script.map(|script| Source::new(script.name, script.lines.join("\n")));
        let setup = Setup::from_save(path, seed, Draft::from_saved(&save.rules, script).map_err(in_save)?);
        let mut session = Self::start(setup, seed, is_traced, interrupt).map_err(in_save)?;
        if piles(&session.game) != save.deal {
            return Err(damaged("its rules and seed do not give its deal"));
        }
        session.timeline.seek(&mut session.game, save.position.trick).map_err(in_save)?;
        // The last games of a match can end before their first trick.
        if session.game.game_number() < save.position.game {
            session.timeline.step(&mut session.game, None).map_err(in_save)?;
        }
        if save.position.stopped {
            session.game.stop_and_count();
        }
        if Position::of(&session.game) != save.position {
            return Err(damaged("its rules and seed do not lead to its position"));
        }
        Ok(session)
    }
}

fn read(path: &str) -> Result<Save> {
    let source = Source::read(&files::resolve(Path::new(""), path), "saved game", limits::SAVE_BYTES)?;
    let not_a_save = || {
        Error::new(format!("`{path}` is not a saved game"))
            .help("`save FILE` makes one; a rule file is opened with `rules FILE` or `--rules`")
    };
    let unreadable = |fault: serde_json::Error| {
        let message = fault.to_string();
        match (fault.is_eof(), looks_like_save(&source.text)) {
            (true, _) => Error::new(format!("`{path}` is cut short")).help("copy the whole file again"),
            (_, false) => not_a_save(),
            _ => Error::new(format!("`{path}` is damaged: {}", message.split(" at line ").next().unwrap_or(&message)))
                .at(source.word_at(source.offset(fault.line(), fault.column()))),
        }
    };
    let label: Label = serde_json::from_str(&source.text).map_err(unreadable)?;
    match label.version {
        _ if label.format != FORMAT => Err(not_a_save()),
        VERSION => serde_json::from_str(&source.text).map_err(unreadable),
        other => {
            Err(Error::new(format!("`{path}` is in format version {other}, and this program reads version {VERSION}"))
                .help("it was saved by a later war-sandbox; install that"))
        }
    }
}
