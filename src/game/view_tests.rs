//! A view's moves lead from each view to the next, and tell nothing that is hidden.

use proptest::prelude::*;

use crate::cards::chance::{Purpose, Stream};
use crate::rules::{Face, Rules};
use crate::test_support::rules::*;
use crate::test_support::*;
use crate::{Game, HouseRule, Move, Place, Variant, View};

const POT: usize = 0;
const STEPS: usize = 40;

/// Makes a move as the documentation of [`Move`] says to.
fn apply(places: &mut [Place], moved: &Move) {
    let source = &mut places[moved.from];
    let count = moved.cards.len();
    source.count -= count;
    let mut laid_by = vec![source.seat.unwrap_or(0); count];
    if let Some(cards) = &mut source.cards {
        assert_eq!(moved.positions.len(), count);
        for (&position, card) in moved.positions.iter().zip(&moved.cards) {
            assert!(cards[position] == *card || cards[position].is_empty() || card.is_empty(), "{moved:?}");
        }
        if moved.from == POT {
            laid_by = moved.positions.iter().map(|&position| source.laid_by[position]).collect();
        }
        let mut positions = moved.positions.clone();
        positions.sort_unstable();
        for &position in positions.iter().rev() {
            cards.remove(position);
            if moved.from == POT {
                source.laid_by.remove(position);
            }
        }
    }
    let target = &mut places[moved.to];
    let at = if moved.to_top { 0 } else { target.count };
    target.count += count;
    if let Some(cards) = &mut target.cards {
        let is_face_down = moved.to == POT && !moved.is_face_up;
        cards.splice(at..at, moved.cards.iter().map(|card| if is_face_down { String::new() } else { card.clone() }));
    }
    if moved.to == POT {
        target.laid_by.splice(at..at, laid_by);
    }
}

/// The places after the last trick, and before the one that waits at a question.
fn between_tricks(view: &View) -> Vec<Place> {
    let mut places = view.places_before.clone();
    for moved in view.moves.iter().filter(|moved| moved.after_events < view.last_trick.len()) {
        apply(&mut places, moved);
    }
    places
}

/// From the manual's table of who sees what, and not from the engine's code for it.
fn may_see(rules: &Rules, viewer: Option<usize>, place: &Place) -> bool {
    let is_own = viewer.is_some() && place.seat == viewer;
    match place.zone.as_str() {
        "pot" | "pile" | "aside" => false,
        "discard" => true,
        "hand" => is_own || rules.written("hand.open") == "true",
        "won" => rules.written("pickup.to") == "score_pile",
        name => match rules.zones.iter().find(|zone| zone.name == name).unwrap().face {
            Face::Up => true,
            Face::Owner => is_own,
            Face::Down => false,
        },
    }
}

fn check_view(rules: &Rules, view: &View, earlier: Option<&View>) {
    let mut places = view.places_before.clone();
    for moved in &view.moves {
        let [from, to] = [moved.from, moved.to].map(|index| &places[index]);
        let is_face_up_in_pot = moved.is_face_up && [moved.from, moved.to].contains(&POT);
        let is_seen = is_face_up_in_pot || may_see(rules, view.seat, from) || may_see(rules, view.seat, to);
        assert!(is_seen || moved.cards.iter().all(String::is_empty), "{moved:?} names a hidden card");
        assert!(from.cards.is_some() || moved.positions.is_empty(), "{moved:?} says where a hidden card lay");
        assert!(to.cards.is_some() || moved.positions.is_sorted(), "{moved:?} gives a hidden order away");
        apply(&mut places, moved);
    }
    assert_eq!(places, view.places);
    for place in &view.places[1..] {
        assert_eq!(place.cards.is_some(), may_see(rules, view.seat, place), "{place:?}");
    }
    let Some(earlier) = earlier.filter(|earlier| earlier.trick > 0) else { return };
    if earlier.trick == view.trick {
        assert_eq!(view.places_before, earlier.places_before);
    } else {
        assert_eq!(view.places_before, between_tricks(earlier));
    }
}

/// Has people play by chance in every seat, and looks from each seat at each step.
fn check_views(variant: &Variant, seed: u64) {
    let variant = variant.with(&["strategies=human"]).unwrap();
    let rules = variant.rules();
    let mut game = Game::new(&variant, seed).unwrap();
    let mut answers = Stream::new(seed, Purpose::Search);
    let viewers: Vec<Option<usize>> = (1..=rules.players()).map(Some).chain([None]).collect();
    let mut earlier: Vec<View> = Vec::new();
    for _ in 0..STEPS {
        let views: Vec<View> = viewers.iter().map(|&viewer| game.view(viewer).unwrap()).collect();
        for (index, view) in views.iter().enumerate() {
            check_view(rules, view, earlier.get(index));
        }
        match views.iter().find_map(|view| view.prompt.as_ref()) {
            Some(prompt) => {
                let option = answers.below(prompt.options.len() as u64) as usize;
                game.answer(prompt.seat, prompt.number, option).unwrap();
            }
            None if game.is_over() => return,
            None => drop(game.advance().unwrap()),
        }
        earlier = views;
    }
}

#[test]
fn moves_lead_from_view_to_view_in_every_preset() {
    for name in preset_names() {
        for seed in 1..=3 {
            // A small limit reaches the end, and the next game of a match.
            let settings = if seed == 3 { "end.after_tricks=6" } else { "" };
            check_views(&try_variant(&name, settings).unwrap(), seed);
        }
    }
}

#[test]
fn and_with_every_house_rule() {
    for (rule, seed) in HouseRule::built_in().unwrap().iter().zip(1..) {
        let settings = format!("house_rules.{}=on; deck.jokers=2", rule.name);
        check_views(&try_variant("classic", &settings).unwrap(), seed);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn and_under_any_rules(variant in any_rules(), seed: u64) {
        check_views(&variant, seed);
    }

    #[test]
    fn and_with_any_script_that_moves_cards(variant in any_rules(), script in moving_script(), seed: u64) {
        let script = format!("script_text={}", serde_json::Value::from(script));
        prop_assume!(variant.rules().flip == 1 || variant.rules().ranks().numbers_are_their_strength());
        check_views(&variant.with(&[&script, ZONES]).unwrap(), seed);
    }
}

#[test]
fn deals_that_differ_only_in_hidden_cards_look_the_same() {
    let seen = |deal: &str| {
        let settings = format!("deal={deal}; hand.size=2; strategies=first,first,human; end.after_tricks=5");
        let mut game = Game::new(&try_variant("classic", &settings).unwrap(), 1).unwrap();
        game.choose(0).unwrap();
        game.advance().unwrap();
        serde_json::to_string(&[game.view(Some(3)).unwrap(), game.view(None).unwrap()]).unwrap()
    };
    assert_eq!(seen("K 2 3 4 / 5 6 7 8 / 9 10 J Q"), seen("K 8 7 6 / 5 4 3 2 / 9 10 J Q"));
    assert_ne!(seen("K 2 3 4 / 5 6 7 8 / 9 10 J Q"), seen("2 K 3 4 / 5 6 7 8 / 9 10 J Q"));
}

#[test]
fn a_war_is_laid_a_card_at_a_time_and_turned_up_before_it_is_taken() {
    let mut game = Game::new(&try_variant("classic", "deal=7 2 K / 7 3 4; war.stake=1").unwrap(), 1).unwrap();
    game.advance().unwrap();
    let view = game.view(None).unwrap();
    let name = |index: usize| format!("{}{}", view.places[index].zone, view.places[index].seat.unwrap_or(0));
    let told = |moved: &Move| format!("{} {} {}", name(moved.from), moved.cards.join(","), name(moved.to));
    let moves: Vec<String> = view.moves.iter().map(told).collect();
    let laid = ["pile1 7 pot0", "pile2 7 pot0", "pile1  pot0", "pile2  pot0", "pile1 K pot0", "pile2 4 pot0"];
    assert_eq!(moves[..6], laid);
    assert_eq!(moves[6..], ["pot0 7,7,2,3,K,4 pot0", "pot0 7,7,2,3,K,4 pile1"]);
}

#[test]
fn an_answer_that_comes_twice_answers_nothing_else() {
    let mut game = Game::new(&try_variant("goofspiel", "strategies=human").unwrap(), 1).unwrap();
    let prompt = game.view(Some(1)).unwrap().prompt.unwrap();
    game.answer(prompt.seat, prompt.number, 0).unwrap();
    assert_has(game.answer(prompt.seat, prompt.number, 0).unwrap_err(), &["not the one"]);
    game.answer(2, 1, 0).unwrap();
    game.advance().unwrap();
    assert_has(game.answer(prompt.seat, prompt.number, 0).unwrap_err(), &["not the one"]);
    assert_eq!(game.view(Some(1)).unwrap().prompt.unwrap().number, 2);
}

#[test]
fn a_caption_is_in_the_view_and_not_in_the_transcript() {
    let mut game = Game::new(&try_variant("beggar-my-neighbour", "deal=Q 5 / 2 3 4").unwrap(), 1).unwrap();
    let transcript = game.step().unwrap().unwrap();
    let events = game.view(None).unwrap().last_trick.into_iter().map(|shown| shown.event.to_json());
    let captions: Vec<String> = events.filter(|json| json.contains("caption")).collect();
    let owes = |count: usize| format!(r#"{{"event":"caption","seat":2,"text":"Owes {count}"}}"#);
    assert_eq!(captions, [owes(2), owes(1)]);
    assert!(!transcript.contains("Owes"), "{transcript}");
}
