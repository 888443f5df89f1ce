//! The REPL, fed from a pipe.

use crate::support::*;

#[test]
fn the_replay_command_plays_the_game_with_every_change_made() {
    let folder = Folder::new();
    let session = folder.run_with_input(
        "--players 3 --seed 5",
        "set war.stake=1\ndeal A 9 4 * / K *\nset deck.jokers=1\nrun\nshow json\n",
    );
    assert_eq!(session.out.lines().last().unwrap(), folder.json(replay_in(&session.out)).to_string());
}

#[test]
fn piped_commands_stop_at_the_first_failure() {
    let output =
        Folder::new().run_with_input("--seed 1", "\u{feff}# note\r\n\r\nshow json\r\nnonsense\r\nshow json\r\n");
    assert_eq!((output.status, output.out.lines().count()), (Some(1), 1));
    assert_has(output.err, &["unknown command", "line 4"]);
}

#[test]
fn input_with_no_command_plays_the_game_out() {
    let folder = Folder::new();
    assert_eq!(
        folder.run_with_input("--rules three-players --seed 1", "\n\n").out,
        folder.ok("play --rules three-players --seed 1")
    );
}

#[test]
fn params_can_be_set_before_the_script_that_needs_them() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn stake_size(card, depth) { params.size }");
    let session = folder.run_with_input(
        "--rules three-wars --seed 5",
        "set params.size=6\nset script=s.rhai\nreload\nrun\nshow json\n",
    );
    assert_eq!(session.out.lines().last().unwrap(), folder.json(replay_in(&session.out)).to_string());
    assert_has(&session.out, &["░x6"]);
}

#[test]
fn simulate_measures_the_rules_as_they_stand_and_leaves_the_game() {
    let folder = Folder::new();
    let typed = folder.run_with_input("--seed 7", "step 3\nset war.stake=1\nsimulate 300\nshow json\n").out;
    let alone = folder.ok("simulate --set war.stake=1 --games 300 --seed 7");
    assert_has(&typed, &[alone.split("\n\n").nth(1).unwrap(), "\"tricks\":3,"]);
}

#[test]
fn help_lists_the_hooks_and_marks_those_in_use() {
    let help = Folder::new().run_with_input("--rules peace", "help hooks\n").out;
    assert_has(help, &["* rank_card(card) ", "  beats(a, b) ", "  on_war(game) "]);
}
