//! The rules, with every question answered in advance.

use std::sync::Arc;

use super::InstructionSet;
use super::comparison::Comparison;
use super::deal::Dealer;
use super::pickup::FixedOrder;
use super::quick_trick::QuickTrick;
use crate::engine::fast::comparison_table::ComparisonTable;
use crate::engine::hooks::Hook;
use crate::engine::play::Referee;
use crate::rules::{Destination, Rules};

/// What becomes of won cards, as a const parameter. They go under the pile in random order,
pub const RANDOM: u8 = 0;
/// or under it in a fixed order,
pub const FIXED: u8 = 1;
/// or in a fixed order to a won pile that is shuffled later.
pub const WON_PILE: u8 = 2;

/// How many wars of one trick `stake_size` is asked about.
const DEEPEST_WAR: u64 = 8;

pub struct Plan {
    pub rules: Arc<Rules>,
    pub instructions: InstructionSet,
    pub dealer: Dealer,
    pub comparison: Comparison,
    pub pickup: u8,
    pub order: FixedOrder,
    pub quick_trick: QuickTrick,
    pub has_score_piles: bool,
    /// What `stake_size` answers, by depth and tied card.
    stakes: Option<Vec<Vec<usize>>>,
    /// Whether a position that comes back proves the game endless.
    pub proves_cycles: bool,
    /// The trick at which a game leaves its batch, to be searched for a cycle or handed back.
    pub horizon: u64,
}

impl Plan {
    pub fn new(referee: &mut Referee, comparisons: &ComparisonTable, instructions: InstructionSet) -> Option<Self> {
        let rules = referee.rules.clone();
        let order = FixedOrder::new(rules.pickup.order, &comparisons.strengths);
        let comparison = if rules.flip == 1 {
            Comparison::of_cards(comparisons, |winner, [a, b]| order.key(winner, b, 1, 0) < order.key(winner, a, 0, 0))
        } else {
            Comparison::of_flips(referee, comparisons)?
        };
        let stakes: Option<Vec<Vec<usize>>> =
            if referee.defined.has(Hook::StakeSize) { Some(ask_stakes(referee, comparisons)?) } else { None };
        let pickup = match rules.pickup {
            pickup if pickup.is_shuffled_later() => WON_PILE,
            pickup if pickup.draws_on_chance() => RANDOM,
            _ => FIXED,
        };
        let opening_stake: Option<usize> = match &stakes {
            Some(stakes) => Some(stakes[0][0]).filter(|first| stakes[0].iter().all(|stake| stake == first)),
            None => Some(rules.war.stake),
        };
        let proves_cycles = pickup == FIXED && !rules.end.has_target();
        // Most games that end at all are shorter than the square of their cards.
        let square = rules.deal.cards_dealt().pow(2) as u64;
        let horizon = match pickup {
            FIXED if proves_cycles => square / 2,
            FIXED => square * 4,
            _ => u64::MAX,
        };
        Some(Self {
            instructions,
            dealer: Dealer::new(&rules.deal, &comparisons.codes),
            comparison,
            pickup,
            quick_trick: QuickTrick::new(&rules, opening_stake, &order),
            has_score_piles: rules.pickup.to == Destination::ScorePile,
            order,
            stakes,
            proves_cycles,
            horizon: horizon.min(rules.end.give_up_after),
            rules,
        })
    }

    /// How many cards go under the winner's own from a pot of this many layers.
    #[inline(always)]
    pub fn cards_kept(&self, layers: usize) -> usize {
        if self.has_score_piles { 0 } else { 2 * layers }
    }

    /// `depth` is 1 for a trick's first war. `None` if `stake_size` was not asked that deep.
    #[inline(always)]
    pub fn stake(&self, depth: usize, tied_card: u8) -> Option<usize> {
        match &self.stakes {
            Some(stakes) => Some(stakes.get(depth - 1)?[usize::from(tied_card)]),
            None => Some(self.rules.war.stake),
        }
    }
}

fn ask_stakes(referee: &mut Referee, comparisons: &ComparisonTable) -> Option<Vec<Vec<usize>>> {
    referee.ask_without_game(|referee, table| {
        let at_depth =
            |depth: u64| comparisons.kinds.iter().map(|&card| referee.stake(table, card, depth).ok()).collect();
        (1..=DEEPEST_WAR).map(at_depth).collect()
    })
}
