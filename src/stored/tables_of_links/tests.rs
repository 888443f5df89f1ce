use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::*;
use crate::base::Source;
use crate::cards::own::{Cell, Ranking};
use crate::test_support::seeded;

fn old(text: &str, deck: &Value) -> Option<ExplicitTable> {
    explicit(&StoredTable::File(text.as_bytes()), deck, false, ScriptUse::default())
}

/// What today's reader makes of it, under a script that plays on every attribute.
fn today(explicit: &ExplicitTable) -> crate::base::Result<OwnCards> {
    let heading = |key: &str| explicit.keys[key].as_str().map(String::from);
    let settings = table::Settings {
        name_from: serde_json::from_value(explicit.keys["deck.name_from"].clone()).unwrap_or_default(),
        value_from: heading("deck.value_from"),
        count_from: heading("deck.count_from"),
        in_order: explicit.keys["deck.in_order"] == true,
        script_text: "number_facts()".into(),
        ..table::Settings::default()
    };
    table::read(&table::read_delimited(&Source::new("t.csv", explicit.csv.as_str()))?, &settings)
}

/// All that a game depends on.
fn played(own: &OwnCards) -> Value {
    let cell = |cell: &Cell| cell.number().map_or_else(|| json!(cell), |number| json!(number));
    let cards = own
        .cards
        .iter()
        .map(|card| json!([card.name, card.count, card.value, Value::from_iter(card.cells.iter().map(cell))]));
    let attributes = own.attributes.iter().map(|attribute| json!([attribute.name, attribute.is_index]));
    json!([Value::from_iter(cards), Value::from_iter(attributes), own.ranking])
}

#[test]
fn a_table_keeps_the_reading_that_it_had() {
    for (text, cards, ranking) in [
        ("name\n48 : 6\n10 : 5\n5 · 5", vec![("48 : 6", 1.0), ("10 : 5", 2.0), ("5 · 5", 3.0)], Ranking::Place),
        ("name,Qty\nPawn,6\nQueen,1", vec![("Pawn", 6.0), ("Queen", 1.0)], Ranking::Attribute(0)),
        ("Zahl\n6.000\n870", vec![("6.000", 6.0), ("870", 870.0)], Ranking::Names),
        ("Sum,Answer\n7 × 8,54\n3-1/2,3.5", vec![("7 × 8", 56.0), ("3-1/2", 2.5)], Ranking::Names),
        ("Kind|Title|Points\nFarm|Mill|2\nSea|Dock|3", vec![("Farm", 2.0), ("Sea", 3.0)], Ranking::Attribute(1)),
    ] {
        let explicit = old(text, &json!({})).unwrap();
        let read = today(&explicit).unwrap();
        let values: Vec<_> = read.cards.iter().map(|card| (card.name.as_str(), card.value)).collect();
        assert_eq!((values, read.ranking), (cards, ranking));
        assert!(read.cards.iter().all(|card| card.count == 1));
    }
    assert!(old("name,n\na,1\nb,lots\nc,3", &json!({})).is_none());
}

#[test]
fn a_list_and_a_workbook_are_read_too() {
    let read =
        |table: StoredTable<'_>| explicit(&table, &json!({"in_order": true}), false, ScriptUse::default()).unwrap();
    let list = read(StoredTable::List(&json!([["name", "copies"], ["R2", "3"], ["R1"]])));
    assert_eq!(
        played(&today(&list).unwrap()),
        json!([[["R2", 1, 1.0, [3.0]], ["R1", 1, 2.0, [null]]], [["copies", false]], "place"])
    );
    for bytes in [
        &include_bytes!("../../../tests/fixtures/amounts.xlsx")[..],
        include_bytes!("../../../tests/fixtures/amounts.ods"),
    ] {
        let workbook = read(StoredTable::File(bytes));
        let names: Vec<&str> = workbook.cards.cards.iter().map(|card| card.name.as_str()).collect();
        assert_eq!(names, ["7%", "3/4", "1 1/3", "7 × 8"]);
        assert_eq!(played(&today(&workbook).unwrap()), played(&workbook.cards));
    }
}

const HEADINGS: &[&str] = &[
    "name",
    "Title",
    "Card",
    "Qty",
    "Copies",
    "count",
    "value",
    "Answer",
    "id",
    "Mass (kg)",
    "Luck (%)",
    "Size (m) at birth",
    "Price",
    "",
];
/// A column draws its cells from one of these.
const KINDS: &[&[&str]] = &[
    &["Ox", "Eel, wet", "Big \"cat\"", "name", "unit", "Mean", "x {=3}", "y {=}", "#REF!", "n/a", "XIV", "9:40"],
    &["1", "2", "3", "0", "12", ""],
    &["1.200", "6.000", "0.5", "1,200", "-4.125", "870", "?"],
    &["7 × 8", "3-1/2", "48 : 6", "|−5|", "1000-200-50", "2⁵", "(2)(3)", "6x7"],
    &["1/2", "75%", "0.25", "0%", "1 1/2", "-"],
    &["£1.50", "£0", "£1,200", "3", "75p"],
    &["5 kg", "0 kg", "1.125 kg", "12 kg", "300 g"],
    &["5%", "0%", "12.5%", "100%"],
    &["170.±25.", "20.5R", "6650¹", "3.3 ± 0.4", "ace", "two"],
];

/// A heading and its cells.
type Column = (&'static str, Vec<&'static str>);

fn tables() -> impl Strategy<Value = String> {
    let cells = select(KINDS).prop_flat_map(|kind| proptest::collection::vec(select(kind), 3));
    proptest::collection::vec((select(HEADINGS), cells), 1..5).prop_map(|columns| {
        let line = |cell: &dyn Fn(&Column) -> String| {
            let cells: Vec<String> =
                columns.iter().map(|column| format!("\"{}\"", cell(column).replace('"', "\"\""))).collect();
            cells.join(",") + "\n"
        };
        (0..3).fold(line(&|column| column.0.into()), |text, row| text + line(&|column| column.1[row].into()).as_str())
    })
}

proptest! {
    #![proptest_config(seeded(4_000))]

    #[test]
    fn the_explicit_form_gives_the_same_cards(text in tables(), heading in select(HEADINGS), key in 0..4_usize) {
        let decks = [json!({}), json!({"in_order": true}), json!({"value_from": heading}), json!({"name_from": [heading]})];
        if let Some(explicit) = old(&text, &decks[key]) {
            let read = today(&explicit).map_err(|error| TestCaseError::fail(format!("{error}\n{}", explicit.csv)))?;
            prop_assert_eq!(played(&read), played(&explicit.cards), "{}", explicit.csv);
        }
    }
}
