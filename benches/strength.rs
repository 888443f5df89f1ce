//! What `search` and `beginner` take from other strategies: `cargo bench --bench strength`, or with `-- goofspiel` for
//! some rows. The seed is fixed, so the shares are the same on every machine.

use std::process::ExitCode;

use war_sandbox::{Error, Tournament, Variant};

struct Row {
    rules: &'static str,
    strategy: &'static str,
    opponent: &'static str,
    games: u64,
    /// The share that the strategy must reach.
    floor: f64,
}

const fn search(rules: &'static str, opponent: &'static str, games: u64, floor: f64) -> Row {
    Row { rules, strategy: "search", opponent, games, floor }
}

const fn beginner(rules: &'static str, games: u64) -> Row {
    Row { rules, strategy: "beginner", opponent: "random", games, floor: 0.6 }
}

const ROWS: [Row; 11] = [
    search("hand-of-three", "benches/scripts/low-until-war.rhai", 100, 0.45),
    search("goofspiel", "scripts/match-the-prize.rhai", 100, 0.35),
    search("goofspiel", "scripts/one-above.rhai", 100, 0.35),
    search("goofspiel", "random", 100, 0.75),
    search("trumps", "random", 100, 0.95),
    search("benches/scripts/powers.yaml", "benches/scripts/powers-player.rhai", 200, 0.5),
    search("benches/scripts/bids.yaml", "benches/scripts/bids-player.rhai", 200, 0.5),
    search("benches/scripts/draft.yaml", "benches/scripts/draft-player.rhai", 200, 0.5),
    beginner("goofspiel", 400),
    beginner("trumps", 200),
    beginner("hand-of-three", 200),
];

/// Prints the row. False if the whole of its interval is under the floor.
fn measure(row: &Row) -> Result<bool, Error> {
    let tournament = Tournament::new(&Variant::load(row.rules)?).strategies(&[row.strategy, row.opponent]);
    let result = tournament.games(row.games).seed(1).run()?;
    let pair = &result.pairs[0].overall;
    let [share, low, high, floor] = [pair.share, pair.ci95[0], pair.ci95[1], row.floor].map(|share| 100.0 * share);
    let [rules, opponent] = [row.rules, row.opponent].map(|path| path.rsplit('/').next().unwrap_or(path));
    println!(
        "{rules:14} {:9} {opponent:21} {:4} games {share:5.1}% ({low:.0} to {high:.0}), at least {floor:.0}%",
        row.strategy, row.games
    );
    Ok(high >= floor)
}

fn main() -> Result<ExitCode, Error> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |row: &&Row| words.iter().all(|word| row.rules.contains(word) || row.strategy == word);
    let mut status = ExitCode::SUCCESS;
    for row in ROWS.iter().filter(is_wanted) {
        if !measure(row)? {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
