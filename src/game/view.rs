//! The table as one seat sees it.

use serde::Serialize;

use super::Game;
use crate::base::Result;
use crate::cards::Card;
use crate::engine::{Event, Memory, Outcome, Table, shown_so_far};
use crate::render::text::{narration, question, score_label};
use crate::rules::{Destination, Seat, Series, Zone, minutes};
use crate::variant::GameEvent;
use crate::words;

/// All that one seat may see of a [`Game`], and nothing else. A hidden card is spelt `""`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct View {
    /// Counted from 1; `None` for an onlooker.
    pub seat: Option<usize>,
    /// Tricks played, through all the games of a match.
    pub trick: u64,
    /// In a match, as in "Round 2".
    pub game_name: Option<String>,
    /// Table time so far.
    pub minutes: f64,
    /// The table time at which play stops, if there is one.
    pub time_limit: Option<f64>,
    /// What it takes to be ahead: `card`, `point` or `trick`.
    pub measure: &'static str,
    /// Whether anything scores points.
    pub keeps_score: bool,
    /// In seat order.
    pub seats: Vec<SeatView>,
    /// How many cards are on the table.
    pub pot: usize,
    /// How many have left the game.
    pub discarded: usize,
    /// The declared zones, with one for each seat where each player has it.
    pub zones: Vec<ZoneView>,
    /// The latest finished trick.
    pub last_trick: Vec<ShownEvent>,
    /// What has happened since, if the next trick waits for a person.
    pub this_trick: Vec<ShownEvent>,
    /// The seat that it waits for.
    pub waiting_for: Option<usize>,
    /// The question, if it is for this seat.
    pub prompt: Option<Prompt>,
    /// `None` while play goes on.
    pub ending: Option<EndingView>,
}

/// One player's part of a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SeatView {
    /// `Player 1` and so on, unless the rules name them.
    pub name: String,
    /// Counted from 1; `None` if the rules have no teams.
    pub team: Option<usize>,
    /// As the key `strategies` has it.
    pub strategy: String,
    /// False once it is out.
    pub is_in: bool,
    /// Playable cards and score pile.
    pub cards: usize,
    /// The size of its pile.
    pub pile: usize,
    /// The size of its won pile or score pile; `None` if the rules have neither.
    pub won: Option<usize>,
    /// Oldest first.
    pub hand: Vec<String>,
    /// In all the games of a match.
    pub points: i64,
    /// In this game.
    pub tricks_won: u64,
    /// `None` unless it is a match of so many games to win.
    pub games_won: Option<i64>,
}

/// A declared zone in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ZoneView {
    /// As the rules call it.
    pub name: String,
    /// Whose it is; `None` if it is shared.
    pub seat: Option<usize>,
    /// How many cards it has.
    pub count: usize,
    /// Whether this seat can see them.
    pub is_visible: bool,
    /// Its cards, top first, if they are visible. Otherwise those that this seat has seen go into a zone of its own.
    pub cards: Vec<String>,
}

/// An event in a [`View`], with its words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ShownEvent {
    /// With hidden cards left out.
    pub event: GameEvent,
    /// What happened, if it is worth saying. The wording may change between versions.
    pub sentence: Option<String>,
    /// For each hand of a comparison: its working, such as `7 + 8 = 15`, or nothing.
    pub workings: Vec<String>,
}

/// A question for the seat of a [`View`]. [`Game::choose`] takes the place of an option.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Prompt {
    /// In words.
    pub question: String,
    /// At least two.
    pub options: Vec<PromptOption>,
}

/// One option of a [`Prompt`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PromptOption {
    /// A card's spelling, the title of a fact, a number or a word.
    pub label: String,
    /// Whether it is a card.
    pub is_card: bool,
}

/// How the game of a [`View`] ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct EndingView {
    /// Of the match, if it is one.
    pub outcome: Outcome,
    /// The seats of the winning side.
    pub winners: Vec<usize>,
    /// As in "Ana wins".
    pub verdict: String,
    /// As in "everyone else is out".
    pub reason: String,
}

impl Game {
    /// The game as a seat sees it, counted from 1; or with `None` as an onlooker does. If the next trick has a question for
    /// a person, the view is of the table at that question.
    ///
    /// ```
    /// use war_sandbox::{Game, Variant};
    ///
    /// let variant = Variant::from_yaml("deal: 2 K / Q 3\nhand: {size: 2}\nstrategies: [human, first]")?;
    /// let view = Game::new(&variant, 1)?.view(Some(1))?;
    /// assert_eq!([&view.seats[0].hand, &view.seats[1].hand], [&["2", "K"], &["", ""]]);
    /// assert_eq!(view.waiting_for, Some(1));
    /// # Ok::<(), war_sandbox::Error>(())
    /// ```
    pub fn view(&mut self, seat: Option<usize>) -> Result<View> {
        let rules = self.rules().clone();
        let viewer = seat.map(|seat| Seat::parse(&seat.to_string(), &rules.names)).transpose()?;
        if self.question().is_none() && !self.is_over() {
            self.find_question()?;
        }
        let latest = self.latest_events()?;
        let game = self.position();
        let table = self.table();
        let question = self.question();
        let so_far = question.map(|question| shown_so_far(&rules, viewer, &question.events)).unwrap_or_default();
        let memory = question.map_or_else(|| table.memory(viewer).into_owned(), |question| question.memory(viewer));
        let choice = question.map(|question| &question.choice);
        let with_words = |events: Vec<Event>| events.into_iter().map(|event| self.shown_event(event)).collect();
        Ok(View {
            seat,
            trick: self.trick(),
            game_name: rules
                .series
                .map(|_| words::game_name(&rules, question.map_or(game, |question| &question.before).game_number())),
            minutes: minutes(game.counts().millis),
            time_limit: rules.end.after_millis.map(minutes),
            measure: words::measure(rules.lead_measure()),
            keeps_score: self.variant().keeps_score(),
            seats: rules.seats().iter().map(|seat| self.seat_view(seat, viewer)).collect(),
            pot: table.pot.len(),
            discarded: table.discarded(),
            zones: rules.declared_zones().map(|zone| zone_view(table, zone, viewer, &memory)).collect(),
            last_trick: with_words(shown_so_far(&rules, viewer, &latest)),
            this_trick: with_words(so_far),
            waiting_for: choice.map(|choice| choice.seat.number()),
            prompt: choice.filter(|choice| Some(choice.seat) == viewer).map(|choice| Prompt {
                question: question::in_words(choice).to_owned(),
                options: Vec::from_iter(choice.options.iter().map(|option| PromptOption {
                    label: words::option(rules.ranks(), option),
                    is_card: option.card().is_some(),
                })),
            }),
            ending: game.ending().map(|ending| EndingView {
                outcome: ending.outcome(),
                winners: ending.winners.numbers(),
                verdict: words::verdict(&rules, ending),
                reason: words::reason(&rules, ending, table.given_reason()),
            }),
        })
    }

    fn seat_view(&self, seat: Seat, viewer: Option<Seat>) -> SeatView {
        let rules = self.rules();
        let table = self.table();
        let game = self.question().map_or(self.position(), |question| &question.before);
        let player = table.player(seat);
        let is_hand_visible = table.is_visible_to(viewer, Zone::Hand(seat));
        let earlier_points = game.score(seat).points - game.table().player(seat).score.points;
        SeatView {
            name: rules.name_of(seat).to_owned(),
            team: rules
                .sides
                .iter()
                .position(|side| side.contains(seat))
                .filter(|_| rules.has_teams())
                .map(|index| index + 1),
            strategy: rules.strategy(seat).to_string(),
            is_in: table.seats_in().contains(seat),
            cards: player.cards(),
            pile: table.zone_size(Zone::Pile(seat)),
            won: (rules.pickup.to != Destination::Bottom).then(|| table.zone_size(Zone::Won(seat))),
            hand: rules
                .ranks()
                .spell_all(player.hand().iter().map(|&card| if is_hand_visible { card } else { Card::HIDDEN })),
            points: earlier_points.saturating_add(player.score.points),
            tricks_won: player.score.tricks_won,
            games_won: matches!(rules.series, Some(Series::BestOf(_))).then(|| game.games_won(seat)),
        }
    }

    fn shown_event(&self, event: Event) -> ShownEvent {
        let shows_number = score_label::shows_number(self.variant());
        let hands = if let Event::Compare { hands, .. } = &event { hands.as_slice() } else { &[] };
        let workings: Vec<String> = hands.iter().map(|hand| score_label::text(hand, shows_number)).collect();
        ShownEvent {
            sentence: narration::sentence(self.rules(), &event, &workings),
            workings,
            event: GameEvent::of(self.rules(), event),
        }
    }
}

fn zone_view(table: &Table, zone: Zone, viewer: Option<Seat>, memory: &Memory) -> ZoneView {
    let rules = &table.rules;
    let is_visible = table.is_visible_to(viewer, zone);
    let cards = if is_visible {
        table.zone(zone)
    } else {
        memory.cards_in(zone).filter(|_| viewer.is_some() && zone.seat() == viewer).collect()
    };
    ZoneView {
        name: rules.zone_name(zone).to_owned(),
        seat: zone.seat().map(Seat::number),
        count: table.zone_size(zone),
        is_visible,
        cards: rules.ranks().spell_all(cards),
    }
}
