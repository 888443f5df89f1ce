//! Playing backwards is held to the engine, which plays forwards.

use std::sync::Arc;

use crate::engine::{BackwardRules, BackwardSearch, Match, Outcome};
use crate::test_support::*;

#[test]
fn an_earlier_deal_has_the_same_cards_and_the_same_end_after_more_flips() {
    for order in ["seat", "winner_first", "winner_last", "played", "newest_first"] {
        let mut gains = 0;
        for (preset, stake) in [("classic", 0), ("classic", 1), ("peace", 3), ("classic", 2)] {
            let variant = try_variant(
                preset,
                &format!("pickup.order={order}; war.stake={stake}; deck.ranks=6; end.give_up_after=999"),
            )
            .unwrap();
            let referee = &mut variant.referee(false).unwrap();
            let rules = Arc::new(BackwardRules::new(referee, |counts| counts.flips).unwrap());
            for seed in 0..40 {
                let mut play = |stock: &[_]| {
                    let mut game = Match::start_with_stock(referee, seed, stock, None).unwrap();
                    (game.finish(referee, |_| ()).unwrap(), game.counts().flips)
                };
                let mut stock = variant.rules().deal.shuffled_stock(seed);
                let (ending, flips) = play(&stock);
                let found = BackwardSearch::new(&rules, &stock, flips).advance(2000);
                let Some(mut earlier) = found.filter(|_| ending.outcome() == Outcome::Win) else { continue };
                let (same_ending, more_flips) = play(&earlier);
                assert!(same_ending.winners == ending.winners && more_flips > flips, "{preset} {order} {seed}");
                stock.sort_unstable();
                earlier.sort_unstable();
                assert_eq!(stock, earlier);
                gains += 1;
            }
        }
        assert!(gains > 5, "{order}: {gains}");
    }
}
