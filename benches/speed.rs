//! Speed as ratios within one run: `cargo bench`, or `cargo bench -- WORD` for some of the rows.
//!
//! Each round times both sides of a ratio back to back, so that a busy machine slows both. It needs
//! `sh`, and a C compiler for `plain_loop.c`. Set `EARLIER_BUILD` to another build of the program to add
//! the rows that compare with it.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const ROUNDS: usize = 11;
const PROGRAM: &str = env!("CARGO_BIN_EXE_war-sandbox");
const PLAIN_LOOP: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/plain_loop");

#[derive(Clone, Copy)]
enum Contender {
    /// `plain_loop.c`, with its rules.
    PlainLoop(&'static str),
    /// `war-sandbox simulate`, with a number of games and more arguments.
    Sandbox(u64, &'static str),
    /// The same, by `EARLIER_BUILD`.
    Earlier(u64, &'static str),
    /// The same, by this build with scripts left to Rhai.
    Interpreted(u64, &'static str),
}
use Contender::{Earlier, Interpreted, PlainLoop, Sandbox};

const CLASSIC: Contender = Sandbox(1_000_000, "");
const FOUR: Contender = Sandbox(100_000, "four-players");

/// A tab stands for a space inside an argument. The written-out scripts leave every game as it is.
#[rustfmt::skip]
const RATIOS: &[(&str, Contender, Contender)] = &[
    ("classic / plain loop", CLASSIC, PlainLoop("classic")),
    ("won pile / plain loop", Sandbox(500_000, "battle --set war.when_short=stake_less"), PlainLoop("won_pile")),
    ("pure rank_card / no script", Sandbox(1_000_000, "peace"), CLASSIC),
    ("pure beats / no script", Sandbox(1_000_000, "pyanitsa"), Sandbox(1_000_000, "pyanitsa --set script=null")),
    ("pure stake_size / no script", Sandbox(1_000_000, "--set script_text=fn\tstake_size(card,depth){3}"), CLASSIC),
    ("four players / plain loop", FOUR, PlainLoop("classic")),
    ("four players, pure rank_card / no script", Sandbox(100_000, "peace --players 4"), FOUR),
    ("four players, pure beats / no script", Sandbox(100_000, "four-players --set script_text=fn\tbeats(a,b){a.rank==b.rank+1}"), FOUR),
    ("five house rules / one script", Sandbox(20_000, "benches/house-rules/five.yaml"), Sandbox(20_000, "benches/house-rules/five-as-one.yaml")),
    ("three pure house rules / one script", Sandbox(400_000, "benches/house-rules/pure.yaml"), Sandbox(400_000, "benches/house-rules/pure-as-one.yaml")),
    ("five small live house rules / one script", Sandbox(30_000, "benches/house-rules/small.yaml"), Sandbox(30_000, "benches/house-rules/small-as-one.yaml")),
    ("four house rules with one hook / one script", Sandbox(20_000, "benches/house-rules/takers.yaml"), Sandbox(20_000, "benches/house-rules/takers-as-one.yaml")),
];

/// Rules, and the games for this build and for the earlier one.
const AGAINST_EARLIER: &[(&str, u64, u64)] = &[
    ("classic", 1_000_000, 300_000),
    ("peace", 1_000_000, 300_000),
    ("double-deck", 250_000, 80_000),
    ("three-card-war", 600_000, 200_000),
    ("--set war.stake=0 --set pickup.order=newest_first", 800_000, 150_000),
    ("--set pickup.order=seat", 15_000, 2_500),
    ("battle", 250_000, 150_000),
    ("best-of-three", 300_000, 20_000),
    ("timed", 1_000_000, 50_000),
    ("multiplication-war", 200_000, 15_000),
    ("speed-war", 1_500_000, 250_000),
    ("four-players", 100_000, 40_000),
];

/// Rules with live hooks that the first release can play, and the games for Rhai.
const LIVE_HOOKS: &[(&str, u64)] = &[
    ("automatic-war", 500),
    ("beggar-my-neighbour", 400),
    ("casino-war", 40_000),
    ("equal-force", 2_000),
    ("hand-war", 100),
    ("honorable-war", 400),
    ("three-wars", 1_500),
    ("underdog", 80),
    ("benches/scripts/best-of-four.yaml", 40),
    ("benches/scripts/bounty.yaml", 150),
    ("benches/scripts/head-start.yaml", 10_000),
    ("benches/scripts/memory.yaml", 150),
    ("benches/scripts/mercy.yaml", 600),
    ("benches/scripts/poker-flips.yaml", 60),
    ("benches/scripts/tidy-pickup.yaml", 400),
];

/// The same, with zones, cards of their own or strategies.
const NEWER_LIVE_HOOKS: &[(&str, u64)] = &[
    ("prisoners", 100),
    ("steal-war", 400),
    ("egyptian-ratscrew", 40),
    ("trumps", 100),
    ("goofspiel --strategies scripts/one-above.rhai,scripts/match-the-prize.rhai", 600),
    ("hand-of-three --strategies scripts/save-for-war.rhai", 200),
];

/// Compiled scripts play this many times Rhai's games, so that both sides run for long enough.
const COMPILED_SCALE: u64 = 15;

const TWO_THREADS: [Contender; 2] = [Sandbox(2_000_000, "--threads 2"), CLASSIC];

/// Runs once a trick, and never ends the game.
const SMALL_HOOK: Contender =
    Sandbox(30_000, "--set script_text=fn\tend_condition(game){if\tgame.cards(1)>60{win(1)}}");

/// Tricks a second, start-up included.
#[derive(Clone, Copy)]
struct Speed {
    by_processor: f64,
    by_wall_clock: f64,
}

/// Returns what a command prints, and the processor's and the wall clock's seconds.
fn run(command: &[&str]) -> (String, f64, f64) {
    let started = Instant::now();
    let output = Command::new("sh").args(["-c", r#""$@" && times >&2"#, "sh"]).args(command).output().expect("sh");
    let (seconds, errors) = (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command:?}: {errors}");
    // The last line has the command's user and system time, as in `0m1.25s 0m0.01s`.
    let times = errors.lines().last().expect("the times").split(['m', 's', ' ']).filter_map(|part| part.parse().ok());
    let busy: f64 = times.zip([60.0, 1.0, 60.0, 1.0]).map(|(count, unit): (f64, f64)| count * unit).sum();
    (String::from_utf8_lossy(&output.stdout).into_owned(), busy, seconds)
}

fn speed(contender: Contender) -> Speed {
    let simulate = |program: &[&str], games: u64, more: &str| {
        let count = games.to_string();
        let mut command = [program, &["simulate", "--seed", "1", "--format", "json", "--games", &count]].concat();
        command.extend(more.split(' ').filter(|word| !word.is_empty()));
        command.extend((!more.contains("--threads")).then_some("--threads=1"));
        let (json, busy, seconds) = run(&command);
        let summary: Value = serde_json::from_str(&json).expect("JSON");
        (games as f64 * summary["tricks"]["mean"].as_f64().expect("a mean length"), busy, seconds)
    };
    let (tricks, busy, seconds) = match contender {
        PlainLoop(rules) => {
            let (line, busy, seconds) = run(&[PLAIN_LOOP, rules, "300000"]);
            let mean: f64 = line.split(' ').next().and_then(|mean| mean.parse().ok()).expect("a mean length");
            (300_000.0 * mean, busy, seconds)
        }
        Sandbox(games, more) => simulate(&[PROGRAM], games, more),
        Interpreted(games, more) => simulate(&["env", "WAR_SANDBOX_INTERPRET=1", PROGRAM], games, more),
        Earlier(games, more) => simulate(&[&std::env::var("EARLIER_BUILD").expect("a path")], games, more),
    };
    Speed { by_processor: tricks / busy, by_wall_clock: tricks / seconds }
}

/// The least, the median and the most.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

fn print_ratio(name: &str, contenders: [Contender; 2], clock: fn(Speed) -> f64) {
    let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(|_| contenders.map(speed).map(clock)).collect();
    let [least, median, most] = spread(rounds.iter().map(|[a, b]| a / b));
    let [a, b] = [0, 1].map(|side| spread(rounds.iter().map(|round| round[side] / 1e6))[1]);
    println!("{name:60} {median:6.2}  {least:.2} to {most:.2}  {a:.2} / {b:.2}");
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    run(&["cc", "-O3", concat!(env!("CARGO_MANIFEST_DIR"), "/benches/plain_loop.c"), "-o", PLAIN_LOOP]);

    let mut rows: Vec<(String, [Contender; 2])> = RATIOS.iter().map(|&(name, a, b)| (name.into(), [a, b])).collect();
    rows.extend(LIVE_HOOKS.iter().chain(NEWER_LIVE_HOOKS).map(|&(rules, games)| {
        (format!("{rules} / Rhai"), [Sandbox(games * COMPILED_SCALE, rules), Interpreted(games, rules)])
    }));
    if std::env::var_os("EARLIER_BUILD").is_some() {
        rows.extend(LIVE_HOOKS.iter().map(|&(rules, games)| {
            (format!("{rules} / earlier"), [Sandbox(games * COMPILED_SCALE, rules), Earlier(games, rules)])
        }));
        rows.extend(AGAINST_EARLIER.iter().map(|&(rules, games, fewer)| {
            (format!("{rules} / earlier"), [Sandbox(games, rules), Earlier(fewer, rules)])
        }));
    }
    println!("{:60} median  range        million tricks a second", "");
    for (name, contenders) in rows.iter().filter(|(name, _)| is_wanted(name)) {
        print_ratio(name, *contenders, |speed| speed.by_processor);
    }
    if is_wanted("two threads / one") {
        print_ratio("two threads / one", TWO_THREADS, |speed| speed.by_wall_clock);
    }
    if is_wanted("hook") {
        let [least, median, most] = spread((0..ROUNDS).map(|_| 1e6 / speed(SMALL_HOOK).by_processor));
        println!("{:60} {median:6.2}  {least:.2} to {most:.2}", "microseconds a trick with a small hook");
    }
}
