//! Tests through the program and the public API. One test program, so that the library is linked once.

use war_sandbox::{Error, Game, GameResult, Variant};

#[path = "../../src/test_support/shared.rs"]
mod shared;
mod support;

mod ambiguities;
mod balance;
mod best_play;
mod broken_files;
mod choices;
mod command_line;
mod compiling;
mod confidence;
mod cycles;
mod deal_layouts;
mod dealing;
mod endings;
mod grouping;
mod handicaps;
mod hooks;
mod house_rules;
mod hunting;
mod input_forms;
mod kept_files;
mod layers;
mod library;
mod limits;
mod made_decks;
mod manual;
mod measuring;
mod migration;
mod opponents;
mod output_safety;
mod own_cards;
mod own_tests;
mod people;
mod pictures;
mod piped_commands;
mod presets;
mod properties;
mod published;
mod released;
mod reports;
mod rhai_forms;
mod sandbox;
mod saves;
mod script_meaning;
mod script_mistakes;
mod secrets;
mod solving;
#[cfg(unix)]
mod stopping;
mod strategies;
mod strengths;
mod table_meaning;
#[cfg(unix)]
mod terminal;
mod tournaments;
mod tricks;
mod tuning;
mod twins;
mod variants;
mod views;
mod warnings;
mod workbooks;
mod zones;
