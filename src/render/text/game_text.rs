//! A [`Game`] as plain text, for the library's users.

use super::style::without_colour;
use super::transcript::Transcript;
use crate::base::Result;
use crate::game::Game;

impl Game {
    /// Plays one trick, and returns its lines of the transcript, whose wording may change between
    /// versions. Returns `None` if the game is over. After an error the game is as it was.
    pub fn step(&mut self) -> Result<Option<String>> {
        if self.is_over() {
            return Ok(None);
        }
        let events = self.play_answered_trick()?;
        Ok(Some(without_colour(&Transcript::new(self.played_variant()).render(&events))))
    }

    /// The transcript of the last `most_tricks` tricks, and of the end if that has come. Its wording may change between
    /// versions. If people play, cards that have stayed face down are not named.
    pub fn transcript(&mut self, most_tricks: u64) -> Result<String> {
        let transcript = Transcript::new(self.played_variant());
        let mut text = transcript.title(self.seed()) + transcript.headings().as_str();
        self.replay_from(self.trick().saturating_sub(most_tricks), |events| {
            text += &transcript.render(events);
            Ok(())
        })?;
        if self.is_over() {
            text += &format!("\n{}", transcript.closing(self));
        }
        Ok(without_colour(&text))
    }
}
