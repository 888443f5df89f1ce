//! The library's front door: one game, played from Rust.

use std::fmt;

use crate::base::Result;
use crate::engine::{Event, Match, Referee};
use crate::render::result::GameResult;
use crate::render::style;
use crate::render::transcript::Transcript;
use crate::variant::Variant;

/// One game, or one match, of a [`Variant`]. It stays on the thread that made it.
pub struct Game {
    referee: Referee,
    game: Match,
    transcript: Transcript,
    /// What has happened but has not been returned by `step` yet.
    events: Vec<Event>,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.result()).finish()
    }
}

impl Game {
    /// Deals. The same variant and seed always give the same game.
    pub fn new(variant: &Variant, seed: u64) -> Result<Self> {
        let (mut referee, mut events) = (variant.referee(false)?, Vec::new());
        let game = Match::start(&mut referee, seed, Some(&mut events))?;
        Ok(Self { referee, game, transcript: Transcript::new(variant), events })
    }

    /// Plays one trick, and returns its lines of the transcript, whose wording may change between
    /// versions. Returns `None` if the game is over. After an error the game is as it was.
    pub fn step(&mut self) -> Result<Option<String>> {
        if self.game.ending().is_some() {
            return Ok(None);
        }
        self.game.step(&mut self.referee, Some(&mut self.events))?;
        Ok(Some(style::without_colour(&self.transcript.render(&std::mem::take(&mut self.events)))))
    }

    /// Plays to the end, much faster than by steps. After an error the game is as it was.
    pub fn finish(&mut self) -> Result<GameResult> {
        let mut game = self.game.clone();
        game.finish(&mut self.referee, |_| ())?;
        self.game = game;
        Ok(self.result())
    }

    /// Where the game stands now.
    pub fn result(&self) -> GameResult {
        GameResult::of(&self.game)
    }
}
