use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::{Source, limits};
use crate::cards::own::Cell;
use crate::test_support::*;

/// One way to save a table.
#[derive(Clone, Debug)]
struct Saving {
    delimiter: char,
    has_decimal_comma: bool,
    has_title: bool,
    has_units_row: bool,
    quotes_all: bool,
    indent: usize,
    name_heading: &'static str,
    /// A row that is no card, and the place of the card that it follows.
    intruder: Option<(&'static str, usize)>,
}

fn saving() -> impl Strategy<Value = Saving> {
    let intruder = proptest::option::weighted(
        0.3,
        (select(&["Total|9|9", "See page 4", "Yak|1|2|a note", "\"Yak|1|2"][..]), 0..8_usize),
    );
    (select(&[',', ';', '\t'][..]), any::<[bool; 4]>(), 0..2_usize, select(&["name", "Animal", ""][..]), intruder)
        .prop_map(
            |(delimiter, [has_decimal_comma, has_title, has_units_row, quotes_all], indent, name_heading, intruder)| {
                Saving {
                    delimiter,
                    has_decimal_comma,
                    has_title,
                    has_units_row,
                    quotes_all,
                    indent,
                    name_heading,
                    intruder,
                }
            },
        )
}

fn saved(cards: &[(String, f64, f64)], saving: &Saving) -> String {
    let line = |cells: &[&str]| {
        let cell = |cell: &&str| match saving.quotes_all || cell.contains([saving.delimiter, '"']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.to_string(),
        };
        let cells: Vec<_> = std::iter::repeat_n(&"", saving.indent).chain(cells).map(cell).collect();
        cells.join(&saving.delimiter.to_string()) + "\n"
    };
    let number = |number: f64| number.to_string().replace('.', if saving.has_decimal_comma { "," } else { "." });
    let mut text = if saving.has_title { line(&["Our animals", "", ""]) + "\n" } else { String::new() };
    text += &line(&[saving.name_heading, "Speed", "Mass"]);
    if saving.has_units_row {
        text += &line(&["", "km/h", "kg"]);
    }
    for (place, (name, speed, mass)) in cards.iter().enumerate() {
        text += &line(&[name, &number(*speed), &number(*mass)]);
        if let Some((row, _)) = saving.intruder.filter(|&(_, after)| after % cards.len() == place) {
            text += &format!("{}{row}\n", "|".repeat(saving.indent)).replace('|', &saving.delimiter.to_string());
        }
    }
    text
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_row_comes_out_as_its_card_or_is_refused(
        rows in proptest::collection::vec((select(&["Ox", "Émeu, tall", "Big \"cat\"", "Eel; wet", "猫"][..]), -400..40_000, 0..900), 3..12),
        saving in saving(),
    ) {
        let card = |((name, speed, mass), letter): ((&str, i32, i32), char)| (format!("{name} {letter}"), f64::from(speed) / 4.0, f64::from(mass));
        let cards: Vec<_> = rows.into_iter().zip('a'..).map(card).collect();
        let text = saved(&cards, &saving);
        let settings = Settings { in_order: true, ..Settings::default() };
        let outcome = read_delimited(&Source::new("t.csv", text.as_str())).and_then(|grid| read(&grid, &settings));
        if saving.intruder.is_some() {
            prop_assert!(outcome.is_err(), "{text}");
        } else {
            let own = outcome.map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
            let read: Vec<_> = own.cards.into_iter().map(|card| (card.name, card.cells)).collect();
            let written: Vec<_> = cards.into_iter().map(|(name, speed, mass)| (name, vec![Cell::Number(speed), Cell::Number(mass)])).collect();
            prop_assert_eq!(read, written, "{}", text);
        }
    }
}

fn ods(content: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_small_workbook_cannot_unpack_past_the_limits() {
    let refusal = |content: &str| read_workbook("w.ods", ods(content).into(), None).unwrap_err();
    assert_has(refusal(&" ".repeat(limits::UNPACKED_BYTES + 1)), &["may unpack to 32 MB"]);
    let repeated = |rows: u64, columns: u64| {
        format!(
            r#"<table><table-row number-rows-repeated="{rows}"><table-cell number-columns-repeated="{columns}"><p>x</p></table-cell></table-row></table>"#
        )
    };
    assert_has(refusal(&repeated(1 << 40, 1)), &["at most 50,000 rows"]);
    assert_has(refusal(&repeated(1, 1 << 40)), &["at most 64 attributes"]);
    let hidden = repeated(40_000, 10).replace("<table-row", r#"<table-row visibility="collapse""#);
    assert_has(refusal(&hidden.repeat(10_000)), &["the cells of a table may hold"]);
}
