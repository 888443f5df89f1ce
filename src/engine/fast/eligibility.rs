//! The rules that each shortcut follows. This is the one place where a shortcut declines a key or a hook.

use crate::cards::chance::SMALL_SHUFFLE;
use crate::engine::hooks::{Hook, HookSet};
use crate::rules::{Destination, Order, Rules, Tie};

/// Whether any shortcut can be used. Each plays top cards only, and asks every hook in advance.
pub(super) fn allows_shortcuts(rules: &Rules, hooks: HookSet) -> bool {
    let fits_a_table = |hook: Hook| match hook {
        Hook::RankCard | Hook::StakeSize => true,
        Hook::Beats => rules.flip == 1,
        Hook::RankHand => rules.flip > 1,
        _ => false,
    };
    !rules.may_ask() && hooks.iter().all(|hook| fits_a_table(hook) && hooks.is_pure(hook))
}

/// Whether the shortcut can compare single cards in advance although some hooks are live. A script could
/// bring the cards of a declared zone into play.
pub(super) fn allows_comparing_early(rules: &Rules, hooks: HookSet) -> bool {
    let ranks_live = |hook: Hook| matches!(hook, Hook::RankCard | Hook::Beats) && !hooks.is_pure(hook);
    !rules.may_ask()
        && !hooks.chooses
        && rules.cards().count() == rules.deal.cards().count()
        && !hooks.iter().any(|hook| ranks_live(hook) || hook == Hook::RankHand)
}

/// Whether no hook has a part in a trick without a tie.
pub(super) fn hooks_allow_ordinary(hooks: HookSet) -> bool {
    use Hook::*;
    hooks.iter().all(|hook| matches!(hook, RankCard | Beats | StakeSize | OnStart | OnWar | EndCondition))
}

/// The shortcut through ordinary tricks compares single cards, and picks them up in seat order or at random.
pub(super) fn allows_ordinary(rules: &Rules) -> bool {
    rules.flip == 1 && matches!(rules.pickup.order, Order::Random | Order::Played | Order::Seat)
}

pub(super) fn allows_kernel(rules: &Rules) -> bool {
    rules.tie == Tie::War
        && rules.deal.cards().count() < SMALL_SHUFFLE
        && (rules.players() == 2 || last_two_settle_the_game(rules))
}

/// The kernel knows nothing of the players who are out, and cannot find a cycle among more than two.
fn last_two_settle_the_game(rules: &Rules) -> bool {
    let counts_everyone = rules.end.has_target()
        || rules.end.first_out
        || rules.points.are_scored()
        || rules.pickup.to == Destination::ScorePile;
    !counts_everyone && rules.pickup.draws_on_chance()
}
