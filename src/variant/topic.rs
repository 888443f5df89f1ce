//! The menu of decks for school topics. Each is only some patterns, a way to show them, and a pace.

use serde::Serialize;

use crate::base::{Error, Result};
use crate::rules::yaml_line;

/// Enough that nobody runs out before the last trick.
const CARDS: usize = 40;
const TRICKS_TO_WIN: usize = 10;

/// A deck from the menu, with a game that suits it.
///
/// ```
/// use war_sandbox::{DeckTopic, Variant};
///
/// let variant = Variant::from_yaml(&DeckTopic::called("take-away-20")?.rules)?;
/// assert_eq!(variant.name(), "Taking away within 20");
/// # Ok::<(), war_sandbox::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DeckTopic {
    /// As in `take-away-20`.
    pub id: &'static str,
    /// The heading that it is listed under.
    pub group: &'static str,
    /// As in "Taking away within 20".
    pub name: &'static str,
    /// A whole rule file.
    pub rules: String,
}

/// Its id, its name, its patterns, the further entries of `deck.make`, `deck.show`, and the seconds that a flip takes.
type Row = (&'static str, &'static str, &'static [&'static str], &'static [&'static str], &'static str, u32);

#[rustfmt::skip]
const MENU: &[(&str, &[Row])] = &[
    ("Counting", &[
        ("count-10", "Counting to 10", &["{1..10}"], &[], "dots", 12),
        ("count-20", "Counting to 20", &["{1..20}"], &[], "ten_frame", 15),
        ("number-line-100", "Number line to 100", &["{1..99}"], &[], "number_line", 15),
    ]),
    ("Adding", &[
        ("add-10", "Adding within 10", &["{1..9} + {1..9}"], &["most: 10"], "dots", 20),
        ("add-20", "Adding within 20", &["{1..19} + {1..10}"], &["most: 20"], "", 20),
        ("add-100", "Adding within 100", &["{11..89} + {6..49}"], &["most: 100"], "", 30),
    ]),
    ("Taking away", &[
        ("take-away-10", "Taking away within 10", &["{1..10} − {1..9}"], &["least: 0"], "ten_frame", 20),
        ("take-away-20", "Taking away within 20", &["{1..20} − {1..10}"], &["least: 0"], "", 20),
        ("take-away-100", "Taking away within 100", &["{20..100} − {6..49}"], &["least: 0"], "", 30),
    ]),
    ("Times tables", &[
        ("times-2-5-10", "2, 5 and 10 times tables", &["{2,5,10} × {1..12}"], &[], "", 15),
        ("times-3-4-8", "3, 4 and 8 times tables", &["{3,4,8} × {1..12}"], &[], "", 20),
        ("times-12", "Times tables to 12", &["{2..12} × {2..12}"], &[], "", 20),
    ]),
    ("Division", &[
        ("divide-2-5-10", "Dividing by 2, 5 and 10", &["{2..120} ÷ {2,5,10}"], &["most: 12", "whole: true"], "", 20),
        ("divide-12", "Dividing by up to 12", &["{2..144} ÷ {2..12}"], &["least: 2", "most: 12", "whole: true"], "", 20),
    ]),
    ("Place value", &[
        ("tens-and-ones", "Tens and ones", &["{10..99}"], &[], "blocks", 15),
        ("hundreds", "Hundreds, tens and ones", &["{1..5}{0..9}{0..9}"], &[], "blocks", 20),
    ]),
    ("Fractions", &[
        ("fraction-pies", "Fractions as pies", &["{1..8}/{2,3,4,6,8}"], &["most: 1"], "pie", 15),
        ("fraction-bars", "Fractions as bars", &["{1..10}/{2,3,4,5,6,8,10}"], &["most: 1"], "bar", 15),
        ("compare-fractions", "Comparing fractions", &["{1..11}/{2,3,4,5,6,8,10,12}"], &["most: 1"], "", 25),
        ("add-fractions", "Adding fractions", &["{1..3}/4 + {1..7}/8", "1/2 + {1/3, 2/3, 1/4, 3/4, 1/6, 5/6}"], &["most: 1.5"], "", 40),
    ]),
    ("Decimals", &[
        ("tenths", "Tenths on a number line", &["{0.1..3.0}"], &[], "number_line", 15),
        ("compare-decimals", "Comparing decimals", &["{0.1..0.9}", "{0.05..0.95..0.05}", "{0.01..0.09}"], &[], "", 15),
        ("add-decimals", "Adding decimals", &["{0.1..2.9} + {0.1..0.9}"], &[], "", 25),
    ]),
    ("Negative numbers", &[
        ("negative-line", "Negative numbers on a line", &["{−19..19}"], &[], "number_line", 15),
        ("negative-sums", "Sums with negative numbers", &["{−9..9} {+,−} {1..9}", "{−9..9} {+,−} ({−9..−1})"], &[], "", 25),
    ]),
    ("Money", &[
        ("pence", "Pence", &["{3..99}p"], &[], "coins", 20),
        ("us-cents", "US cents", &["{2..99}¢"], &[], "coins", 20),
        ("euros", "Euros and cents", &["€{0.15..4.95..0.05}"], &[], "coins", 25),
    ]),
    ("Time", &[
        ("half-hours", "Hours and half hours", &["{1..12}:{00,30}"], &[], "clock", 15),
        ("five-minute-times", "Time to five minutes", &["{1..12}:{00..55..5}"], &[], "clock", 20),
    ]),
];

impl DeckTopic {
    /// In the order of the menu.
    pub fn all() -> Vec<Self> {
        MENU.iter().flat_map(|&(group, rows)| rows.iter().map(move |row| Self::of(group, row))).collect()
    }

    /// The one with this id.
    pub fn called(id: &str) -> Result<Self> {
        let all = Self::all();
        all.iter().find(|topic| topic.id == id).cloned().ok_or_else(|| {
            let ids = || all.iter().map(|topic| topic.id);
            let help = format!("they are {}", crate::base::text::list(ids(), "and"));
            Error::new(format!("there is no deck called `{id}`")).suggest(id, ids(), help)
        })
    }

    fn of(group: &'static str, &(id, name, patterns, filters, show, seconds): &Row) -> Self {
        let mut deck = vec!["make:".to_owned(), format!("  patterns: {}", yaml_line(&patterns.into()))];
        deck.extend(filters.iter().map(|filter| format!("  {filter}")));
        deck.push(format!("  cards: {CARDS}"));
        if !show.is_empty() {
            deck.push(format!("show: {show}"));
        }
        let deck = deck.join("\n  ");
        let winner = if show == "clock" { "later time" } else { "higher one" };
        let rules = format!(
            "name: {name}
description: Say what your card shows. The {winner} takes the trick, and {TRICKS_TO_WIN} tricks win.
deck:
  {deck}
war:
  stake: 1                # so few cards could not bear more
  when_short: last_card
end:
  tricks_won: {TRICKS_TO_WIN}          # so that no game is drawn
pace:
  flip: {seconds}                # seconds for two children to work out their cards
  stake: 3
"
        );
        Self { id, group, name, rules }
    }
}
