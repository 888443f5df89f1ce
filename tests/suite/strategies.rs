//! Strategies in scripts, and `search`. Neither may know more than its seat does.

use proptest::prelude::*;
use serde_json::json;
use war_sandbox::{Game, GameEvent, Simulation, Step, Variant};

use crate::support::*;

fn scripted(body: &str) -> String {
    format!("strategies={}", json!([{ "script_text": format!("fn choose(choice, view) {{\n{body}\n}}") }, "first"]))
}

/// The answers of `seat` in the first trick.
fn answers(variant: &Variant, seat: usize, seed: u64) -> Vec<String> {
    let Step::Played(events) = Game::new(variant, seed).unwrap().advance().unwrap() else { panic!("no trick") };
    let answer = |event| match event {
        GameEvent::Choose { seat: asked, answer, .. } if asked == seat => Some(answer),
        _ => None,
    };
    events.into_iter().filter_map(answer).collect()
}

#[test]
fn a_view_refuses_hidden_cards_and_all_changes() {
    let rules = "deal=5 2 3 4 6 7 / 5 8 9 J Q K; hand.size=2; war.stake=1; zones={secret: {face: down, cards: A}}";
    let variant = try_variant("classic", rules).unwrap();
    let in_war = |code: &str| {
        let variant = variant.with(&[&scripted(&format!("if view.depth > 0 {{ {code} }} choice.options[0]"))]);
        variant.and_then(|variant| Game::new(&variant, 1)?.advance())
    };
    for hidden in [
        "view.pile(1)",
        "view.pile(2)",
        "view.zone(\"pile\", 1).cards",
        "view.zone(\"hand\", 2).cards",
        "view.zone(\"secret\").cards",
        "view.zone(\"aside\").cards",
        "view.zone(\"pot\").cards",
        "view.pot",
        "view.laid(1)",
        "view.staked(2)",
    ] {
        assert_has(
            in_war(&format!("let seen = {hidden};")).unwrap_err(),
            &["a strategy cannot see", "hidden", "asking seat 1"],
        );
    }
    for change in ["view.give(2, 1, 1)", "view.state.x = 1", "view.flip(2)", "view.say(\"x\")", "view.shuffle(2)"] {
        assert_has(in_war(&format!("{change};")).unwrap_err(), &["a strategy may not"]);
    }
    let known = r#"if [view.seat, view.zone("hand", 2).len, view.zone("pot").len, view.cards(2), view.shown(2)[0].rank] != [1, 2, 4, 4, 5]
        || view.zone("hand", 1).cards != choice.options || choice.question != "flip" { throw "wrong"; }"#;
    in_war(known).unwrap();
}

#[test]
fn mistakes_in_a_strategy_are_explained() {
    let variant = try_variant("hand-of-three", "deal=AS 2S 3S / 4 5 6").unwrap();
    for (body, message) in [
        ("0", "`choose` returned 0, which is not an option"),
        ("card(\"KS\")", "AS, 2S or 3S"),
        ("choice.option[0]", "did you mean `options`?"),
        ("view.hand[0]", "view.zone(\"hand\", view.seat).cards"),
        ("view.zone(\"prise\").cards[0]", "there is no zone `prise`"),
        ("loop { }", "ran too long"),
    ] {
        assert_has(variant.with(&[&scripted(body)]).and_then(|variant| finish(&variant, 1)).unwrap_err(), &[message]);
    }
    assert_has(variant.with(&["strategies=serch"]).unwrap_err(), &["did you mean `search`?"]);
    assert_has(variant.with(&["strategies=search:0"]).unwrap_err(), &["the effort in `search:0`"]);
    assert_has(
        variant.with(&["strategies=[{script_text: 'fn pick(a, b) { 1 }'}]"]).unwrap_err(),
        &["does not define `choose`"],
    );
    assert_has(Folder::new().run("play --strategies highest").err, &["these rules have no choices"]);
    assert_has(Folder::new().error("simulate trumps --human 1"), &["seat 1 is `human`"]);
}

#[test]
fn an_export_carries_its_strategies() {
    let folder = Folder::new();
    folder.write("last.rhai", "fn choose(choice, view) { choice.options[-1] }");
    let exported = folder.ok("explain hand-of-three --strategies last.rhai,first --deal '2 3 4 / 5 6 7' --format yaml");
    assert_eq!(answers(&Variant::from_yaml(&exported).unwrap(), 1, 1), ["4"]);
}

proptest! {
    #![proptest_config(seeded(25))]

    /// Seat 2 holds the same and sees the same war. The other hand, both piles and the other's secret answers differ.
    #[test]
    fn games_that_look_the_same_get_the_same_choices(
        hidden in Just(["2D", "3D", "4D", "6D", "7D", "8D", "9D", "JD", "QD", "KD", "AD", "2C"]).prop_shuffle(),
        place in 0..3_usize,
        seed: u64,
    ) {
        let game = |hidden: &[&str], place: usize, strategy: &str| {
            let mut hand = hidden[..2].to_vec();
            hand.insert(place, "5H");
            let deal = format!("deal={} {} / 5S 5C 5D {} 10S {}", hand.join(" "), hidden[2..7].join(" "), hidden[7], hidden[8..].join(" "));
            let tie = "fn choose(choice, view) { choice.options.find(|card| card.rank == 5) ?? choice.options[0] }";
            let mine = if strategy == "search" { json!("search:30") } else { json!({ "script_text": strategy }) };
            let strategies = format!("strategies={}", json!([{ "script_text": tie }, mine]));
            answers(&try_variant("hand-of-three", "war.stake=1").unwrap().with(&[&deal, &strategies]).unwrap(), 2, seed)
        };
        let mut sorted = hidden;
        sorted.sort_unstable();
        let prying = "fn choose(choice, view) { let n = view.random(3); try { n = view.pile(1)[0].rank; } catch {} choice.options[n % 3] }";
        for strategy in ["search", prying] {
            let answers = game(&hidden, place, strategy);
            prop_assert_eq!(answers.len(), 2);
            prop_assert_eq!(answers, game(&sorted, 0, strategy));
        }
    }
}

/// How often seat 2, as `search`, takes a one-trick game in which it gets a point for a right guess.
fn guessed(setup: &str, secret: &str) -> u64 {
    let script = format!(
        "fn on_trick_start(game) {{ {setup} let secret = {secret}; let guess = game.choose(2, \"guess\", [0, 1, 2, 3]);
         game.add_points(if guess == secret {{ 2 }} else {{ 1 }}, 1); }}"
    );
    let rules = "deck.ranks=4; tie=discard; strategies=random,search:40; end.after_tricks=1";
    let variant = try_variant("classic", rules)
        .unwrap()
        .with(&[&format!("script_text={}", json!(script)), "end.winner_by=points"])
        .unwrap();
    Simulation::new(&variant).games(100).seed(1).run().unwrap().wins[1]
}

#[test]
fn search_cannot_read_what_a_script_holds_back() {
    for secret in ["game.random(4)", "game.choose(1, \"hide\", [0, 1, 2, 3])", "game.pile(1)[0].rank - 1"] {
        assert!((10..45).contains(&guessed("", secret)), "{secret}");
    }
}

#[test]
fn search_uses_what_a_script_reveals() {
    let said = "{ let die = game.random(4); game.say(die); die }";
    for secret in [said, "game.choose_openly(1, \"show\", [0, 1, 2, 3])", "game.flip(1).rank - 1"] {
        assert_eq!(guessed(&format!("game.state.shown = {secret};"), "game.state.shown"), 100, "{secret}");
    }
}

#[test]
fn search_beats_random_even_where_fewer_cards_win() {
    let misere = r#"script_text='fn end_condition(game) { if game.trick == 12 || game.seats_in.len() < 2 { win(if game.cards(1) < game.cards(2) { 1 } else { 2 }) } }'"#;
    for (preset, settings, effort, games) in
        [("goofspiel", "", 40, 8), ("trumps", "end.after_tricks=12", 40, 30), ("hand-of-three", misere, 200, 300)]
    {
        let variant = try_variant(preset, &format!("strategies=search:{effort},random; {settings}")).unwrap();
        let wins = Simulation::new(&variant).games(games).seed(1).run().unwrap().wins;
        assert!(wins[0] > wins[1] + wins[1] / 4, "{preset}: {wins:?}");
    }
}

/// S. Ross, 1971: 59.5 to 31.5. The preset doubles the points.
#[test]
fn goofspiel_scores_as_published() {
    let folder = Folder::new();
    let summary =
        folder.json("simulate goofspiel --strategies scripts/match-the-prize.rhai,random --games 500 --seed 1");
    let mean = |seat: usize| summary["points"][seat]["mean"].as_f64().unwrap() / 2.0;
    assert!((mean(0) - 59.5).abs() < 1.0 && (mean(0) + mean(1) - 91.0).abs() < 1e-9, "{summary}");
}

#[test]
fn check_takes_a_strategy_alone() {
    let folder = Folder::new();
    let paths =
        ["one-above", "save-for-war"].map(|name| format!("'{}'", project(&format!("scripts/{name}.rhai")).display()));
    folder.ok(&format!("check {}", paths.join(" ")));
    assert_has(
        folder.write("s.rhai", "fn choose(choice, view) { 7 }").error("check s.rhai"),
        &["7, which is not an option"],
    );
}

#[test]
fn no_card_of_a_flip_of_two_shows_before_all_are_chosen() {
    let strategy = scripted("if view.pot.len() + view.shown(2).len() > 0 { throw \"seen\"; } choice.options[1]");
    let variant = try_variant("hand-of-three", "flip=2; deal=2 3 4 / A K Q").unwrap().with(&[&strategy]).unwrap();
    assert_eq!(answers(&variant, 1, 1), ["3", "4"]);
}

#[test]
fn check_knows_a_strategy_whatever_its_parameters_are_called() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn choose(asked, seen) { asked.options[0] }").ok("check s.rhai");
    let variant = "fn choose(a, b) { a }\nfn rank_card(card) { choose(card.rank, 0) }";
    folder.write("v.rhai", variant).ok("check v.rhai");
    let broken = variant.replace("card.rank", "card.rnak");
    assert_has(folder.write("v.rhai", broken).error("check v.rhai"), &["rnak", "v.rhai:2:"]);
}
