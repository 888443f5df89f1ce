//! Best play in Leduc poker, against OpenSpiel's CFR+: `cargo bench --bench best_play`. Both use one thread.
//!
//! It needs a Python with `open_spiel` installed, which `PYTHON` can name.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use war_sandbox::{BestPlay, Variant};

const TOLERANCE: f64 = 0.001;
const ROUNDS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".into());
    for _ in 0..ROUNDS {
        let started = Instant::now();
        let ours = BestPlay::new(&Variant::load("benches/scripts/leduc.yaml")?).tolerance(TOLERANCE).run()?;
        let seconds = started.elapsed().as_secs_f64();

        let theirs = Command::new(&python).args(["benches/open_spiel_leduc.py", &TOLERANCE.to_string()]).output()?;
        let printed = String::from_utf8(theirs.stdout)?;
        let (iterations, their_seconds) = printed.trim().split_once(' ').ok_or("run `pip install open_spiel` first")?;
        let their_seconds: f64 = their_seconds.parse()?;
        println!(
            "{:.0} times as fast: {seconds:.3} s to {:.1e}, against {their_seconds:.2} s for {iterations} iterations",
            their_seconds / seconds,
            ours.exploitability
        );
    }
    Ok(())
}
