//! Speed as ratios within one run: `cargo bench`, or `cargo bench -- WORD` for some of the rows.
//!
//! Each round times both sides of a ratio back to back, so that a busy machine slows both. It needs
//! a C compiler, for `plain_loop.c`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const ROUNDS: usize = 11;

#[derive(Clone, Copy)]
enum Contender {
    /// `plain_loop.c`, with its rules.
    PlainLoop(&'static str),
    /// `war-sandbox simulate`, with a number of games and more arguments.
    Sandbox(u64, &'static str),
}
use Contender::{PlainLoop, Sandbox};

const CLASSIC: Contender = Sandbox(500_000, "");
const FOUR: Contender = Sandbox(50_000, "four-players");

/// A tab stands for a space inside an argument. The written-out scripts leave every game as it is.
#[rustfmt::skip]
const RATIOS: &[(&str, Contender, Contender)] = &[
    ("classic / plain loop", CLASSIC, PlainLoop("classic")),
    ("won pile / plain loop", Sandbox(500_000, "battle --set war.when_short=stake_less"), PlainLoop("won_pile")),
    ("pure rank_card / no script", Sandbox(500_000, "peace"), CLASSIC),
    ("pure beats / no script", Sandbox(1_000_000, "pyanitsa"), Sandbox(1_000_000, "pyanitsa --set script=null")),
    ("pure stake_size / no script", Sandbox(500_000, "--set script_text=fn\tstake_size(card,depth){3}"), CLASSIC),
    ("four players / plain loop", FOUR, PlainLoop("classic")),
    ("four players, pure rank_card / no script", Sandbox(50_000, "peace --players 4"), FOUR),
    ("four players, pure beats / no script", Sandbox(50_000, "four-players --set script_text=fn\tbeats(a,b){a.rank==b.rank+1}"), FOUR),
    ("two threads / one", Sandbox(1_000_000, "--threads 2"), CLASSIC),
];

/// Runs once a trick, and never ends the game.
const SMALL_HOOK: Contender = Sandbox(2_000, "--set script_text=fn\tend_condition(game){if\tgame.cards(1)>60{win(1)}}");

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// By the wall clock, start-up included.
fn tricks_a_second(contender: Contender, plain_loop: &Path) -> f64 {
    let started = Instant::now();
    let tricks = match contender {
        PlainLoop(rules) => {
            let line = output(Command::new(plain_loop).args([rules, "500000"]));
            500_000.0 * line.split(' ').next().and_then(|mean| mean.parse::<f64>().ok()).expect("a mean length")
        }
        Sandbox(games, more) => {
            let mut command = Command::new(env!("CARGO_BIN_EXE_war-sandbox"));
            command.args(["simulate", "--seed", "1", "--format", "json", "--games", &games.to_string()]);
            command.args(more.split(' ').filter(|word| !word.is_empty()));
            command.args((!more.contains("--threads")).then_some("--threads=1"));
            let summary: Value = serde_json::from_str(&output(&mut command)).expect("JSON");
            games as f64 * summary["tricks"]["mean"].as_f64().expect("a mean length")
        }
    };
    tricks / started.elapsed().as_secs_f64()
}

/// The least, the median and the most.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let plain_loop = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("plain_loop");
    output(
        Command::new("cc")
            .args(["-O3", concat!(env!("CARGO_MANIFEST_DIR"), "/benches/plain_loop.c"), "-o"])
            .arg(&plain_loop),
    );
    let rounds = |a: Contender, b: Contender| -> Vec<[f64; 2]> {
        (0..ROUNDS).map(|_| [a, b].map(|contender| tricks_a_second(contender, &plain_loop))).collect()
    };

    println!("{:42} median  range        million tricks a second", "");
    for &(name, a, b) in RATIOS.iter().filter(|(name, ..)| is_wanted(name)) {
        let rounds = rounds(a, b);
        let [least, median, most] = spread(rounds.iter().map(|[a, b]| a / b));
        let [a, b] = [0, 1].map(|side| spread(rounds.iter().map(|round| round[side] / 1e6))[1]);
        println!("{name:42} {median:6.2}  {least:.2} to {most:.2}  {a:.0} / {b:.0}");
    }
    if is_wanted("hook") {
        let [least, median, most] = spread((0..ROUNDS).map(|_| 1e6 / tricks_a_second(SMALL_HOOK, &plain_loop)));
        println!("{:42} {median:6.2}  {least:.2} to {most:.2}", "microseconds a trick with a small hook");
    }
}
