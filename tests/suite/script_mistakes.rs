//! Mistakes in scripts: when they are caught, and what is said.

use war_sandbox::Game;

use crate::support::*;

const DEAL: &str = "7S 2 3 4 K / 7H 5 6 8 Q";

#[test]
fn these_are_caught_at_load() {
    for (script, expected) in [
        ("fn stakesize(card, depth) { 1 }", &["`stakesize` is not a hook", "did you mean `stake_size`?"][..]),
        ("fn on_peace(game) {} fn on_start(game) { on_peace(game) }", &["`on_peace` is not a hook"]),
        ("fn judge(game) {}", &["cannot have 1 parameter", "fn judge(leaders, game)"]),
        ("fn rank_card(game) { 1 }", &["`game` is in the wrong place"]),
        ("fn beats(a, b) {} fn beats(a, b, game) {}", &["defined twice"]),
        ("fn rank_card(card) { crad.rank }", &["unknown variable `crad`", "did you mean `card`?"]),
        ("fn rank_card(card) { game.trick }", &["add `game`"]),
        ("let n = 1; fn rank_card(card) { n }", &["top-level `const`"]),
        (
            "fn rank_card(card) { if false { helpr(1) } } fn helper(x) { x } fn on_start(game) { helper(1) }",
            &["did you mean `helper`?"],
        ),
        ("fn rank_card(card) { loop { break abz(1); } }", &["unknown function `abz`"]),
        ("fn on_start(game) { game.give(1, 2) }", &["game.give(from, to, n)"]),
        ("fn rank_card(card) { card.rank() }", &["it is a property"]),
        ("fn rank_card(card) { card.rnak }", &["did you mean `rank`?"]),
        ("fn on_start(game) { game.pile }", &["game.pile(seat)"]),
        ("fn on_start(game) { game.state.count = 0; game.state.cuont }", &["did you mean `count`?"]),
        ("fn rank_card(card) { params.size }", &["`params` has no `size`"]),
        ("fn beats(a, b) { a.rank == \"A\" }", &["card.rank == ACE"]),
        ("fn rank_card(card) { switch card.rank { \"A\" => 1, _ => 2 } }", &["can never match"]),
        ("fn rank_card(card) { switch card.name { 7 => 1, _ => 2 } }", &["can never match"]),
        ("fn beats(a, b) { if a.is_red { true } if b.is_red { true } }", &["thrown away", ":1:32"]),
        ("fn end_condition(game) { for s in game.seats { if s > 1 { win(s); } } }", &["write `return`"]),
        ("fn rank_card(card) { Math.abs(card.rank) }", &["no `Math`"]),
        ("function rank_card(card) { 1 }", &["write `fn"]),
        ("fn beats(a, b) { a.suit == \"hearts\" }", &["\"S\", \"H\""]),
        ("fn beats(a, b) { a.name == \"Joker\" }", &["spells it \"joker\""]),
        ("fn rank_card(card) { switch card.name { \"King\" => 1 } }", &["spells it \"K\""]),
        ("fn rank_hand(a, b) { a.rank - b.rank }", &["gets the game as `b`", "fn rank_hand(cards)"]),
        ("fn beats(a, b) { a.name == “A” }", &["curly quotes"]),
    ] {
        let error = with_script(script, DEAL, "").err().unwrap_or_else(|| panic!("loaded: {script}"));
        assert_has(&error, expected);
        assert_has(&error, &["--> script_text:1:"]);
    }
    assert_has(with_script("fn beats(a, b) {}", DEAL, "flip=2").err().unwrap(), &["`flip` is 2"]);
}

#[test]
fn these_are_caught_in_play_and_leave_the_game_as_it_was() {
    for (script, expected) in [
        ("fn rank_card(card) { card.name }", &["must return a number, not text", "rank_card(7S)"][..]),
        ("fn rank_card(card) { labelled((), \"?\") }", &["must return a number, not `()`", "blank attribute"]),
        ("fn rank_card(card) { 0.0 / 0.0 }", &["cannot be compared"]),
        ("fn beats(a, b) { 1 }", &["must return true or false", "beats(7S, 7H)"]),
        ("fn stake_size(card, depth) { -1 }", &["cannot be negative", "stake_size(7S, 1)"]),
        ("fn stake_size(card, depth) { 1.5 }", &["to_int"]),
        ("fn end_condition(game) { if game.trick > 0 { true } }", &["`win(seat)`"]),
        ("fn end_condition(game) { if game.trick > 0 { win(0) } }", &["no seat 0", "from 1 to 2"]),
        ("fn choose_card(seat, game) { 5 }", &["has no card 5"]),
        ("fn judge(leaders, game) { [] }", &["no leader"]),
        ("fn judge(leaders, game) { 3 }", &["no seat 3", "judge([1, 2], game)"]),
        ("fn pick_up(cards, seat) { cards + [card(\"AS\")] }", &["AS, which is not in the pot"]),
        ("fn pick_up(cards, seat) { cards + cards }", &["7S, more often than it is in the pot"]),
        ("fn judge(leaders, game) { game.give(1, 2, 1); }", &["`judge` may not call `game.give`"]),
        ("fn rank_card(card, game) { game.random(2) }", &["may not call `game.random`"]),
        ("fn beats(a, b, game) { game.state.x = 1; false }", &["may not change `game.state`"]),
        ("fn on_trick(trick, game) { game.flip(1); }", &["only `play_trick`"]),
        ("fn on_trick(trick, game) { game.discard(1, -1); }", &["from 0"]),
        ("fn on_trick(trick, game) { game.discard(1, 3); game.state.f = || 1; }", &["cannot hold a function"]),
        ("fn on_trick(trick, game) { win(1) }", &["cannot end the game"]),
        (
            "fn on_trick(t, game) { game.state.l = [1]; game.state.l.map(|n| { game.state.k = n; }); }",
            &["would be lost"],
        ),
        ("fn rank_hand(cards) { cards[1].rank }", &["no item 1", "the rule `flip`"]),
        ("fn rank_hand(cards) { let ranks = [2, 1].sort(); ranks[0] }", &["`sort` and `reverse`"]),
        ("fn rank_hand(cards) { cards[0][0] }", &["a card has no such item"]),
        ("fn rank_hand(cards) { cards.sum() }", &["needs a list of numbers"]),
        ("fn play_trick(game) { let top = game.flip(1); }", &["moved cards, but returned `()`"]),
        ("fn rank_card(card) { let a = \"A\"; if card.rank == a { 1 } }", &["cannot compare a whole number with text"]),
        ("fn rank_card(card) { let aces = [\"A\"]; if card.rank in aces { 1 } }", &["cannot compare"]),
        ("fn rank_card(card) { let n = \"5\"; if card.rank > n { 1 } }", &["a number in quotes is text"]),
        ("fn beats(a, b) { a > b }", &["cannot compare a card with a card"]),
        ("fn pick_up(cards, seat) { cards.sort(|a, b| a - b); cards }", &["there is no `-` for a card and a card"]),
    ] {
        let mut game = Game::new(&with_script(script, DEAL, "").unwrap(), 77).unwrap();
        let before = game.result();
        for error in [game.step().err(), game.finish().err()] {
            let error = error.unwrap_or_else(|| panic!("played: {script}"));
            assert_has(&error, expected);
            assert_has(&error, &["--> script_text:1:", "with seed 77, in trick 1"]);
            assert_eq!(game.result(), before);
        }
    }
}

#[test]
fn a_seat_that_is_out_can_get_no_cards() {
    let give =
        with_script("fn on_trick(trick, game) { if game.trick == 2 { game.give(1, 3, 1); } }", "A A / 3 3 / 2", "");
    assert_has(finish(&give.unwrap(), 1).unwrap_err(), &["seat 3 is out"]);
}

#[test]
fn a_setting_that_nothing_reads_is_refused() {
    let error = Folder::new().error("play honorable-war --set params.margn=3 --quiet");
    assert_has(error, &["no script reads `params.margn`", "did you mean `margin`?"]);
}

#[test]
fn a_rank_must_be_spelt_as_the_deck_spells_it() {
    let load =
        |test: &str| with_script(&format!("fn beats(a, b) {{ {test} }}"), "spy / King", "deck.ranks=[spy, King]");
    assert_has(load("a.name == \"Spy\"").unwrap_err(), &["spells it \"spy\""]);
    assert_has(load("a.name == \"K\"").unwrap_err(), &["spells it \"King\""]);
    // A script can serve several decks.
    load("a.name == \"K\" || a.name == \"King\" || a.name == \"7\"").unwrap();
}

#[test]
fn a_setting_that_no_card_can_equal_is_refused_in_any_row() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn beats(a, b) { a.suit == params.trump || a.name == params.trump }");
    let compare = "compare --script s.rhai --games 1 --vary params.trump=H,K,none";
    folder.ok(compare);
    for (written, meant) in [("h", "H"), ("Hearts", "H"), ("♥", "H"), ("king", "K")] {
        assert_has(folder.error(&format!("{compare},{written}")), &[&format!("write \"{meant}\"")]);
    }
}

#[test]
fn a_script_inside_a_rule_file_is_blamed_at_its_line_in_that_file() {
    for (script, place) in [
        ("|\n  fn rank_card(card) {\n    card.rnk\n  }\n", "r.yaml:4:10"),
        ("|\n  fn f(n) {\n    1 / n\n  }\n  fn rank_card(c) {\n    let n = f(1) - 1;\n    1 / n\n  }\n", "r.yaml:8:7"),
        ("|\n  fn rank_card(card) {\n    1\n\n", "r.yaml:4:6"),
        ("fn on_peace(game) {}", "r.yaml:2:17"),
    ] {
        assert_has(
            Folder::new().write("r.yaml", format!("name: x\nscript_text: {script}")).error("play r.yaml"),
            &[place],
        );
    }
}

#[test]
fn any_value_that_a_function_throws_away_is_refused() {
    for script in [
        "fn rank_card(card) { if card.is_red { card.rank + 20 } card.rank }",
        "fn rank_card(card) { if card.is_red { -card.rank } card.rank }",
        "fn rank_card(card) { let low = 1; if card.is_red { low } card.rank }",
        "fn beats(a, b) { if a.is_red { a.rank > 5 && b.is_face } false }",
        "fn rank_hand(cards) { if cards[0].is_red { cards[0].rank } 0 }",
        "fn rank_hand(cards) { if cards[0].is_red { labelled(1, \"red\") } 0 }",
        "fn score(card) { if card.is_red { max(card.rank, 7) } 0 } fn rank_card(card) { score(card) }",
    ] {
        assert_has(with_script(script, "A / K", "").unwrap_err(), &["thrown away", "return"]);
    }
    // These statements are there for what they do.
    let busy =
        "fn on_start(game) { let list = [1, 2]; if true { list.pop() } game.random(2); game.add_points(1, list[-1]); }";
    assert_eq!(points(&play_script(busy, "A / K", "")), [1, 0]);
}

#[test]
fn a_map_from_params_is_not_taken_for_a_card() {
    let script = "fn on_start(game) { for p in params.powers { if p.name == \"dig\" { game.add_points(1, p.rank / p.value); } } }";
    let rules =
        format!("deal: A / K\nparams: {{powers: [{{name: dig, rank: 7, value: 2}}]}}\nscript_text: |\n  {script}");
    let result = finish(&crate::Variant::from_yaml(&rules).unwrap(), 1).unwrap();
    assert_eq!(points(&result), [3, 0]);
}

#[test]
fn a_misspelt_param_is_found_although_a_closure_reads_params() {
    let error = try_variant("egyptian-ratscrew", "params.skil=[9, 1]").unwrap_err();
    assert_has(error, &["no script reads `params.skil`", "did you mean `skill`"]);
}

#[test]
fn a_flip_must_say_whether_it_is_from_the_hand_or_the_pile() {
    let trick = |flip: &str| {
        format!("fn play_trick(game) {{ if game.{flip}(1).rank > game.{flip}(2).rank {{ 1 }} else {{ 2 }} }}")
    };
    let settings = "hand.size=1; end.after_tricks=1";
    let error = finish(&with_script(&trick("flip"), "9 3 / 2 Q", settings).unwrap(), 1).unwrap_err();
    assert_has(error, &["both a hand and a pile", "game.flip(seat, card)", "game.flip_top(seat)"]);
    // The hands are the 9 and the 2, and the piles the 3 and the queen.
    assert_eq!(cards(&play_script(&trick("flip_top"), "9 3 / 2 Q", settings)), [1, 3]);
    assert_eq!(cards(&play_script(&trick("flip"), "9 / 2", settings)), [2, 0]);
}

#[test]
fn a_line_of_a_script_may_have_65534_characters() {
    let script = |length: usize| format!("fn rank_card(card) {{\n{:>length$}\n}}\n", "card.rank");
    let folder = Folder::new();
    folder.write("s.rhai", script(65_534)).ok("explain --script s.rhai");
    assert_has(folder.write("s.rhai", script(65_535)).error("explain --script s.rhai"), &["at most 65,534 characters"]);
}
