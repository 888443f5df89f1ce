//! The table of rule keys. Checking, defaults, completion, export and the schema all read it.

use serde_json::Value;

use super::{Destination, FoughtBy, Measure, Order, PlayFor, STRATEGY_NAMES, Tie, WhenShort};
use crate::base::{Error, limits, text};

pub struct Key {
    pub path: &'static str,
    pub kind: Kind,
    /// As JSON.
    default: &'static str,
    pub meaning: &'static str,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Flag,
    Word(&'static [&'static str]),
    Whole(i64, i64),
    Decimal(f64, f64),
    Players,
    Teams,
    Ranks,
    Cards,
    Headings,
    Edits,
    Deal,
    Zones,
    Strategies,
    Params,
    Tests,
}

const CARDS: i64 = limits::CARDS as i64;
const POINTS: Kind = Kind::Whole(-limits::AMOUNT, limits::AMOUNT);
const TRICKS: Kind = Kind::Whole(1, limits::TRICKS);
const GAMES: Kind = Kind::Whole(1, limits::MATCH_GAMES);
const SECONDS: Kind = Kind::Decimal(0.0, 3600.0);
const STANDARD_RANKS: &str = r#"[2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K", "A"]"#;

const fn key(path: &'static str, kind: Kind, default: &'static str, meaning: &'static str) -> Key {
    Key { path, kind, default, meaning }
}

#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    key("name", Kind::Text, "null", "What the rules are called. The default is the file's name."),
    key("description", Kind::Text, r#""""#, "The rule in a sentence or two."),
    key("extends", Kind::Text, "null", "A preset, or the path of a rule file, to start from."),
    key("players", Kind::Players, "2", "How many play, or a list of their names."),
    key("teams", Kind::Teams, "null", "Seats or names by team, as in [[1, 3], [2, 4]]."),
    key("deck.ranks", Kind::Ranks, STANDARD_RANKS, "The ranks, weakest first. A number N means 1 to N."),
    key("deck.suits", Kind::Whole(1, 4), "4", "How many suits, taken from S H D C."),
    key("deck.copies", Kind::Whole(1, CARDS), "1", "How many such decks are shuffled together."),
    key("deck.jokers", Kind::Whole(0, CARDS), "0", "Jokers in the whole deck. They are above every rank."),
    key("deck.cards", Kind::Cards, "null", "Cards of your own: a list of names, a list of cards with attributes, or the path of a CSV, .xlsx or .ods table."),
    key("deck.cards_text", Kind::Text, "null", "A CSV table of cards, written out in the rule file."),
    key("deck.name_from", Kind::Headings, "null", "The heading of the column that names the cards, or a list of headings to join."),
    key("deck.value_from", Kind::Text, "null", "The heading of the column that decides tricks."),
    key("deck.in_order", Kind::Flag, "false", "Whether the cards are listed from weakest to strongest."),
    key("deck.edits", Kind::Edits, "{}", "Changes to single cards of your own, as in {Otter: {speed: 14}}."),
    key("deal", Kind::Deal, "null", "Fixed piles, top card first, as in \"AS KD / KH *\"."),
    key("zones", Kind::Zones, "{}", "More places for cards, which a script moves them to and from."),
    key("hand.size", Kind::Whole(0, CARDS), "0", "Cards that each player holds, and chooses every flip from."),
    key("hand.open", Kind::Flag, "false", "Whether everyone can see the hands."),
    key("strategies", Kind::Strategies, r#"["random"]"#, "Who makes each seat's choices: first, random, highest, lowest, beginner, search, human or a Rhai file."),
    key("flip", Kind::Whole(1, CARDS), "1", "Cards that each player turns up for one comparison."),
    key("tie", Kind::Word(Tie::WORDS), r#""war""#, "Whether a tie starts a war, or its cards leave the game, stay in the pot, or go back."),
    key("war.stake", Kind::Whole(0, limits::STAKE), "3", "Cards laid face down before the deciding flip."),
    key("war.fought_by", Kind::Word(FoughtBy::WORDS), r#""tied""#, "Who takes part in a war."),
    key("war.when_short", Kind::Word(WhenShort::WORDS), r#""out""#, "What happens to a player with too few cards for a war."),
    key("pickup.to", Kind::Word(Destination::WORDS), r#""bottom""#, "Where won cards go."),
    key("pickup.order", Kind::Word(Order::WORDS), r#""random""#, "The order in which won cards are picked up."),
    key("pickup.shuffle_won_pile", Kind::Flag, "true", "Whether a won pile is shuffled when it is turned over."),
    key("points.trick", POINTS, "0", "Points for taking a trick."),
    key("points.war", POINTS, "0", "Extra points for each war in that trick."),
    key("end.first_out", Kind::Flag, "false", "Stop and count as soon as one player is out."),
    key("end.tricks_won", TRICKS, "null", "The first side to take this many tricks wins."),
    key("end.points", Kind::Whole(1, limits::AMOUNT), "null", "The first side to reach this score wins."),
    key("end.after_tricks", TRICKS, "null", "Stop and count after this many tricks."),
    key("end.after_minutes", Kind::Decimal(0.01, 1e9), "null", "Stop and count after this much table time."),
    key("end.winner_by", Kind::Word(Measure::WORDS), r#""cards""#, "What is counted when play stops early."),
    key("end.play_for", Kind::Word(PlayFor::WORDS), r#""win""#, "What a good player is after: to win, or as many points as possible, as in a betting game."),
    key("end.give_up_after", TRICKS, "1000000", "Tricks after which a game is called unfinished."),
    key("match.best_of", GAMES, "null", "Play up to this many games. Most games wins."),
    key("match.rounds", GAMES, "null", "Play exactly this many games. Most points wins."),
    key("pace.flip", SECONDS, "3", "Seconds of table time for each comparison."),
    key("pace.stake", SECONDS, "1", "Seconds of table time for each layer of a stake."),
    key("pace.shuffle", SECONDS, "15", "Seconds of table time for each won pile shuffled."),
    key("script", Kind::Text, "null", "The path of a Rhai script."),
    key("script_text", Kind::Text, "null", "A Rhai script, written out in the rule file."),
    key("params", Kind::Params, "{}", "The script's settings, which it reads as params.name."),
    key("tests", Kind::Tests, "[]", "Games with the results that they must have."),
];

pub(super) const OWN_CARDS: [&str; 2] = ["deck.cards", "deck.cards_text"];
/// How one table is read, which says nothing of the next.
pub(super) const TABLE_READING: [&str; 4] = ["deck.name_from", "deck.value_from", "deck.in_order", "deck.edits"];
/// What own cards stand in place of.
pub(super) const STANDARD_CARDS: [&str; 3] = ["deck.ranks", "deck.suits", "deck.jokers"];

/// Setting either key of a pair clears the other.
pub(super) const EXCLUSIVE: [[&str; 2]; 4] =
    [OWN_CARDS, ["deck.value_from", "deck.in_order"], ["match.best_of", "match.rounds"], ["script", "script_text"]];

impl Key {
    pub fn default(&self) -> Value {
        serde_json::from_str(self.default).expect("every default in KEYS is JSON")
    }

    /// `war` and `stake`, for `war.stake`.
    pub fn section_and_name(&self) -> (Option<&'static str>, &'static str) {
        self.path.split_once('.').map_or((None, self.path), |(section, name)| (Some(section), name))
    }

    /// The values that can be listed in full.
    pub fn choices(&self) -> &'static [&'static str] {
        match self.kind {
            Kind::Word(words) => words,
            Kind::Flag => &["true", "false"],
            Kind::Strategies => &STRATEGY_NAMES,
            _ => &[],
        }
    }
}

pub fn find(path: &str) -> Option<&'static Key> {
    KEYS.iter().find(|key| key.path == path)
}

pub(super) fn in_section(section: &str) -> impl Iterator<Item = &'static Key> {
    KEYS.iter().filter(move |key| key.section_and_name().0 == Some(section))
}

/// The error for a path that is no key, pointing to the key that was most likely meant.
pub(super) fn unknown(path: &str) -> Error {
    let error = Error::new(format!("unknown key `{path}`"));
    let (section, name) = path.rsplit_once('.').unwrap_or(("", path));
    let mut beside: Vec<&str> = match section {
        "" => KEYS.iter().map(|key| key.section_and_name().0.unwrap_or(key.path)).collect(),
        _ => in_section(section).map(|key| key.section_and_name().1).collect(),
    };
    beside.dedup();
    let named = |name: &str| -> Vec<&Key> { KEYS.iter().filter(|key| key.section_and_name().1 == name).collect() };
    let elsewhere = |keys: Vec<&Key>| {
        let paths = text::list(keys.iter().map(|key| format!("`{}`", key.path)), "or");
        match keys[0].section_and_name() {
            (Some(section), name) => {
                format!("did you mean {paths}? In a file, `{name}:` is indented under `{section}:`")
            }
            (None, _) => format!("did you mean {paths}? In a file it is not indented"),
        }
    };
    let any_name = || text::nearest(name, KEYS.iter().map(|key| key.section_and_name().1));
    let exact = find(&path.replacen('_', ".", 1)).map_or_else(|| named(name), |key| vec![key]);
    error.help(if path == "seed" {
        "the seed is no rule: give it when you start a game".into()
    } else if !exact.is_empty() {
        elsewhere(exact)
    } else if let Some(near) = text::nearest(name, beside.iter().copied()) {
        format!("did you mean `{}{near}`?", &path[..path.len() - name.len()])
    } else if let Some(near) = any_name() {
        elsewhere(named(near))
    } else if beside.is_empty() {
        "the preset `classic` lists every key".into()
    } else {
        format!("the keys here are {}", text::list(beside, "and"))
    })
}
