//! Looks at a game in progress: `show`, `peek`, `seen` and `odds`.

use std::collections::BTreeMap;

use super::grid::Grid;
use super::style::{self, ACCENT, BOLD, DIM, paint};
use super::words;
use crate::analysis::{Summary, lead_of};
use crate::base::text::{self, counted};
use crate::cards::Card;
use crate::engine::{Event, Match, OutBecause, Table};
use crate::rules::{Destination, Measure, Rules, Seat, Seats, Series};

const BAR_WIDTH: usize = 26;
const LINE_WIDTH: usize = 78;
const HIGH_RANKS: usize = 4;

/// `history` is the current game at even intervals, oldest first.
pub fn show(game: &Match, history: &[Table], keeps_score: bool) -> String {
    let (rules, table, counts) = (game.rules(), game.table(), game.counts());
    let mut facts = vec![
        paint(
            BOLD,
            if counts.tricks == 0 { "Before trick 1".into() } else { format!("After trick {}", counts.tricks) },
        ),
        counted(counts.wars, "war"),
        format!("{} at the table", words::duration(counts.millis)),
    ];
    facts.extend(rules.series.map(|_| format!("game {}", game.game_number())));
    facts.extend((table.pot().len() > 0).then(|| format!("{} in the pot", table.pot().len())));
    facts.extend((table.discarded() > 0).then(|| format!("{} discarded", table.discarded())));

    let mut grid = Grid::new("llrrrrl");
    let teams = rules.sides.iter().copied().filter(|side| !side.is_single());
    for seats in rules.seats().iter().map(Seats::only).chain(teams) {
        let cards = table.total(seats, Measure::Cards);
        let bar = style::bar(cards as f64, rules.deal.cards_dealt() as f64, BAR_WIDTH);
        let rest = paint(DIM, "·".repeat(BAR_WIDTH - style::width(&bar)));
        let points = seats.iter().map(|seat| game.score(seat).points).fold(0, i64::saturating_add);
        let is_best_of = matches!(rules.series, Some(Series::BestOf(_)));
        grid.row([
            words::side(rules, seats),
            format!("{}{rest}", paint(ACCENT, bar)),
            words::amount(cards, "card"),
            words::amount(table.total(seats, Measure::Tricks), "trick"),
            if keeps_score { words::amount(points, "point") } else { String::new() },
            seats
                .first()
                .filter(|_| is_best_of)
                .map_or_else(String::new, |seat| words::amount(game.games_won(seat), "game")),
            seats
                .first()
                .filter(|_| seats.is_single())
                .map_or_else(String::new, |seat| paint(DIM, remark(table, seat))),
        ]);
    }
    let result = game
        .ending()
        .map(|ending| format!("{}: {}.\n", paint(BOLD, words::verdict(rules, ending)), words::reason(rules, ending)));
    format!("{}\n{}{}{}", facts.join(" · "), grid.render("  "), sparkline(table, history), result.unwrap_or_default())
}

fn remark(table: &Table, seat: Seat) -> String {
    let player = table.player(seat);
    match table.rules.pickup.to {
        Destination::ScorePile => format!("{} to play", player.playable().len()),
        _ if !table.seats_in().contains(seat) => "out".into(),
        Destination::WonPile => format!("{} in the won pile", player.won_pile_size()),
        Destination::Bottom => String::new(),
    }
}

/// The lead of whoever is in front now. The middle height is level.
fn sparkline(table: &Table, history: &[Table]) -> String {
    const HEIGHTS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
    let rules = &table.rules;
    let Some(&side) = rules.sides.iter().rev().max_by_key(|&&side| lead_of(table, side)).filter(|_| history.len() > 1)
    else {
        return String::new();
    };
    let leads: Vec<f64> = history.iter().map(|earlier| lead_of(earlier, side) as f64).collect();
    let reach = leads.iter().fold(1.0, |reach: f64, lead| reach.max(lead.abs()));
    let height = |lead: &f64| HEIGHTS[(3.0 + (lead.abs() / reach * 3.0).ceil().copysign(*lead)) as usize];
    let now = match lead_of(table, side) {
        0 => "level".into(),
        lead => format!("{} ahead", counted(lead, words::measure(rules.lead_measure()))),
    };
    format!(
        "  Lead of {}  {}  {now}\n",
        words::side(rules, side),
        paint(ACCENT, leads.iter().map(height).collect::<String>())
    )
}

pub fn peek(table: &Table, seats: Seats) -> String {
    let rules = &table.rules;
    let line = |label: String, cards: &[Card]| {
        let cards =
            if cards.is_empty() { "no cards".into() } else { style::cards(rules.ranks(), cards.iter().copied()) };
        format!("{}\n", style::wrap(&format!("{label} {cards}"), LINE_WIDTH, "    "))
    };
    let mut out = String::new();
    for seat in seats.iter() {
        let playable: Vec<Card> = table.player(seat).playable().collect();
        let (pile, won) = playable.split_at(playable.len() - table.player(seat).won_pile_size());
        out += &line(format!("{}, from the top:", paint(BOLD, rules.name_of(seat))), pile);
        out.extend((!won.is_empty()).then(|| line("  won pile:".into(), won)));
    }
    let pot: Vec<Card> = table.pot().collect();
    out.extend((!pot.is_empty()).then(|| line(paint(BOLD, "Pot:"), &pot)));
    out
}

/// What someone who watched a game knows of its high cards.
pub struct Seen<'a> {
    rules: &'a Rules,
    trick: u64,
    /// For each card, the copies that were seen: who got each, if anyone, and in which trick.
    sightings: BTreeMap<Card, Vec<(Option<Seat>, u64)>>,
}

impl<'a> Seen<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, trick: 0, sightings: BTreeMap::new() }
    }

    /// A war's stakes count as shown, as the transcript reveals them.
    pub fn watch(&mut self, event: &Event) {
        match event {
            Event::Deal { .. } => self.sightings.clear(),
            Event::TrickStart { number } => self.trick = *number,
            Event::Compare { hands, .. } => {
                hands.iter().filter(|hand| hand.is_new).for_each(|hand| self.leave(hand.seat, &hand.cards))
            }
            Event::Stake { stakes } => stakes.iter().for_each(|(seat, cards)| self.leave(*seat, cards)),
            Event::Flip { seat, card } => self.leave(*seat, &[*card]),
            Event::Take { seat, cards } => self.arrive(Some(*seat), cards),
            Event::Give { from, to, cards } => {
                self.leave(*from, cards);
                self.arrive(Some(*to), cards);
            }
            Event::Out { seat, because, cards } => {
                self.leave(*seat, cards);
                self.arrive(None, if *because == OutBecause::CannotFlip { cards } else { &[] });
            }
            Event::Discard { seat, cards } => {
                seat.iter().for_each(|&seat| self.leave(seat, cards));
                self.arrive(None, cards);
            }
            _ => {}
        }
    }

    fn leave(&mut self, seat: Seat, cards: &[Card]) {
        for card in cards {
            let copies = self.sightings.entry(*card).or_default();
            if let Some(oldest) = copies.iter().position(|&(holder, _)| holder == Some(seat)) {
                copies.remove(oldest);
            }
        }
    }

    fn arrive(&mut self, holder: Option<Seat>, cards: &[Card]) {
        cards.iter().for_each(|&card| self.sightings.entry(card).or_default().push((holder, self.trick)));
    }

    pub fn render(&self) -> String {
        let (rules, ranks) = (self.rules, self.rules.ranks());
        let mut copies = BTreeMap::<Card, usize>::new();
        rules.deal.cards().for_each(|card| *copies.entry(card.without_suit()).or_default() += 1);
        let mut grid = Grid::new("rll");
        for (&rank, &total) in copies.iter().rev().take(HIGH_RANKS) {
            let of_rank = self.sightings.iter().filter(|(card, _)| card.place() == rank.place());
            let seen: Vec<_> = of_rank
                .flat_map(|(&card, copies)| copies.iter().map(move |&(holder, trick)| (holder, card, trick)))
                .collect();
            let held_by = |holder: Option<Seat>| {
                let cards = seen.iter().filter(|(owner, ..)| *owner == holder);
                let cards: Vec<_> = cards
                    .map(|&(_, card, trick)| {
                        format!("{}{}", style::cards(ranks, [card]), paint(DIM, format!("@{trick}")))
                    })
                    .collect();
                (!cards.is_empty())
                    .then(|| format!("{} {}", holder.map_or("discarded", |seat| rules.name_of(seat)), cards.join(" ")))
            };
            let holders = text::join(rules.seats().iter().map(Some).chain([None]).filter_map(held_by), " · ");
            grid.row([paint(BOLD, ranks.name(rank)), format!("{} of {total} seen", seen.len()), holders]);
        }
        format!("The highest ranks, and who took each card last {}\n{}", paint(DIM, "(@ the trick)"), grid.render("  "))
    }
}

/// `played` is how many tricks the position already has behind it.
pub fn odds(summary: &Summary, played: u64) -> String {
    let rules = &summary.rules;
    let mut grid = Grid::new("lrrl");
    for (label, share) in super::summary::outcomes(summary) {
        let [low, high] = share.interval();
        let margin = paint(DIM, format!("± {:.1}", 100.0 * (high - share.fraction()).max(share.fraction() - low)));
        grid.row([
            label,
            words::percent(share.fraction()),
            margin,
            paint(ACCENT, style::bar(share.fraction(), 1.0, BAR_WIDTH)),
        ]);
    }
    let remaining = summary.figures(&summary.tricks).map(|tricks| {
        let more = |tricks: f64| text::thousands((tricks - played as f64).round().max(0.0));
        format!(
            "Tricks to come: {} on average; half end within {}, and 19 in 20 within {}.\n",
            more(tricks.mean),
            more(tricks.p50),
            more(tricks.p95)
        )
    });
    let games = words::game_or_match(rules, summary.games());

    let table = grid.render("  ");
    format!(
        "Over {games} from here, with the piles in any order (95% margins):\n{table}{}",
        remaining.unwrap_or_default()
    )
}
