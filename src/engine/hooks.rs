//! The places where a script has a say.

use std::cmp::Ordering;

use super::state::{Strength, Table};
use super::value::Verdict;
use crate::base::{Error, Result};
use crate::cards::Card;
use crate::rules::{Seat, Seats};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hook {
    RankCard,
    Beats,
    RankHand,
    StakeSize,
    EndCondition,
    ChooseCard,
    Judge,
    PickUp,
    OnStart,
    OnTrick,
    PlayTrick,
    OnTrickStart,
    OnWar,
}

/// Which hooks a script defines, and what they can see.
#[derive(Clone, Copy, Debug, Default)]
pub struct HookSet {
    defined: u16,
    pure: u16,
    pub sees_suits: bool,
    /// Whether the script may call `game.choose`.
    pub chooses: bool,
    /// Whether `judge` never looks at the leaders that it is given.
    pub judges_alone: bool,
}

/// An answer of `None` leaves the matter to the rule file. Answers are valid for the table that
/// was passed: seats exist, strengths are finite, and cards come from the pot.
#[allow(unused_variables)]
pub trait Hooks {
    fn defined(&self) -> HookSet {
        HookSet::default()
    }

    /// False if every call has to be made, because someone wants to see it or what it prints.
    fn may_skip_calls(&self) -> bool {
        true
    }

    /// Points an error about strengths at the hook that gives them.
    fn blame(&self, error: Error) -> Error {
        error
    }

    fn rank_card(&mut self, table: &mut Table, card: Card) -> Result<Option<Strength>> {
        Ok(None)
    }

    /// How `beats` orders two cards, if it says that either beats the other.
    fn beats(&mut self, table: &mut Table, a: Card, b: Card) -> Result<Option<Ordering>> {
        Ok(None)
    }

    fn rank_hand(&mut self, table: &mut Table, cards: &[Card]) -> Result<Option<Strength>> {
        Ok(None)
    }

    fn stake_size(&mut self, table: &mut Table, card: Card, depth: u64) -> Result<Option<usize>> {
        Ok(None)
    }

    fn end_condition(&mut self, table: &mut Table) -> Result<Option<Verdict>> {
        Ok(None)
    }

    /// An index into the seat's playable cards.
    fn choose_card(&mut self, table: &mut Table, seat: Seat) -> Result<Option<usize>> {
        Ok(None)
    }

    /// At least one of the table's fighters.
    fn judge(&mut self, table: &mut Table, leaders: Seats) -> Result<Option<Seats>> {
        Ok(None)
    }

    /// Those of `cards` to keep, in order.
    fn pick_up(&mut self, table: &mut Table, cards: &[Card], seat: Seat) -> Result<Option<Vec<Card>>> {
        Ok(None)
    }

    /// Calls `on_start`, `on_trick_start` or `on_war`.
    fn notify(&mut self, hook: Hook, table: &mut Table) -> Result<()> {
        Ok(())
    }

    fn on_trick(&mut self, table: &mut Table) -> Result<()> {
        Ok(())
    }

    /// Who takes the pot, which may be nobody.
    fn play_trick(&mut self, table: &mut Table) -> Result<Option<Option<Seat>>> {
        Ok(None)
    }
}

/// No script.
impl Hooks for () {}

impl Hook {
    pub const ALL: [Self; 13] = [
        Self::RankCard,
        Self::Beats,
        Self::RankHand,
        Self::StakeSize,
        Self::EndCondition,
        Self::ChooseCard,
        Self::Judge,
        Self::PickUp,
        Self::OnStart,
        Self::OnTrick,
        Self::PlayTrick,
        Self::OnTrickStart,
        Self::OnWar,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::RankCard => "rank_card",
            Self::Beats => "beats",
            Self::RankHand => "rank_hand",
            Self::StakeSize => "stake_size",
            Self::EndCondition => "end_condition",
            Self::ChooseCard => "choose_card",
            Self::Judge => "judge",
            Self::PickUp => "pick_up",
            Self::OnStart => "on_start",
            Self::OnTrick => "on_trick",
            Self::PlayTrick => "play_trick",
            Self::OnTrickStart => "on_trick_start",
            Self::OnWar => "on_war",
        }
    }

    /// False for a hook that is only told of something.
    pub fn gives_answers(self) -> bool {
        !matches!(self, Self::OnStart | Self::OnTrick | Self::OnTrickStart | Self::OnWar)
    }

    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

impl HookSet {
    /// A pure hook does not take `game`, so its answers can be kept.
    pub fn with(self, hook: Hook, is_pure: bool) -> Self {
        Self { defined: self.defined | hook.bit(), pure: self.pure | if is_pure { hook.bit() } else { 0 }, ..self }
    }

    /// With those of a script that runs after this one. A hook is pure if it is so in each that has it.
    pub fn joined(self, later: Self) -> Self {
        let defined = self.defined | later.defined;
        let live = (self.defined & !self.pure) | (later.defined & !later.pure);
        Self {
            defined,
            pure: defined & !live,
            sees_suits: self.sees_suits || later.sees_suits,
            chooses: self.chooses || later.chooses,
            judges_alone: self.judges_alone,
        }
    }

    #[inline]
    pub fn has(self, hook: Hook) -> bool {
        self.defined & hook.bit() != 0
    }

    #[inline]
    pub fn is_pure(self, hook: Hook) -> bool {
        self.pure & hook.bit() != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.defined == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Hook> {
        Hook::ALL.into_iter().filter(move |&hook| self.has(hook))
    }
}
