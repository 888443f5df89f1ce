//! `deck.make`, `deck.show`, the menu of topics, and what a face shows.

use war_sandbox::{CardFace, CardsCsv, DeckListing, DeckTopic, Game, Simulation, Variant};

use crate::support::*;

fn with_deck(deck: &str) -> Result<Variant, war_sandbox::Error> {
    Variant::from_yaml(&format!("deck: {deck}"))
}

/// Each card as often as the deck has it.
fn names(variant: &Variant) -> Vec<String> {
    let cards = DeckListing::of(variant).cards;
    cards.iter().flat_map(|card| std::iter::repeat_n(card.spelling.clone(), card.count)).collect()
}

fn made(recipe: &str) -> String {
    names(&with_deck(&format!("{{make: {{{recipe}}}}}")).unwrap()).join(", ")
}

fn faces(deck: &str) -> Vec<CardFace> {
    CardFace::all(&with_deck(deck).unwrap())
}

/// What can be read on a face.
fn lettering(face: &CardFace) -> Vec<&str> {
    face.svg
        .split("</text>")
        .filter_map(|part| part.rsplit_once('>'))
        .map(|(_, text)| text)
        .filter(|text| !text.is_empty())
        .collect()
}

#[test]
fn braces_are_filled_in_every_way() {
    assert_eq!(made(r#"patterns: ["{1..2} + {6,8}"]"#), "1 + 6, 1 + 8, 2 + 6, 2 + 8");
    assert_eq!(made(r#"patterns: ["{0.8..1.1}", "{-1..0}"]"#), "0.8, 0.9, 1.0, 1.1, -1, 0");
    assert_eq!(made(r#"patterns: "{0..10..5, 99}""#), "0, 5, 10, 99");
    assert_eq!(made(r#"patterns: "{−0.1..0.1}""#), "−0.1, 0.0, 0.1");
}

#[test]
fn values_pick_among_the_cards() {
    assert_eq!(made(r#"patterns: ["{1..3} − {2..3}"], least: 0"#), "2 − 2, 3 − 2, 3 − 3");
    assert_eq!(made(r#"patterns: ["{4..6} ÷ {0..3}"], whole: true, most: 3"#), "4 ÷ 2, 6 ÷ 2, 6 ÷ 3");
    assert_eq!(made(r#"patterns: ["0.1 + {0.1..0.3}"], most: 0.3"#), "0.1 + 0.1, 0.1 + 0.2");
}

#[test]
fn so_many_cards_are_spread_over_the_values() {
    assert_eq!(made(r#"patterns: ["{0..100}"], cards: 5"#), "0, 25, 50, 75, 100");
    assert_eq!(made(r#"patterns: ["{1..3}"], cards: 6"#), "1, 1, 2, 2, 3, 3");
    // Every difference from 0 to 19 comes once or twice, although there are ten ways to make 1 and one to make 19.
    let variant = with_deck(r#"{make: {patterns: ["{1..20} − {1..10}"], least: 0, cards: 36}}"#).unwrap();
    let cards = DeckListing::of(&variant).cards;
    assert_eq!(cards.len(), 36);
    for value in 0..20 {
        assert!([1, 2].contains(&cards.iter().filter(|card| card.value == f64::from(value)).count()), "{value}");
    }
}

#[test]
fn a_made_deck_is_the_same_in_an_export_a_save_and_every_release() {
    let variant = with_deck(r#"{make: {patterns: ["{1..12}:{00..55..5}"], cards: 4}, show: clock}"#).unwrap();
    assert_eq!(names(&variant), ["1:00", "4:55", "8:55", "12:55"]);
    assert_eq!(CardFace::all(&Variant::from_yaml(&variant.to_yaml()).unwrap()), CardFace::all(&variant));
    let saved = Game::restore(&Game::new(&variant, 1).unwrap().save()).unwrap();
    assert_eq!(CardFace::all(saved.variant()), CardFace::all(&variant));
    assert_eq!(CardsCsv::of(&variant).unwrap().rows[1], ["1:00"]);
    insta::assert_snapshot!(made(r#"patterns: ["{1..9} + {1..9}"], most: 6, cards: 8"#), @"1 + 1, 2 + 1, 1 + 2, 1 + 3, 3 + 1, 2 + 3, 3 + 3, 4 + 2");
}

#[test]
fn one_entry_can_be_changed_and_another_deck_takes_its_place() {
    let variant = with_deck(r#"{make: {patterns: ["{1..9}"], least: 5}}"#).unwrap();
    assert_eq!(names(&variant.with(&["deck.make.most=6"]).unwrap()), ["5", "6"]);
    assert_eq!(names(&variant.with(&["deck.cards=[1, 2]"]).unwrap()), ["1", "2"]);
    assert_eq!(names(&variant.with(&["deck.ranks=2"]).unwrap()).len(), 8);
    let trumped = Variant::load("times-tables").unwrap().with(&[r#"deck.make={patterns: ["{1..4}"]}"#]).unwrap();
    assert_eq!(DeckListing::of(&trumped).cards.len(), 4);
}

#[test]
fn a_mistake_is_named() {
    for (deck, said) in [
        (r#"{make: {patterns: ["{1..999} + {1..999} + {1..999}"]}}"#, "over 200,000 ways"),
        (r#"{make: {patterns: ["{1..99999999999}"]}}"#, "over 200,000 ways"),
        (r#"{make: {patterns: ["{1..100} + {1..100}"]}}"#, "gives 10,000 cards"),
        (r#"{make: {patterns: ["{1..5"]}}"#, "not in pairs"),
        (r#"{make: {patterns: ["{a..e}"]}}"#, "`a..e` is no range"),
        (r#"{make: {patterns: ["{1..5}"], least: 6}}"#, "keeps no card"),
        (r#"{make: {patterns: ["{1..5} plus 1"], most: 6}}"#, "`1 plus 1` is no number"),
        (r#"{make: {patterns: ["{1..5}:30"], cards: 4}}"#, "deck.show: clock"),
        (r#"{make: {pattern: "{1..5}"}}"#, "did you mean `patterns`"),
        ("{make: {most: 5}}", "no `patterns`"),
        (r#"{make: {patterns: "{1..5}"}, cards: [1, 2]}"#, "`deck.cards` and `deck.make` cannot both be set"),
        ("{cards: [3, 31], show: dots}", "the card `31` cannot be drawn"),
        ("{cards: [1/2, 1/25], show: pie}", "the card `1/25` cannot be drawn"),
        ("{cards: [1, 2 × (1 + 2)], show: dots}", "the card `2 × (1 + 2)` cannot be drawn"),
        ("{show: ten_frame}", "the card `J` cannot be drawn"),
    ] {
        assert_has(with_deck(deck).unwrap_err(), &[said]);
    }
}

#[test]
fn a_time_is_compared_as_one() {
    let variant =
        Variant::from_yaml("deck: {cards: ['9:40', '10:05'], show: clock}\ndeal: '\"9:40\" / \"10:05\"'").unwrap();
    assert_eq!(finish(&variant, 1).unwrap().winners, [2]);
}

#[test]
fn each_figure_shows_its_number() {
    for (show, name, words) in [
        ("dots", "7", "dots in rows: 5 and 2"),
        ("ten_frame", "13 − 4", "2 ten frames with dots in rows: 5, 5 and 3, minus 1 ten frame with dots in rows: 4"),
        ("blocks", "204", "2 hundreds, 0 tens and 4 ones"),
        ("pie", "2/4", "a pie with 2 of 4 parts shaded"),
        ("bar", "1 1/3", "a bar with 3 of 3 parts shaded and a bar with 1 of 3 parts shaded"),
        ("bar", "25%", "a bar with 25 of 100 parts shaded"),
        (
            "number_line",
            "−13",
            "a number line with −20 at tick 0, −15 at tick 5, −10 at tick 10, and an arrow at tick 7",
        ),
        ("number_line", "0.5", "a number line with 0 at tick 0, 1 at tick 10, and an arrow at tick 5"),
        ("clock", "9:40", "a clock with its short hand past 9 and its long hand on 8"),
        ("clock", "12:00", "a clock with its short hand on 12 and its long hand on 12"),
        ("coins", "£1.35", "coins: £1, 20p, 10p and 5p"),
        ("coins", "41¢", "coins: 25¢, 10¢, 5¢ and 1¢"),
    ] {
        assert_eq!(faces(&format!("{{cards: ['{name}'], copies: 2, show: {show}}}"))[0].words, words);
    }
    let sum = &faces("{cards: [3 + 4], copies: 2, show: dots}")[0];
    assert_eq!((sum.svg.matches("<circle").count(), lettering(sum)), (7, vec!["+"]));
    // At a quarter past three the long hand points right, and the short one a little below it.
    assert_has(&faces("{cards: ['3:15'], copies: 2, show: clock}")[0].svg, &["M50 50L81.5 50\"", "M50 50L69.83 52.61"]);
}

#[test]
fn a_face_never_has_the_value() {
    let roman = faces("{cards: [{name: XIV, value: 14}, {name: IX, value: 9}]}");
    assert_eq!((lettering(&roman[0]), roman[0].words.as_str()), (vec!["XIV"], "XIV"));
    let drawn = faces("{cards: [{name: 3, total: 3}, {name: 4, total: 4}], show: dots}");
    assert_eq!(lettering(&drawn[0]), [""; 0]);
    let animal = faces("{cards: [{name: Hare, Speed (km/h): 56}, {name: <b>Snail, Speed (km/h): 1}]}");
    assert_eq!(
        (lettering(&animal[0]), animal[0].words.as_str()),
        (vec!["Hare", "Speed", "56 km/h"], "Hare, Speed 56 km/h")
    );
    assert!(!animal[1].svg.contains("<b>"));
}

#[test]
fn the_listing_has_what_a_face_asks_for() {
    let answers = |deck: &str| -> Vec<Option<String>> {
        DeckListing::of(&with_deck(deck).unwrap()).cards.into_iter().map(|card| card.answer).collect()
    };
    let some = |answer: &str| Some(answer.to_owned());
    assert_eq!(
        answers("{cards: [7 × 8, 1/2 + 1/4, 1 ÷ 3, 0.1 + 0.2, 2 − 5, 3/4]}"),
        [some("56"), some("3/4"), some("1/3"), some("0.3"), some("−3"), None]
    );
    assert_eq!(answers("{cards: [2/4, 3/4], show: pie}"), [some("2/4"), some("3/4")]);
    assert_eq!(answers("{cards: [{name: Hare, speed: 5}, {name: Snail, speed: 1}]}"), [None, None]);
}

#[test]
fn every_topic_has_a_game_that_suits_it() {
    for topic in DeckTopic::all() {
        let variant = Variant::from_yaml(&topic.rules).unwrap_or_else(|error| panic!("{}: {error}", topic.id));
        assert_eq!((names(&variant).len(), variant.warnings()), (40, Vec::new()), "{}", topic.id);
        let summary = serde_json::to_value(Simulation::new(&variant).seed(1).games(1000).run().unwrap()).unwrap();
        let figure = |path: &str| summary.pointer(path).and_then(|number| number.as_f64()).unwrap();
        assert_eq!(figure("/outcomes/win"), 1000.0, "{}", topic.id);
        // Nobody is out before one side could have had its ten tricks.
        assert!(figure("/tricks/min") >= 10.0, "{}", topic.id);
        assert!((3.0..15.0).contains(&figure("/minutes/mean")), "{}", topic.id);
    }
}

#[test]
fn the_program_writes_a_topic() {
    let folder = Folder::new();
    assert_has(folder.ok("presets --decks"), &["take-away-20", "Taking away within 20"]);
    folder.ok("new minus --deck take-away-20");
    assert_has(folder.ok("check minus.yaml"), &["40 cards, made from patterns"]);
    assert_has(folder.error("new other --deck take-away-2"), &["did you mean `take-away-20`"]);
}
