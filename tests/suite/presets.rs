//! What holds for every preset, found by glob so that a new one cannot go unpinned.

use std::fs;

use war_sandbox::Variant;

use crate::support::*;

/// Seeds whose games are short and show the preset's own rule.
const SEEDS: &[(&str, u64)] = &[
    ("addition-war", 153434143079040),
    ("automatic-war", 543108039670418),
    ("battle", 300075257762551),
    ("beggar-my-neighbour", 259562025593962),
    ("best-of-three", 723117558963559),
    ("camicia", 364074225928016),
    ("casino-war", 103987368648389),
    ("classic", 239678474503354),
    ("double-deck", 169629801980384),
    ("egyptian-ratscrew", 102890666505684),
    ("equal-force", 658339697873166),
    ("five-card-war", 241803056189729),
    ("four-players", 373481489090910),
    ("fraction-cards", 257396266965938),
    ("fraction-war", 402982107262181),
    ("goofspiel", 1),
    ("hand-of-three", 48479622126611),
    ("hand-war", 60774473129974),
    ("honorable-war", 658339697873166),
    ("integer-war", 8837592731053),
    ("jokers", 668912988441950),
    ("last-card", 928273580061952),
    ("multiplication-war", 590955255157083),
    ("peace", 723113871871928),
    ("points-war", 211138713977784),
    ("prisoners", 424718603883895),
    ("pyanitsa", 831711845314875),
    ("razboi", 310662832957791),
    ("speed-war", 110112923409915),
    ("steal-war", 452427501548745),
    ("team-war", 536657108299322),
    ("three-card-war", 219855129039761),
    ("three-players", 454749140349666),
    ("three-wars", 103414811345533),
    ("timed", 310123560551744),
    ("times-tables", 1),
    ("bluff-war", 1),
    ("tod-und-leben", 687143488352324),
    ("trumps", 232977622097832),
    ("underdog", 599345137037393),
];

#[test]
fn transcripts() {
    insta::glob!("../../rules", "*.yaml", |path| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let seed = SEEDS.iter().find(|(preset, _)| *preset == name).map_or(1, |(_, seed)| *seed);
        let transcript = Folder::new().ok(&format!("play {name} --seed {seed}"));
        insta::with_settings!({ snapshot_path => "snapshots/presets", snapshot_suffix => "", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, transcript);
        });
    });
}

#[test]
fn each_opens_with_its_rule_in_prose_and_passes_check() {
    for name in &preset_names() {
        assert!(Folder::new().ok(&format!("presets {name}")).starts_with("# "), "{name}");
        assert_has(fs::read_to_string(project(&format!("rules/{name}.yaml"))).unwrap(), &["\ndescription: "]);
        let checked = Folder::new().run(&format!("check {name} --set end.after_tricks=12"));
        assert_eq!((checked.status, checked.err.as_str()), (Some(0), ""), "{name}");
    }
}

#[test]
fn the_built_in_copy_plays_as_the_file_does_and_so_does_its_export() {
    for name in &preset_names() {
        let built_in = Variant::load(name).unwrap();
        let from_file = Variant::load(project(&format!("rules/{name}.yaml")).to_str().unwrap()).unwrap();
        let exported = Variant::from_yaml(&Folder::new().ok(&format!("explain {name} --format yaml"))).unwrap();
        let [a, b, c] = [built_in, from_file, exported]
            .map(|variant| war_sandbox::Game::new(&variant, 3).unwrap().finish().unwrap());
        assert_eq!((&a, &a), (&b, &c));
    }
}

#[test]
fn each_plays_with_more_players_or_says_why_not() {
    // One has a deal of two piles, and the other only three cards.
    for name in preset_names().iter().filter(|name| !["goofspiel", "bluff-war"].contains(&name.as_str())) {
        for players in [4, 7] {
            match finish(&try_variant(name, &format!("players={players}; end.after_tricks=60")).unwrap(), 2) {
                Ok(result) => assert!(result.tricks > 0 && result.players.len() == players, "{name}"),
                Err(error) => {
                    assert_eq!(
                        (name.as_str(), error.message()),
                        ("casino-war", "Casino War is for two: a player and a dealer")
                    )
                }
            }
        }
    }
}

#[test]
fn scripts_are_short_enough_to_learn_from() {
    let lengths: Vec<usize> = (fs::read_dir(project("scripts")).unwrap())
        .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
        .map(|script| script.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//")).count())
        .collect();
    assert!(lengths.iter().all(|&lines| lines <= 30));
    assert!(lengths.iter().filter(|&&lines| lines < 10).count() * 2 > lengths.len());
}

#[test]
fn the_tricks_of_each_fit_80_columns_for_someone_who_plays() {
    for name in &preset_names() {
        let transcript = Folder::new().run_with_input(&format!("--rules {name} --human 1 --seed 1"), "log\n").out;
        let heading = transcript.lines().find(|line| line.starts_with("trick ")).unwrap();
        assert!(heading.chars().count() <= 80, "{name}: {heading}");
    }
}
