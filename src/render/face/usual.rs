//! A card of the usual deck.

use maud::{Markup, html};

use super::{figure, lettering};
use crate::cards::Suit;
use crate::cards::show::Drawing;

const FONT: &str = "Georgia, serif";

/// Its name, and its shape, which is about 20 across and lies round the origin.
fn suit_parts(suit: Suit) -> (&'static str, &'static str) {
    match suit.letter() {
        "S" => (
            "spades",
            "M0-11C3-6 10-2 10 3A5 5 0 0 1 1.2 5.5C1.5 8 2.5 10 4 11H-4C-2.5 10-1.5 8-1.2 5.5A5 5 0 0 1-10 3C-10-2-3-6 0-11Z",
        ),
        "H" => ("hearts", "M0 11C-3 6-10.5 1.5-10.5-4.5A5.3 5.3 0 0 1 0-5.5A5.3 5.3 0 0 1 10.5-4.5C10.5 1.5 3 6 0 11Z"),
        "D" => ("diamonds", "M0-11.5Q4-5 9 0Q4 5 0 11.5Q-4 5-9 0Q-4-5 0-11.5Z"),
        _ => (
            "clubs",
            "M-3.2-2A5 5 0 1 1 3.2-2A5 5 0 1 1 1.2 5C1.5 8 2.5 10 4 11H-4C-2.5 10-1.5 8-1.2 5A5 5 0 1 1-3.2-2Z",
        ),
    }
}

/// The heights of the pips in each side column, and of those in the middle.
fn pips(rank: &str) -> Option<(&'static [u32], &'static [u32])> {
    Some(match rank {
        "2" => (&[], &[32, 108]),
        "3" => (&[], &[32, 70, 108]),
        "4" => (&[32, 108], &[]),
        "5" => (&[32, 108], &[70]),
        "6" => (&[32, 70, 108], &[]),
        "7" => (&[32, 70, 108], &[51]),
        "8" => (&[32, 70, 108], &[51, 89]),
        "9" => (&[32, 57, 83, 108], &[70]),
        "10" => (&[32, 57, 83, 108], &[45, 95]),
        _ => return None,
    })
}

/// What a court card wears.
fn hat(rank: &str) -> Option<&'static str> {
    Some(match rank {
        "K" => "M37 45L34 29L43 36L50 25L57 36L66 29L63 45Z",
        "Q" => "M38 45Q36 38 35 33Q42 39 44 32Q48 36 50 28Q52 36 56 32Q58 39 65 33Q64 38 62 45Z",
        "J" => "M35 46Q36 33 52 34Q60 24 69 26Q66 33 60 36Q65 40 65 46Z",
        "joker" => "M37 46Q38 36 28 36Q38 26 46 38Q46 26 50 23Q54 26 54 38Q62 26 72 36Q62 36 63 46Z",
        _ => return None,
    })
}

fn pip(suit: Suit, x: u32, y: u32, size: f64) -> Markup {
    let turn = if y > 70 { 180 } else { 0 };
    html! { path d=(suit_parts(suit).1) transform=(format!("translate({x} {y}) scale({size}) rotate({turn})")) {} }
}

/// A shape, and the same upside down.
fn both_ways(shape: &Markup) -> Markup {
    html! { (shape) g transform="rotate(180 50 70)" { (shape) } }
}

fn court(rank: &str, hat: &str) -> Markup {
    let hair = if rank == "Q" { "M37 44Q31 56 36 63H64Q69 56 63 44Z" } else { "M37 44Q34 52 38 56H62Q66 52 63 44Z" };
    let half = html! {
        g stroke="#2a2320" stroke-width="0.9" stroke-linejoin="round" {
            path d="M27 70Q29 61 43 60H57Q71 61 73 70Z" {}
            path d=(hair) fill=(if rank == "K" { "#e8e4da" } else { "#9a5b24" }) {}
            path d="M40 44V53Q42 62 50 62Q58 62 60 53V44Z" fill="#fbdcb8" {}
            @if rank == "K" { path d="M40 54Q45 58 50 56Q55 58 60 54Q58 65 50 68Q42 65 40 54Z" fill="#e8e4da" {} }
            path d=(hat) fill=(if ["K", "Q"].contains(&rank) { "#f2b930" } else { "#2f62ad" }) {}
            path d="M45.5 49.5v1.5M54.5 49.5v1.5" stroke-width="1.8" stroke-linecap="round" {}
            path d="M47 57.5Q50 59.5 53 57.5" fill="none" {}
        }
    };
    html! { rect x="25" y="19" width="50" height="102" rx="4" fill="#fdf3d7" stroke="#d8c48a" {} (both_ways(&half)) }
}

fn middle(rank: &str, suit: Option<Suit>) -> Markup {
    match (hat(rank), suit, pips(rank)) {
        (Some(hat), ..) => court(rank, hat),
        (_, Some(suit), Some((sides, middle))) => html! {
            @for &y in sides { (pip(suit, 35, y, 0.88)) (pip(suit, 65, y, 0.88)) }
            @for &y in middle { (pip(suit, 50, y, 0.88)) }
        },
        (_, Some(suit), _) if rank == "A" => pip(suit, 50, 70, 2.3),
        _ => lettering::text(rank, 50.0, 70.0, (84.0 / lettering::width(rank)).min(46.0)),
    }
}

/// The picture, and its words. A drawn card has only its suit in the corners.
pub fn draw(rank: &str, suit: Option<Suit>, drawing: Option<&Drawing>) -> (Markup, String) {
    let index = match rank.chars().count() {
        _ if drawing.is_some() => html! {},
        _ if rank == "joker" => lettering::text("★", 13.0, 15.0, 19.0),
        1 => lettering::text(rank, 13.0, 15.0, 21.0),
        2 => lettering::text(rank, 14.0, 15.0, 16.0),
        _ => html! {},
    };
    let corner =
        html! { (index) @if let Some(suit) = suit { (pip(suit, 13, if drawing.is_some() { 13 } else { 34 }, 0.62)) } };
    let body = html! {
        @if let Some(drawing) = drawing { (figure::draw(drawing, [7.0, 22.0, 86.0, 96.0])) }
        g font-family=(FONT) { @if drawing.is_none() { (middle(rank, suit)) } (both_ways(&corner)) }
    };
    let spelt =
        [("J", "jack"), ("Q", "queen"), ("K", "king"), ("A", "ace")].into_iter().find(|&(letter, _)| letter == rank);
    let name = drawing.map_or_else(|| spelt.map_or(rank, |(_, word)| word).to_owned(), figure::in_words);
    (body, suit.map_or_else(|| name.clone(), |suit| format!("{name} of {}", suit_parts(suit).0)))
}
