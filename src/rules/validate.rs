//! The one way from a [`Draft`] to [`Rules`]: it refuses rules that cannot work.

use serde_json::{Map, Value};
use unicode_width::UnicodeWidthStr;

use super::keys::KEYS;
use super::origin::Origin;
use super::{
    Destination, Draft, Edition, End, FoughtBy, Hand, MILLIS_PER_MINUTE, Measure, Order, Pace, Pickup, PlayFor, Points,
    Rules, Seat, Seats, Series, Strategy, Tie, War, WhenShort, handicap_key, keys, own_deck, zones_key,
};
use crate::base::{Error, Result, limits, text};
use crate::cards::own::OwnCards;
use crate::cards::show::Show;
use crate::cards::{Deal, Deck, Ranks, notation};

impl Draft {
    /// One for each of the players called `names`. A short list starts again.
    fn strategies_by_seat(&self, names: &[String]) -> Result<Vec<Strategy>> {
        let listed = self.strategies.as_deref().unwrap_or(&[Strategy::Random]);
        // A later file or override may seat fewer players than the list was written for.
        let is_outdated = self.layer("players").max(self.layer("deal")) > self.layer("strategies");
        if listed.len() > names.len() && !is_outdated && !self.is_trusted {
            let error = Error::new(format!("{} strategies are listed for {} players", listed.len(), names.len()));
            return Err(self.blame("strategies", error.help("the list is by seat: shorten it, or set `players`")));
        }
        let mut by_seat: Vec<Strategy> = listed.iter().cycle().take(names.len()).cloned().collect();
        for person in &self.people {
            let seat = Seat::parse(person, names).map_err(|error| error.note("it was given to a person to play"))?;
            by_seat[seat.index()] = Strategy::Human;
        }
        Ok(by_seat)
    }

    /// Reads the script, and checks that the rules can work.
    pub fn finish(&mut self) -> Result<Rules> {
        self.read_files()?;
        rules(self)
    }
}

fn rules(draft: &Draft) -> Result<Rules> {
    let value_of =
        |key: &keys::Key| draft.settings.get(key.path).map_or_else(|| key.default(), |set| set.value.clone());
    let mut given = Given { draft, values: KEYS.iter().map(|key| (key.path.to_owned(), value_of(key))).collect() };
    let house_rules = draft.added_rules()?;
    let (cards_as_read, edited) =
        own_deck::read(draft, &house_rules, &mut given.values)?.map(|own| (own.as_read, own.edited)).unzip();
    let deck = given.deck(edited)?;
    let show = given.values["deck.show"].is_string().then(|| given.word("deck.show", Show::WORDS, Show::ALL));
    let drawings = show.map_or(Ok(Vec::new()), |show| show.drawings(deck.ranks.names()));
    let drawings = drawings.map_err(|error| draft.blame("deck.show", error))?;
    let fixed = given.fixed_deal(&deck)?;
    let names = given.names(fixed.as_ref())?;
    let side_of = given.side_of_each(&names)?;
    let flip = given.count("flip");
    let hand = given.hand(flip)?;
    let strategies = draft.strategies_by_seat(&names)?;
    given.values["handicap"] = zones_key::without_nulls(&given.values["handicap"]);
    let deal = given.deal(fixed, &deck, &names, flip)?;
    let mut sides = side_of.clone();
    sides.sort_by_key(|side| side.first());
    sides.dedup();
    let name = given.text("name").or(draft.stem.clone()).unwrap_or_else(|| "Classic War".into());
    let written_zones = zones_key::without_nulls(&given.values["zones"]);
    let zones = zones_key::declared(&written_zones, &deck, names.len(), limits::CARDS - deal.cards_dealt());
    let mut rules = Rules {
        edition: draft.edition,
        is_trusted: draft.is_trusted,
        name: name.chars().take(limits::NAME_CHARS).collect(),
        description: given.text("description").unwrap_or_default(),
        names,
        sides,
        side_of,
        deck,
        cards_as_read,
        show,
        drawings,
        deal,
        card_width: 0,
        has_suits: false,
        zones: zones.map_err(|error| draft.blame("zones", error))?,
        flip,
        tie: given.word("tie", Tie::WORDS, Tie::ALL),
        hand,
        strategies,
        war: War {
            stake: given.count("war.stake"),
            fought_by: given.word("war.fought_by", FoughtBy::WORDS, FoughtBy::ALL),
            when_short: given.word("war.when_short", WhenShort::WORDS, WhenShort::ALL),
        },
        pickup: Pickup {
            to: given.word("pickup.to", Destination::WORDS, Destination::ALL),
            order: given.word("pickup.order", Order::WORDS, Order::ALL),
            shuffle_won_pile: given.values["pickup.shuffle_won_pile"] == true,
        },
        points: Points { trick: given.whole("points.trick").unwrap_or(0), war: given.whole("points.war").unwrap_or(0) },
        end: End {
            first_out: given.values["end.first_out"] == true,
            tricks_won: given.whole("end.tricks_won"),
            points: given.whole("end.points"),
            after_tricks: given.values["end.after_tricks"].as_u64(),
            after_millis: given.millis("end.after_minutes", MILLIS_PER_MINUTE),
            winner_by: given.word("end.winner_by", Measure::WORDS, Measure::ALL),
            play_for: given.word("end.play_for", PlayFor::WORDS, PlayFor::ALL),
            give_up_after: given.count("end.give_up_after") as u64,
        },
        series: given.series(),
        pace: Pace {
            flip: given.pace("pace.flip"),
            stake: given.pace("pace.stake"),
            shuffle: given.pace("pace.shuffle"),
        },
        script: draft.script.clone(),
        params: draft.params.clone(),
        sentence: draft.sentence()?,
        house_rules,
        changed: draft.changed.clone(),
        values: given.values,
    };
    rules.card_width = rules.cards().map(|card| rules.ranks().spell(card).width()).max().unwrap_or(0);
    let has_suits = rules.cards().any(|card| card.suit().is_some());
    rules.has_suits = has_suits;
    rules.values["zones"] = written_zones;
    let listed = draft.strategies.as_ref().filter(|_| draft.people.is_empty()).unwrap_or(&rules.strategies);
    rules.values["strategies"] = listed.iter().take(rules.players()).map(Strategy::to_value).collect();
    let is_named = rules.values["players"].is_array();
    rules.values["players"] = if is_named { rules.names.clone().into() } else { rules.players().into() };
    rules.values["name"] = rules.name.clone().into();
    rules.values["description"] = rules.description.clone().into();
    check_sentences(draft, &mut rules)?;
    rules.values["params"] = rules.params.clone().into();
    let house_rules =
        rules.scripted_house_rules().map(|rule| (rule.name.clone(), serde_json::json!({"rule": rule.written_out()})));
    rules.values["house_rules"] = house_rules.collect::<Map<_, _>>().into();
    Ok(rules)
}

fn check_sentences(draft: &Draft, rules: &mut Rules) -> Result<()> {
    let ranks = &rules.deck.ranks;
    if let Some(sentence) = rules.sentence.as_ref().filter(|_| !rules.is_trusted) {
        sentence.check(&mut rules.params, ranks, "params").map_err(|error| draft.blame("sentence", error))?;
    }
    if !rules.house_rules.is_empty() {
        let cards = rules.distinct_cards();
        rules.house_rules.iter_mut().try_for_each(|rule| rule.check(ranks, &cards))?;
    }
    Ok(())
}

/// Every key's value, written or default, in the standard form that `values` gave it.
struct Given<'a> {
    draft: &'a Draft,
    values: Map<String, Value>,
}

impl Given<'_> {
    fn text(&self, path: &str) -> Option<String> {
        self.values[path].as_str().map(|written| text::clean(written.trim()))
    }

    fn whole(&self, path: &str) -> Option<i64> {
        self.values[path].as_i64()
    }

    fn count(&self, path: &str) -> usize {
        self.whole(path).unwrap_or(0) as usize
    }

    fn millis(&self, path: &str, per_unit: f64) -> Option<u64> {
        self.values[path].as_f64().map(|amount| (amount * per_unit).round() as u64)
    }

    fn pace(&self, path: &str) -> u64 {
        self.millis(path, 1000.0).unwrap_or(0)
    }

    fn word<T: Copy>(&self, path: &str, words: &[&str], all: &[T]) -> T {
        all[words.iter().position(|word| self.values[path] == *word).expect("a word is checked when it is read")]
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        let item = |item: &Value| item.as_str().map_or_else(|| item.to_string(), String::from);
        Some(self.values[path].as_array()?.iter().map(item).collect())
    }

    /// 0 for a key that nobody set.
    fn layer(&self, path: &str) -> usize {
        self.draft.layer(path)
    }

    /// Of keys that disagree, the one that was set last is the likely slip.
    fn blame_latest(&self, paths: &[&str], error: Error) -> Error {
        self.draft.blame(paths.iter().max_by_key(|path| self.layer(path)).unwrap_or(&""), error)
    }

    fn ranks(&self, own: Option<OwnCards>) -> Result<Ranks> {
        if let Some(own) = own {
            return Ok(Ranks::of_own(own));
        }
        let numbered = || (1..=self.count("deck.ranks")).map(|rank| rank.to_string()).collect();
        let names = self.list("deck.ranks").unwrap_or_else(numbered);
        Ranks::new(&names, self.draft.edition != Edition::First).map_err(|error| self.draft.blame("deck.ranks", error))
    }

    fn deck(&self, own: Option<OwnCards>) -> Result<Deck> {
        let deck = Deck {
            ranks: self.ranks(own)?,
            suits: self.count("deck.suits"),
            copies: self.count("deck.copies"),
            jokers: self.count("deck.jokers"),
        };
        if deck.size() > limits::CARDS {
            let size = text::thousands(deck.size());
            let most = text::thousands(limits::CARDS);
            let error = Error::new(format!("this deck has {size} cards, and the limit is {most}"));
            return Err(self.blame_latest(&["deck.cards", "deck.ranks", "deck.jokers", "deck.copies"], error));
        }
        Ok(deck)
    }

    fn fixed_deal(&mut self, deck: &Deck) -> Result<Option<Deal>> {
        let Some(written) = self.values["deal"].as_str() else { return Ok(None) };
        let origin = &self.draft.settings["deal"].origin;
        let names = self.list("players").unwrap_or_default();
        let stated = self.whole("players").map_or(names.len(), |count| count as usize);
        let context = notation::Context {
            names: &names,
            players: (self.layer("players") >= self.layer("deal")).then_some(stated),
            is_literal: matches!(origin, Origin::Saved),
        };
        let placed = |(error, span): notation::Fault| error.at(origin.place_within(written, span));
        let reading = notation::read_deal(deck, written, context).map_err(placed)?;

        if let Some(standard) = reading.rewritten {
            self.values["deal"] = standard.into();
        }
        Ok(Some(reading.deal))
    }

    fn deal(&mut self, fixed: Option<Deal>, deck: &Deck, names: &[String], flip: usize) -> Result<Deal> {
        let handicap = self.values["handicap"].as_object().filter(|handicap| !handicap.is_empty()).cloned();
        match (fixed, handicap) {
            (Some(deal), None) => self.with_deal_each(deal, flip),
            (None, None) => self.with_deal_each(self.ordinary_deal(deck, names.len(), flip)?, flip),
            (None, Some(handicap)) => {
                let share = self.with_deal_each(Deal::ordinary(deck, names.len()), flip)?.share();
                handicap_key::deal(&handicap, deck, names, share, flip)
                    .map_err(|error| self.draft.blame("handicap", error))
            }
            (Some(_), Some(_)) => {
                let error = Error::new("`handicap` cannot be used with `deal`, which says itself who gets what");
                Err(self.blame_latest(&["deal", "handicap"], error.help("set one of them to `null`")))
            }
        }
    }

    /// Gives each open pile `deal_each` cards. A deal that names all its cards takes the place of an earlier `deal_each`.
    fn with_deal_each(&mut self, deal: Deal, flip: usize) -> Result<Deal> {
        let each = self.count("deal_each");
        if each == 0 {
            return Ok(deal);
        }
        let refuse = |message: String, help: &str| {
            Err(self
                .blame_latest(&["deck.ranks", "players", "flip", "deal", "deal_each"], Error::new(message).help(help)))
        };
        let cards = text::counted(each, "card");
        if deal.open_piles() == 0 {
            if self.layer("deal_each") >= self.layer("deal") && deal.pile_sizes().any(|size| size != each) {
                return refuse(
                    format!("`deal_each` is {each}, but the deal has other piles"),
                    "set one of them to `null`",
                );
            }
            self.values["deal_each"] = Value::Null;
            Ok(deal)
        } else if deal.piles.iter().any(|pile| pile.open && !pile.named.is_empty()) {
            let help = "name all of that pile's cards, or none; `handicap` gives a player certain cards";
            refuse(format!("under `deal_each`, a `*` is a whole pile of {cards}"), help)
        } else if each > deal.share() {
            let message = format!("there are cards enough to deal {} each, and `deal_each` is {each}", deal.share());
            refuse(message, "deal fewer, or use more cards, as with `deck.copies`")
        } else if each < flip {
            refuse(format!("a pile of {cards} is too small for a flip of {flip}"), "make `deal_each` at least `flip`")
        } else {
            Ok(Deal { each: Some(each), ..deal })
        }
    }

    fn ordinary_deal(&self, deck: &Deck, players: usize, flip: usize) -> Result<Deal> {
        if deck.size() / players < flip {
            let size = text::counted(deck.size(), "card");
            let each = text::counted(flip, "card");
            let error = Error::new(format!("a deck of {size} cannot give {players} players {each} each to flip"));
            let error = error.help("use more cards, as with `deck.copies`, or fewer players");
            return Err(self.blame_latest(&["deck.cards", "deck.suits", "deck.ranks", "players", "flip"], error));
        }
        Ok(Deal::ordinary(deck, players))
    }

    fn hand(&self, flip: usize) -> Result<Hand> {
        let size = self.count("hand.size");
        if (1..flip).contains(&size) {
            let error = Error::new(format!("a hand of {size} is too small for a flip of {flip}"));
            return Err(self.blame_latest(&["flip", "hand.size"], error.help("make `hand.size` at least `flip`")));
        }
        Ok(Hand { size, is_open: self.values["hand.open"] == true })
    }

    fn series(&self) -> Option<Series> {
        match self.whole("match.best_of") {
            Some(games) => Some(Series::BestOf(games as usize)),
            None => self.whole("match.rounds").map(|games| Series::Rounds(games as usize)),
        }
    }

    fn teams(&self) -> Vec<Vec<Value>> {
        serde_json::from_value(self.values["teams"].clone()).unwrap_or_default()
    }

    /// A member of a team is a seat's number, or a player's name in any letter case.
    fn seat_of(&self, member: &Value, names: &[String]) -> Result<Seat> {
        let found = match member.as_str() {
            Some(name) => Seat::called(name, names).ok_or_else(|| {
                let error = Error::new(format!("`teams` has `{name}`, who is not a player"));
                error.suggest(name, names.iter().map(String::as_str), "list everyone's name under `players`")
            }),
            None => member.as_i64().and_then(|number| Seat::numbered(number, names.len())).ok_or_else(|| {
                Error::new(format!("`teams` has a seat {member}, but there are {} players", names.len()))
                    .help("change `teams` or the number of players; `teams: null` means no teams")
            }),
        };
        found.map_err(|error| self.draft.blame("teams", error))
    }

    /// The name of each player. A deal, or else `teams`, decides how many play if it was set in a later file or override
    /// than `players` was.
    fn names(&self, deal: Option<&Deal>) -> Result<Vec<String>> {
        let mut names = self.list("players").unwrap_or_default();
        let stated = self.whole("players").map_or(names.len(), |count| count as usize);
        let overrules = |path: &str| self.layer(path) > self.layer("players");
        let count = match deal.map(|deal| deal.piles.len()) {
            Some(piles) if piles == stated || overrules("deal") => piles,
            Some(piles) => {
                let error = Error::new(format!("there are {stated} players, but the deal has {piles} piles"));
                return Err(self.draft.blame("players", error.help("make them agree, or leave `players` out")));
            }
            None if overrules("teams") => self
                .teams()
                .iter()
                .flatten()
                .filter_map(Value::as_u64)
                .fold(stated, |most, seat| most.max(seat as usize)),
            None => stated,
        };
        names.truncate(count);
        names.extend((names.len()..count).map(|index| Seat::from_index(index).default_name()));
        Ok(names)
    }

    fn side_of_each(&self, names: &[String]) -> Result<Vec<Seats>> {
        let players = names.len();
        let refuse = |message: String, help: &str| Err(self.draft.blame("teams", Error::new(message).help(help)));
        let mut side_of: Vec<Seats> = Seats::all(players).iter().map(Seats::only).collect();
        let mut placed = Seats::NONE;
        for team in self.teams() {
            let seats = team.iter().map(|member| self.seat_of(member, names)).collect::<Result<Vec<_>>>()?;
            let side: Seats = seats.iter().copied().collect();
            for seat in seats {
                if placed.contains(seat) {
                    return refuse(format!("seat {seat} is in `teams` twice"), "each seat has at most one team");
                }
                placed = placed.with(Seats::only(seat));
                side_of[seat.index()] = side;
            }
        }
        if side_of[0].len() == players {
            return refuse("everyone is on one team, so there is nobody to beat".into(), "make two: [[1, 3], [2, 4]]");
        }
        Ok(side_of)
    }
}
