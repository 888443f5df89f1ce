//! Zones and moves. Each answer is worked out from the deal.

use serde_json::{Value, json};
use war_sandbox::{GameResult, Outcome};

use crate::support::*;

const ZONES: &str = "zones={middle: {cards: 7 8 9}, jail: {each_player: true}, bank: {face: down, cards: [JS]}}";

/// The position that `on_start` leaves. `pile(n)`, `pot` and so on stand for zones.
fn try_start(body: &str, deal: &str, settings: &str) -> Result<GameResult, war_sandbox::Error> {
    let script = format!(
        "fn on_start(game) {{ let one = game.zone(\"pile\", 1); let two = game.zone(\"pile\", 2);
            let middle = game.zone(\"middle\"); let pot = game.zone(\"pot\"); {body}; }}
         fn end_condition(game) {{ draw() }}"
    );
    finish(&with_script(&script, deal, &format!("{ZONES}; {settings}"))?, 1)
}

fn zones(result: &GameResult) -> Value {
    serde_json::from_str::<Value>(&result.to_json()).unwrap()["zones"].clone()
}

fn one_trick(script: &str, deal: &str, settings: &str) -> GameResult {
    play_script(script, deal, &format!("{ZONES}; end.after_tricks=1; {settings}"))
}

#[test]
fn declared_zones_are_in_the_result_and_count_for_nobody() {
    let result = try_start("game.move(1, two, game.zone(\"jail\", 2))", "A / 2 3", "").unwrap();
    assert_eq!(zones(&result), json!({"bank": ["JS"], "jail": [[], ["2"]], "middle": ["7", "8", "9"]}));
    assert_eq!(cards(&result), [1, 1]);
}

#[test]
fn a_move_takes_a_number_a_card_or_a_list_in_order() {
    for (body, expected) in [
        ("game.move(2, middle, one)", "AS 2 AH 7 8 / K"),
        ("game.move(99, middle, two)", "AS 2 AH / K 7 8 9"),
        ("game.move_to_top(2, middle, one)", "7 8 AS 2 AH / K"),
        ("game.move(card(\"AH\"), one, two)", "AS 2 / K AH"),
        ("game.move(card(\"A\"), one, two)", "2 AH / K AS"),
        ("game.move_to_top([card(\"2\"), card(\"A\"), card(\"A\")], one, two)", "- / 2 AS AH K"),
        ("game.move(1, one, one)", "2 AH AS / K"),
        ("game.move(game.move(2, one, middle)[1], middle, two)", "AH / K 2"),
        ("game.move(middle.len - middle.len() + 1, middle, two)", "AS 2 AH / K 7"),
    ] {
        assert_eq!(piles(&try_start(body, "AS 2 AH / K", "").unwrap()), expected, "{body}");
    }
}

#[test]
fn a_wrong_move_is_an_error_that_says_why() {
    for (body, expected) in [
        ("game.move(card(\"Q\"), one, two)", "there is no Q left in the zone `pile` of seat 1"),
        ("game.move([card(\"A\"), card(\"A\")], one, two)", "there is no A left"),
        ("game.move(1, middle, pot)", "cannot go into the pot from `middle`"),
        ("game.move(1, one, game.zone(\"won\", 1))", "no won pile"),
        ("game.move(1, 1, 2)", "expected a zone"),
        ("game.move(-1, one, two)", "0 or more"),
        ("game.move(\"A\", one, two)", "a card, a list of cards or a number"),
        ("if false { game.zone(\"midle\") }", "did you mean `middle`?"),
        ("if false { game.zone(\"jail\") }", "each player has a zone `jail`"),
        ("if false { game.zone(\"middle\", 1) }", "is shared"),
    ] {
        assert_has(try_start(body, "A / K", "").unwrap_err(), &[expected]);
    }
    let judge = "fn judge(leaders, game) { game.move(1, game.zone(\"pot\"), game.zone(\"discard\")); }";
    assert_has(finish(&with_script(judge, "A / K", "").unwrap(), 1).unwrap_err(), &["`judge` may not move cards"]);
}

#[test]
fn the_built_in_zones_hold_what_the_rules_put_there() {
    let aside = "fn on_start(game) { game.move(9, game.zone(\"aside\"), game.zone(\"pile\", 3)); } fn end_condition(game) { draw() }";
    assert_eq!(cards(&play_script(aside, "null", "players=3")), [17, 17, 18]);
    let back =
        |zone: &str| format!("fn on_trick(trick, game) {{ game.move(9, game.zone({zone}), game.zone(\"pile\", 2)); }}");
    assert_eq!(piles(&one_trick(&back("\"discard\""), "5S 2 / 5H 3", "tie=discard")), "2 / 3 5S 5H");
    for to in ["won_pile", "score_pile"] {
        let result = one_trick(&back("\"won\", 1"), "A 2 / K 3", &format!("pickup.to={to}"));
        assert_eq!((piles(&result).as_str(), cards(&result)), ("2 / 3 A K", vec![1, 3]));
    }
    // Under the pile is above the won pile.
    let under = "fn on_trick(trick, game) { game.move(1, game.zone(\"middle\"), game.zone(\"pile\", 1)); }";
    assert_eq!(piles(&one_trick(under, "A 2 / K 3", "pickup.to=won_pile")), "2 7 A K / 3");
}

#[test]
fn a_card_moved_out_of_the_pot_is_neither_picked_up_nor_discarded() {
    for answer in ["", "cards", "cards.filter(|card| card.rank != KING)"] {
        let script = format!("fn pick_up(cards, seat, game) {{ game.move(card(\"K\"), game.zone(\"pot\"), game.zone(\"jail\", 2)); {answer} }}
            fn on_trick(trick, game) {{ game.tally(\"shown\", game.shown(2)[0].rank); }}").replace("2));  }", "2)); () }");
        let result = one_trick(&script, "A 2 / K 3", "");
        assert_eq!((piles(&result).as_str(), result.discarded, result.tallies["shown"]), ("2 A / 3", 0, 13));
        assert_eq!(zones(&result)["jail"], json!([[], ["K"]]));
    }
}

#[test]
fn a_card_moved_into_the_pot_is_a_stake() {
    let ante = "fn on_trick_start(game) { game.move(1, game.zone(\"pile\", 2), game.zone(\"pot\")); }
        fn on_trick(trick, game) { game.tally(\"staked\", game.staked(2)[0].rank); }";
    let result = one_trick(ante, "A / 9 3 4", "");
    assert_eq!((piles(&result).as_str(), result.tallies["staked"]), ("9 A 3 / 4", 9));
}

#[test]
fn whoever_on_trick_start_empties_is_out_and_the_last_side_takes_the_pot() {
    let ante = "fn on_trick_start(game) { for seat in game.seats_in { game.move(1, game.zone(\"pile\", seat), game.zone(\"pot\")); } }";
    let result = play_script(ante, "2 3 / A", "");
    assert_eq!((piles(&result).as_str(), result.winners, result.flips), ("3 2 A / -", vec![1], 0));
}

#[test]
fn an_opening_flip_is_that_seats_flip() {
    let lead = "fn on_trick_start(game) { game.flip(2, card(\"A\")); }";
    let result = one_trick(lead, "K 2 / 3 A", "");
    assert_eq!((piles(&result).as_str(), result.flips), ("2 / 3 A K", 1));
    // With its last card on the table, a seat is still in; and it makes up the rest of a larger flip.
    assert_eq!(one_trick(lead, "K / A", "").winners, [2]);
    assert_eq!(piles(&one_trick(lead, "9 8 2 2 / 4 5 A", "flip=2")), "2 2 / 5 A 9 8 4");
    let twice = with_script("fn on_trick_start(game) { game.flip(1); game.flip(1); }", "A K / 2", "").unwrap();
    assert_has(finish(&twice, 1).unwrap_err(), &["whole opening flip"]);
}

#[test]
fn on_war_runs_before_anyone_is_found_short() {
    let arm = "fn on_war(game) { game.move(3, game.zone(\"middle\"), game.zone(\"pile\", 2)); }";
    assert_eq!(one_trick(arm, "5 2 2 2 3 4 / 5 6", "").players[1].cards, 10);
    assert_eq!(first_trick("5 2 2 2 3 4 / 5 6", "").players[1].cards, 0);
}

#[test]
fn a_player_who_is_out_comes_back_with_enough_cards() {
    let revive = "fn on_trick(trick, game) { if game.trick == 2 { game.move(1, game.zone(\"middle\"), game.zone(\"pile\", 3)); } }";
    let result = play_script(revive, "A A 2 / K K 3 / 4", &format!("{ZONES}; end.after_tricks=3"));
    assert_eq!(result.players[2].pile, ["2", "3", "7"]);
    let slap = "fn play_trick(game) { game.flip(1); game.flip(3); if game.trick == 1 { 1 } else { 3 } }";
    assert_eq!(piles(&play_script(slap, "2 3 / 4 / 5", "end.after_tricks=2")), "2 5 / 4 / 3");
}

#[test]
fn a_tie_can_be_carried_over_or_taken_back() {
    let carried = play("5S A / 5H 2", "tie=carry");
    assert_eq!((piles(&carried).as_str(), carried.tricks, carried.wars), ("5S 5H A 2 / -", 2, 0));
    let back = first_trick("5S A / 5H 2", "tie=back");
    assert_eq!((piles(&back).as_str(), back.wars, back.pot), ("A 5S / 2 5H", 0, 0));
    assert_eq!(play("5 / 5", "tie=back").cycle.map(|cycle| cycle.length), Some(1));
    assert_eq!(play("5 / 5", "tie=carry").outcome, Some(Outcome::Draw));
}

#[test]
fn zones_are_part_of_a_position() {
    let cycle = |body: &str, settings: &str| {
        let script = format!("fn on_start(game) {{ game.discard(1, 3); }} fn play_trick(game) {{ {body}; 0 }}");
        let result = play_script(&script, "2 3 4 5 / 6", &format!("{ZONES}; end.give_up_after=99; {settings}"));
        result.cycle.map(|cycle| cycle.length)
    };
    let turn = |zone: &str| format!("game.move(1, game.zone(\"{zone}\"), game.zone(\"{zone}\"))");
    assert_eq!([cycle(&turn("middle"), ""), cycle(&turn("discard"), ""), cycle("", "")], [Some(3), Some(3), Some(1)]);
    assert_eq!(cycle("game.shuffle(game.zone(\"middle\"))", ""), None);
}

#[test]
fn zones_merge_by_name_and_start_afresh_in_each_game() {
    let changed = try_start("", "A / K", "zones.jail=null; zones.bank.cards=2 3; zones.extra={}").unwrap();
    assert_eq!(zones(&changed), json!({"bank": ["2", "3"], "extra": [], "middle": ["7", "8", "9"]}));
    let rounds = try_start("game.move(1, middle, one)", "A / K", "match.best_of=2").unwrap();
    assert_eq!(rounds.results.iter().map(piles).collect::<Vec<_>>(), ["A 7 / K"; 2]);
    for (zones, expected) in [
        ("{pot: {}}", "built in"),
        ("{a: {fase: up}}", "did you mean `face`?"),
        ("{a: {face: sideways}}", "up, down or owner"),
        ("{a: {cards: 2 X}}", "`X` is not a card"),
        ("[a]", "names with settings"),
    ] {
        assert_has(try_variant("classic", &format!("zones={zones}")).unwrap_err(), &[expected]);
    }
}

#[test]
fn a_move_is_one_event_and_names_only_cards_that_can_be_seen() {
    let folder = Folder::new();
    folder.write(
        "s.rhai",
        "fn on_start(game) { let one = game.zone(\"pile\", 1);
        game.move(1, game.zone(\"bank\"), one); game.move(2, game.zone(\"middle\"), one); }",
    );
    let play = format!("play --script s.rhai --deal 'A / K' --set '{ZONES}' --ascii");
    assert_has(folder.ok(&play), &["1 card from the bank to Player 1's pile\n", "7 8 from the middle to"]);
    let event =
        r#"{"event":"move","from":"bank","from_seat":null,"to":"pile","to_seat":1,"to_top":false,"cards":["JS"]}"#;
    assert_has(folder.ok(&format!("{play} --format jsonl")), &[event]);
}

#[test]
fn prisoners_wait_until_their_owner_wins_a_war() {
    let after =
        |tricks| play_preset("prisoners", "A 5 2 9 / K 5 10 8", &format!("war.stake=0; end.after_tricks={tricks}"));
    assert_eq!(zones(&after(1))["prison"], json!([[], ["K"]]));
    assert_eq!(piles(&after(2)), "9 A / 8 5 5 2 10 K");
}

#[test]
fn a_jack_steals_the_best_won_card() {
    assert_eq!(piles(&play_preset("steal-war", "2 J 4 / A 3 5", "end.after_tricks=2")), "4 J 3 A / 5 2");
}

#[test]
fn a_player_who_is_out_can_slap_back_in() {
    // Seat 3 pays its only card for the jack. Then two fives are laid, and seat 3 wins every slap.
    let result = play_preset("egyptian-ratscrew", "2 5H 9 / J 5S 9 / 3", "params.skill=[0, 0, 1]; end.after_tricks=2");
    assert_eq!(piles(&result), "9 / 9 2 J 3 / 5S 5H");
}
