//! The face of each card, drawn once for the table and for print, on a grid of 100 by 140.

mod figure;
mod lettering;
mod own;
mod usual;

use maud::{Markup, html};
use serde::Serialize;

use crate::base::{Diagnostic, Error, Result};
use crate::cards::face::Faces;
use crate::cards::own::Look;
use crate::cards::{Card, Suit};
use crate::variant::{DeckListing, Variant};
use own::{Contents, Layout};

/// What a card looks like. Nothing on it gives away what its name asks for.
///
/// ```
/// use war_sandbox::{CardFace, Variant};
///
/// let faces = CardFace::all(&Variant::from_yaml("deck: {cards: [1/4, 2/3], show: pie}")?);
/// assert_eq!(faces[0].words, "a pie with 1 of 4 parts shaded");
/// # Ok::<(), war_sandbox::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct CardFace {
    /// As events and views spell the card.
    pub spelling: String,
    /// A picture of 5 by 7 that needs no other file.
    pub svg: String,
    /// The same, for a screen reader.
    pub words: String,
    /// Why it lacks its picture or its colour, if it does.
    pub problem: Option<Diagnostic>,
}

impl CardFace {
    /// One for each card of the variant's [`DeckListing`], in its order.
    pub fn all(variant: &Variant) -> Vec<Self> {
        each(variant).map(|(face, problem)| Self { problem: problem.map(|error| error.diagnostic()), ..face }).collect()
    }

    /// The same, but the first problem is an error.
    pub(crate) fn all_sound(variant: &Variant) -> Result<Vec<Self>> {
        each(variant).map(|(face, problem)| problem.map_or(Ok(face), Err)).collect()
    }
}

fn each(variant: &Variant) -> impl Iterator<Item = (CardFace, Option<Error>)> {
    let rules = variant.rules();
    let ranks = rules.ranks();
    let faces = ranks.own.as_ref().map(|own| Faces::of(own, rules.show.is_some()));
    let layout = Layout::of(&DeckListing::of(variant), rules.show.is_some());
    let mut cards = rules.printed_cards();
    cards.sort_unstable();
    cards.dedup();
    cards.into_iter().map(move |card| {
        let drawing = rules.drawings.get(card.place());
        let (picture, colour) = (picture_of(variant, card), colour_of(variant, card));
        let (body, words) = match ranks.own.as_ref().zip(faces.as_ref()) {
            Some((own, faces)) => layout.draw(&Contents {
                name: ranks.name(card),
                drawing,
                facts: faces.lines(own, card),
                picture: picture.clone().ok().flatten(),
                colour: colour.clone().ok().flatten(),
            }),
            None => usual::draw(ranks.name(card), card.suit(), drawing),
        };
        let face = CardFace { spelling: ranks.spell(card), svg: framed(&body, card.suit()), words, problem: None };
        let problem = picture.err().or(colour.err());
        (face, problem.map(|error| error.note(format!("on the card `{}`", ranks.name(card)))))
    })
}

fn framed(body: &Markup, suit: Option<Suit>) -> String {
    let ink = if suit.is_some_and(Suit::is_red) { "#c4161c" } else { lettering::INK };
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" fill=(ink) font-family=(lettering::FONT) font-weight="700" text-anchor="middle" {
            rect width="100" height="140" rx="8" fill="#fff" {}
            (body)
        }
    };
    svg.into_string()
}

fn picture_of(variant: &Variant, card: Card) -> Result<Option<String>> {
    let written = variant.rules().ranks().own.as_ref().and_then(|own| own.look(card, Look::Picture));
    // Nothing is fetched, so a table that has web addresses is printed without them.
    let file = written.filter(|written| !written.contains("://"));
    file.map(|file| variant.draft().picture(file)).transpose()
}

/// As `#rrggbb`.
fn colour_of(variant: &Variant, card: Card) -> Result<Option<String>> {
    let Some(written) = variant.rules().ranks().own.as_ref().and_then(|own| own.look(card, Look::Colour)) else {
        return Ok(None);
    };
    let colour = csscolorparser::parse(&written.replace(' ', "")).map_err(|_| {
        Error::new(format!("`{written}` is not a colour"))
            .help("write one such as `red`, `light blue` or `#ffcc00`; or if it is a fact, rename its column")
    })?;
    let [red, green, blue, _] = colour.to_rgba8();
    Ok(Some(format!("#{red:02x}{green:02x}{blue:02x}")))
}
