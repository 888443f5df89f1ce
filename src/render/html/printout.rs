//! What a teacher prints: the rule sheet, cards to cut out, and the answer key.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use unicode_width::UnicodeWidthStr;

use crate::base::{Error, Result, limits, text};
use crate::cards::Suit;
use crate::cards::chance::{Purpose, Stream};
use crate::cards::face::NamePart;
use crate::engine::Hook;
use crate::render::text::sheet;
use crate::variant::{DeckListing, ListedCard, Variant};
use crate::words;

const COLUMNS: usize = 3;
const CARDS_A_PAGE: usize = 9;
/// The room on a face, in points: for a line of the name, and for all its facts.
const NAME_WIDTH: f64 = 148.0;
const FACTS_HEIGHT: f64 = 160.0;
/// A set's mark is its number and one of these, so that a child can sort by either.
const SHAPES: [char; 8] = ['●', '■', '▲', '★', '◆', '✚', '○', '□'];

/// A page to print, which needs no other file. It fits both A4 and Letter.
///
/// ```
/// use war_sandbox::{Printout, Variant};
///
/// let page = Printout::new(&Variant::load("times-tables")?).sets(6).backs().to_html()?;
/// assert!(page.contains("Answer key"));
/// # Ok::<(), war_sandbox::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Printout {
    variant: Variant,
    sets: usize,
    has_backs: bool,
}

impl Printout {
    /// The rule sheet. Cards of a variant's own also get an answer key, on a page of its own.
    pub fn new(variant: &Variant) -> Self {
        Self { variant: variant.clone(), sets: 0, has_backs: false }
    }

    /// Adds so many decks to cut out. If there are several, each card is marked with its deck.
    pub fn sets(self, sets: usize) -> Self {
        Self { sets, ..self }
    }

    /// Follows each page of cards with their backs, for printing on both sides.
    pub fn backs(self) -> Self {
        Self { has_backs: true, ..self }
    }

    /// The whole page.
    pub fn to_html(&self) -> Result<String> {
        let rules = self.variant.rules();
        let deck = DeckListing::of(&self.variant);
        let mut cards: Vec<&ListedCard> =
            deck.cards.iter().flat_map(|card| std::iter::repeat_n(card, card.count)).collect();
        if self.sets > limits::SETS || self.sets * cards.len() > limits::CARDS {
            let most = text::counted(limits::CARDS, "card");
            return Err(Error::new(format!(
                "at most {} sets, and {most} in all, can be printed at once",
                limits::SETS
            )));
        }
        if deck.is_own {
            // A table often runs from low to high, and the uncut page would give that away.
            Stream::new(0, Purpose::Deal).shuffle(&mut cards);
        }
        let (name_size, fact_size) = font_sizes(&deck);
        let has_backs = self.has_backs && self.sets > 0;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (rules.name) }
                style { (PreEscaped(include_str!("printout.css"))) }
                body style={ "--name: " (name_size) "pt; --fact: " (fact_size) "pt" } {
                    // On both sides, the faces have to start on an odd page, however long the rules are.
                    @if !has_backs { (self.rule_sheet()) }
                    @for set in 0..self.sets { @for cards in cards.chunks(CARDS_A_PAGE) { (self.pages(cards, set, &deck)) } }
                    @if has_backs { (self.rule_sheet()) }
                    @if deck.is_own {
                        @if has_backs { .page.blank { "This side is blank, so that the answer key is not behind the rules." } }
                        (self.answer_key(&deck))
                    }
                }
            }
        };
        Ok(page.into_string() + "\n")
    }

    fn rule_sheet(&self) -> Markup {
        let rules = self.variant.rules();
        html! {
            .page.sheet {
                h1 { (words::name(rules)) }
                p.lead { (rules.description) }
                @for section in sheet::sections(&self.variant) {
                    section { h2 { (section.title) } ul { @for point in &section.points { li { (point) } } } }
                }
            }
        }
    }

    /// A page of faces, and perhaps one of backs. The backs run from right to left, because the paper is turned over.
    fn pages(&self, cards: &[&ListedCard], set: usize, deck: &DeckListing) -> Markup {
        let mark = html! { @if self.sets > 1 { .mark { (SHAPES[set % SHAPES.len()]) " " (set + 1) } } };
        html! {
            .page.cards { @for card in cards { (face(card, deck.is_own, &mark)) } }
            @if self.has_backs {
                .page.cards.backs {
                    @for place in 0..cards.len() {
                        .back style={ "grid-area: " (place / COLUMNS + 1) " / " (COLUMNS - place % COLUMNS) } {
                            div { span { (text::shorten(&self.variant.rules().name, 40)) } (mark) }
                        }
                    }
                }
            }
        }
    }

    fn answer_key(&self, deck: &DeckListing) -> Markup {
        let is_by_script = self.variant.is_ranked_by_script() || self.variant.hooks().has(Hook::PlayTrick);
        let has_values = !is_by_script || self.variant.script().any(|script| script.reads_values);
        let mut cards: Vec<&ListedCard> = deck.cards.iter().collect();
        cards.sort_by(|a, b| if has_values { a.value.total_cmp(&b.value) } else { a.spelling.cmp(&b.spelling) });
        let are_tied = |a: &&ListedCard, b: &&ListedCard| has_values && (a.value - b.value).abs() < 1e-9;
        html! {
            .page.sheet.key {
                h1 { @if has_values { "Answer key" } @else { "The cards" } }
                p.lead { (self.variant.rules().name) @if has_values { ": the cards from low to high. Those on one line tie." } }
                ol {
                    @for tied in cards.chunk_by(are_tied) {
                        li {
                            @if has_values { b { (words::decimal(tied[0].value, 4).replace('-', "−")) } }
                            div { @for card in tied { span.entry { (name(card)) } " " } }
                        }
                    }
                }
            }
        }
    }
}

fn face(card: &ListedCard, is_own: bool, mark: &Markup) -> Markup {
    let suit = card.suit.and_then(|letter| Suit::from_word(&letter.to_lowercase()));
    let corner = html! { (name(card)) @if let Some(suit) = suit { br; (suit.symbol()) } };
    // A 6 could be read as a 9 from across the table.
    let is_turnable = ["6", "9"].contains(&card.spelling.as_str());
    html! {
        .card.red[suit.is_some_and(Suit::is_red)] {
            @if !is_own { .corner { (corner) } .corner.opposite { (corner) } }
            .name.underlined[is_turnable] { (name(card)) @if let Some(suit) = suit { (suit.symbol()) } }
            @if !card.facts.is_empty() { table { @for (title, text) in &card.facts { tr { th { (title) } td.short[text.chars().count() <= 16] { (text) } } } } }
            (mark)
        }
    }
}

fn name(card: &ListedCard) -> Markup {
    html! {
        @for part in &card.name {
            @match part {
                NamePart::Text(text) => (text),
                NamePart::Fraction([top, bottom]) => span.fraction { span { (top) } span { (bottom) } },
            }
        }
    }
}

/// An estimate in ems, for a bold font.
fn char_width(c: char) -> f64 {
    if " .,()il".contains(c) {
        0.36
    } else if "%×÷+−=WMmw".contains(c) {
        0.95
    } else {
        0.68 * c.to_string().width() as f64
    }
}

/// One size for every name of a deck, and one for every fact: the largest at which the longest fits.
fn font_sizes(deck: &DeckListing) -> (f64, f64) {
    let width = |text: &str| text.chars().map(char_width).sum::<f64>();
    let has_facts = deck.cards.iter().any(|card| !card.facts.is_empty());
    let needed = |card: &ListedCard| {
        let part_width = |part: &NamePart| match part {
            NamePart::Text(text) => width(text),
            NamePart::Fraction([top, bottom]) => width(top).max(width(bottom)) + 0.3,
        };
        let whole = card.name.iter().map(part_width).sum::<f64>() + if card.suit.is_some() { 0.9 } else { 0.0 };
        // Words may go on several lines, but a sum stays on one.
        let lines = if has_facts { 1.6 } else { 2.5 };
        let has_words = card.spelling.split(' ').any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 2);
        if has_words { card.spelling.split(' ').map(width).fold(whole / lines, f64::max) } else { whole }
    };
    let name_size =
        (NAME_WIDTH / deck.cards.iter().map(needed).fold(1.0, f64::max)).min(if has_facts { 16.0 } else { 48.0 });
    let fits = |size: &f64| {
        let lines = |(title, text): &(String, String)| {
            ((width(title) + width(text) + 1.0) * 0.85 * size / NAME_WIDTH).ceil() + 0.45
        };
        deck.cards.iter().all(|card| card.facts.iter().map(lines).sum::<f64>() * 1.15 * size <= FACTS_HEIGHT)
    };
    let fact_size = (4..=22).rev().map(|half_points| f64::from(half_points) / 2.0).find(fits).unwrap_or(2.0);
    ((name_size * 2.0).floor() / 2.0, fact_size)
}
