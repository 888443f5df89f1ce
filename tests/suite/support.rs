use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use war_sandbox::internal::{Interrupt, Override, Recipe, Screen, Session, style};
use war_sandbox::{Error, Game, GameResult, Variant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_war-sandbox");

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

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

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

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "WAR_SANDBOX_ASCII"] {
            command.env_remove(name);
        }
        command.env("HOME", self.0.path()).env("XDG_STATE_HOME", self.path("state"));
        command
    }

    pub fn run_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        let mut command = self.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The program may rightly stop before it has read everything.
        child.stdin.take().unwrap().write_all(input.as_ref()).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.run_with_input(arguments, "")
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status, Some(0), "{arguments}: {}", output.err);
        output.out
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --format json"))).unwrap()
    }

    /// What a run that fails with status 1 says.
    #[track_caller]
    pub fn error(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status, Some(1), "{arguments}: {output:?}");
        output.err
    }
}

/// The arguments of the first `war-sandbox play` command in `text`.
pub fn replay_in(text: &str) -> &str {
    let command = &text[text.find("war-sandbox play").unwrap() + "war-sandbox ".len()..];
    command.lines().next().unwrap()
}

/// A REPL with no terminal.
pub struct Repl {
    pub session: Session,
    pub interrupt: Interrupt,
}

struct Paper(String);

impl Screen for Paper {
    fn print(&mut self, text: &str) -> Result<(), Error> {
        self.0 += &style::without_colour(text);
        Ok(())
    }

    fn warn(&mut self, warning: &Error) {
        self.0 += &format!("warning: {}\n", warning.message());
    }
}

impl Repl {
    pub fn new(rules: &str, settings: &str, seed: u64) -> Self {
        let settings =
            settings.split("; ").filter(|setting| !setting.is_empty()).map(|setting| Override::Set(setting.into()));
        let (recipe, interrupt) =
            (Recipe { rules: Some(rules.into()), overrides: vec![settings.collect()] }, Interrupt::default());
        Self { session: Session::new(recipe, seed, false, &interrupt).unwrap(), interrupt }
    }

    /// What a command prints, with any error.
    pub fn type_in(&mut self, line: &str) -> String {
        let mut paper = Paper(String::new());
        match self.session.execute(line, &mut paper) {
            Ok(_) => paper.0,
            Err(error) => format!("{}{error}\n", paper.0),
        }
    }

    pub fn json(&mut self) -> Value {
        serde_json::from_str(&self.type_in("show json")).unwrap()
    }

    /// Lines with their prompts and their output, as on a terminal.
    pub fn converse(&mut self, lines: &[&str]) -> String {
        lines.iter().map(|line| format!("{}{line}\n{}", self.session.prompt(), self.type_in(line))).collect()
    }
}
