//! The changes of rules that are tried, and how large each is.

use crate::analysis::compare::varied_keys;
use crate::base::{Error, Result, limits, numbers, text};
use crate::cards::Card;
use crate::engine::Hook;
use crate::rules::{Change, Destination, Rules, Tie};
use crate::variant::Variant;

/// How many values of a number are tried, in each direction.
const REACH: usize = 12;
/// Going through the deck only once is hardly the same game.
const SCORE_PILE_STEP: usize = 10;

pub(super) const CLOCK_SETTINGS: usize = 11;

/// The other values of one key.
pub(super) type Alternatives = Vec<Candidate>;

#[derive(Clone, Default)]
pub(super) struct Candidate {
    /// Each `key=value`.
    pub set: Vec<String>,
    /// How far its values are from the rules' own.
    pub steps: usize,
}

impl Candidate {
    pub fn and(&self, settings: Vec<String>) -> Self {
        Self { set: [self.set.clone(), settings].concat(), steps: self.steps }
    }

    pub fn sets_handicap(&self) -> bool {
        self.keys().into_iter().any(|key| text::snake_case(key).starts_with("handicap"))
    }

    pub fn keys(&self) -> Vec<&str> {
        self.set.iter().filter_map(|setting| setting.split('=').next()).collect()
    }
}

/// Every way to change `count` of the keys, smallest first.
pub(super) fn candidates(keys: &[Alternatives], count: usize) -> Vec<Candidate> {
    if count == 0 {
        return vec![Candidate::default()];
    }
    let mut all: Vec<Candidate> = Vec::new();
    for (index, alternatives) in keys.iter().enumerate().take((keys.len() + 1).saturating_sub(count)) {
        let others = candidates(&keys[index + 1..], count - 1);
        for one in alternatives {
            let join =
                |rest: &Candidate| Candidate { set: [&one.set[..], &rest.set].concat(), steps: one.steps + rest.steps };
            all.extend(others.iter().map(join));
        }
    }
    all.sort_by_key(|candidate| candidate.steps);
    all
}

fn alternatives<T: ToString>(rules: &Rules, key: &str, values: impl IntoIterator<Item = (T, usize)>) -> Alternatives {
    let others = values.into_iter().map(|(value, steps)| (value.to_string(), steps));
    let candidate = |(value, steps)| Candidate { set: vec![format!("{key}={value}")], steps };
    others.filter(|(value, _)| *value != rules.written(key)).map(candidate).collect()
}

/// What people can do at a table.
pub(super) fn built_in(variant: &Variant) -> Vec<Alternatives> {
    let rules = variant.rules();
    let hooks = variant.hooks();
    let deck = &rules.deck;
    let stake = rules.war.stake;
    let words = |key: &str, words: &[&str]| alternatives(rules, key, words.iter().map(|word| (word, 1)));
    let has_ties = !hooks.has(Hook::PlayTrick);
    let has_wars = has_ties && rules.tie == Tie::War;
    let has_stake = has_wars && variant.script().leave_the_stake();
    let is_shuffled = rules.written_deal().is_none();
    let is_standard = is_shuffled && rules.ranks().own.is_none();
    let longest_pile = rules.deal.pile_sizes().max().unwrap_or(0);
    let stakes =
        (stake.saturating_sub(REACH)..=stake + REACH).filter(|&other| other < stake || other + 2 <= longest_pile);
    let jokers = [0, 2, 4].map(|count: usize| (count, count.abs_diff(deck.jokers).div_ceil(2)));
    let copies = (1..deck.copies).rev().take(REACH).zip(1..);
    let destinations = [("bottom", 1), ("won_pile", 1), ("score_pile", SCORE_PILE_STEP)];
    let all = [
        (has_stake, alternatives(rules, "war.stake", stakes.map(|other| (other, other.abs_diff(stake))))),
        (is_standard, alternatives(rules, "deck.ranks", fewer_ranks(variant).into_iter().zip(1..))),
        (is_shuffled, alternatives(rules, "deck.copies", copies)),
        (is_standard, alternatives(rules, "deck.jokers", jokers)),
        (has_ties, words("tie", &["war", "discard", "carry", "back"])),
        (has_wars, words("war.when_short", &["out", "stake_less", "last_card", "draw"])),
        (rules.pickup.order_matters(), words("pickup.order", &["random", "winner_first", "winner_last", "high_first"])),
        (true, alternatives(rules, "pickup.to", destinations)),
        (
            rules.sides.len() > 2 && rules.pickup.to != Destination::ScorePile,
            words("end.first_out", &["true", "false"]),
        ),
    ];
    all.into_iter().filter_map(|(applies, alternatives)| applies.then_some(alternatives)).collect()
}

/// The list with more and more of its lowest ranks taken out, but for those that the script has a rule about. Ranks from 1 to
/// N lose their highest, which is shorter to write.
fn fewer_ranks(variant: &Variant) -> Vec<String> {
    let ranks = variant.rules().ranks();
    let names = ranks.names();
    let is_spare = |&place: &usize| {
        let value = ranks.value(Card::new(place, None)).to_string();
        !variant
            .script()
            .iter()
            .flat_map(|script| &script.ranks_named)
            .any(|named| *named == value || *named == names[place])
    };
    let spare: Vec<usize> = (0..names.len()).filter(is_spare).collect();
    let is_count =
        spare.len() == names.len() && names.iter().zip(1_usize..).all(|(name, number)| *name == number.to_string());
    let written = |out: usize| {
        let kept =
            (0..names.len()).filter(|place| spare[..out].binary_search(place).is_err()).map(|place| &names[place]);
        if is_count { (names.len() - out).to_string() } else { format!("[{}]", text::join(kept, ",")) }
    };
    let stride = names.len().div_ceil(REACH + 1);
    (stride..spare.len().saturating_sub(1)).step_by(stride).map(written).collect()
}

/// Times to stop at, from the limit down. A bound on the minutes needs a shorter one, as the trick in play is finished.
pub(super) fn clock(rules: &Rules, limit: f64) -> Alternatives {
    let minutes = |steps: usize| ((limit * (20 - steps) as f64 * 5.0).floor() / 100.0, steps);
    alternatives(rules, "end.after_minutes", (0..CLOCK_SETTINGS).map(minutes))
}

/// The values of each key that is varied. Of numbers, the nearest to the rules' own is one step, the next nearest two, and so on.
pub(super) fn varied(variant: &Variant, written: &[String]) -> Result<Vec<Alternatives>> {
    let keys = varied_keys(written)?;
    if keys.iter().fold(1_usize, |count, (_, values)| count.saturating_mul(values.len() + 1)) > limits::TUNED_RULES {
        let error = Error::new(format!("`tune` tries at most {} sets of rules", text::thousands(limits::TUNED_RULES)));
        return Err(error.help("vary fewer values; those of several keys multiply"));
    }
    let of_key = |(key, values): &(&str, Vec<String>)| -> Result<Alternatives> {
        let mut others: Vec<(String, f64)> = Vec::new();
        for value in values {
            let setting = format!("{key}={value}");
            let changed = variant.with_changes(&[Change::assignment("values", &setting)?])?;
            if let Some(distance) = distance(variant.rules(), changed.rules()) {
                others.push((setting, distance));
            }
        }
        let mut distances: Vec<f64> = others.iter().map(|&(_, distance)| distance).collect();
        distances.sort_by(f64::total_cmp);
        distances.dedup();
        let steps = |distance: f64| distances.partition_point(|&other| other <= distance);
        Ok(others
            .iter()
            .map(|(setting, distance)| Candidate { set: vec![setting.clone()], steps: steps(*distance) })
            .collect())
    };
    keys.iter().map(of_key).collect()
}

/// How far the key that was changed last has moved: 0 if it is no number, and `None` if it is as it was.
fn distance(before: &Rules, after: &Rules) -> Option<f64> {
    let key = after.changed.last().map_or("", |(key, _)| key);
    let [old, new] = [before, after].map(|rules| match (key, key.strip_prefix("params.")) {
        ("deck.ranks", _) => rules.ranks().names().len().to_string(),
        (_, Some(name)) => rules.params.get(name).map(ToString::to_string).unwrap_or_default(),
        _ if key.starts_with("house_rules.") => house_rule_param(rules, key).unwrap_or_default(),
        _ => rules.written(key),
    });
    let script = |rules: &Rules| rules.script.as_ref().map(|script| script.text.clone());
    // Numbered ranks stand for a list of as many.
    let is_renumbered: bool = key == "deck.ranks" && old == new && !after.written(key).starts_with('[');
    let is_same = is_renumbered || (before.to_json() == after.to_json() && script(before) == script(after));
    (!is_same).then(|| match (numbers::decimal(&old), numbers::decimal(&new)) {
        (Some(old), Some(new)) => (new - old).abs(),
        // A limit where there was none changes less, the higher it is.
        (None, Some(new)) => -new,
        _ => 0.0,
    })
}

/// The value at a path such as `house_rules.steal.count`, which is in its standard spelling.
fn house_rule_param(rules: &Rules, path: &str) -> Option<String> {
    let (name, param) = path.strip_prefix("house_rules.")?.split_once('.')?;
    let rule = rules.house_rules.iter().find(|rule| text::snake_case(&rule.name) == name)?;
    rule.params.iter().find(|(own, _)| text::snake_case(own) == param).map(|(_, value)| value.to_string())
}
