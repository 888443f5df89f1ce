//! The public API gives what the program prints.

use serde_json::Value;
use war_sandbox::{Balance, Comparison, Error, Game, GameEvent, Job, Simulation, Step, Tournament, Tuning, Variant};

use crate::support::*;

#[test]
fn a_simulation_is_what_simulate_prints() {
    let summary = Simulation::new(&Variant::load("points-war").unwrap()).games(40).seed(3).within(5.0).run().unwrap();
    let printed = Folder::new().ok("simulate points-war --games 40 --seed 3 --within 5 --format json");
    assert_eq!(summary.to_json(), printed.trim_end());
}

#[test]
fn a_summary_has_the_figures_that_the_deal_implies() {
    let summary =
        Simulation::new(&try_variant("classic", "deal=A K / 2 3").unwrap()).games(9).threads(1).run().unwrap();
    assert_eq!((summary.outcomes.win, &summary.wins, summary.tricks.unwrap().mean), (9, &vec![9, 0], 2.0));
}

#[test]
fn a_scripts_error_stops_a_simulation_and_names_the_seed() {
    let variant = with_script("fn on_trick(trick, game) { throw \"no\" }", "A / 2", "").unwrap();
    assert_has(Simulation::new(&variant).run().unwrap_err(), &["no", "with seed"]);
}

#[test]
fn events_are_the_lines_of_jsonl() {
    let (mut game, mut events) = (Game::new(&Variant::load("underdog").unwrap(), 4).unwrap(), Vec::new());
    while let Step::Played(more) = game.advance().unwrap() {
        events.extend(more);
    }
    assert!(matches!(events[0], GameEvent::Deal { seed: 4, .. }));
    let lines: Vec<String> = events.iter().map(GameEvent::to_json).chain([game.result().to_json()]).collect();
    assert_eq!(lines.join("\n"), Folder::new().ok("play underdog --seed 4 --format jsonl").trim_end());
    assert_eq!(game.advance().unwrap(), Step::Over);
}

#[test]
fn saves_pass_between_the_library_and_the_repl() {
    let fixture = std::fs::read_to_string(project("tests/fixtures/save-version-1.json")).unwrap();
    let mut game = Game::restore(&fixture).unwrap();
    assert_eq!(game.result().tricks, 60);
    game.advance().unwrap();
    let shown = Folder::new().write("g", game.save()).run_with_input("--load g", "show json\n").out;
    assert_eq!(serde_json::from_str::<Value>(&shown).unwrap()["tricks"], 61);
    assert_has(Game::restore(&fixture[..200]).unwrap_err(), &["cut short"]);
}

/// The parts of a job, with the games that are on their way to each.
struct Parts<T> {
    jobs: Vec<Job<T>>,
    inboxes: Vec<Vec<String>>,
    /// How many games each has handed out.
    played: Vec<usize>,
}

impl<T> Parts<T> {
    fn start(count: usize, start_part: impl Fn(usize, usize) -> Result<Job<T>, Error>) -> Self {
        let jobs = (0..count).map(|part| start_part(part, count).unwrap()).collect();
        Self { jobs, inboxes: vec![Vec::new(); count], played: vec![0; count] }
    }

    /// Gives a part its games, the last first, and advances it until it waits or ends.
    fn take_turn(&mut self, part: usize) -> Option<Result<T, Error>> {
        let job = &mut self.jobs[part];
        while let Some(games) = self.inboxes[part].pop() {
            job.add_games(&games).unwrap();
        }
        while !job.is_waiting() {
            if let Some(end) = job.advance().transpose() {
                return Some(end);
            }
            if let Some(games) = job.take_games() {
                self.played[part] += serde_json::from_str::<Vec<Value>>(&games).unwrap().len();
                for (_, inbox) in self.inboxes.iter_mut().enumerate().filter(|(other, _)| *other != part) {
                    inbox.push(games.clone());
                }
            }
        }
        None
    }

    /// What each part comes to.
    fn finish(&mut self) -> Vec<Result<T, Error>> {
        let mut ends: Vec<_> = self.jobs.iter().map(|_| None).collect();
        while ends.iter().any(Option::is_none) {
            let can_go_on = |&part: &usize| {
                ends[part].is_none() && !(self.jobs[part].is_waiting() && self.inboxes[part].is_empty())
            };
            let part = (0..ends.len()).rfind(can_go_on).expect("the parts all wait for each other");
            ends[part] = self.take_turn(part);
        }
        ends.into_iter().flatten().collect()
    }
}

/// Checks that every part of an analysis comes to what `run` gives, and returns that as text.
macro_rules! same_in_parts {
    ($analysis:expr) => {{
        let analysis = $analysis.seed(7);
        let failure = |error: Error| format!("{error} {:?}", error.failed_game());
        let texts = |end: Result<_, Error>| end.map_err(failure);
        let whole = texts(analysis.run().map(|result| [result.to_json(), result.report().to_html()].concat()));
        for count in [1, 2, 5] {
            for end in Parts::start(count, |part, parts| analysis.start_part(part, parts)).finish() {
                assert_eq!(
                    texts(end.map(|result| [result.to_json(), result.report().to_html()].concat())),
                    whole,
                    "{count} parts"
                );
            }
        }
        whole
    }};
}

fn scripted(rules: &str, script: &str) -> Variant {
    Variant::from_yaml(&format!("{rules}\nscript_text: |\n  {script}")).unwrap()
}

#[test]
fn parts_of_a_simulation_give_its_result() {
    for preset in ["classic", "camicia", "team-war", "casino-war"] {
        same_in_parts!(Simulation::new(&Variant::load(preset).unwrap()).games(53).within(5.0)).unwrap();
    }
    let speed_war = Variant::load("speed-war").unwrap();
    same_in_parts!(Simulation::new(&speed_war).games(200).by_dealt("A")).unwrap();
    // There are more parts than games.
    same_in_parts!(Simulation::new(&speed_war).games(3)).unwrap();
    let tallied = scripted("extends: speed-war", r#"fn on_trick(trick, game) { game.tally("wars", trick.wars) }"#);
    same_in_parts!(Simulation::new(&tallied).games(50).by_tally("wars")).unwrap();
}

#[test]
fn parts_of_a_comparison_give_its_result() {
    let stakes = Comparison::new(&[Variant::load("classic").unwrap()]).vary("war.stake=1,3,5").unwrap();
    same_in_parts!(stakes.games(301)).unwrap();
}

#[test]
fn parts_of_a_tuning_give_its_result() {
    let classic = Variant::load("classic").unwrap();
    let found = same_in_parts!(Tuning::new(&classic).within(10.0).vary("war.stake=5,12").games(500)).unwrap();
    assert_has(found, &["war.stake=12"]);
    let speed_war = Variant::load("speed-war").unwrap();
    same_in_parts!(Tuning::new(&speed_war).goal("leads.changes.mean>=1").vary("war.stake=1,2").games(100)).unwrap();
}

#[test]
fn parts_of_a_tuning_pass_over_a_change_that_fails() {
    // Each smaller deck that is tried fails, in the first game that has a war.
    let script =
        r#"fn on_trick(trick, game) { if trick.wars > 0 && game.cards(1) + game.cards(2) < 52 { throw "no" } }"#;
    let tuning = |script: &str| Tuning::new(&scripted("extends: classic", script)).within(4.0).share(0.5).games(100);
    let without_failure = tuning(&script.replace("< 52", "< 0")).seed(7).run().unwrap();
    assert_has(without_failure.to_json(), &["deck.ranks="]);
    assert!(!same_in_parts!(tuning(script)).unwrap().contains("deck.ranks="));
}

#[test]
fn parts_of_a_balance_report_give_its_result() {
    same_in_parts!(Balance::new(&Variant::load("speed-war").unwrap()).games(300)).unwrap();
    same_in_parts!(Balance::new(&try_variant("goofspiel", "strategies=highest").unwrap()).games(40)).unwrap();
    let script = r#"fn on_trick(trick, game) { game.choose(1, "Which?", [1, 2.5, "three"]); }"#;
    let asking = scripted("extends: speed-war\nstrategies: first", script);
    assert_has(same_in_parts!(Balance::new(&asking).games(40)).unwrap(), &["2.5", "three"]);
}

#[test]
fn parts_of_a_tournament_give_its_result() {
    let tournament = Tournament::new(&Variant::load("goofspiel").unwrap()).strategies(&["random", "highest", "lowest"]);
    same_in_parts!(tournament.games(31)).unwrap();
}

#[test]
fn every_part_fails_with_the_error_of_the_first_game_that_fails() {
    let failing = scripted("extends: speed-war", r#"fn on_trick(trick, game) { if trick.wars > 1 { throw "no" } }"#);
    assert_has(same_in_parts!(Simulation::new(&failing).games(500)).unwrap_err(), &["throw \"no\"", "with seed"]);
    let stakes = Comparison::new(&[Variant::load("speed-war").unwrap(), failing]);
    assert_has(same_in_parts!(stakes.games(500)).unwrap_err(), &["row: 1"]);
}

#[test]
fn the_games_are_dealt_evenly_to_the_parts() {
    let simulation = Simulation::new(&Variant::load("speed-war").unwrap()).games(1_002).seed(1);
    let mut parts = Parts::start(4, |part, parts| simulation.start_part(part, parts));
    parts.finish();
    assert_eq!(parts.played, [251, 251, 250, 250]);
    assert!(parts.jobs.iter().all(|job| job.games_played() == 1_002));
}

#[test]
fn a_part_that_is_stopped_gives_the_games_up_to_the_first_that_it_lacks() {
    let simulation = Simulation::new(&Variant::load("classic").unwrap()).games(90).seed(1);
    let mut parts = Parts::start(3, |part, parts| simulation.start_part(part, parts));
    assert!(parts.take_turn(0).is_none() && parts.take_turn(1).is_none());
    // The third part has not played the third game.
    let stopped = parts.jobs.swap_remove(1).stop().unwrap();
    assert_eq!((stopped.games, stopped.partial), (2, true));
    assert_eq!(stopped.tricks, simulation.games(2).run().unwrap().tricks);
}

#[test]
fn a_part_needs_a_seed_a_place_and_games_of_another() {
    let simulation = Simulation::new(&Variant::load("classic").unwrap());
    assert_has(simulation.start_part(0, 2).err().unwrap(), &["need a seed"]);
    let simulation = simulation.seed(1);
    assert_has(simulation.start_part(2, 2).err().unwrap(), &["no part 2 of 2"]);
    assert_has(simulation.start_part(0, 2).unwrap().add_games("[1]").unwrap_err(), &["not the games of another part"]);
    assert_has(simulation.start().add_games("[]").unwrap_err(), &["not a part"]);
}

#[test]
fn every_analysis_can_be_stopped_in_a_part_that_has_no_first_game() {
    fn stopped<T>(mut job: Job<T>) -> T {
        while !job.is_waiting() {
            assert!(job.advance().unwrap().is_none());
        }
        job.stop().unwrap()
    }
    let rules = try_variant("goofspiel", "strategies=highest").unwrap();
    let comparison = Comparison::new(&[rules.clone(), rules.clone()]);
    let reports = [
        stopped(Simulation::new(&rules).games(9).seed(1).start_part(1, 2).unwrap()).report(),
        stopped(comparison.games(9).seed(1).start_part(1, 2).unwrap()).report(),
        stopped(Tuning::new(&rules).within(0.1).games(9).seed(1).start_part(1, 2).unwrap()).report(),
        stopped(Balance::new(&rules).games(9).seed(1).start_part(1, 2).unwrap()).report(),
        stopped(Tournament::new(&rules).games(9).seed(1).start_part(1, 2).unwrap()).report(),
    ];
    for report in reports {
        assert_has(report.notice.unwrap().to_lowercase(), &["partial"]);
    }
}
