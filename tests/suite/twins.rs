//! Proofs and exact counts, where a strategy's script picks among cards of one rank.

use proptest::prelude::*;
use proptest::sample::select;
use war_sandbox::{Game, Outcome, Variant};

use crate::support::*;

const STRATEGIES: [&str; 3] =
    ["choice.options[-1]", "choice.options[1]", "let all = choice.options; all.sort(|a, b| a.rank - b.rank); all[-1]"];

fn rules(strategy: &str, deck: &str, order: &str) -> String {
    format!(
        "deck: {deck}\nhand.size: 3\nwar.stake: 0\npickup.order: {order}\nend.give_up_after: 1000000\n\
         strategies: [{{script_text: 'fn choose(choice, view) {{ {strategy} }}'}}, first]"
    )
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_game_that_is_called_endless_never_ends(strategy in select(&STRATEGIES[..]), order in select(&["played", "winner_first"][..]), copies in 1..3, first: u32) {
        let deck = format!("{{ranks: 3, suits: 2, copies: {copies}}}");
        let variant = Variant::from_yaml(&rules(strategy, &deck, order)).unwrap();
        let unproved = variant.with(&["end.after_tricks=2000"]).unwrap();
        for seed in (u64::from(first)..).take(40) {
            if Game::new(&variant, seed).unwrap().finish().unwrap().outcome == Some(Outcome::Endless) {
                prop_assert_eq!(Game::new(&unproved, seed).unwrap().finish().unwrap().tricks, 2000);
            }
        }
    }
}

#[test]
fn a_repeat_of_ranks_is_no_proof_with_two_decks() {
    let yaml = rules(STRATEGIES[0], "{ranks: 3, suits: 2, copies: 2}", "winner_first").replace(", first]", "]");
    let result = finish(&Variant::from_yaml(&yaml).unwrap(), 842_396_479_171_093).unwrap();
    assert_eq!((result.outcome, result.tricks), (Some(Outcome::Win), 44));
}

#[test]
fn all_deals_and_solve_and_sampling_agree() {
    let folder = Folder::new();
    for strategy in STRATEGIES {
        for deck in ["{ranks: 2, suits: 3}", "{ranks: 2, suits: 1, copies: 3}", "{ranks: 2, suits: 2, copies: 2}"] {
            folder.write("v.yaml", rules(strategy, deck, "played"));
            let exact = folder.json("solve v.yaml")["wins"][0].as_f64().unwrap();
            let share = |options: &str| {
                let summary = folder.json(&format!("simulate v.yaml {options}"));
                summary["wins"][0].as_f64().unwrap() / summary["games"].as_f64().unwrap()
            };
            // One standard error is at most 0.008.
            assert!((share("--games 4000 --seed 1") - exact).abs() < 0.03, "{strategy} {deck}");
            if deck.contains("suits: 2") {
                assert_has(folder.error("simulate v.yaml --all-deals"), &["sees suits"]);
            } else {
                assert!((share("--all-deals") - exact).abs() < 1e-9, "{strategy} {deck}");
            }
        }
    }
}
