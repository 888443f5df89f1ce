//! Puts the engine's questions to several scripts in turn, and makes one answer of theirs.

use std::cmp::Ordering;

use super::hooks::ScriptHooks;
use crate::base::{Error, Result};
use crate::cards::{Card, Multiset};
use crate::engine::{Hook, HookSet, Hooks, Strength, Table, Verdict};
use crate::rules::{Seat, Seats};

pub struct Combined {
    scripts: Vec<ScriptHooks>,
    /// By hook: the places of the scripts that define it, in order.
    definers: [Vec<usize>; Hook::ALL.len()],
    defined: HookSet,
}

impl Combined {
    pub fn new(scripts: Vec<ScriptHooks>, defined: HookSet) -> Self {
        let definers =
            Hook::ALL.map(|hook| (0..scripts.len()).filter(|&place| scripts[place].defined().has(hook)).collect());
        Self { scripts, definers, defined }
    }

    #[inline]
    fn each(&mut self, hook: Hook, mut call: impl FnMut(&mut ScriptHooks) -> Result<()>) -> Result<()> {
        self.definers[hook as usize].iter().try_for_each(|&place| call(&mut self.scripts[place]))
    }

    /// All are asked, since a hook may do more than answer.
    #[inline]
    fn last_answer<T>(
        &mut self,
        hook: Hook,
        mut ask: impl FnMut(&mut ScriptHooks) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut latest: Option<(usize, T)> = None;
        for &place in &self.definers[hook as usize] {
            let Some(answer) = ask(&mut self.scripts[place])? else { continue };
            // A later `judge` builds on the earlier answer, and so does not overrule it.
            if let Some((earlier, _)) = latest
                && hook != Hook::Judge
            {
                self.scripts[earlier].note_overruled(hook);
            }
            latest = Some((place, answer));
        }
        Ok(latest.map(|(_, answer)| answer))
    }
}

impl Hooks for Combined {
    fn defined(&self) -> HookSet {
        self.defined
    }

    fn may_skip_calls(&self) -> bool {
        self.scripts.iter().all(Hooks::may_skip_calls)
    }

    fn blame(&self, error: Error) -> Error {
        let ranks =
            |script: &&ScriptHooks| [Hook::RankCard, Hook::RankHand].iter().any(|&hook| script.defined().has(hook));
        match Vec::from_iter(self.scripts.iter().filter(ranks))[..] {
            [only] => only.blame(error),
            _ => error.note("several scripts rank the cards here, and one's numbers may be meeting another's lists"),
        }
    }

    fn rank_card(&mut self, table: &mut Table, card: Card) -> Result<Option<Strength>> {
        let asked = self.each(Hook::RankCard, |script| {
            if let Some(strength) = script.rank_card(table, card)? {
                table.ranked_so_far = Some((card, strength));
            }
            Ok(())
        });
        let latest = table.ranked_so_far.take();
        asked.map(|()| latest.map(|(_, strength)| strength))
    }

    fn beats(&mut self, table: &mut Table, a: Card, b: Card) -> Result<Option<Ordering>> {
        for &place in self.definers[Hook::Beats as usize].iter().rev() {
            if let Some(order) = self.scripts[place].beats(table, a, b)? {
                return Ok(Some(order));
            }
        }
        Ok(None)
    }

    fn rank_hand(&mut self, table: &mut Table, cards: &[Card]) -> Result<Option<Strength>> {
        self.last_answer(Hook::RankHand, |script| script.rank_hand(table, cards))
    }

    fn stake_size(&mut self, table: &mut Table, card: Card, depth: u64) -> Result<Option<usize>> {
        self.last_answer(Hook::StakeSize, |script| script.stake_size(table, card, depth))
    }

    fn end_condition(&mut self, table: &mut Table) -> Result<Option<Verdict>> {
        self.last_answer(Hook::EndCondition, |script| script.end_condition(table))
    }

    fn choose_card(&mut self, table: &mut Table, seat: Seat) -> Result<Option<usize>> {
        self.last_answer(Hook::ChooseCard, |script| script.choose_card(table, seat))
    }

    fn judge(&mut self, table: &mut Table, mut leaders: Seats) -> Result<Option<Seats>> {
        self.last_answer(Hook::Judge, |script| {
            let judged = script.judge(table, leaders)?;
            leaders = judged.unwrap_or(leaders);
            Ok(judged)
        })
    }

    fn pick_up(&mut self, table: &mut Table, cards: &[Card], seat: Seat) -> Result<Option<Vec<Card>>> {
        let mut kept: Option<Vec<Card>> = None;
        self.each(Hook::PickUp, |script| {
            let pot_before = table.pot.len();
            if let Some(answer) = script.pick_up(table, kept.as_deref().unwrap_or(cards), seat)? {
                kept = Some(answer);
            }
            // A card that it has moved out of the pot is not there for the next.
            if table.pot.len() != pot_before {
                let mut in_pot: Multiset = table.pot.cards().collect();
                kept.get_or_insert_with(|| cards.to_vec()).retain(|&card| in_pot.take(card));
            }
            Ok(())
        })?;
        Ok(kept)
    }

    fn notify(&mut self, hook: Hook, table: &mut Table) -> Result<()> {
        self.each(hook, |script| script.notify(hook, table))
    }

    fn on_trick(&mut self, table: &mut Table) -> Result<()> {
        self.each(Hook::OnTrick, |script| script.on_trick(table))
    }

    fn play_trick(&mut self, table: &mut Table) -> Result<Option<Option<Seat>>> {
        self.last_answer(Hook::PlayTrick, |script| script.play_trick(table))
    }
}
