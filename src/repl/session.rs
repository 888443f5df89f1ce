//! One person's game at the REPL, and what is on their screen.

use super::setup::Setup;
use super::{Recipe, Screen};
use crate::base::{Error, Files, Interrupt, Result, files, limits};
use crate::game::{Game, Prompt, answers};
use crate::render::text::style::{DIM, LINE_WIDTH, paint};
use crate::render::text::transcript::Transcript;
use crate::rules::Seat;
use crate::variant::Variant;

pub struct Session {
    pub(super) setup: Setup,
    pub game: Game,
    pub(super) transcript: Transcript,
    /// At a shared keyboard: whose secret hand may be shown, as they have pressed Enter.
    pub(super) looking: Option<Seat>,
    /// Whether the last thing on the screen is a line of the transcript, under its headings.
    pub(super) is_under_headings: bool,
    /// A command that would end the game, and that waits for a yes.
    pub(super) unconfirmed: Option<&'static str>,
}

impl Session {
    pub fn new(recipe: Recipe, seed: u64, is_traced: bool, interrupt: &Interrupt) -> Result<Self> {
        let setup = Setup::from_files(recipe)?;
        let game = Game::start(&setup.variant()?, seed, is_traced, interrupt, &mut Vec::new())?;
        Ok(Self::of(setup, game))
    }

    pub fn from_save(path: &str, is_traced: bool, interrupt: &Interrupt) -> Result<Self> {
        let source = Files::default().text(&files::typed_path(path), "saved game", limits::SAVE_BYTES)?;
        let mut game = Game::from_save(&source, is_traced, interrupt)?;
        game.go_by_table_time()?;
        Ok(Self::of(Setup::from_save(path, game.seed(), game.variant().draft().clone()), game))
    }

    pub(super) fn of(setup: Setup, game: Game) -> Self {
        Self {
            setup,
            transcript: Transcript::new(game.variant()),
            game,
            looking: None,
            is_under_headings: false,
            unconfirmed: None,
        }
    }

    pub fn variant(&self) -> &Variant {
        self.game.variant()
    }

    pub fn question(&self) -> Option<Prompt> {
        self.game.prompt()
    }

    /// The rules in a line, and the seed.
    pub fn title(&self) -> String {
        self.transcript.title(self.game.seed())
    }

    pub fn prompt(&self) -> String {
        if self.unconfirmed.is_some() {
            return "yes or no> ".into();
        } else if let Some(question) = self.question() {
            return format!("{}> ", self.game.rules().name_of(question.choice.seat));
        }
        format!("trick {}{}> ", self.game.trick(), if self.game.is_over() { ", over" } else { "" })
    }

    /// Nothing while play goes on.
    pub fn closing(&self) -> String {
        if !self.game.is_over() {
            return String::new();
        }
        let answers = self.game.answers_of_people();
        let choices = answers::join(answers.iter().map(|(_, answer)| answer.as_str()));
        let command = self.setup.replay_command(self.variant(), self.game.seed(), &choices);
        let label = if self.game.position().is_stopped() { "Replay, without the stop:" } else { "Replay:" };
        let result = self.transcript.closing(&self.game);
        let replay = format!("{} {command}\n", paint(DIM, label));
        // A long list of answers would push the result off the screen.
        if choices.len() > 2 * LINE_WIDTH { format!("\n{replay}\n{result}") } else { format!("\n{result}{replay}") }
    }

    /// Says what is new about the rules, after a change from `earlier`.
    pub(super) fn announce(&self, earlier: &Variant, screen: &mut dyn Screen) -> Result<()> {
        let is_news = |warning: &&Error| !earlier.warning_reports().any(|old| old.message() == warning.message());
        for warning in self.variant().warning_reports().filter(is_news) {
            screen.warn(warning);
        }
        for line in self.variant().script().iter().flat_map(|script| &script.printed) {
            screen.print(&format!("print: {line}\n"))?;
        }
        screen.print(&self.title())
    }
}
