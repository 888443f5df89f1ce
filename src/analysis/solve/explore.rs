//! Finds every position that a game can reach, and the chance of going from each to each.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::chain::Chain;
use crate::base::{Error, Interrupt, limits, text};
use crate::cards::notation;
use crate::engine::{Branching, Node, Ways};
use crate::rules::{Rules, Seat, Seats};

/// Positions are sampled from this many games, to tell early that there are too many. Within the limit, 36 pairs of them
/// are expected to be equal at the least, so fewer than [`EQUAL_PAIRS`] would be a chance of one in ten billion.
const SAMPLES: usize = (72 * limits::POSITIONS).isqrt();
const EQUAL_PAIRS: usize = 6;
const SAMPLED_TRICKS: usize = 40;

pub(super) struct Explored {
    pub chain: Chain,
    pub positions: usize,
    pub gains: Vec<Gain>,
}

/// The points that a seat can expect from one step.
pub(super) struct Gain {
    /// The state that the step leaves. `None` for the start of the game.
    pub state: Option<u32>,
    pub seat: Seat,
    pub points: f64,
}

pub(super) enum Stop {
    /// A script has read something that was left out of the positions.
    SawMore,
    TooLarge(Excess),
    Failed(Error),
}

/// Which limit was passed.
pub(super) enum Excess {
    Positions,
    Bytes,
    Ways,
    WaysOfOneTrick,
    DrawsOfOneTrick,
}

struct Explorer<'a, 'b> {
    branching: &'a mut Branching<'b>,
    rules: &'a Rules,
    interrupt: &'a Interrupt,
    states: FxHashMap<Box<[u8]>, u32>,
    /// The nodes whose ways are yet to be listed, in the order of their states.
    queue: VecDeque<Node>,
    key: Vec<u8>,
    positions: usize,
    bytes: usize,
    ways: usize,
    /// By seat: the points expected from the ways since they were last taken.
    points: Vec<f64>,
}

/// The chain's state for a game that is over: 0 for a draw, and then one for each side.
pub(super) fn end_for(rules: &Rules, winners: Seats) -> usize {
    rules.sides.iter().position(|&side| side == winners).map_or(0, |side| side + 1)
}

pub(super) fn explore(
    branching: &mut Branching<'_>,
    rules: &Rules,
    interrupt: &Interrupt,
    progress: &dyn Fn(u64),
) -> Result<Explored, Stop> {
    let mut explorer = Explorer {
        branching,
        rules,
        interrupt,
        states: FxHashMap::default(),
        queue: VecDeque::new(),
        key: Vec::new(),
        positions: 0,
        bytes: 0,
        ways: 0,
        points: vec![0.0; rules.players()],
    };
    let mut chain = Chain::new(rules.sides.len() + 1);
    let mut gains: Vec<Gain> = Vec::new();
    let mut state = rules.sides.len() as u32 + 1;
    let mut start = Vec::new();
    let mut edges = Vec::new();
    let (mut deals, mut reported): (Ways, usize) = (explorer.branching.ways(), 0);
    // Each deal is followed up before the next is made, which keeps the queue short.
    while explorer.follow(None, &mut deals, &mut start)? {
        explorer.take_gains(None, &mut gains);
        if start.len() == 1 && explorer.has_plainly_too_many() {
            return Err(Stop::TooLarge(Excess::Positions));
        }
        while let Some(node) = explorer.queue.pop_front() {
            let mut ways = explorer.branching.ways();
            while explorer.follow(Some(&node), &mut ways, &mut edges)? {}
            chain.add_state(node.is_position(), &mut edges);
            explorer.take_gains(Some(state), &mut gains);
            state += 1;
            edges.clear();
            if explorer.positions >= reported + 1024 {
                progress((explorer.positions - std::mem::replace(&mut reported, explorer.positions)) as u64);
            }
        }
    }
    chain.set_start(&mut start);
    Ok(Explored { chain, positions: explorer.positions, gains })
}

impl Explorer<'_, '_> {
    /// Adds the next way to `edges`. False if there is none.
    fn follow(&mut self, from: Option<&Node>, ways: &mut Ways, edges: &mut Vec<(u32, f64)>) -> Result<bool, Stop> {
        self.interrupt.check().map_err(Stop::Failed)?;
        let Some(way) = self.branching.next(from, ways) else { return Ok(false) };
        self.ways += 1;
        let excess = if way.at_least.max(edges.len() as f64) > limits::POSITIONS as f64 {
            Some(if from.is_some() { Excess::WaysOfOneTrick } else { Excess::Positions })
        } else if way.draws > limits::SOLVE_DRAWS {
            Some(Excess::DrawsOfOneTrick)
        } else if self.positions > limits::POSITIONS {
            Some(Excess::Positions)
        } else if self.bytes > limits::POSITION_BYTES {
            Some(Excess::Bytes)
        } else {
            (self.ways > limits::SOLVE_WAYS).then_some(Excess::Ways)
        };
        if self.branching.has_seen_more() {
            return Err(Stop::SawMore);
        } else if let Some(excess) = excess {
            return Err(Stop::TooLarge(excess));
        }
        let node = way.node.map_err(|error| Stop::Failed(self.placed(error, from)))?;
        for (seat, expected) in self.rules.seats().iter().zip(&mut self.points) {
            let points = |node: &Node| node.table.player(seat).score.points as f64;
            *expected += way.probability * (points(&node) - from.map_or(0.0, points));
        }
        edges.push((self.state_of(node), way.probability));
        Ok(true)
    }

    fn take_gains(&mut self, state: Option<u32>, gains: &mut Vec<Gain>) {
        for (seat, points) in self.rules.seats().iter().zip(&mut self.points).filter(|(_, points)| **points != 0.0) {
            gains.push(Gain { state, seat, points: std::mem::take(points) });
        }
    }

    fn state_of(&mut self, mut node: Node) -> u32 {
        if let Some(ending) = node.table.ending() {
            return end_for(self.rules, ending.winners) as u32;
        }
        self.branching.write_key(&node, &mut self.key);
        if let Some(&state) = self.states.get(&self.key[..]) {
            return state;
        }
        let state = (self.rules.sides.len() + 1 + self.states.len()) as u32;
        self.states.insert(self.key[..].into(), state);
        self.positions += usize::from(node.is_position());
        self.bytes += self.key.len();
        node.shrink();
        self.queue.push_back(node);
        state
    }

    /// It soon finds its pairs unless there are very many positions, so small games do not wait for it.
    fn has_plainly_too_many(&mut self) -> bool {
        let tricks = self.rules.deal.cards_dealt().min(SAMPLED_TRICKS) as u64;
        let mut seen: FxHashSet<u64> = FxHashSet::default();
        let mut pairs: usize = 0;
        let mut misses: usize = 0;
        for seed in 0.. {
            if pairs == EQUAL_PAIRS
                || seen.len() == SAMPLES
                || misses > 4 * seen.len() + 50
                || self.interrupt.is_raised()
            {
                break;
            }
            match self.branching.sample(seed, tricks) {
                Some(node) => {
                    self.branching.write_key(&node, &mut self.key);
                    pairs += usize::from(!seen.insert(FxBuildHasher.hash_one(&self.key)));
                }
                None => misses += 1,
            }
        }
        seen.len() == SAMPLES
    }

    fn placed(&self, error: Error, from: Option<&Node>) -> Error {
        let Some(Node { table, .. }) = from else { return error.note("before trick 1") };
        let piles: Vec<_> = self.rules.seats().iter().map(|seat| table.player(seat).playable().collect()).collect();
        let piles = text::brief(&notation::write_deal(self.rules.ranks(), &piles));
        error.note(format!("in trick {}, with the piles at {piles}", table.counts().tricks + 1))
    }
}
