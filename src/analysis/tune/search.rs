//! Tries the candidates.

use super::changes::{self, Alternatives, Candidate};
use super::instruction::instruction;
use super::win_goal::WinGoal;
use super::{Goal, Suggestion, TuningResult, sentences};
use crate::analysis::runner::Runner;
use crate::analysis::simulate::{Games, Run, Summary, Totals, Z_ONE_IN_1000, z_for_all};
use crate::analysis::trial::active_hooks;
use crate::base::{Result, text};
use crate::cards::chance::{Purpose, derived_seed};
use crate::engine::{Hook, Outcome};
use crate::rules::{Change, MILLIS_PER_MINUTE};
use crate::variant::Variant;

/// The samples that a candidate has to last through.
const SCREENINGS: [u64; 3] = [50, 400, 3_200];
/// The games for each handicap that is tried.
const HANDICAP_GAMES: u64 = 4_000;
/// A game is trivial if it takes less than this part of the time, and has too many draws if this many more are drawn.
const TRIVIAL_PART: f64 = 1.0 / 6.0;
const MORE_DRAWS: f64 = 0.1;
/// A game is too long if it takes more than this many times as long as before, and more than this many minutes.
const MOST_STRETCH: f64 = 2.0;
const SHORT_MINUTES: f64 = 10.0;
const MOST_ANSWERS: usize = 5;
const MOST_BUILT_IN_KEYS: usize = 2;
/// Screening gives up on a game at this many tricks, or at four times the longest under the rules as they are.
const SCREENED_TRICKS: u64 = 10_000;

pub struct Question<'a> {
    pub variant: &'a Variant,
    pub goals: Vec<Goal>,
    pub win: Option<WinGoal>,
    pub within_minutes: Option<f64>,
    /// The changes to try, in place of the built-in ones.
    pub varied: Option<Vec<Alternatives>>,
    /// How many games confirm an answer.
    pub games: u64,
    pub seed: u64,
    pub runner: &'a Runner,
}

struct Search<'a> {
    question: &'a Question<'a>,
    /// The confirming games under the rules as they are.
    before: Totals,
    /// What a change's length and draws are judged against: those games, but without a handicap that is to be replaced.
    usual: Totals,
    /// The standard errors in each interval, which allow for every change that might be tried.
    z: f64,
    tried: usize,
    found: Vec<Suggestion>,
    /// Answers that spoil the game, which are given only if there is no other.
    last_resorts: Vec<Suggestion>,
    /// The hooks that have something to do under the rules as they are.
    active_hooks: Vec<Hook>,
    /// The candidate that has missed by least, and by how much.
    nearest: Option<Candidate>,
    least_shortfall: f64,
}

impl Question<'_> {
    pub async fn answer(&self) -> Result<TuningResult> {
        let keys = self.varied.clone().unwrap_or_else(|| changes::built_in(self.variant));
        let most_keys = self.varied.as_ref().map_or(MOST_BUILT_IN_KEYS, Vec::len);
        let trial = self.play(self.variant, Games::Sample { seed: self.seed, count: SCREENINGS[0] }).await?;
        if !trial.is_partial() {
            self.goals.iter().try_for_each(|goal| goal.check_path(&trial))?;
        }
        let before = self.play(self.variant, self.confirming_games()).await?;
        let usual = match self.win {
            Some(win) if self.variant.rules().deal.handicap.is_some() => {
                let dealt_evenly = Candidate::default().and(win.only_handicap(self.variant.rules(), None));
                self.play(&self.changed(&dealt_evenly)?, self.handicap_games()).await?
            }
            _ => before.clone(),
        };
        let candidates: usize = (0..=most_keys).map(|count| changes::candidates(&keys, count).len()).sum();
        let clocks = if self.varied.is_none() { changes::CLOCK_SETTINGS } else { 0 };
        let mut search = Search {
            question: self,
            least_shortfall: self.shortfall(&before),
            before,
            usual,
            z: z_for_all(candidates + clocks),
            tried: 1,
            found: Vec::new(),
            last_resorts: Vec::new(),
            active_hooks: active_hooks(self.variant)?,
            nearest: None,
        };
        search.run(&keys, most_keys).await?;
        let nearest = search.confirm_nearest().await?;
        Ok(TuningResult {
            seed: self.seed,
            partial: self.runner.interrupt.is_raised(),
            tried: search.tried,
            before: Summary::of(&search.before),
            wanted: text::list(
                self.win
                    .map(|win| win.wanted(self.variant.rules()))
                    .into_iter()
                    .chain(self.goals.iter().map(|goal| sentences::wanted(goal, self.within_minutes))),
                "and",
            ),
            now: sentences::measured(self.win, &self.goals, search.z, &search.before),
            favoured: self.win.map(|win| win.side),
            found: search.found,
            nearest,
        })
    }

    fn confirming_games(&self) -> Games {
        // Short enough to read out.
        Games::Sample { seed: derived_seed(self.seed, Purpose::Tune, 0) % 1_000_000_000, count: self.games }
    }

    fn handicap_games(&self) -> Games {
        Games::Sample { seed: self.seed, count: HANDICAP_GAMES.min(self.games) }
    }

    async fn play(&self, variant: &Variant, games: Games) -> Result<Totals> {
        let run = Run {
            runner: self.runner.clone(),
            within_minutes: self.within_minutes,
            tracks_leads: self.goals.iter().any(Goal::needs_leads),
            ..Run::new(variant, games)
        };
        run.play(None).await
    }

    fn shortfall(&self, run: &Totals) -> f64 {
        self.goals.iter().map(|goal| goal.shortfall(run)).chain(self.win.map(|win| win.shortfall(run))).sum()
    }

    fn changed(&self, candidate: &Candidate) -> Result<Variant> {
        let changes = candidate.set.iter().map(|setting| Change::assignment("values", setting));
        self.variant.with_changes(&changes.collect::<Result<Vec<_>>>()?)
    }

    fn time_limit(&self) -> Option<f64> {
        self.goals.iter().filter_map(|goal| goal.time_limit(self.within_minutes)).reduce(f64::min)
    }

    /// If time is all that is asked about: the tricks after which a game is surely out of it.
    fn tricks_in_time(&self, variant: &Variant) -> Option<u64> {
        let millis_a_flip = variant.rules().pace.flip;
        let hooks = variant.hooks();
        let every_trick_flips = !hooks.has(Hook::PlayTrick) && !hooks.has(Hook::OnTrickStart);
        let minutes = self.within_minutes.filter(|_| self.goals.iter().all(Goal::is_about_within))?;
        (every_trick_flips && millis_a_flip > 0).then(|| (minutes * MILLIS_PER_MINUTE) as u64 / millis_a_flip + 2)
    }
}

impl Search<'_> {
    /// Changes of one key come first, then the clock, then changes of more keys, and last those that spoil the game.
    async fn run(&mut self, keys: &[Alternatives], most_keys: usize) -> Result<()> {
        let question = self.question;
        if self.is_met(&self.before) {
            self.found.push(self.suggest(&Candidate::default(), &self.before));
            return Ok(());
        }
        if question.win.is_some() {
            self.try_all(&[], 0).await?;
        }
        if self.found.is_empty() {
            self.try_all(keys, 1).await?;
            if let Some(limit) = question.time_limit().filter(|_| question.varied.is_none()) {
                // The longest game that fits has lost least.
                let minutes = |found: &Suggestion| found.summary.minutes.map_or(0.0, |minutes| minutes.mean);
                self.found.sort_by(|a, b| minutes(b).total_cmp(&minutes(a)));
                self.found.truncate(MOST_ANSWERS - 1);
                self.try_all(&[changes::clock(question.variant.rules(), limit)], 1).await?;
            }
        }
        for count in 2..=most_keys {
            if self.found.is_empty() {
                self.try_all(keys, count).await?;
            }
        }
        if self.found.is_empty() {
            self.found = self.last_resorts.drain(..).take(MOST_ANSWERS).collect();
        }
        Ok(())
    }

    /// If nothing was found: the candidate that came nearest, unless its confirming games make it an answer after all.
    async fn confirm_nearest(&mut self) -> Result<Option<Suggestion>> {
        let question = self.question;
        let is_needed = self.found.is_empty() && !question.runner.interrupt.is_raised();
        let Some(candidate) = self.nearest.take().filter(|_| is_needed) else { return Ok(None) };
        let run = question.play(&question.changed(&candidate)?, question.confirming_games()).await;
        let run = run.map_err(|error| error.with_failed_game(|game| game.settings = candidate.set.clone()))?;
        if self.is_met(&run) {
            self.found.push(self.suggest(&candidate, &run));
            return Ok(None);
        }
        let is_nearer =
            !run.is_partial() && !self.is_spoilt(&run) && question.shortfall(&run) < question.shortfall(&self.before);
        Ok(is_nearer.then(|| self.suggest(&candidate, &run)))
    }

    /// Tries every change of `count` keys, but no larger value of keys that have given an answer.
    async fn try_all(&mut self, keys: &[Alternatives], count: usize) -> Result<()> {
        let candidates = changes::candidates(keys, count);
        let mut answered = Vec::new();
        for candidate in &candidates {
            if self.found.len() >= MOST_ANSWERS || self.question.runner.interrupt.is_raised() {
                break;
            } else if answered.contains(&candidate.keys()) {
                continue;
            }
            match self.try_one(candidate).await {
                Ok(true) => answered.push(candidate.keys()),
                Err(error) if error.failed_game().is_some() && self.question.varied.is_some() => {
                    return Err(error.with_failed_game(|game| game.settings = candidate.set.clone()));
                }
                // Two values may not go together, and a script may not allow for a built-in change.
                Ok(false) | Err(_) => {}
            }
        }
        Ok(())
    }

    /// Returns whether it is an answer, alone or with a handicap.
    async fn try_one(&mut self, candidate: &Candidate) -> Result<bool> {
        let question = self.question;
        let variant = question.changed(candidate)?;
        question.runner.watcher.remark(&format!("{} tried", text::counted(self.tried, "change")));
        self.tried += 1;
        let in_time = question.tricks_in_time(&variant);
        let most_tricks = in_time.unwrap_or(SCREENED_TRICKS.max(4 * self.before.tricks.percentile(1000) as u64));
        let screened =
            variant.with(&[&format!("end.give_up_after={}", most_tricks.min(variant.rules().end.give_up_after))])?;
        let last = question.games.min(SCREENINGS[SCREENINGS.len() - 1]);
        for count in
            SCREENINGS.into_iter().filter(|&count| count < last).chain([last]).filter(|_| !question.goals.is_empty())
        {
            // Of hundreds of candidates some would be confirmed by luck, so the last sample has to agree.
            let z = if count == last { 0.0 } else { Z_ONE_IN_1000 };
            let run = question.play(&screened, Games::Sample { seed: question.seed, count }).await?;
            if in_time.is_none() && self.is_spoilt(&run) {
                return Ok(false);
            } else if question.goals.iter().any(|goal| goal.is_missed(&run, z)) {
                self.note_miss(candidate, &run);
                return Ok(false);
            }
        }
        let takes_handicap = variant.rules().written_deal().is_none() && !candidate.sets_handicap();
        let Some(win) = question.win.filter(|_| takes_handicap) else {
            return self.confirm(candidate).await;
        };
        // An answer that spoils the game is not worth the search for a handicap.
        if !candidate.set.is_empty() {
            let run = question.play(&variant, question.handicap_games()).await?;
            if self.is_poor(&run)? || self.is_too_long(&run) {
                return Ok(false);
            }
        }
        let with_extra_cards = self.with_extra_cards(candidate, win).await?;
        let by_count = self.confirm_first(with_extra_cards).await?;
        if by_count && !candidate.set.is_empty() {
            return Ok(true);
        }
        let with_sure_cards = self.with_sure_cards(candidate, win).await?;
        let by_cards = self.confirm_first(with_sure_cards).await?;
        Ok(by_count || by_cards)
    }

    /// Plays the confirming games, and keeps the candidate if they meet the goals.
    async fn confirm(&mut self, candidate: &Candidate) -> Result<bool> {
        let question = self.question;
        let run = question.play(&question.changed(candidate)?, question.confirming_games()).await?;
        if !self.is_spoilt(&run) {
            self.note_miss(candidate, &run);
        }
        if !self.is_met(&run) {
            return Ok(false);
        }
        let suggestion = self.suggest(candidate, &run);
        if self.is_poor(&run)? { &mut self.last_resorts } else { &mut self.found }.push(suggestion);
        Ok(true)
    }

    async fn confirm_first(&mut self, candidates: Vec<Candidate>) -> Result<bool> {
        for candidate in &candidates {
            if self.confirm(candidate).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The candidate with each number of extra cards that may meet the goal, found by halving. More cards win more often.
    async fn with_extra_cards(&mut self, candidate: &Candidate, win: WinGoal) -> Result<Vec<Candidate>> {
        let variant = self.question.changed(candidate)?;
        let [mut fewest, mut most] = win.extra_cards(variant.rules());
        let mut tried = Vec::new();
        let mut extra = 0;
        while fewest <= most {
            let handicap = (extra != 0).then(|| extra.to_string());
            let changed = candidate.and(win.only_handicap(variant.rules(), handicap));
            let run = self.try_handicap(&changed).await;
            // A handicap that cannot be dealt is too large.
            if run.as_ref().map_or(extra > 0, |run| win.excess(run) > 0.0) {
                most = extra - 1;
            } else {
                fewest = extra + 1;
            }
            tried.extend(run.map(|run| (changed, run)));
            extra = fewest.midpoint(most);
        }
        Ok(nearest_first(tried, win))
    }

    async fn with_sure_cards(&mut self, candidate: &Candidate, win: WinGoal) -> Result<Vec<Candidate>> {
        let mut tried = Vec::new();
        let variant = self.question.changed(candidate)?;
        for cards in win.sure_cards(variant.rules()) {
            let changed = candidate.and(win.only_handicap(variant.rules(), Some(cards)));
            tried.extend(self.try_handicap(&changed).await.map(|run| (changed, run)));
        }
        Ok(nearest_first(tried, win))
    }

    /// `None` if the rules cannot be played with it.
    async fn try_handicap(&mut self, candidate: &Candidate) -> Option<Totals> {
        let question = self.question;
        let run = question.play(&question.changed(candidate).ok()?, question.handicap_games()).await.ok()?;
        self.tried += 1;
        if !self.is_spoilt(&run) {
            self.note_miss(candidate, &run);
        }
        Some(run).filter(|run| !run.is_partial())
    }

    /// Whether a built-in change makes the game trivial, or often drawn, or leaves a script's rule with nothing to do.
    fn is_poor(&self, run: &Totals) -> Result<bool> {
        if self.question.varied.is_some() {
            return Ok(false);
        }
        let minutes = |run: &Totals| run.figures(&run.minutes).map_or(0.0, |minutes| minutes.mean);
        let is_trivial = self
            .question
            .time_limit()
            .is_some_and(|limit| minutes(run) < TRIVIAL_PART * limit.min(minutes(&self.usual)));
        let draws = |run: &Totals| run.outcome(Outcome::Draw).fraction();
        // Counting when the clock stops can come out level, which spoils nothing.
        let is_by_clock = run.rules.end.after_millis != self.before.rules.end.after_millis;
        if is_trivial || (!is_by_clock && draws(run) > draws(&self.usual) + MORE_DRAWS) {
            return Ok(true);
        }
        let active = if self.active_hooks.is_empty() { Vec::new() } else { active_hooks(&run.variant)? };
        Ok(self.active_hooks.iter().any(|hook| !active.contains(hook)))
    }

    /// Whether a change is never to be offered, even as the nearest.
    fn is_spoilt(&self, run: &Totals) -> bool {
        self.ends_less_often(run) || self.is_too_long(run)
    }

    /// Whether a built-in change surely makes games much longer, where no goal says how long they should be.
    fn is_too_long(&self, run: &Totals) -> bool {
        let question = self.question;
        if question.varied.is_some() || question.goals.iter().any(Goal::decides_length) {
            return false;
        }
        let (Some(usual), Some(after)) = (self.usual.figures(&self.usual.minutes), run.figures(&run.minutes)) else {
            return false;
        };
        after.mean - after.margin > SHORT_MINUTES.max(MOST_STRETCH * usual.mean)
    }

    /// Lengths leave out games that do not end, so no change may meet a goal by making more such games, unless a goal
    /// is about them.
    fn ends_less_often(&self, run: &Totals) -> bool {
        let before = self.before.never_ended();
        let after = run.never_ended();
        let [_, most_before] = before.interval_at(Z_ONE_IN_1000);
        let [least_after, _] = after.interval_at(Z_ONE_IN_1000);
        let has_more = if before.count == 0 { after.count > 0 } else { least_after > most_before };
        has_more && !self.question.goals.iter().any(Goal::is_about_unended_games)
    }

    fn is_met(&self, run: &Totals) -> bool {
        !run.is_partial()
            && !self.is_spoilt(run)
            && self.question.goals.iter().all(|goal| goal.is_met(run, self.z))
            && self.question.win.is_none_or(|win| win.is_met(run))
    }

    fn note_miss(&mut self, candidate: &Candidate, run: &Totals) {
        let shortfall = self.question.shortfall(run);
        if shortfall < self.least_shortfall {
            self.least_shortfall = shortfall;
            self.nearest = Some(candidate.clone());
        }
    }

    fn suggest(&self, candidate: &Candidate, run: &Totals) -> Suggestion {
        let step = |setting: &String| instruction(setting, &self.before.rules, &run.rules) + ".";
        let mut steps: Vec<String> = candidate.set.iter().map(step).collect();
        // Each setting of a handicap describes the whole deal.
        steps.dedup();
        let measured = sentences::measured(self.question.win, &self.question.goals, self.z, run);
        let effect =
            format!("Then {measured}. {}", sentences::side_effects(&self.before, run, self.question.win.is_none()));
        Suggestion {
            set: candidate.set.clone(),
            instruction: text::join(steps, " "),
            effect: effect.trim_end().to_owned(),
            summary: Summary::of(run),
        }
    }
}

/// Those that may meet the goal.
fn nearest_first(mut tried: Vec<(Candidate, Totals)>, win: WinGoal) -> Vec<Candidate> {
    tried.retain(|(_, run)| win.may_be_met(run));
    tried.sort_by(|(_, a), (_, b)| win.excess(a).abs().total_cmp(&win.excess(b).abs()));
    tried.into_iter().map(|(candidate, _)| candidate).collect()
}
