//! Any trick that neither a run nor a quick trick can play: deep wars, and wars that a seat is short for.
//!
//! The cards that are laid stay in their lanes until someone picks them up.

use super::comparison::Comparer;
use super::game::{Game, Halt, by_seat, lesser};
use super::pickup::{Laid, pick_up_layers, pick_up_sorted};
use super::plan::{Plan, WON_PILE};
use crate::engine::state::Counts;
use crate::rules::WhenShort;

struct Trick<'a, const PICKUP: u8> {
    plan: &'a Plan,
    game: &'a mut Game,
    flips: u64,
    wars: u64,
    /// Layers of face-down cards.
    staked: usize,
}

/// Plays a trick, and returns whether the game has paused. A random order for two cards takes a
/// coin, so only a run may play such a trick.
#[inline(always)]
pub fn play<const PICKUP: u8>(plan: &Plan, comparer: &impl Comparer, game: &mut Game) -> bool {
    let mut trick: Trick<'_, PICKUP> = Trick { plan, game, flips: 0, wars: 0, staked: 0 };
    let tops = trick.contest(comparer);
    let Trick { flips, wars, staked, .. } = trick;
    let millis = flips * plan.rules.pace.flip + staked as u64 * plan.rules.pace.stake;
    game.counts += Counts { tricks: 1, flips, wars, millis };
    match tops {
        Ok([top, other]) if top == other => {
            game.top = top;
            return (top >= game.stop) | (top + comparer.flip() > lesser(game.end[0], game.end[1]));
        }
        Ok(tops) => game.slide_back(plan, tops),
        Err(halt) => game.halt = Some(halt),
    }
    true
}

/// The arrays are by seat.
impl<const PICKUP: u8> Trick<'_, PICKUP> {
    /// Returns each seat's next card.
    #[inline(always)]
    fn contest(&mut self, comparer: &impl Comparer) -> Result<[usize; 2], Halt> {
        let flip = comparer.flip();
        let fewest = lesser(self.game.end[0], self.game.end[1]);
        let mut top = self.game.top + flip;
        loop {
            if let Some(winner) = self.compare(comparer, [top; 2]) {
                let layers = top - self.game.top;
                pick_up_layers::<PICKUP>(&self.plan.order, self.game, layers, winner);
                self.award(winner, 2 * layers);
                return Ok([top; 2]);
            }
            let stake = self.go_to_war(top - flip)?;
            if top + stake + flip > fewest {
                return self.contest_short(comparer, top, stake);
            }
            self.staked += stake;
            top += stake + flip;
        }
    }

    /// Goes on from a war that a seat is short for, as it then is for any further one.
    #[inline(always)]
    fn contest_short(&mut self, comparer: &impl Comparer, top: usize, mut stake: usize) -> Result<[usize; 2], Halt> {
        let flip = comparer.flip();
        let start = self.game.top;
        let (mut tops, mut laid): ([usize; 2], [Laid; 2]) = ([top; 2], Default::default());
        loop {
            let held = by_seat(|seat| self.game.end[seat] - tops[seat]);
            let flipping = by_seat(|seat| held[seat] >= flip);
            let going_out = match self.plan.rules.war.when_short {
                WhenShort::Draw => return Err(Halt::Drawn),
                WhenShort::Out => [held[0] <= held[1], held[1] <= held[0]],
                WhenShort::StakeLess => by_seat(|seat| !flipping[seat]),
                WhenShort::LastCard => [!(flipping[0] | flipping[1]); 2],
            };
            if going_out[0] | going_out[1] {
                self.forfeit(going_out, tops);
                return Ok(tops);
            }
            let stakes = by_seat(|seat| stake.min(held[seat].saturating_sub(flip)));
            self.staked += stakes[0].max(stakes[1]);
            for seat in (0..2).filter(|&seat| flipping[seat]) {
                let gap_at = tops[seat] + stakes[seat] - start;
                let gap = stakes[1 - seat].saturating_sub(stakes[seat]);
                laid[seat] = Laid { gap_at, gap, ..laid[seat] };
                tops[seat] += stakes[seat] + flip;
            }
            // A seat that could not flip shows its last flip again.
            if let Some(winner) = self.compare(comparer, tops) {
                let laid = by_seat(|seat| Laid { count: tops[seat] - start, ..laid[seat] });
                pick_up_sorted::<PICKUP>(&self.plan.order, self.game, laid, winner);
                self.award(winner, laid[0].count + laid[1].count);
                return Ok(tops);
            }
            stake = self.go_to_war(tops[0] - flip)?;
        }
    }

    /// Who wins the flips that end at `tops`, or `None` if they tie.
    #[inline(always)]
    fn compare(&mut self, comparer: &impl Comparer, tops: [usize; 2]) -> Option<usize> {
        for (seat, top) in tops.into_iter().enumerate() {
            if PICKUP == WON_PILE && top > self.game.won_from[seat] {
                turn_over(self.plan, self.game, seat);
            }
        }
        self.flips += 1;
        let lead = comparer.lead(&self.game.lanes, by_seat(|seat| tops[seat] - comparer.flip()), 0);
        (lead != 0).then_some((lead < 0).into())
    }

    /// Returns the stake. The first seat's tied card is at `slot`.
    #[inline(always)]
    fn go_to_war(&mut self, slot: usize) -> Result<usize, Halt> {
        self.wars += 1;
        self.plan.stake(self.wars as usize, self.game.lanes[0].card(slot, 0)).ok_or(Halt::WarTooDeep)
    }

    #[inline(always)]
    fn award(&mut self, winner: usize, cards: usize) {
        self.game.tricks_won[winner] += 1;
        self.game.wars_won[winner] += self.wars;
        self.game.cards_won[winner] += cards as u64;
        self.game.end[winner] += if self.plan.has_score_piles { 0 } else { cards };
    }

    /// This ends the game, so only the number of cards matters.
    #[inline(always)]
    fn forfeit(&mut self, is_out: [bool; 2], tops: [usize; 2]) {
        let (game, mut pot): (&mut Game, usize) = (self.game, 0);
        for seat in 0..2 {
            let turns_over = PICKUP == WON_PILE && is_out[seat] & (game.won_from[seat] < game.end[seat]);
            game.counts.millis += u64::from(turns_over) * self.plan.rules.pace.shuffle;
            let lost = usize::from(is_out[seat]) * (game.end[seat] - tops[seat]);
            game.end[seat] -= lost;
            pot += tops[seat] - game.top + lost;
        }
        if is_out[0] != is_out[1] {
            self.award(is_out[0].into(), pot);
        }
    }
}

/// Out of line, to keep the code of a trick small.
#[inline(never)]
fn turn_over(plan: &Plan, game: &mut Game, seat: usize) {
    game.shuffle_won_pile(plan, seat, game.won_from[seat]..game.end[seat]);
    game.won_from[seat] = game.end[seat];
}
