//! `hunt`.

use serde_json::Value;

use crate::support::*;

const BATAILLE: &str = "--set war.stake=0 --set pickup.order=newest_first";

fn best(hunted: &Value) -> &[Value] {
    hunted["best"].as_array().unwrap()
}

fn replay(folder: &Folder, rules: &str, find: &Value) -> Value {
    let deal = shlex::try_quote(find["deal"].as_str().unwrap()).unwrap();
    folder.json(&format!("play {rules} --deal {deal} --seed {}", find["seed"]))
}

#[test]
fn it_finds_the_most_that_any_deal_has() {
    // Delahaye and Mathieu's maxima over all 34,650 deals.
    for (count, most) in [("tricks", 37), ("flips", 54)] {
        let hunt = format!("hunt {BATAILLE} --set deck.ranks=3 --for {count} --games 20000 --seed 1");
        assert_eq!(Folder::new().json(&hunt)["best"][0][count], most);
    }
}

#[test]
fn it_finds_the_longest_of_63_million_deals_in_a_small_part_of_them() {
    let hunted = Folder::new().json(&format!("hunt {BATAILLE} --set deck.ranks=4 --for flips --games 2e5 --seed 1"));
    assert_eq!(hunted["best"][0]["flips"], 192);
}

#[test]
fn every_deal_is_fair_and_replays() {
    let folder = Folder::new();
    for (rules, count, share) in [
        ("--set deck.ranks=5", "tricks", 10),
        ("--set deck.ranks=5 --set pickup.order=winner_first --set war.stake=1", "wars", 10),
        ("peace --set deck.ranks=7 --set deck.suits=3 --set pickup.order=played", "flips", 10),
        ("three-players --set deck.ranks=4", "tricks", 5),
        ("underdog --set deck.ranks=4", "wars", 8),
        ("--set deck.ranks=3 --set hand.size=2 --strategies search:5,random", "tricks", 6),
        ("--set deck.ranks=4 --set hand.size=3 --set pickup.order=chosen --strategies highest", "flips", 8),
        ("camicia", "flips", 10),
        ("--set 'deck.cards=[Blue Whale, Cat, Ant, 1/2]' --set deck.in_order=true --set deck.copies=2", "tricks", 4),
    ] {
        let hunted = folder.json(&format!("hunt {rules} --for {count} --games 600 --top 3 --seed 2"));
        assert_eq!((hunted["games"].as_u64(), best(&hunted).len()), (Some(600), 3), "{rules}");
        assert!(best(&hunted).is_sorted_by(|a, b| a[count].as_u64() >= b[count].as_u64()), "{rules}");
        for find in best(&hunted) {
            let game = replay(&folder, rules, find);
            for field in ["tricks", "flips", "wars", "outcome", "cycle"] {
                assert_eq!(game[field], find[field], "{rules}: {field}");
            }
            let deal = shlex::try_quote(find["deal"].as_str().unwrap()).unwrap();
            let events = folder.ok(&format!("play {rules} --deal {deal} --format jsonl"));
            let dealt: Value = serde_json::from_str(events.lines().next().unwrap()).unwrap();
            assert!(dealt["piles"].as_array().unwrap().iter().all(|pile| pile.as_array().unwrap().len() == share));
        }
    }
}

#[test]
fn playing_backwards_keeps_the_decks_own_cards() {
    let hunted = Folder::new().json(&format!("hunt {BATAILLE} --set deck.ranks=6 --games 5000 --seed 1"));
    for find in best(&hunted) {
        let cards: std::collections::HashSet<&str> = find["deal"].as_str().unwrap().split(' ').collect();
        assert_eq!(cards.len(), 24 + 1, "{find}");
    }
}

#[test]
fn a_deal_and_its_mirror_image_count_once() {
    // Four different cards give 24 deals, in 12 mirrored pairs.
    let hunt = format!("hunt {BATAILLE} --set deck.ranks=4 --set deck.suits=1 --games 2000 --top 99 --seed 1");
    assert_eq!(best(&Folder::new().json(&hunt)).len(), 12);
}

#[test]
fn endless_games_come_with_their_cycle() {
    let (folder, rules) = (Folder::new(), format!("{BATAILLE} --set deck.ranks=3"));
    let hunted = folder.json(&format!("hunt {rules} --for endless --top 2 --seed 1"));
    assert_eq!(best(&hunted).len(), 2);
    for find in best(&hunted) {
        assert!(find["outcome"] == "endless" && find["cycle"]["length"].is_u64());
        assert_eq!(replay(&folder, &rules, find)["cycle"], find["cycle"]);
    }
    assert_has(folder.ok("hunt --for endless --games 50"), &["No endless game", "pickup.order=played"]);
    assert_has(folder.ok("hunt --set end.give_up_after=1 --games 50"), &["No game came to an end"]);
}

#[test]
fn any_number_of_threads_gives_the_same_deals() {
    let folder = Folder::new();
    let hunt =
        |threads| folder.ok(&format!("hunt {BATAILLE} --set deck.ranks=6 --games 9000 --seed 5 --threads {threads}"));
    assert_eq!(hunt(1), hunt(5));
}

#[test]
fn time_runs_out_even_in_the_middle_of_a_game() {
    // Each trick is given back, so only `give_up_after` would end a game.
    let stuck = "--deal 'A / A' --set tie=back --set end.after_tricks=1e9 --set end.give_up_after=1e9";
    assert_eq!(
        Folder::new().json(&format!("hunt {stuck} --seconds 0.2 --seed 1")),
        serde_json::json!({ "seed": 1, "partial": false, "games": 0, "best": [] })
    );
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::new();
    assert_has(folder.error("hunt best-of-three"), &["a match has several", "match=null"]);
    for wrong in ["--top 1001", "--top 0", "--seconds 0", "--seconds 1e8", "--seconds 1 --games 5", "--for cards"] {
        assert_eq!(folder.run(&format!("hunt {wrong}")).status, Some(2), "{wrong}");
    }
    folder.write("s.rhai", "fn stake_size(card, depth) { if depth == 2 { -1 } }");
    let error = folder.error("hunt --script s.rhai --seed 1");
    assert_has(folder.error(replay_in(&error)), &["cannot be negative"]);
}
