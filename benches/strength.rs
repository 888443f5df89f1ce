//! What `search` and `beginner` take from other strategies: `cargo bench --bench strength`, or with `-- goofspiel` for
//! some rows. The seed is fixed, so the shares are the same on every machine. It fails if one is outside its bounds.

use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use war_sandbox::{Choice, Error, Simulation, Tournament, Variant, ZoneCards};

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/// The games from which the worst table of bids is worked out, and those that it then plays.
const WATCHED_GAMES: u64 = 6_000;
const TABLE_GAMES: u64 = 4_000;
const LEAST_FROM_A_TABLE: f64 = 0.4;

struct Row {
    rules: &'static str,
    strategy: &'static str,
    opponent: &'static str,
    games: u64,
    /// The share that the strategy must get.
    bounds: RangeInclusive<f64>,
}

/// By prize and bid: how often `search` made that bid.
type Bids = [[f64; RANKS.len()]; RANKS.len()];

const fn search(rules: &'static str, opponent: &'static str, games: u64, floor: f64) -> Row {
    Row { rules, strategy: "search", opponent, games, bounds: floor..=1.0 }
}

const fn beginner(rules: &'static str, games: u64) -> Row {
    Row { rules, strategy: "beginner", opponent: "random", games, bounds: 0.55..=0.8 }
}

const ROWS: [Row; 17] = [
    search("goofspiel", "scripts/match-the-prize.rhai", 2_000, LEAST_FROM_A_TABLE),
    search("goofspiel", "scripts/one-above.rhai", 2_000, LEAST_FROM_A_TABLE),
    search("goofspiel", "benches/scripts/two-above.rhai", 2_000, LEAST_FROM_A_TABLE),
    search("goofspiel", "random", 2_000, 0.75),
    search("hand-of-three", "benches/scripts/low-until-war.rhai", 30, 0.45),
    search("trumps", "random", 100, 0.95),
    search("benches/scripts/powers.yaml", "benches/scripts/powers-player.rhai", 200, 0.45),
    search("benches/scripts/bids.yaml", "benches/scripts/bids-player.rhai", 2_000, 0.45),
    search("benches/scripts/draft.yaml", "benches/scripts/draft-player.rhai", 200, 0.45),
    search("benches/scripts/orchard.yaml", "benches/scripts/orchard-player.rhai", 200, 0.45),
    search("benches/held-out/last-trick.yaml", "random", 60, 0.5),
    search("benches/held-out/pearl-diver.yaml", "random", 60, 0.5),
    search("benches/held-out/mill-town.yaml", "random", 60, 0.5),
    search("benches/held-out/snow-fort.yaml", "random", 60, 0.5),
    beginner("goofspiel", 400),
    beginner("trumps", 200),
    beginner("hand-of-three", 200),
];

/// Prints the row. False if its share is out of bounds.
fn measure(row: &Row) -> Result<bool, Error> {
    let tournament = Tournament::new(&Variant::load(row.rules)?).strategies(&[row.strategy, row.opponent]);
    let result = tournament.games(row.games).seed(1).run()?;
    let pair = &result.pairs[0].overall;
    let [share, low, high] = [pair.share, pair.ci95[0], pair.ci95[1]].map(|share| 100.0 * share);
    let [rules, opponent] = [row.rules, row.opponent].map(|path| path.rsplit('/').next().unwrap_or(path));
    let passes = row.bounds.contains(&pair.share);
    let verdict = if passes { "" } else { "  FAILS" };
    println!(
        "{rules:14} {:9} {opponent:21} {:5} games {share:5.1}% ({low:.0} to {high:.0}){verdict}",
        row.strategy, row.games
    );
    Ok(passes)
}

/// Watches `search` bid in Goofspiel, and plays it with the table of bids that should score most. False if that does too well.
fn measure_worst_table() -> Result<bool, Error> {
    let goofspiel = Variant::load("goofspiel")?.with(&["strategies=search"])?;
    let table = best_table(&watch_bids(&goofspiel)?);
    let written: Vec<&str> = table.iter().map(|&bid| RANKS[bid]).collect();
    let variant = goofspiel.with_strategy(2, move |choice| place_of_bid(choice, table[prize(choice)]))?;
    let summary = Simulation::new(&variant).games(TABLE_GAMES).seed(2).run()?;
    let share = (summary.wins[0] as f64 + summary.outcomes.draw as f64 / 2.0) / TABLE_GAMES as f64;
    println!("goofspiel      search    the table {}: {TABLE_GAMES} games {:.1}%", written.join(" "), 100.0 * share);
    Ok(share >= LEAST_FROM_A_TABLE)
}

fn watch_bids(goofspiel: &Variant) -> Result<Bids, Error> {
    let bids: Arc<Mutex<Bids>> = Arc::default();
    let counts = bids.clone();
    // The last prize, and the hand of `search` before it.
    let before: Mutex<(usize, Vec<usize>)> = Mutex::default();
    let watcher = goofspiel.with_strategy(2, move |choice| {
        let hand: Vec<usize> = choice.players[0].hand.iter().flatten().map(|card| rank(card)).collect();
        let (last_prize, last_hand) = std::mem::replace(&mut *before.lock().unwrap(), (prize(choice), hand.clone()));
        if let Some(&bid) = last_hand.iter().find(|card| choice.trick > 1 && !hand.contains(card)) {
            counts.lock().unwrap()[last_prize][bid] += 1.0;
        }
        place_of_bid(choice, prize(choice))
    })?;
    Simulation::new(&watcher).games(WATCHED_GAMES).seed(1).threads(1).run()?;
    Ok(*bids.lock().unwrap())
}

/// By prize: the bid. It solves the assignment by dynamic programming, over the sets of bids that are used up.
fn best_table(bids: &Bids) -> Vec<usize> {
    let gain = |prize: usize, bid: usize| {
        let won = bids[prize][..bid].iter().sum::<f64>() + bids[prize][bid] / 2.0;
        (prize + 1) as f64 * won / bids[prize].iter().sum::<f64>()
    };
    let mut best: Vec<(f64, Vec<usize>)> = vec![(0.0, Vec::new()); 1 << RANKS.len()];
    for used in 0..best.len() {
        let (total, table) = best[used].clone();
        for bid in (0..RANKS.len()).filter(|bid| used & 1 << bid == 0) {
            let more = total + gain(table.len(), bid);
            if more >= best[used | 1 << bid].0 {
                best[used | 1 << bid] = (more, [&table[..], &[bid]].concat());
            }
        }
    }
    best.pop().unwrap_or_default().1
}

fn rank(card: &str) -> usize {
    RANKS.iter().position(|rank| card.starts_with(rank)).expect("it is a usual card")
}

fn prize(choice: &Choice) -> usize {
    let ZoneCards::Shared(cards) = &choice.zones["prize"] else { unreachable!("the prize is shared") };
    rank(&cards[0])
}

fn place_of_bid(choice: &Choice, bid: usize) -> usize {
    choice.options.iter().position(|card| rank(card) == bid).expect("a table uses each bid once")
}

fn main() -> Result<ExitCode, Error> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |rules: &str, strategy: &str| words.iter().all(|word| rules.contains(word) || strategy == word);
    let mut passes = !is_wanted("goofspiel", "search") || measure_worst_table()?;
    for row in ROWS.iter().filter(|row| is_wanted(row.rules, row.strategy)) {
        passes &= measure(row)?;
    }
    Ok(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
