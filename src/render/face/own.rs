//! A card of a variant's own: its name or its drawing, and any picture, colour and facts.

use maud::{Markup, html};

use super::figure;
use super::lettering::{self, LEADING, rounded, width, wrap};
use crate::cards::show::Drawing;
use crate::variant::DeckListing;

const LEFT: f64 = 7.0;
const ROOM: f64 = 100.0 - 2.0 * LEFT;
const BOTTOM: f64 = 132.0;
/// Above the picture and the facts.
const BAND_HEIGHT: f64 = 19.0;
const UNDER_BAND: f64 = LEFT + BAND_HEIGHT + 2.0;
const LARGEST_NAME: f64 = 44.0;
const LARGEST_TITLE: f64 = 12.0;
const LARGEST_FACT: f64 = 8.5;
const SMALLEST_FACT: f64 = 0.5;
/// Round each fact, in ems.
const FACT_PADDING: f64 = 0.45;
/// A name this short is also put in the corner, where it shows in a fan.
const LONGEST_INDEX: usize = 2;
const PLAIN_BAND: &str = "#7fa6e0";

type Fact = (String, String);

pub struct Contents<'a> {
    pub name: &'a str,
    pub drawing: Option<&'a Drawing>,
    pub facts: Vec<Fact>,
    /// Its address.
    pub picture: Option<String>,
    pub colour: Option<String>,
}

/// What all the cards of a deck share, so that no card stands out by the size of its lettering.
pub struct Layout {
    /// Whether the name is a title above other things.
    has_band: bool,
    has_indexes: bool,
    facts_top: f64,
    sum_size: f64,
    fact_size: f64,
}

/// Words may go on several lines, but a sum stays on one.
fn has_words(name: &str) -> bool {
    name.split(' ').any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 2)
}

/// The lines of a fact's title and of its text, and how many lines the text starts further down.
fn fact_lines((title, text): &Fact, size: f64) -> (Vec<String>, Vec<String>, usize) {
    // A title is not bold, and so is narrower.
    const LIGHT: f64 = 0.88;
    let ems = ROOM / size;
    let beside = (ems - width(text) - 0.5) / LIGHT;
    if title.split(' ').all(|word| width(word) <= beside) {
        return (wrap(title, beside), vec![text.clone()], 0);
    }
    let titles = wrap(title, ems / LIGHT);
    let lower = titles.len();
    (titles, wrap(text, ems), lower)
}

/// In ems.
fn fact_height(fact: &Fact, size: f64) -> f64 {
    let (titles, texts, lower) = fact_lines(fact, size);
    titles.len().max(lower + texts.len()) as f64 * LEADING + FACT_PADDING
}

impl Layout {
    pub fn of(deck: &DeckListing, is_drawn: bool) -> Self {
        let most_facts = deck.cards.iter().map(|card| card.facts.len()).max().unwrap_or(0);
        let has_image = is_drawn || deck.cards.iter().any(|card| card.picture.is_some());
        // A picture gives way to the facts, down to a third of the room.
        let for_facts = (10.5 * most_facts as f64).min(70.0);
        let facts_top = if has_image { BOTTOM - for_facts } else { UNDER_BAND };
        let mut fact_size = LARGEST_FACT;
        for card in &deck.cards {
            let height = |size: f64| size * card.facts.iter().map(|fact| fact_height(fact, size)).sum::<f64>();
            while height(fact_size) > BOTTOM - facts_top && fact_size > SMALLEST_FACT {
                fact_size *= 0.95;
            }
        }
        let names = || deck.cards.iter().map(|card| card.spelling.as_str());
        let widest = names().filter(|name| !has_words(name)).map(lettering::sum_width).fold(1.0, f64::max);
        Self {
            has_band: !is_drawn && (most_facts > 0 || has_image),
            has_indexes: !is_drawn && names().all(|name| name.chars().count() <= LONGEST_INDEX),
            facts_top,
            sum_size: (ROOM / widest).min(LARGEST_NAME),
            fact_size,
        }
    }

    /// The picture, and its words.
    pub fn draw(&self, card: &Contents<'_>) -> (Markup, String) {
        let image_height = |top: f64| rounded(self.facts_top - top - 1.0);
        let body = html! {
            @if let Some(colour) = &card.colour {
                rect x="2" y="2" width="96" height="136" rx="6.5" fill=(colour) fill-opacity="0.16" stroke=(colour) stroke-width="4" {}
            }
            @if let Some(drawing) = card.drawing {
                (figure::draw(drawing, [LEFT, LEFT, ROOM, image_height(LEFT)]))
            } @else if self.has_band {
                rect x=(LEFT) y=(LEFT) width=(ROOM) height=(BAND_HEIGHT) rx="3" fill=(card.colour.as_deref().unwrap_or(PLAIN_BAND)) fill-opacity="0.35" {}
                (self.name(card.name, LEFT + BAND_HEIGHT / 2.0, BAND_HEIGHT - 1.0, LARGEST_TITLE))
                @if let Some(address) = &card.picture {
                    image href=(address) x=(LEFT) y=(UNDER_BAND) width=(ROOM) height=(image_height(UNDER_BAND)) {}
                }
            } @else {
                (self.name(card.name, 70.0, 110.0, LARGEST_NAME))
                @if self.has_indexes { (lettering::text(card.name, 15.0, 15.0, 16.0)) }
                // A 6 could be read as a 9 from across the table.
                @if ["6", "9"].contains(&card.name) { rect x="35" y="91" width="30" height="3" {} }
            }
            (self.facts(&card.facts))
        };
        let title = card.drawing.map_or_else(|| card.name.to_owned(), figure::in_words);
        let facts = card.facts.iter().map(|(title, text)| format!(", {title} {text}"));
        (body, [title].into_iter().chain(facts).collect())
    }

    fn name(&self, name: &str, y: f64, height: f64, largest: f64) -> Markup {
        if !has_words(name) {
            // A stacked fraction is over two lines high.
            let lines = if name.contains(['/', '⁄']) { 2.2 } else { 1.0 };
            return lettering::sum(name, y, self.sum_size.min(largest).min(height / lines));
        }
        let longest_word = name.split(' ').map(width).fold(1.0, f64::max);
        let mut size = (ROOM / longest_word).min(largest).min(LARGEST_NAME / 2.0);
        while wrap(name, ROOM / size).len() as f64 * LEADING * size > height {
            size *= 0.95;
        }
        lettering::lines(&wrap(name, ROOM / size), y, size)
    }

    /// They share any room that is left over.
    fn facts(&self, facts: &[Fact]) -> Markup {
        let size = self.fact_size;
        let needed: f64 = facts.iter().map(|fact| size * fact_height(fact, size)).sum();
        let spare = ((BOTTOM - self.facts_top - needed) / facts.len() as f64).clamp(0.0, 1.5 * size);
        let mut top = self.facts_top;
        let mut row = |fact: &Fact| {
            let (titles, texts, lower) = fact_lines(fact, size);
            let rule = top;
            top += size * fact_height(fact, size) + spare;
            let y = |line: usize| rule + spare / 2.0 + size * (FACT_PADDING / 2.0 + LEADING * (line as f64 + 0.5));
            html! {
                @if rule > UNDER_BAND { rect x=(LEFT) y=(rounded(rule)) width=(ROOM) height="0.3" opacity="0.3" {} }
                g text-anchor="start" font-weight="400" { @for (line, words) in titles.iter().enumerate() { (lettering::text(words, LEFT, y(line), size)) } }
                g text-anchor="end" { @for (line, words) in texts.iter().enumerate() { (lettering::text(words, LEFT + ROOM, y(lower + line), size)) } }
            }
        };
        html! { @for fact in facts { (row(fact)) } }
    }
}
