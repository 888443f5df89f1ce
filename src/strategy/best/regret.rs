//! Solves a [`Tree`] by predictive CFR+ (Farina, Kroer and Sandholm, 2021), with alternating updates and quadratic averaging.
//!
//! It uses only sums, products and quotients, so every machine gives the same answer.

use super::solution::Solution;
use super::tree::{Payoff, Plan, Player, Subgame, Tree, Worth, sign};

/// A share under the first of these that does no harm is taken for a trace of the first iterations, and dropped.
const TRACES: [f64; 4] = [1e-3, 1e-4, 1e-5, 1e-6];
/// While the work is this little, the answer is made [`POLISH`] times as exact as was asked. That settles its shares,
/// which can still be far out when its value is not.
const POLISHING_WORK: u64 = 30_000_000;
const POLISH: f64 = 1e4;
/// The iterations of one subgame in one sweep: at least so many, and otherwise a quarter more than it has had.
const FEWEST_ITERATIONS: u64 = 16;
/// Bounds the time between two chances to stop.
const MOST_WORK_A_SWEEP: u64 = 20_000_000;

pub struct Solver {
    tree: Tree,
    tolerance: f64,
    /// By subgame.
    learners: Vec<[Learner; 2]>,
    iterations: Vec<u64>,
    /// By subgame, player and sequence: its share of its information set in the answer so far.
    shares: Vec<[Vec<f64>; 2]>,
    worths: Vec<Worth>,
    /// Payoffs and sequences visited so far.
    pub work: u64,
}

/// One player's regrets in one subgame. Each list is by sequence.
struct Learner {
    regrets: Vec<f64>,
    shares: Vec<f64>,
    plan: Plan,
    plan_total: Plan,
    gains: Vec<f64>,
}

impl Solver {
    pub fn new(tree: Tree, tolerance: f64) -> Self {
        let count = tree.subgames.len();
        let learners: Vec<[Learner; 2]> =
            tree.subgames.iter().map(|subgame| subgame.players.each_ref().map(Learner::new)).collect();
        let shares = learners.iter().map(|pair| pair.each_ref().map(|learner| learner.shares.clone())).collect();
        let mut solver = Self {
            tree,
            tolerance,
            learners,
            iterations: vec![0; count],
            shares,
            worths: vec![Worth::default(); count],
            work: 0,
        };
        solver.sweep();
        solver
    }

    /// Of the answer so far. It is computed from best replies, and is no estimate.
    pub fn exploitability(&self) -> f64 {
        self.worths[0].exploitability()
    }

    pub fn is_done(&self) -> bool {
        self.exploitability() <= self.aim()
    }

    /// Improves each subgame that needs it, the later ones first.
    pub fn sweep(&mut self) {
        // The errors of the subgames in one line of play add up.
        let aim = self.aim() / self.tree.depth as f64;
        let size = |subgame: &Subgame| subgame.payoffs.len() + subgame.exits.len();
        let most_iterations = MOST_WORK_A_SWEEP / self.tree.subgames.iter().map(size).sum::<usize>().max(1) as u64;
        for &index in &self.tree.order {
            let subgame = &self.tree.subgames[index];
            let payoffs = subgame.all_payoffs(|later| self.worths[later].value);
            let sequences: usize = subgame.players.iter().map(Player::sequence_count).sum();
            let mut passes: u64 = 1;
            if gap(subgame, &payoffs, &self.shares[index]) > aim {
                let done = self.iterations[index];
                let count = (done / 4).min(most_iterations).max(FEWEST_ITERATIONS);
                for iteration in done + 1..=done + count {
                    iterate(subgame, &payoffs, &mut self.learners[index], iteration as f64);
                }
                self.iterations[index] += count;
                self.shares[index] =
                    [0, 1].map(|player| normalised(&subgame.players[player], &self.learners[index][player].plan_total));
                passes += count;
            }
            self.work += passes * (payoffs.len() + sequences) as u64;
            self.worths[index] = subgame.worth(&plans(subgame, &self.shares[index]), &self.worths);
        }
    }

    pub fn into_solution(self) -> Solution {
        let allowed = self.tolerance.max(self.exploitability());
        let mut cleaned = TRACES.into_iter().map(|trace| self.without_shares_under(trace));
        let (shares, worth) = cleaned
            .find(|(_, worth)| worth.exploitability() <= allowed)
            .unwrap_or((self.shares.clone(), self.worths[0]));
        Solution { worth, tree: self.tree, shares }
    }

    fn without_shares_under(&self, trace: f64) -> (Vec<[Vec<f64>; 2]>, Worth) {
        let mut shares = self.shares.clone();
        let mut worths = self.worths.clone();
        for &index in &self.tree.order {
            let subgame = &self.tree.subgames[index];
            for (player, shares) in subgame.players.iter().zip(&mut shares[index]) {
                let kept: Vec<f64> = shares.iter().map(|&share| if share < trace { 0.0 } else { share }).collect();
                *shares = normalised(player, &kept);
            }
            worths[index] = subgame.worth(&plans(subgame, &shares[index]), &worths);
        }
        (shares, worths[0])
    }

    /// Half the tolerance is kept for dropping traces.
    fn aim(&self) -> f64 {
        self.tolerance / if self.work < POLISHING_WORK { POLISH } else { 2.0 }
    }
}

impl Learner {
    fn new(player: &Player) -> Self {
        let zeros = vec![0.0; player.sequence_count()];
        let shares = normalised(player, &zeros);
        Self { regrets: zeros.clone(), plan: player.plan(&shares), shares, plan_total: zeros.clone(), gains: zeros }
    }

    /// `gains` has what each sequence brings by itself against the other's latest plan.
    fn update(&mut self, player: &Player, weight: f64) {
        for infoset in player.infosets.iter().rev() {
            let expected: f64 = infoset.sequences().map(|sequence| self.shares[sequence] * self.gains[sequence]).sum();
            for sequence in infoset.sequences() {
                let latest = self.gains[sequence] - expected;
                self.regrets[sequence] = (self.regrets[sequence] + latest).max(0.0);
                // The latest regret is counted again, as a prediction of the next.
                self.shares[sequence] = (self.regrets[sequence] + latest).max(0.0);
            }
            normalise(&mut self.shares[infoset.sequences()]);
            self.gains[infoset.parent] += expected;
        }
        player.write_plan(&self.shares, &mut self.plan);
        for (total, reach) in self.plan_total.iter_mut().zip(&self.plan) {
            *total += weight * reach;
        }
    }
}

fn iterate(subgame: &Subgame, payoffs: &[Payoff], learners: &mut [Learner; 2], iteration: f64) {
    for player in 0..2 {
        let [first, second] = learners;
        let (own, other) = if player == 0 { (first, second) } else { (second, first) };
        own.gains.fill(0.0);
        for payoff in payoffs {
            let reach = other.plan[payoff.sequences[1 - player] as usize];
            own.gains[payoff.sequences[player] as usize] += sign(player) * reach * payoff.amount;
        }
        own.update(&subgame.players[player], iteration * iteration);
    }
}

/// The exploitability of one subgame alone.
fn gap(subgame: &Subgame, payoffs: &[Payoff], shares: &[Vec<f64>; 2]) -> f64 {
    let [first, second] = plans(subgame, shares);
    (subgame.best_reply(0, payoffs, &second) - subgame.best_reply(1, payoffs, &first)) / 2.0
}

fn plans(subgame: &Subgame, shares: &[Vec<f64>; 2]) -> [Plan; 2] {
    [0, 1].map(|player| subgame.players[player].plan(&shares[player]))
}

fn normalised(player: &Player, weights: &[f64]) -> Vec<f64> {
    let mut shares = weights.to_vec();
    for infoset in &player.infosets {
        normalise(&mut shares[infoset.sequences()]);
    }
    shares
}

/// With no weight at all, the shares are even.
fn normalise(weights: &mut [f64]) {
    let total: f64 = weights.iter().sum();
    let even = 1.0 / weights.len() as f64;
    for weight in weights {
        *weight = if total > 0.0 { *weight / total } else { even };
    }
}
