//! Looks at a game in progress: `show` and `peek`.

use super::grid::Grid;
use super::style::{self, ACCENT, BOLD, DIM, LINE_WIDTH, paint};
use crate::base::text::counted;
use crate::cards::Card;
use crate::engine::{Match, Memory, Question, Table};
use crate::rules::{Destination, Measure, Seat, Seats, Series, Zone};
use crate::words;

const BAR_WIDTH: usize = 26;

/// `history` has each seat's lead at even intervals, oldest first. With a question, the table is as it stands at that.
pub fn show(game: &Match, question: Option<&Question>, history: &[(u64, Vec<i64>)], keeps_score: bool) -> String {
    let at_question = question.map(|question| question.before.with_table(question.table.clone()));
    let game = at_question.as_ref().unwrap_or(game);
    let rules = game.rules();
    let table = game.table();
    let counts = game.counts();
    let viewer = rules.screen_viewer();
    let memory = question.map_or_else(|| table.memory(viewer).into_owned(), |question| question.memory(viewer));
    let when = match counts.tricks {
        0 => "Before trick 1".into(),
        trick if question.is_some() && table.counts().tricks > 0 => format!("In trick {trick}"),
        trick => format!("After trick {trick}"),
    };
    let mut facts = vec![
        paint(BOLD, when),
        counted(counts.wars, "war"),
        format!("{} at the table", words::duration(counts.millis)),
    ];
    facts.extend(rules.series.map(|_| words::game_name(rules, game.game_number()).to_lowercase()));
    facts.extend((!table.pot.is_empty()).then(|| format!("{} in the pot", table.pot.len())));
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
            words::amount(seats.iter().map(|seat| game.score(seat).tricks_won as i64).sum(), "trick"),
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
    let result = game.ending().map(|ending| {
        format!(
            "{}: {}.\n",
            paint(BOLD, words::verdict(rules, ending)),
            words::reason(rules, ending, table.given_reason())
        )
    });
    format!(
        "{}\n{}{}{}{}",
        facts.join(" · "),
        grid.render("  "),
        zones(table, viewer, &memory),
        sparkline(table, history),
        result.unwrap_or_default()
    )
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
fn sparkline(table: &Table, history: &[(u64, Vec<i64>)]) -> String {
    const HEIGHTS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
    let rules = &table.rules;
    let Some(&side) = rules.sides.iter().rev().max_by_key(|&&side| table.lead(side)).filter(|_| history.len() > 1)
    else {
        return String::new();
    };
    let leads: Vec<f64> =
        history.iter().map(|(_, leads)| side.first().map_or(0, |seat| leads[seat.index()]) as f64).collect();
    let reach = leads.iter().fold(1.0, |reach: f64, lead| reach.max(lead.abs()));
    let height = |lead: &f64| HEIGHTS[(3.0 + (lead.abs() / reach * 3.0).ceil().copysign(*lead)) as usize];
    let now = match table.lead(side) {
        0 => "level".into(),
        lead => format!("{} ahead", counted(lead, words::measure(rules.lead_measure()))),
    };
    format!(
        "  Lead of {}  {}  {now}\n",
        words::side(rules, side),
        paint(ACCENT, leads.iter().map(height).collect::<String>())
    )
}

/// A line for each declared zone. One that is hidden shows how many cards it has, and any that its owner put there.
pub(super) fn zones(table: &Table, viewer: Option<Seat>, memory: &Memory) -> String {
    let line = |zone: Zone| {
        let label = format!("  {}:", words::capitalised(&words::zone(&table.rules, zone)));
        let cards = table.zone(zone);
        if table.is_visible_to(viewer, zone) || cards.is_empty() {
            return cards_line(table, &label, &cards);
        }
        let label = format!("{label} {} face down", counted(cards.len(), "card"));
        match Vec::from_iter(memory.cards_in(zone).filter(|_| viewer.is_some() && zone.seat() == viewer)) {
            known if known.is_empty() => label + "\n",
            known => cards_line(table, &format!("{label}, with"), &known),
        }
    };
    table.rules.declared_zones().map(line).collect()
}

pub(super) fn cards_line(table: &Table, label: &str, cards: &[Card]) -> String {
    let cards =
        if cards.is_empty() { "no cards".into() } else { style::cards(table.rules.ranks(), cards.iter().copied()) };
    format!("{}\n", style::wrap(&format!("{label} {cards}"), LINE_WIDTH, "    "))
}

pub fn peek(table: &Table, seats: Seats) -> String {
    let rules = &table.rules;
    let unless_empty = |label: String, zone: Zone| {
        Some(table.zone(zone)).filter(|cards| !cards.is_empty()).map(|cards| cards_line(table, &label, &cards))
    };
    let declared = |owner: Option<Seat>| rules.declared_zones().filter(move |zone| zone.seat() == owner);
    let name = |zone: Zone| rules.zone_name(zone).replace('_', " ");
    let mut out = String::new();
    for seat in seats.iter() {
        let label = format!("{}, from the top:", paint(BOLD, rules.name_of(seat)));
        out += &cards_line(table, &label, &table.zone(Zone::Pile(seat)));
        let won = if rules.pickup.to == Destination::ScorePile { "  score pile:" } else { "  won pile:" };
        out.extend(unless_empty("  hand:".into(), Zone::Hand(seat)));
        out.extend(unless_empty(won.into(), Zone::Won(seat)));
        out.extend(declared(Some(seat)).filter_map(|zone| unless_empty(format!("  {}:", name(zone)), zone)));
    }
    for zone in [Zone::Pot].into_iter().chain(declared(None)) {
        out.extend(unless_empty(paint(BOLD, format!("{}:", words::capitalised(&name(zone)))), zone));
    }
    out
}
