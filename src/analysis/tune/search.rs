//! Tries the candidates.

use super::changes::{self, Alternatives, Candidate};
use super::goal::Goal;
use crate::analysis::{Failure, Games, Run, Totals, Z_ONE_IN_1000, z_for_all};
use crate::base::{Error, Interrupt, limits};
use crate::cards::chance::{Purpose, derived_seed};
use crate::engine::Hook;
use crate::game::Variant;
use crate::rules::{Change, MILLIS_PER_MINUTE};

/// The samples that a candidate has to last through.
const SCREENINGS: [u64; 3] = [50, 400, 3_200];
const MOST_ANSWERS: usize = 5;
const MOST_BUILT_IN_KEYS: usize = 2;
/// Screening gives up on a game at this many tricks, or at four times the longest under the rules as they are.
const SCREENED_TRICKS: u64 = 10_000;

pub struct Tune<'a> {
    pub variant: &'a Variant,
    pub goals: &'a [Goal],
    pub within_minutes: Option<f64>,
    /// Each `--vary`. With none, the built-in changes are tried.
    pub vary: &'a [String],
    /// How many games confirm an answer.
    pub games: u64,
    pub seed: u64,
    /// 0 for one a core.
    pub threads: usize,
    /// Once raised, the search ends with the answers so far.
    pub interrupt: Interrupt,
    /// Told how many more games are done, and how many sets of rules have been tried.
    pub progress: &'a (dyn Fn(u64, usize) + Sync),
}

/// Some changes, and the confirming games under them.
#[derive(Clone)]
pub struct Answer {
    /// Each `key=value`.
    pub set: Vec<String>,
    pub variant: Variant,
    pub totals: Totals,
}

pub struct Tuned {
    /// Sets of rules, those given included.
    pub tried: usize,
    /// The rules as they are.
    pub before: Totals,
    /// Best first. No two change the same keys.
    pub found: Vec<Answer>,
    /// If nothing was found, and some change comes nearer than the rules as they are.
    pub nearest: Option<Answer>,
    /// The standard errors in each interval, which allow for every change that might have been tried.
    pub z: f64,
    /// Whether only stopping on a clock would do.
    pub is_last_resort: bool,
    pub is_partial: bool,
}

struct Search<'a> {
    tune: &'a Tune<'a>,
    tuned: Tuned,
    /// The least shortfall so far, and whose it is.
    nearest: (f64, Option<Candidate>),
}

/// A failure, and the changes under which it came.
type Fallible<T> = std::result::Result<T, (Failure, Vec<String>)>;

impl Tune<'_> {
    pub fn run(&self) -> Fallible<Tuned> {
        let as_given = |error: Error| (error.into(), Vec::new());
        if self.goals.len() > limits::GOALS {
            return Err(as_given(Error::new(format!("`tune` takes at most {} goals", limits::GOALS))));
        }
        let (keys, most_keys): (Vec<Alternatives>, usize) = match self.vary.len() {
            0 => (changes::built_in(self.variant), MOST_BUILT_IN_KEYS),
            count => (changes::varied(self.variant, self.vary).map_err(as_given)?, count),
        };
        let play = |games: Games| self.play(self.variant, games, 1).map_err(|failure| (failure, Vec::new()));
        let trial: Totals = play(Games::Sample { seed: self.seed, count: SCREENINGS[0] })?;
        if !trial.is_partial() {
            self.goals.iter().try_for_each(|goal| goal.check_path(&trial)).map_err(as_given)?;
        }
        let before: Totals = play(self.confirming_games())?;
        let (found, nearest) = (Vec::new(), (self.shortfall(&before), None));
        let changes: usize = (0..=most_keys).map(|count| changes::candidates(&keys, count).len()).sum();
        let z = z_for_all(changes + if self.vary.is_empty() { changes::CLOCK_SETTINGS } else { 0 });
        let tuned = Tuned { z, tried: 1, before, found, nearest: None, is_last_resort: false, is_partial: false };
        let mut search = Search { tune: self, tuned, nearest };
        search.run(&keys, most_keys)?;
        Ok(Tuned { is_partial: self.interrupt.is_raised(), ..search.tuned })
    }

    fn confirming_games(&self) -> Games {
        // Short enough to read out.
        Games::Sample { seed: derived_seed(self.seed, Purpose::Tune, 0) % 1_000_000_000, count: self.games }
    }

    fn play(&self, variant: &Variant, games: Games, tried: usize) -> Result<Totals, Failure> {
        let run = Run {
            threads: self.threads,
            within_minutes: self.within_minutes,
            tracks_leads: self.goals.iter().any(Goal::needs_leads),
            interrupt: self.interrupt.clone(),
            progress: &|games| (self.progress)(games, tried),
            ..Run::new(variant, games)
        };
        run.play(None)
    }

    fn shortfall(&self, run: &Totals) -> f64 {
        self.goals.iter().map(|goal| goal.shortfall(run)).sum()
    }

    fn changed(&self, set: &[String]) -> Result<Variant, Error> {
        let changes = set.iter().map(|setting| Change::assignment("--vary", setting));
        self.variant.with_changes(&changes.collect::<Result<Vec<_>, _>>()?)
    }

    /// If time is all that is asked about: the tricks after which a game is surely out of it.
    fn tricks_in_time(&self, variant: &Variant) -> Option<u64> {
        let (millis_a_flip, hooks) = (variant.rules().pace.flip, variant.hooks());
        let every_trick_flips: bool = !hooks.has(Hook::PlayTrick) && !hooks.has(Hook::OnTrickStart);
        let minutes: f64 = self.within_minutes.filter(|_| self.goals.iter().all(Goal::is_about_within))?;
        (every_trick_flips && millis_a_flip > 0).then(|| (minutes * MILLIS_PER_MINUTE) as u64 / millis_a_flip + 2)
    }
}

impl Search<'_> {
    fn run(&mut self, keys: &[Alternatives], most_keys: usize) -> Fallible<()> {
        let tune: &Tune<'_> = self.tune;
        if self.is_met(&self.tuned.before) {
            self.tuned.found.push(Answer {
                set: Vec::new(),
                variant: tune.variant.clone(),
                totals: self.tuned.before.clone(),
            });
        }
        (1..=most_keys).try_for_each(|count| self.try_all(keys, count))?;
        let time_limit = tune.goals.iter().filter_map(|goal| goal.time_limit(tune.within_minutes)).reduce(f64::min);
        if let Some(limit) = time_limit.filter(|_| tune.vary.is_empty() && self.tuned.found.is_empty()) {
            self.try_all(&[changes::clock(tune.variant.rules(), limit)], 1)?;
            self.tuned.is_last_resort = !self.tuned.found.is_empty();
        }
        if let Some(candidate) =
            self.nearest.1.take().filter(|_| self.tuned.found.is_empty() && !tune.interrupt.is_raised())
        {
            let answer: Answer = self.confirm(&candidate).map_err(|failure| (failure, candidate.set))?;
            if self.is_met(&answer.totals) {
                self.tuned.found.push(answer);
            } else if !answer.totals.is_partial()
                && !self.is_spoilt(&answer.totals)
                && tune.shortfall(&answer.totals) < tune.shortfall(&self.tuned.before)
            {
                self.tuned.nearest = Some(answer);
            }
        }
        Ok(())
    }

    /// Tries every change of `count` keys, unless fewer have done.
    fn try_all(&mut self, keys: &[Alternatives], count: usize) -> Fallible<()> {
        if !self.tuned.found.is_empty() {
            return Ok(());
        }
        let (candidates, mut answered) = (changes::candidates(keys, count), Vec::new());
        for candidate in &candidates {
            if answered.len() == MOST_ANSWERS || self.tune.interrupt.is_raised() {
                break;
            } else if answered.contains(&candidate.keys()) {
                continue;
            }
            match self.try_one(candidate) {
                Ok(Some(answer)) => {
                    answered.push(candidate.keys());
                    self.tuned.found.push(answer);
                }
                Err(failure) if failure.replay.is_some() && !self.tune.vary.is_empty() => {
                    return Err((failure, candidate.set.clone()));
                }
                // Two values may not go together, and a script may not allow for a built-in change.
                Ok(None) | Err(_) => {}
            }
        }
        Ok(())
    }

    fn try_one(&mut self, candidate: &Candidate) -> Result<Option<Answer>, Failure> {
        let tune: &Tune<'_> = self.tune;
        let variant: Variant = tune.changed(&candidate.set)?;
        self.tuned.tried += 1;
        let in_time: Option<u64> = tune.tricks_in_time(&variant);
        let most_tricks: u64 =
            in_time.unwrap_or(SCREENED_TRICKS.max(4 * self.tuned.before.tricks.percentile(1000) as u64));
        let screened: Variant =
            variant.with(&[&format!("end.give_up_after={}", most_tricks.min(variant.rules().end.give_up_after))])?;
        let last: u64 = tune.games.min(SCREENINGS[SCREENINGS.len() - 1]);
        for count in SCREENINGS.into_iter().filter(|&count| count < last).chain([last]) {
            // Of hundreds of candidates some would be confirmed by luck, so the last sample has to agree.
            let z: f64 = if count == last { 0.0 } else { Z_ONE_IN_1000 };
            let run: Totals = tune.play(&screened, Games::Sample { seed: tune.seed, count }, self.tuned.tried)?;
            if in_time.is_none() && self.is_spoilt(&run) {
                return Ok(None);
            } else if tune.goals.iter().any(|goal| goal.is_missed(&run, z)) {
                self.note_miss(candidate, &run);
                return Ok(None);
            }
        }
        let answer: Answer = self.confirm(candidate)?;
        if !self.is_spoilt(&answer.totals) {
            self.note_miss(candidate, &answer.totals);
        }
        Ok(Some(answer).filter(|answer| self.is_met(&answer.totals)))
    }

    /// Lengths leave out games that do not end, so no change may meet a goal by making more such games, unless a goal
    /// is about them.
    fn is_spoilt(&self, run: &Totals) -> bool {
        let is_asked_about = |goal: &Goal| goal.path.contains("endless") || goal.path.contains("unfinished");
        let (before, after) = (self.tuned.before.never_ended(), run.never_ended());
        let [_, most_before] = before.interval_at(Z_ONE_IN_1000);
        let [least_after, _] = after.interval_at(Z_ONE_IN_1000);
        let has_more = if before.count == 0 { after.count > 0 } else { least_after > most_before };
        has_more && !self.tune.goals.iter().any(is_asked_about)
    }

    fn is_met(&self, run: &Totals) -> bool {
        !run.is_partial() && !self.is_spoilt(run) && self.tune.goals.iter().all(|goal| goal.is_met(run, self.tuned.z))
    }

    fn note_miss(&mut self, candidate: &Candidate, run: &Totals) {
        let shortfall: f64 = self.tune.shortfall(run);
        if shortfall < self.nearest.0 {
            self.nearest = (shortfall, Some(candidate.clone()));
        }
    }

    fn confirm(&self, candidate: &Candidate) -> Result<Answer, Failure> {
        let variant: Variant = self.tune.changed(&candidate.set)?;
        let totals: Totals = self.tune.play(&variant, self.tune.confirming_games(), self.tuned.tried)?;
        Ok(Answer { set: candidate.set.clone(), variant, totals })
    }
}
