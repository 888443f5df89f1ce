//! The totals of a run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::confidence::{FEWEST_GAMES, Z_95, Z_ONE_IN_1000};
use super::leads::Leads;
use super::{Distribution, Figures, Games, Grouping, Record, Replay, check_tally_name};
use crate::base::{Error, Result, limits, text};
use crate::engine::Outcome;
use crate::rules::{MILLIS_PER_MINUTE, Rules, Seats, Series, Strategy};
use crate::variant::Variant;

/// The distributions are over the games that were won or drawn.
#[derive(Clone)]
pub struct Totals {
    pub variant: Variant,
    pub rules: Arc<Rules>,
    pub source: Games,
    pub within_minutes: Option<f64>,
    outcomes: [u64; 4],
    /// By seat, at the first seat of each side.
    wins: [u64; limits::PLAYERS],
    pub tricks: Distribution,
    pub flips: Distribution,
    pub wars: Distribution,
    pub minutes: Distribution,
    /// By seat.
    pub points: Vec<Distribution>,
    pub tallies: BTreeMap<String, Distribution>,
    /// If the lead was tracked: its changes in each game, and the totals.
    pub leads: Option<(Distribution, Leads)>,
    /// How many games the kernel played.
    pub kernel_games: u64,
    /// The first games of the run, in order.
    pub kept: Vec<Record>,
    pub(super) games_kept: u64,
    pub grouping: Option<Grouping>,
    /// Each group's value and totals, lowest first.
    pub groups: Vec<(i64, Totals)>,
    is_partial: bool,
    within: u64,
    /// The most table time that counts as within `within_minutes`.
    within_millis: u64,
    /// Every table time is a multiple of this many milliseconds.
    time_step: u64,
    /// Tricks and index. Of equals, the first game is kept.
    longest: Option<(u64, Reverse<u64>)>,
    first_endless: Option<Reverse<(u64, u64)>>,
}

/// The sums of some games of a [`Simulation`](crate::Simulation). Its serialised form can be sent to another thread or
/// process of the same build, and is not for keeping.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Batch {
    outcomes: [u64; 4],
    wins: [u64; limits::PLAYERS],
    /// Of tricks, flips, wars and minutes.
    lengths: [Distribution; 4],
    points: Vec<Distribution>,
    tallies: BTreeMap<String, Distribution>,
    leads: Option<(Distribution, Leads)>,
    groups: Vec<(i64, Batch)>,
    within: u64,
    longest: Option<(u64, Reverse<u64>)>,
    first_endless: Option<Reverse<(u64, u64)>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub count: u64,
    pub of: u64,
}

impl Share {
    pub fn fraction(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    /// Wilson's interval of `z` standard errors, which stays within 0 and 1.
    pub fn interval_at(self, z: f64) -> [f64; 2] {
        let games = self.of.max(1) as f64;
        let share = self.fraction();
        let z2 = z * z;
        let centre = (share + z2 / (2.0 * games)) / (1.0 + z2 / games);
        let half = z * (share * (1.0 - share) / games + z2 / (4.0 * games * games)).sqrt() / (1.0 + z2 / games);
        [(centre - half).clamp(0.0, share), (centre + half).clamp(share, 1.0)]
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The most table time that counts as within `minutes`. A game that the clock stops is within the clock's time, although its
/// last trick is played out. So if the clocks of all the games of a match fit in `minutes`, any table time counts.
fn most_millis_within(rules: &Rules, minutes: f64) -> u64 {
    let millis = (minutes * MILLIS_PER_MINUTE).round() as u64;
    let games = match rules.series {
        Some(Series::BestOf(games) | Series::Rounds(games)) => games as u64,
        None => 1,
    };
    match rules.end.after_millis {
        Some(clock) if clock.saturating_mul(games) <= millis => u64::MAX,
        _ => millis,
    }
}

/// Adding up.
impl Totals {
    pub(super) fn new(variant: &Variant, games: &Games, within_minutes: Option<f64>, tracks_leads: bool) -> Self {
        let rules = variant.rules();
        let time_step = gcd(gcd(rules.pace.flip, rules.pace.stake), rules.pace.shuffle).max(1);
        let within_millis = most_millis_within(rules, within_minutes.unwrap_or(0.0));
        Self {
            variant: variant.clone(),
            rules: rules.clone(),
            source: games.clone(),
            within_minutes,
            outcomes: [0; 4],
            wins: [0; limits::PLAYERS],
            tricks: Distribution::default(),
            flips: Distribution::default(),
            wars: Distribution::default(),
            minutes: Distribution::in_steps_of((time_step as f64, MILLIS_PER_MINUTE)),
            points: vec![Distribution::default(); rules.players()],
            tallies: BTreeMap::new(),
            leads: tracks_leads.then(Default::default),
            kernel_games: 0,
            kept: Vec::new(),
            games_kept: 0,
            grouping: None,
            groups: Vec::new(),
            is_partial: false,
            within: 0,
            within_millis,
            time_step,
            longest: None,
            first_endless: None,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, game: &Record) -> Result<()> {
        let counts = game.counts;
        if game.index < self.games_kept {
            self.kept.push(game.clone());
        }
        self.outcomes[game.outcome as usize] += 1;
        match game.outcome {
            Outcome::Endless => self.first_endless = self.first_endless.max(Some(Reverse((game.index, counts.tricks)))),
            Outcome::Unfinished => {}
            Outcome::Win | Outcome::Draw => {
                if let Some(seat) = game.winners.first() {
                    self.wins[seat.index()] += 1;
                }
                self.tricks.add(counts.tricks as i64);
                self.flips.add(counts.flips as i64);
                self.wars.add(counts.wars as i64);
                self.minutes.add((counts.millis / self.time_step) as i64);
                self.within += u64::from(self.is_within(game));
                self.longest = self.longest.max(Some((counts.tricks, Reverse(game.index))));
                for (spread, &points) in self.points.iter_mut().zip(&game.points) {
                    spread.add(points);
                }
                if let Some((changes, leads)) = &mut self.leads {
                    changes.add(game.leads.changes as i64);
                    *leads += game.leads;
                }
            }
        }
        if game.tallies.is_empty() { Ok(()) } else { self.add_tallies(game) }
    }

    /// With no group, it is added to the whole.
    #[inline]
    pub(super) fn add_to_its_group(&mut self, game: &Record) -> Result<()> {
        match game.group {
            Some(group) => self.group(group)?.add(game),
            None => self.add(game),
        }
    }

    /// The totals of the games with this value. They are added to the whole by [`Self::finish`].
    #[inline]
    pub(super) fn group(&mut self, value: i64) -> Result<&mut Self> {
        let place = self.groups.partition_point(|&(other, _)| other < value);
        if self.groups.get(place).is_none_or(|&(other, _)| other != value) {
            self.insert_group(place, value)?;
        }
        Ok(&mut self.groups[place].1)
    }

    #[cold]
    fn insert_group(&mut self, place: usize, value: i64) -> Result<()> {
        if self.groups.len() == limits::GROUPS {
            let error = Error::new(format!("a run may have at most {}", text::counted(limits::GROUPS, "group")));
            return Err(error.help("group by something that takes fewer values"));
        }
        let group = Self::new(&self.variant, &self.source, self.within_minutes, self.leads.is_some());
        self.groups.insert(place, (value, group));
        Ok(())
    }

    fn add_tallies(&mut self, game: &Record) -> Result<()> {
        for (name, &amount) in &game.tallies {
            let spread = self.tallies.entry(name.clone()).or_default();
            spread.add_many(amount, matches!(game.outcome, Outcome::Win | Outcome::Draw).into());
        }
        self.check_tallies()
    }

    fn check_tallies(&self) -> Result<()> {
        if self.tallies.len() > limits::TALLIES {
            Err(Error::new(format!("a run may have at most {} different tallies", limits::TALLIES))
                .help("keep a tally's name fixed, and put the number in its amount"))
        } else {
            Ok(())
        }
    }

    pub(super) fn merge(&mut self, other: &Self) -> Result<()> {
        self.absorb(other);
        other.groups.iter().try_for_each(|(value, group)| self.group(*value).map(|mine| mine.absorb(group)))?;
        self.check_tallies()
    }

    pub(super) fn into_batch(self) -> Batch {
        Batch {
            outcomes: self.outcomes,
            wins: self.wins,
            lengths: [self.tricks, self.flips, self.wars, self.minutes],
            points: self.points,
            tallies: self.tallies,
            leads: self.leads,
            groups: self.groups.into_iter().map(|(value, group)| (value, group.into_batch())).collect(),
            within: self.within,
            longest: self.longest,
            first_endless: self.first_endless,
        }
    }

    /// These totals, with the sums of `batch` in place of their own.
    pub(super) fn with_batch(&self, batch: Batch) -> Self {
        let Batch { outcomes, wins, lengths, points, tallies, leads, groups, within, longest, first_endless } = batch;
        let [tricks, flips, wars, minutes] = lengths;
        let groups = groups.into_iter().map(|(value, group)| (value, self.with_batch(group))).collect();
        Self {
            outcomes,
            wins,
            tricks,
            flips,
            wars,
            minutes,
            points,
            tallies,
            leads,
            groups,
            within,
            longest,
            first_endless,
            ..self.clone()
        }
    }

    /// Several groups of one run, as one.
    pub fn sum<'a>(mut groups: impl Iterator<Item = &'a Self>) -> Option<Self> {
        let mut sum = groups.next()?.clone();
        for group in groups {
            sum.absorb(group);
        }
        Some(sum)
    }

    fn absorb(&mut self, other: &Self) {
        let counts = self.outcomes.iter_mut().zip(other.outcomes).chain(self.wins.iter_mut().zip(other.wins));
        for (total, count) in counts {
            *total += count;
        }
        let mine =
            [&mut self.tricks, &mut self.flips, &mut self.wars, &mut self.minutes].into_iter().chain(&mut self.points);
        let theirs = [&other.tricks, &other.flips, &other.wars, &other.minutes].into_iter().chain(&other.points);
        for (mine, theirs) in mine.zip(theirs) {
            mine.merge(theirs);
        }
        for (name, spread) in &other.tallies {
            self.tallies.entry(name.clone()).or_default().merge(spread);
        }
        if let (Some(mine), Some(theirs)) = (&mut self.leads, &other.leads) {
            mine.0.merge(&theirs.0);
            mine.1 += theirs.1;
        }
        self.kernel_games += other.kernel_games;
        self.kept.extend_from_slice(&other.kept);
        self.kept.sort_by_key(|game| game.index);
        self.within += other.within;
        self.longest = self.longest.max(other.longest);
        self.first_endless = self.first_endless.max(other.first_endless);
    }

    /// Ends a run, once every thread's totals are merged.
    pub(super) fn finish(&mut self) -> Result<()> {
        let mut groups = std::mem::take(&mut self.groups);
        for (_, group) in groups.iter() {
            self.absorb(group);
        }
        self.check_tallies()?;
        self.is_partial = self.games() < self.source.count();
        self.fill_in_zeros();
        for (_, group) in &mut groups {
            group.is_partial = self.is_partial;
            for name in self.tallies.keys() {
                group.tallies.entry(name.clone()).or_default();
            }
            group.fill_in_zeros();
        }
        self.groups = groups;
        Ok(())
    }

    /// A game that never mentioned a tally, or any points, has none of them.
    fn fill_in_zeros(&mut self) {
        let finished = self.tricks.count();
        for spread in self.points.iter_mut().chain(self.tallies.values_mut()) {
            spread.add_many(0, finished - spread.count());
        }
    }
}

/// Reading.
impl Totals {
    pub fn games(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// Whether the run was stopped before its end.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    pub fn is_exact(&self) -> bool {
        matches!(self.source, Games::Every(_)) && !self.is_partial()
    }

    pub fn figures(&self, spread: &Distribution) -> Option<Figures> {
        spread.figures(self.is_exact())
    }

    /// The first deals of `--all-deals` are no random sample, so they say nothing of the others.
    pub fn is_biased(&self) -> bool {
        matches!(self.source, Games::Every(_)) && self.is_partial()
    }

    /// Whether a `±` would mean what it says.
    pub fn has_margins(&self) -> bool {
        self.games() >= FEWEST_GAMES && !self.is_biased()
    }

    pub fn margin(&self, figures: Figures) -> Option<f64> {
        (figures.count >= FEWEST_GAMES && !self.is_biased()).then_some(figures.margin)
    }

    pub fn interval(&self, share: Share) -> Option<[f64; 2]> {
        self.interval_at(share, Z_95)
    }

    pub fn interval_at(&self, share: Share, z: f64) -> Option<[f64; 2]> {
        (share.of > 0 && !self.is_biased())
            .then(|| if self.is_exact() { [share.fraction(); 2] } else { share.interval_at(z) })
    }

    /// Where a share is but for a chance of one in a thousand, which is sure enough to put in words.
    pub fn clear_interval(&self, share: Share) -> [f64; 2] {
        if self.is_exact() { [share.fraction(); 2] } else { share.interval_at(Z_ONE_IN_1000) }
    }

    pub fn outcome(&self, outcome: Outcome) -> Share {
        self.share(self.outcomes[outcome as usize])
    }

    /// The games that were endless or given up.
    pub fn never_ended(&self) -> Share {
        self.share(self.games() - self.tricks.count())
    }

    pub fn wins(&self, side: Seats) -> Share {
        self.share(side.first().map_or(0, |seat| self.wins[seat.index()]))
    }

    pub fn within(&self) -> Option<Share> {
        self.within_minutes.map(|_| self.share(self.within))
    }

    /// Whether this game is one of those that [`Self::within`] counts.
    #[inline]
    pub fn is_within(&self, game: &Record) -> bool {
        matches!(game.outcome, Outcome::Win | Outcome::Draw) && game.counts.millis <= self.within_millis
    }

    /// What [`Self::within`] would be for another time.
    pub fn over_by(&self, minutes: f64) -> Share {
        let most_minutes = most_millis_within(&self.rules, minutes) as f64 / MILLIS_PER_MINUTE;
        let in_time = self.minutes.counts().take_while(|&(length, _)| length <= most_minutes);
        self.share(in_time.map(|(_, games)| games).sum())
    }

    /// Refuses a tally that no game has, and that the script does not name.
    pub fn check_tally(&self, name: &str) -> Result<()> {
        check_tally_name(&self.rules, self.tallies.keys().map(String::as_str), name)
    }

    /// Says so if the figures come from random choices.
    pub fn note_on_random_choices(&self) -> Option<&'static str> {
        let is_random = self.variant.has_choices()
            && self.rules.strategies.iter().any(|strategy| matches!(strategy, Strategy::Random));
        is_random.then_some("These figures come from random choices. With the strategy `search` they may differ.")
    }

    /// Whether one side wins clearly more often than another.
    pub fn is_uneven(&self) -> bool {
        let intervals = || self.rules.sides.iter().map(|&side| self.clear_interval(self.wins(side)));
        intervals().any(|[low, _]| intervals().any(|[_, high]| high < low))
    }

    pub fn has_points(&self) -> bool {
        self.points.iter().flat_map(Distribution::counts).any(|(points, _)| points != 0.0)
    }

    /// The longest game that was won or drawn, with its tricks.
    pub fn longest(&self) -> Option<(Replay, u64)> {
        self.longest.map(|(tricks, Reverse(index))| (self.source.replay(&self.rules, index), tricks))
    }

    pub fn endless_example(&self) -> Option<(Replay, u64)> {
        self.first_endless.map(|Reverse((index, tricks))| (self.source.replay(&self.rules, index), tricks))
    }

    fn share(&self, count: u64) -> Share {
        Share { count, of: self.games() }
    }
}
