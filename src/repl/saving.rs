//! `save` and `load`.

use std::path::Path;

use super::setup::Setup;
use super::timeline::tricks;
use super::{Screen, Session};
use crate::base::files;
use crate::base::output::{OutputFile, OutputKind};
use crate::base::{Error, Interrupt, Result, Source, limits, text};
use crate::game::Save;
use crate::rules::looks_like_save;

impl Session {
    pub(super) fn save(&self, written: &str, screen: &mut dyn Screen) -> Result<()> {
        let path = files::resolve(Path::new(""), written);
        let json = Save::write(self.timeline.opening(), &self.game, self.timeline.referee.answers());
        if json.len() > limits::SAVE_BYTES {
            return Err(Error::new(format!("this game would take over {} MB to save", limits::SAVE_BYTES >> 20)));
        }
        let mut file = OutputFile::create(&path, OutputKind { what: "a saved game", starts: looks_like_save })?;
        file.write(json.as_bytes())?;
        file.finish()?;
        screen.print(&format!("Saved trick {} to {}.\n", tricks(&self.game), text::clean(written)))
    }

    pub(super) fn load(&mut self, path: &str, screen: &mut dyn Screen) -> Result<()> {
        let next = Self::from_save(path, self.is_traced, self.interrupt())?;
        self.replace_with(next, screen)?;
        self.show(screen)?;
        self.resume(screen)
    }

    pub fn from_save(path: &str, is_traced: bool, interrupt: &Interrupt) -> Result<Self> {
        let save = Save::read(&Source::read(&files::resolve(Path::new(""), path), "saved game", limits::SAVE_BYTES)?)?;
        let seed = save.seed()?;
        let setup = Setup::from_save(path, seed, save.draft()?);
        let mut session = Self::start(setup, seed, is_traced, interrupt).map_err(|error| save.blame(error))?;
        session.timeline.referee.choosing.log = Some(save.answers(session.variant.rules())?);
        save.resume(&mut session.game, |game| session.timeline.step(game, None))?;
        Ok(session)
    }
}
