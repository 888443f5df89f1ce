//! A rule sheet to print, and the deck as cards to cut out.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::cards::own::OwnCards;
use crate::cards::{Card, Ranks, Suit};
use crate::render::text::sheet;
use crate::variant::Variant;
use crate::words;

pub fn page(variant: &Variant, has_cards: bool) -> String {
    let rules = variant.rules();
    let mut cards: Vec<Card> = rules.cards().filter(|_| has_cards).collect();
    cards.sort_unstable();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (rules.name) }
            style { (PreEscaped(include_str!("sheet.css"))) }
            h1 { (words::name(rules)) }
            p.lead { (rules.description) }
            @for section in sheet::sections(variant) {
                section { h2 { (section.title) } ul { @for point in &section.points { li { (point) } } } }
            }
            @if has_cards { .deck { @for &card in &cards { (face(rules.ranks(), card)) } } }
        }
    };
    page.into_string() + "\n"
}

fn face(ranks: &Ranks, card: Card) -> Markup {
    let name: String = ranks.name(card).chars().chain(card.suit().map(Suit::symbol)).collect();
    let rows: Vec<(&str, String)> = ranks.own.as_ref().map_or_else(Vec::new, |own| attributes(own, card));
    let is_short: bool = rows.is_empty() && name.chars().count() <= 5;
    html! {
        .card.red[card.suit().is_some_and(Suit::is_red)].short[is_short].crowded[rows.len() > 8] {
            @if rows.is_empty() { .corner { (name) } }
            .name { (name) }
            @if !rows.is_empty() { table { @for (title, text) in rows { tr { th { (title) } td { (text) } } } } }
        }
    }
}

fn attributes(own: &OwnCards, card: Card) -> Vec<(&str, String)> {
    let value = own.has_values.then(|| ("Value", words::decimal(own.cards[card.place()].value, 3)));
    let others =
        own.attributes.iter().enumerate().map(|(index, attribute)| (attribute.title.as_str(), own.text(card, index)));
    value.into_iter().chain(others).collect()
}
