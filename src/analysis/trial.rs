//! The trial games of `check`.

use super::{Failure, Games};
use crate::base::Result;
use crate::engine::{Hook, Match, Outcome, Referee};
use crate::script::ScriptHooks;
use crate::variant::Variant;

const GAMES: u64 = 200;
/// No new game starts after this many tricks in all, so that games which never end stay quick.
const TRICKS: u64 = 500_000;

#[derive(Default)]
pub struct Trial {
    pub games: u64,
    pub tricks: u64,
    /// The seeds of the games that were proved endless.
    pub endless: Vec<u64>,
    /// The seeds of the games that were given up.
    pub unfinished: Vec<u64>,
    pub draws: u64,
    pub hooks_never_run: Vec<Hook>,
}

/// Always the same seeds, so that a fault does not come and go.
pub fn trial(variant: &Variant) -> std::result::Result<Trial, Failure> {
    let hooks = ScriptHooks::new(variant.script(), false)?;
    let called = hooks.call_log();
    let mut referee = Referee::new(variant.rules().clone(), Box::new(hooks));
    let (games, mut trial) = (Games::Sample { seed: 1, count: GAMES }, Trial::default());
    while trial.games < GAMES && trial.tricks < TRICKS {
        let index = trial.games;
        trial
            .play(&mut referee, games.seed_of(index).unwrap_or(0))
            .map_err(|error| Failure { error, replay: Some(games.replay(variant.rules(), index)) })?;
    }
    trial.hooks_never_run = variant.hooks().iter().filter(|&hook| !called.get().has(hook)).collect();
    Ok(trial)
}

impl Trial {
    fn play(&mut self, referee: &mut Referee, seed: u64) -> Result<()> {
        let mut game = Match::start(referee, seed, None)?;
        self.draws += u64::from(game.finish(referee, |_| ())?.outcome() == Outcome::Draw);
        let has = |outcome: Outcome| {
            game.games().any(|table| table.ending().is_some_and(|ending| ending.outcome() == outcome))
        };
        self.endless.extend(has(Outcome::Endless).then_some(seed));
        self.unfinished.extend(has(Outcome::Unfinished).then_some(seed));
        self.games += 1;
        self.tricks += game.counts().tricks;
        Ok(())
    }
}
