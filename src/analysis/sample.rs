//! The settings that every analysis has: how many games, from which seed, and on how many threads.

use crate::base::{Error, Result, limits, text};
use crate::cards::chance::fresh_seed;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub games: u64,
    pub seed: Option<u64>,
    /// 0 for one a core.
    pub threads: usize,
}

impl Sample {
    pub fn of(games: u64) -> Self {
        Self { games, seed: None, threads: 0 }
    }

    /// A new one at each call, if none was given.
    pub fn pick_seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    pub fn require_seed(&self) -> Result<()> {
        if self.seed.is_none() {
            return Err(Error::new("games that are shared out need a seed").help("give one with `seed`"));
        }
        Ok(())
    }

    pub fn check_size(&self, most: u64) -> Result<()> {
        if self.games > most {
            return Err(Error::new(format!("a run may have at most {}", text::counted(most, "game"))));
        }
        Ok(())
    }

    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads: threads.min(limits::THREADS as usize), ..self }
    }
}

/// The public methods that every analysis has. It needs a field `sample`, and an `async fn play(&self, &Runner)`.
macro_rules! analysis_methods {
    ($result:ty, $games:literal) => {
        #[doc = $games]
        pub fn games(mut self, games: u64) -> Self {
            self.sample.games = games;
            self
        }

        /// The same settings and seed always give the same result. The default is a new seed, which the result gives.
        /// WebAssembly has no source of new seeds, so give one there.
        pub fn seed(mut self, seed: u64) -> Self {
            self.sample.seed = Some(seed);
            self
        }

        /// 0, the default, is one a core. The result is the same for any number.
        pub fn threads(mut self, threads: usize) -> Self {
            self.sample = self.sample.on_threads(threads);
            self
        }

        /// Plays all the games. A script's error stops them, and [says which game](crate::Error::failed_game) it was.
        pub fn run(&self) -> $crate::base::Result<$result> {
            let runner = $crate::analysis::runner::Runner::on_threads(self.sample.threads);
            $crate::analysis::runner::complete(self.play(&runner))
        }

        /// The same work, to be done a batch at a time with no threads.
        pub fn start(&self) -> $crate::analysis::job::Job<$result> {
            let analysis = self.clone();
            $crate::analysis::job::Job::new(None, async move |runner| analysis.play(runner).await)
        }

        /// The same work as one of several [parts](crate::Job#parts), counted from 0, for workers that share no memory.
        /// It needs a seed.
        pub fn start_part(
            &self,
            part: usize,
            parts: usize,
        ) -> $crate::base::Result<$crate::analysis::job::Job<$result>> {
            self.sample.require_seed()?;
            let exchange = $crate::analysis::runner::Exchange::new(part, parts)?;
            let analysis = self.clone();
            Ok($crate::analysis::job::Job::new(Some(exchange), async move |runner| analysis.play(runner).await))
        }
    };
}

pub(super) use analysis_methods;
