//! The columns that a transcript keeps for the working beside a flip.

use std::time::Duration;

use super::style;
use crate::base::clock::Instant;
use crate::engine::Event;
use crate::game::Game;
use crate::variant::Variant;
use crate::words;

const SAMPLE_TRICKS: u64 = 200;
/// A slow script gets a smaller sample, so that the game still starts at once.
const SAMPLE_TIME: Duration = Duration::from_millis(500);

/// A script's labels cannot be known in advance, so this plays some tricks.
pub fn of(variant: &Variant) -> usize {
    let shows_number = variant.shows_strength();
    if !shows_number && !variant.script().any(|script| script.labels) {
        return 0;
    }
    *variant.working_width().get_or_init(|| {
        let mut events = Vec::new();
        // An error only ends the sample; play itself reports it.
        sample(&variant.at_random(variant.rules().seats()), &mut events);
        let flips =
            events.iter().flat_map(|event| if let Event::Compare { hands, .. } = event { &hands[..] } else { &[] });
        flips.map(|flip| style::width(&words::working(flip, shows_number))).max().unwrap_or(0)
    })
}

fn sample(variant: &Variant, events: &mut Vec<Event>) -> Option<()> {
    let started = Instant::now();
    let mut game = Game::new(variant, 0).ok()?;
    for seed in (1..=SAMPLE_TRICKS).take_while(|_| started.elapsed() < SAMPLE_TIME) {
        if game.is_over() {
            game = Game::new(variant, seed).ok()?;
        }
        game.play_trick(events).ok()?;
    }
    Some(())
}
