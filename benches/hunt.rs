//! The longest game that `hunt` and sampling find in the same time: `cargo bench --bench hunt`, or with
//! `-- 32` for one row. It goes by the wall clock, so it needs a free core.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const ROUNDS: usize = 40;
const RULES: &str = "--set war.stake=0 --set pickup.order=newest_first --threads 1 --format json";
/// A name, the ranks, what is counted, and the games that are sampled.
const ROWS: [(&str, u8, &str, &str); 4] = [
    ("16 cards", 4, "flips", "1e6"),
    ("24 cards", 6, "tricks", "2e6"),
    ("32 cards", 8, "tricks", "2e6"),
    ("52 cards", 13, "tricks", "1e7"),
];

/// The number at `pointer` in what the command prints, and the seconds that it took.
fn run(arguments: &str, pointer: &str) -> (f64, f64) {
    let started = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_war-sandbox")).args(arguments.split(' ')).output().expect("it runs");
    let answer: Value = serde_json::from_slice(&output.stdout).expect("JSON");
    (answer.pointer(pointer).and_then(Value::as_f64).expect("a length"), started.elapsed().as_secs_f64())
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    for (name, ranks, count, games) in ROWS.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let round = |seed: usize| {
            let rules = format!("{RULES} --set deck.ranks={ranks} --seed {seed}");
            let (sampled, seconds) = run(&format!("simulate {rules} --games {games}"), &format!("/{count}/max"));
            [sampled, run(&format!("hunt {rules} --for {count} --seconds {seconds}"), &format!("/best/0/{count}")).0]
        };
        let rounds: Vec<[f64; 2]> = (1..=ROUNDS).map(round).collect();
        let mean = |of: &dyn Fn(&[f64; 2]) -> f64| rounds.iter().map(of).sum::<f64>() / ROUNDS as f64;
        let (sampled, hunted) = (mean(&|round| round[0]), mean(&|round| round[1]));
        let gain = hunted - sampled;
        let margin: f64 = 2.0 * (mean(&|round| (round[1] - round[0] - gain).powi(2)) / (ROUNDS - 1) as f64).sqrt();
        println!("{name}: {hunted:.1} {count} by hunt, {sampled:.1} by sampling ({gain:+.1} ± {margin:.1})");
    }
}
