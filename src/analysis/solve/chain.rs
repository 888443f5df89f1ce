//! Where an absorbing Markov chain ends, and after how many steps.
//!
//! Probability is pushed along the edges, state by state, until next to none is left on the way. What is
//! left bounds the error.

use crate::base::{Error, Interrupt, Result, limits, text};

/// Solving stops when this part is left of what has come to an end, both in probability and in steps.
const TOLERANCE: f64 = 1e-13;

/// The first states are the ends, which have no edges. The others are added in order.
pub(super) struct Chain {
    ends: usize,
    /// By state: where its edges start. One more closes the last.
    first_edge: Vec<u32>,
    /// By state: whether leaving it counts as a step.
    counts_step: Vec<bool>,
    targets: Vec<u32>,
    probabilities: Vec<f64>,
    start: Vec<(u32, f64)>,
}

pub(super) struct Odds {
    pub ends: Vec<f64>,
    pub endless: f64,
    /// Of being cut off while an end is still possible.
    pub unfinished: f64,
    /// The mean over the runs that end.
    pub steps: Option<f64>,
    /// By state: how often a run leaves it, on average.
    pub visits: Vec<f64>,
}

/// Kahan's sum, so that millions of small terms lose no digits.
#[derive(Clone, Copy, Default)]
struct Sum {
    total: f64,
    lost: f64,
}

impl Sum {
    #[inline]
    fn add(&mut self, term: f64) {
        let before = self.total;
        let term = term - self.lost;
        self.total += term;
        self.lost = (self.total - before) - term;
    }
}

/// One edge to each target.
fn merged(edges: &mut [(u32, f64)]) -> impl Iterator<Item = (u32, f64)> {
    edges.sort_unstable_by_key(|&(target, _)| target);
    edges.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        let mut sum = Sum::default();
        for &(_, probability) in alike.iter() {
            sum.add(probability);
        }
        (alike[0].0, sum.total)
    })
}

impl Chain {
    pub fn new(ends: usize) -> Self {
        Self {
            ends,
            first_edge: vec![0; ends + 1],
            counts_step: vec![false; ends],
            targets: Vec::new(),
            probabilities: Vec::new(),
            start: Vec::new(),
        }
    }

    pub fn add_state(&mut self, counts_step: bool, edges: &mut [(u32, f64)]) {
        for (target, probability) in merged(edges) {
            self.targets.push(target);
            self.probabilities.push(probability);
        }
        self.first_edge.push(self.targets.len() as u32);
        self.counts_step.push(counts_step);
    }

    pub fn set_start(&mut self, edges: &mut [(u32, f64)]) {
        self.start = merged(edges).collect();
    }

    pub fn solve(&self, interrupt: &Interrupt) -> Result<Odds> {
        let mut charge = meter(interrupt);
        let can_end = self.can_end(&mut charge)?;
        // By state: the probability that is waiting there, and that times its steps so far.
        let mut waiting = vec![[0.0; 2]; can_end.len()];
        let (mut ends, mut steps) = (vec![Sum::default(); self.ends], Sum::default());
        let mut push =
            |waiting: &mut [[f64; 2]], target: u32, [mass, length]: [f64; 2]| match ends.get_mut(target as usize) {
                Some(end) => {
                    end.add(mass);
                    steps.add(length);
                    mass
                }
                None => {
                    let there = &mut waiting[target as usize];
                    *there = [there[0] + mass, there[1] + length];
                    0.0
                }
            };
        let mut ended: f64 = self.start.iter().map(|&(target, mass)| push(&mut waiting, target, [mass, 0.0])).sum();
        // What one sweep has pushed is at least what it has left waiting.
        let mut pushed = f64::INFINITY;
        let mut visits = vec![0.0; can_end.len()];
        while pushed > TOLERANCE * ended {
            let mut edges_used: usize = 0;
            pushed = 0.0;
            for state in (self.ends..can_end.len()).filter(|&state| can_end[state]) {
                let [mass, length] = std::mem::take(&mut waiting[state]);
                if mass == 0.0 {
                    continue;
                }
                visits[state] += mass;
                let length = if self.counts_step[state] { length + mass } else { length };
                for (&target, part) in
                    self.targets[self.edges(state)].iter().zip(&self.probabilities[self.edges(state)])
                {
                    ended += push(&mut waiting, target, [mass * part, length * part]);
                }
                pushed = pushed + mass + length;
                edges_used += self.edges(state).len();
            }
            charge(can_end.len() + edges_used)?;
        }
        let mut endless = Sum::default();
        for state in (0..can_end.len()).filter(|&state| !can_end[state]) {
            endless.add(waiting[state][0]);
        }
        let ended: f64 = ends.iter().map(|end| end.total).sum();
        let whole = ended + endless.total;
        Ok(Odds {
            ends: ends.iter().map(|end| end.total / whole).collect(),
            endless: endless.total / whole,
            unfinished: 0.0,
            steps: (ended > 0.0).then(|| steps.total / ended),
            visits,
        })
    }

    /// The same, for runs that are cut off after `most_steps`. All probability moves a step at a time.
    pub fn solve_within(&self, most_steps: u64, interrupt: &Interrupt) -> Result<Odds> {
        let mut charge = meter(interrupt);
        let can_end = self.can_end(&mut charge)?;
        let open: Vec<usize> = (self.ends..can_end.len()).filter(|&state| can_end[state]).collect();
        let (steps, between_steps): (Vec<usize>, Vec<usize>) = open.iter().partition(|&&state| self.counts_step[state]);
        // By state. What reaches an end, or a state with no way to one, stays there.
        let mut masses = vec![0.0; can_end.len()];
        for &(target, mass) in &self.start {
            masses[target as usize] += mass;
        }
        let ended = |masses: &[f64]| masses[..self.ends].iter().sum::<f64>();
        let unfinished = |masses: &[f64]| open.iter().map(|&state| masses[state]).sum::<f64>();
        let mut total_steps = Sum::default();
        let mut visits = vec![0.0; can_end.len()];
        for step in 1..=most_steps {
            let ended_before = ended(&masses);
            for &state in &steps {
                visits[state] += masses[state];
            }
            self.push_once(&steps, &mut masses);
            self.push_once(&between_steps, &mut masses);
            total_steps.add(step as f64 * (ended(&masses) - ended_before));
            charge(can_end.len() + self.targets.len())?;
            if unfinished(&masses) * (step as f64) < TOLERANCE {
                break;
            }
        }
        Ok(Odds {
            endless: (0..can_end.len()).filter(|&state| !can_end[state]).fold(0.0, |sum, state| sum + masses[state]),
            unfinished: unfinished(&masses).abs(),
            steps: (ended(&masses) > 0.0).then(|| total_steps.total / ended(&masses)),
            ends: masses[..self.ends].to_vec(),
            visits,
        })
    }

    /// Moves what is in each of `states` along one edge.
    fn push_once(&self, states: &[usize], masses: &mut [f64]) {
        let leaving: Vec<f64> = states.iter().map(|&state| std::mem::take(&mut masses[state])).collect();
        for (&state, mass) in states.iter().zip(leaving) {
            for edge in self.edges(state) {
                masses[self.targets[edge] as usize] += mass * self.probabilities[edge];
            }
        }
    }

    #[inline]
    fn edges(&self, state: usize) -> std::ops::Range<usize> {
        self.first_edge[state] as usize..self.first_edge[state + 1] as usize
    }

    /// By state: whether any path from it leads to an end.
    fn can_end(&self, charge: &mut impl FnMut(usize) -> Result<()>) -> Result<Vec<bool>> {
        let mut can_end: Vec<bool> = (0..self.counts_step.len()).map(|state| state < self.ends).collect();
        // Most edges lead to later states, so going backwards settles most states at once.
        let mut open: Vec<usize> = (self.ends..can_end.len()).rev().collect();
        loop {
            let before = open.len();
            charge(before)?;
            open.retain(|&state| {
                can_end[state] = self.targets[self.edges(state)].iter().any(|&target| can_end[target as usize]);
                !can_end[state]
            });
            if open.len() == before {
                return Ok(can_end);
            }
        }
    }
}

/// Counts the work done, and fails when that is too much or is interrupted.
fn meter(interrupt: &Interrupt) -> impl FnMut(usize) -> Result<()> {
    let mut work = 0;
    move |amount| {
        work += amount as u64;
        if work <= limits::SOLVE_STEPS { interrupt.check() } else { Err(too_slow()) }
    }
}

fn too_slow() -> Error {
    let steps = text::counted(limits::SOLVE_STEPS, "step");
    Error::new(format!("cannot solve these rules: games can last so long that the odds do not settle in {steps}"))
        .help("make the end likelier, or sample with `simulate`")
}
