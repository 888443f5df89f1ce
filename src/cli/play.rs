//! `play`: one game, streamed as it is played.

use war_sandbox::GameResult;
use war_sandbox::internal::transcript::Transcript;
use war_sandbox::internal::{Event, Match, Result, Screen, events};

use super::arguments::{Play, PlayFormat};
use super::console::Console;

pub fn run(play: &Play, console: &mut Console) -> Result<()> {
    let (recipe, seed) = (play.game.recipe(), play.game.game.pick_seed());
    let variant = console.load(&recipe)?;
    let transcript = Transcript::new(&variant);
    let shows_play = !play.quiet && play.format != PlayFormat::Json;
    if shows_play && play.format == PlayFormat::Text {
        console.print(&[transcript.title(seed), transcript.headings()].concat())?;
    }
    // Shows a step's events, even if the step failed.
    let mut show = |heard: &mut Vec<Event>| {
        let mut heard = std::mem::take(heard);
        match play.format {
            PlayFormat::Text if shows_play => console.print(&transcript.render(&heard)),
            PlayFormat::Jsonl if shows_play => console.print_data(&events::json_lines(variant.rules(), &heard)),
            _ => {
                heard.retain(Event::is_for_debugging);
                transcript.render(&heard).lines().for_each(|line| console.aside(line.trim_start()));
                Ok(())
            }
        }
    };

    let (mut referee, mut heard) = (variant.referee(play.trace)?, Vec::new());
    let started = Match::start(&mut referee, seed, Some(&mut heard));
    show(&mut heard)?;
    let mut game = started?;
    if !shows_play && !play.trace && !variant.script().prints {
        game.finish(&mut referee, |_| ())?;
    }
    while game.ending().is_none() {
        let played = game.step(&mut referee, Some(&mut heard));
        show(&mut heard)?;
        played?;
    }

    match play.format {
        PlayFormat::Text => {
            let closing = transcript.closing(&game, &recipe.command(&variant, "play", &["--seed", &seed.to_string()]));
            console.print(&format!("{}{closing}", if shows_play { "\n" } else { "" }))
        }
        PlayFormat::Json | PlayFormat::Jsonl => console.print_data(&format!("{}\n", GameResult::of(&game).to_json())),
    }
}
