//! Proves games endless, with the same cycles as the general engine finds.

use super::KernelResult;
use super::active_games::ActiveGames;
use super::ending::Status;
use super::game::Game;
use super::game_set::{GAMES_IN_FLIGHT, GameSet};
use super::plan::Plan;
use crate::base::Interrupt;
use crate::engine::state::Cycle;
use crate::rules::Seats;

/// Each is played as two copies, to find where its cycle starts.
pub const MOST_GAMES: usize = GAMES_IN_FLIGHT / 2;

const LONG_STRIDE: u64 = 32;

/// Plays each game on until a position comes back, by Brent's algorithm. Where none does, returns how
/// play ended.
pub fn find_cycle_lengths(plan: &Plan, games: &mut [Game], interrupt: &Interrupt) -> Vec<Result<u64, Status>> {
    let limit = plan.rules.end.give_up_after;
    let mut marks = games.to_vec();
    let mut endings = vec![Err(Status::HandedBack); games.len()];
    play_while(plan, games, |place, game| {
        let mark = &mut marks[place];
        if game.halt.is_none() && game.counts.tricks > mark.counts.tricks && is_same_position(game, mark) {
            endings[place] = Ok(game.counts.tricks - mark.counts.tricks);
            return false;
        }
        if game.counts.tricks > 2 * mark.counts.tricks {
            mark.clone_from(game);
        }
        let status = game.review(plan, limit);
        if status != Status::Playing || interrupt.is_raised() {
            endings[place] = Err(status);
            return false;
        }
        game.stop = game.stop.min(game.top + layers_to_candidate(game, mark));
        true
    });
    endings
}

/// Takes games that have just been dealt, each with the length of its cycle. Gives each one's index,
/// and its result as it stands when a position first comes back.
pub fn first_repeats(plan: &Plan, endless: Vec<(Game, u64)>) -> impl Iterator<Item = (usize, KernelResult)> {
    // The second copy of each pair plays one cycle ahead of the first.
    let mut pairs: Vec<[Game; 2]> = endless.iter().map(|(game, _)| [game.clone(), game.clone()]).collect();
    advance(plan, &mut pairs, |pair| [0, endless[pair].1]);
    // Two copies that have met never part, so only the last long stride has to be played again trick by trick.
    let mut scouts = pairs.clone();
    advance_until_they_meet(plan, &mut scouts, LONG_STRIDE);
    advance(plan, &mut pairs, |pair| [scouts[pair][0].counts.tricks.saturating_sub(LONG_STRIDE); 2]);
    advance_until_they_meet(plan, &mut pairs, 1);
    pairs.into_iter().map(|[behind, ahead]| {
        let cycle = Cycle { start: behind.counts.tricks, length: ahead.counts.tricks - behind.counts.tricks };
        (ahead.index, KernelResult { cycle: Some(cycle), ..ahead.result(plan, Seats::NONE) })
    })
}

fn is_same_position(a: &Game, b: &Game) -> bool {
    a.playable(0) == b.playable(0) && a.playable(1) == b.playable(1)
}

/// The game cannot be back at `mark` before the same two cards are on top.
fn layers_to_candidate(game: &Game, mark: &Game) -> usize {
    let wanted: (&u8, &u8) = (&mark.playable(0)[0], &mark.playable(1)[0]);
    1 + game.playable(0).iter().zip(game.playable(1)).skip(1).take_while(|&cards| cards != wanted).count()
}

fn advance_until_they_meet(plan: &Plan, pairs: &mut [[Game; 2]], stride: u64) {
    loop {
        let have_met: Vec<bool> = pairs.iter().map(|[behind, ahead]| is_same_position(behind, ahead)).collect();
        if !have_met.contains(&false) {
            return;
        }
        advance(plan, pairs, |pair| [if have_met[pair] { 0 } else { stride }; 2]);
    }
}

/// Plays exactly as many more tricks as `tricks` gives for each pair. The games are known to be endless.
fn advance(plan: &Plan, pairs: &mut [[Game; 2]], tricks: impl Fn(usize) -> [u64; 2]) {
    let games = pairs.as_flattened_mut();
    let horizons: Vec<u64> =
        games.iter().zip((0..games.len() / 2).flat_map(tricks)).map(|(game, more)| game.counts.tricks + more).collect();
    play_while(plan, games, |place, game| game.review(plan, horizons[place]) == Status::Playing);
}

/// `goes_on` has to review the game that it is given.
fn play_while(plan: &Plan, games: &mut [Game], mut goes_on: impl FnMut(usize, &mut Game) -> bool) {
    let mut paused = GameSet::first(games.len());
    let mut active = ActiveGames::new(plan, games);
    while !paused.is_empty() {
        for place in paused {
            if goes_on(place, &mut active.games[place]) {
                active.resume(place);
            }
        }
        paused = active.play();
    }
}
