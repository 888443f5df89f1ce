//! Which card beats which, asked in advance for every pair. Both shortcuts for bulk play read it.

use std::cmp::Ordering;

use super::eligibility::allows_shortcuts;
use crate::cards::Card;
use crate::engine::hooks::Hook;
use crate::engine::play::Referee;
use crate::engine::state::{Strength, Table};

const MOST_KINDS: usize = 255;

pub struct ComparisonTable {
    /// The cards that the rules can tell apart, weakest first. A card's code is its place here.
    pub kinds: Vec<Card>,
    /// By [`Card::index`].
    pub codes: Vec<u8>,
    /// By code.
    pub strengths: Vec<Strength>,
    /// By the first card's code, and then the second's.
    pub outcomes: Vec<Vec<Ordering>>,
}

impl Referee {
    /// `None` if the rules allow no shortcut. Also `None` if a hook fails: whether play ever reaches
    /// that input is for the general path to find.
    pub fn comparison_table(&mut self) -> Option<ComparisonTable> {
        allows_shortcuts(&self.rules, self.defined).then(|| self.compare_every_pair())?
    }

    pub(super) fn compare_every_pair(&mut self) -> Option<ComparisonTable> {
        let rules = self.rules.clone();
        let hooks = self.defined;
        let mut kinds: Vec<Card> = rules.deal.cards().map(|card| self.as_seen(card)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.len() > MOST_KINDS {
            return None;
        }
        self.ask_without_game(|referee, table| {
            let mut ranked: Vec<(Card, Strength)> =
                kinds.iter().map(|&card| Some((card, referee.strength(table, card).ok()?))).collect::<Option<_>>()?;
            ranked.iter().try_for_each(|(_, strength)| strength.compare(&ranked[0].1).map(drop))?;
            ranked.sort_by(|(_, a), (_, b)| a.compare(b).unwrap_or(Ordering::Equal));
            let (kinds, strengths): (Vec<Card>, Vec<Strength>) = ranked.into_iter().unzip();

            let mut codes: Vec<u8> = vec![0; Card::table_size(rules.ranks().names().len() + 1)];
            for (kind, code) in kinds.iter().zip(0..=u8::MAX) {
                codes[kind.index()] = code;
            }
            for card in rules.ranks().every_card() {
                codes[card.index()] = codes[referee.as_seen(card).index()];
            }

            let mut outcome = |a: usize, b: usize| {
                referee.interrupt.check().ok()?;
                let upset = if hooks.has(Hook::Beats) { referee.upset(table, kinds[a], kinds[b]).ok()? } else { None };
                upset.or(strengths[a].compare(&strengths[b]))
            };
            let outcomes =
                (0..kinds.len()).map(|a| (0..kinds.len()).map(|b| outcome(a, b)).collect()).collect::<Option<_>>()?;
            Some(ComparisonTable { kinds, codes, strengths, outcomes })
        })
    }

    /// Calls pure hooks with no game. `None` if one read a suit although the answers are kept by rank.
    pub(in crate::engine) fn ask_without_game<T>(
        &mut self,
        ask: impl FnOnce(&mut Self, &mut Table) -> Option<T>,
    ) -> Option<T> {
        let table = &mut Table::new(self.rules.clone(), 0, vec![Vec::new(); self.rules.players()]);
        ask(self, table).filter(|_| self.defined.sees_suits || table.suit_reads == 0)
    }
}
