//! Rules that are known to work. Only `validate` makes them.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::sentence::Sentence;
use super::zone::BUILT_IN;
use super::{AddedRule, DeclaredZone, Face, Seat, Seats, Strategy, Zone};
use crate::base::{Error, Result, Source, text};
use crate::cards::own::OwnCards;
use crate::cards::show::{Drawing, Show};
use crate::cards::{Card, Deal, Deck, Multiset, Ranks};

#[derive(Debug)]
pub struct Rules {
    pub edition: Edition,
    /// Whether these are a saved game's rules, which are not held to the checks for likely mistakes.
    pub is_trusted: bool,
    pub name: String,
    pub description: String,
    /// By seat.
    pub names: Vec<String>,
    /// Each team, and each player without one, in order of their first seats.
    pub sides: Vec<Seats>,
    /// By seat: the side that it is on.
    pub(super) side_of: Vec<Seats>,
    pub deck: Deck,
    /// Cards of its own, before `deck.edits`.
    pub cards_as_read: Option<OwnCards>,
    pub show: Option<Show>,
    /// By rank; empty without `show`.
    pub drawings: Vec<Drawing>,
    pub deal: Deal,
    /// The columns that the widest card in play takes on a terminal.
    pub card_width: usize,
    /// Whether any card in play has a suit.
    pub has_suits: bool,
    pub zones: Vec<DeclaredZone>,
    pub flip: usize,
    pub tie: Tie,
    pub hand: Hand,
    /// By seat.
    pub strategies: Vec<Strategy>,
    pub war: War,
    pub pickup: Pickup,
    pub points: Points,
    pub end: End,
    pub series: Option<Series>,
    pub pace: Pace,
    pub script: Option<Arc<Source>>,
    pub params: Map<String, Value>,
    /// That of the game's own script.
    pub sentence: Option<Sentence>,
    pub house_rules: Vec<AddedRule>,
    /// The keys that were set after the rules were named, with their values as typed.
    pub changed: Vec<(String, String)>,
    /// Every key's final value, by its path.
    pub(super) values: Map<String, Value>,
}

/// Which meaning rules and scripts have. A saved game keeps the one that it was played under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    /// That of saved games of versions 1 and 2. `docs/formats.md` lists how it differs.
    First,
    /// That of a saved game of version 3 whose strategies read `game.state`, of which they were shown more.
    Second,
    #[default]
    Current,
}

/// Defines an enum together with the word that a rule file uses for each variant.
macro_rules! words {
    ($name:ident { $($variant:ident = $word:literal),+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),+];
            pub(super) const WORDS: &[&str] = &[$($word),+];
        }
    };
}

words!(Tie { War = "war", Discard = "discard", Carry = "carry", Back = "back" });
words!(FoughtBy { Tied = "tied", Everyone = "everyone" });
words!(WhenShort { Out = "out", StakeLess = "stake_less", LastCard = "last_card", Draw = "draw" });
words!(Destination { Bottom = "bottom", WonPile = "won_pile", ScorePile = "score_pile" });
words!(Measure { Cards = "cards", Points = "points", Tricks = "tricks" });
words!(PlayFor { Win = "win", Points = "points" });
words!(Order {
    Random = "random",
    Seat = "seat",
    WinnerFirst = "winner_first",
    WinnerLast = "winner_last",
    Played = "played",
    NewestFirst = "newest_first",
    HighFirst = "high_first",
    Chosen = "chosen"
});

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    /// 0 for no hand.
    pub size: usize,
    pub is_open: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct War {
    pub stake: usize,
    pub fought_by: FoughtBy,
    pub when_short: WhenShort,
}

#[derive(Clone, Copy, Debug)]
pub struct Pickup {
    pub to: Destination,
    pub order: Order,
    pub shuffle_won_pile: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Points {
    pub trick: i64,
    pub war: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct End {
    pub first_out: bool,
    pub tricks_won: Option<i64>,
    pub points: Option<i64>,
    pub after_tricks: Option<u64>,
    pub after_millis: Option<u64>,
    pub winner_by: Measure,
    pub play_for: PlayFor,
    pub give_up_after: u64,
}

/// The games of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    BestOf(usize),
    Rounds(usize),
}

/// Table time in milliseconds, so that sums are exact.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub flip: u64,
    pub stake: u64,
    pub shuffle: u64,
}

pub const MILLIS_PER_MINUTE: f64 = 60_000.0;

pub fn minutes(millis: u64) -> f64 {
    millis as f64 / MILLIS_PER_MINUTE
}

impl Rules {
    #[inline]
    pub fn players(&self) -> usize {
        self.names.len()
    }

    #[inline]
    pub fn seats(&self) -> Seats {
        Seats::all(self.players())
    }

    pub fn ranks(&self) -> &Ranks {
        &self.deck.ranks
    }

    pub fn name_of(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    pub fn has_own_name(&self, seat: Seat) -> bool {
        self.name_of(seat) != seat.default_name()
    }

    pub fn has_teams(&self) -> bool {
        self.sides.len() < self.players()
    }

    #[inline]
    pub fn side_of(&self, seat: Seat) -> Seats {
        self.side_of[seat.index()]
    }

    /// Whether all of `seats` are on the same side. That is also true if there are none.
    #[inline]
    pub fn are_one_side(&self, seats: Seats) -> bool {
        seats.first().is_none_or(|seat| seats.without(self.side_of(seat)).is_empty())
    }

    /// What it means to be ahead under these rules.
    pub fn lead_measure(&self) -> Measure {
        match (self.end.tricks_won, self.end.points, self.series) {
            (Some(_), ..) => Measure::Tricks,
            (_, Some(_), _) | (.., Some(Series::Rounds(_))) => Measure::Points,
            _ => self.end.winner_by,
        }
    }

    #[inline]
    pub fn strategy(&self, seat: Seat) -> &Strategy {
        &self.strategies[seat.index()]
    }

    /// The seats that people play.
    pub fn people(&self) -> Seats {
        self.seats().those(|seat| matches!(self.strategy(seat), Strategy::Human))
    }

    /// The seat whose view the screen shows, if exactly one person plays. Otherwise it shows an onlooker's view.
    pub fn screen_viewer(&self) -> Option<Seat> {
        self.people().first().filter(|_| self.people().is_single())
    }

    /// Whether the keys alone can lead to a choice.
    pub fn may_ask(&self) -> bool {
        self.hand.size > 0 || self.pickup.order == Order::Chosen
    }

    /// The key of a seat's handicap. It names the seat as the rules do already, or else by name if that can be typed.
    pub fn handicap_key(&self, seat: Seat) -> String {
        let mut written = self.values["handicap"].as_object().into_iter().flat_map(Map::keys);
        let name = self.name_of(seat);
        let is_plain = name.chars().all(char::is_alphabetic)
            && Seat::parse(&name.to_lowercase(), &self.names).is_ok_and(|found| found == seat);
        match written.find(|written| Seat::parse(written, &self.names).is_ok_and(|other| other == seat)) {
            Some(written) if *written != name.to_lowercase() => format!("handicap.{written}"),
            _ if is_plain => format!("handicap.{name}"),
            _ => format!("handicap.{seat}"),
        }
    }

    /// The game's own script, and those of its house rules.
    pub fn scripts(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.script.iter().chain(self.house_rules.iter().flat_map(|rule| &rule.script))
    }

    /// Only these are saved or exported. Any other is nothing but keys, which are then the game's own.
    pub fn scripted_house_rules(&self) -> impl Iterator<Item = &AddedRule> {
        self.house_rules.iter().filter(|rule| rule.script.is_some())
    }

    /// The `deal` key, if it is set.
    pub fn written_deal(&self) -> Option<&str> {
        self.values["deal"].as_str()
    }

    /// Whether every card that is dealt goes into a hand that all can see.
    pub fn is_deal_open(&self) -> bool {
        self.hand.is_open && self.deal.pile_sizes().all(|size| size <= self.hand.size)
    }

    /// A zone by its name, in any spelling that a key allows.
    pub fn zone(&self, name: &str, seat: Option<Seat>) -> Result<Zone> {
        let owner = seat.unwrap_or(Seat::from_index(0));
        let find = |name: &str| {
            Some(match name {
                "pot" => Zone::Pot,
                "discard" => Zone::Discard,
                "aside" => Zone::Aside,
                "pile" => Zone::Pile(owner),
                "hand" => Zone::Hand(owner),
                "won" => Zone::Won(owner),
                _ => {
                    let index = self.zones.iter().position(|zone| zone.name == name)?;
                    Zone::Declared(index as u8, self.zones[index].is_each_players.then_some(owner))
                }
            })
        };
        let zone = find(name).or_else(|| find(&text::snake_case(name))).ok_or_else(|| {
            let names = self.zones.iter().map(|zone| zone.name.as_str()).chain(BUILT_IN);
            let help = format!("declare it in the rule file, as in `zones: {{{name}: {{}}}}`");
            Error::new(format!("there is no zone `{name}`")).suggest(name, names, help)
        })?;
        match (zone.seat(), seat) {
            (Some(_), None) => Err(Error::new(format!("each player has a zone `{name}`"))
                .help(format!("say whose: `game.zone(\"{name}\", seat)`"))),
            (None, Some(_)) => Err(Error::new(format!("the zone `{name}` is shared, so it has no seat"))
                .help(format!("write `game.zone(\"{name}\")`; `each_player: true` gives every player one"))),
            _ => Ok(zone),
        }
    }

    pub fn zone_name(&self, zone: Zone) -> &str {
        match zone {
            Zone::Pot => "pot",
            Zone::Discard => "discard",
            Zone::Aside => "aside",
            Zone::Pile(_) => "pile",
            Zone::Hand(_) => "hand",
            Zone::Won(_) => "won",
            Zone::Declared(index, _) => &self.zones[usize::from(index)].name,
        }
    }

    /// Every declared zone, with one for each seat where each player has it.
    pub fn declared_zones(&self) -> impl Iterator<Item = Zone> {
        (0..).zip(&self.zones).flat_map(|(index, zone)| {
            (0..zone.cards.len())
                .map(move |seat| Zone::Declared(index, zone.is_each_players.then_some(Seat::from_index(seat))))
        })
    }

    /// Whether everyone can see all its cards. The pot has cards of both kinds.
    pub fn is_face_up(&self, zone: Zone) -> bool {
        match zone {
            Zone::Discard => true,
            Zone::Pot | Zone::Aside | Zone::Pile(_) => false,
            Zone::Hand(_) => self.hand.is_open,
            Zone::Won(_) => self.pickup.to == Destination::ScorePile,
            Zone::Declared(index, _) => self.zones[usize::from(index)].face == Face::Up,
        }
    }

    /// Whether `viewer` can see all its cards. `None` is an onlooker.
    pub fn is_visible_to(&self, viewer: Option<Seat>, zone: Zone) -> bool {
        let is_for_owner = match zone {
            Zone::Hand(_) => true,
            Zone::Declared(index, _) => self.zones[usize::from(index)].face == Face::Owner,
            _ => false,
        };
        (is_for_owner && zone.seat() == viewer) || self.is_face_up(zone)
    }

    /// Every zone but the pot.
    pub fn stacks(&self) -> impl Iterator<Item = Zone> {
        let own = self.seats().iter().flat_map(|seat| [Zone::Hand(seat), Zone::Pile(seat), Zone::Won(seat)]);
        own.chain([Zone::Aside, Zone::Discard]).chain(self.declared_zones())
    }

    /// Every card in play, and the rest of a deck of its own that a fixed deal leaves out.
    pub fn printed_cards(&self) -> Vec<Card> {
        let mut cards: Vec<Card> = self.cards().collect();
        if self.ranks().own.is_some() {
            let mut in_play: Multiset = cards.iter().copied().collect();
            cards.extend(self.deck.cards().into_iter().filter(|&card| !in_play.take(card)));
        }
        cards
    }

    /// Every card that some seed could bring into play.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.deal.cards().chain(self.zones.iter().flat_map(|zone| zone.cards.iter().flatten().copied()))
    }

    /// Those and the deck's, once each. A fixed deal may leave out cards of the deck, and may have others.
    pub fn distinct_cards(&self) -> Vec<Card> {
        self.cards().chain(self.deck.cards()).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

impl Pickup {
    #[inline]
    pub fn is_shuffled_later(self) -> bool {
        self.to == Destination::WonPile && self.shuffle_won_pile
    }

    /// Whether the order of a pickup can show in later play.
    #[inline]
    pub fn order_matters(self) -> bool {
        self.to != Destination::ScorePile && !self.is_shuffled_later()
    }

    pub fn draws_on_chance(self) -> bool {
        self.is_shuffled_later() || (self.order == Order::Random && self.order_matters())
    }
}

impl Points {
    pub fn are_scored(self) -> bool {
        self.trick != 0 || self.war != 0
    }
}

impl End {
    /// Whether anything but running out of cards, or `give_up_after`, can end a game.
    #[inline]
    pub fn has_target(&self) -> bool {
        self.tricks_won.is_some() | self.points.is_some() | self.after_tricks.is_some() | self.after_millis.is_some()
    }
}
