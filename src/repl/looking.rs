//! Commands that look at the game and leave it as it is.

use std::path::Path;

use super::timeline::tricks;
use super::{Screen, Session};
use crate::base::files;
use crate::base::output::{OutputFile, OutputKind};
use crate::base::{Result, text};
use crate::render::text::seen::Seen;
use crate::render::text::transcript::SEED_MARK;
use crate::render::text::{masking, style, table_view};
use crate::rules::{Seat, Seats};
use crate::script::show_value;

const SPARKLINE_WIDTH: u64 = 40;
const HINT_FOR_PEOPLE: &str = "Type your answer and press Enter. You can also type hint, back, rules or quit.";

impl Session {
    pub(super) fn show(&mut self, screen: &mut dyn Screen) -> Result<()> {
        let (now, in_this_game) = (tricks(&self.game), self.game.table().counts().tricks);
        // On multiples of a power of two the timeline has marks, and needs no replay.
        let stride = in_this_game.div_ceil(SPARKLINE_WIDTH).next_power_of_two();
        let first = (now - in_this_game + u64::from(self.game.game_number() > 1)).next_multiple_of(stride);
        let (mut earlier, mut history) = (self.timeline.opening().clone(), Vec::new());
        for trick in (first..now).step_by(stride as usize) {
            self.timeline.seek(&mut earlier, trick)?;
            history.push(earlier.table().clone());
        }
        history.push(self.game.table().clone());
        screen.print(&table_view::show(&self.game, &history, self.variant.keeps_score()))?;
        if self.game.table().state.is_empty() {
            return Ok(());
        }
        let state = show_value(&self.game.table().state, self.variant.rules().ranks());
        screen.print(&format!("  {} {}\n", style::paint(style::DIM, "game.state"), text::brief(&state)))
    }

    /// The first screen at a terminal: the table, and where to go from here.
    pub fn welcome(&mut self, screen: &mut dyn Screen) -> Result<()> {
        screen.print(&style::wrap(&self.title(), style::LINE_WIDTH, "  "))?;
        if self.has_people() {
            return screen.print(&format!("{}\n", style::paint(style::DIM, HINT_FOR_PEOPLE)));
        }
        self.show(screen)?;
        let to_play: &str = if self.variant.has_choices() { "human 1" } else { "rules trumps, then human 1" };
        let line = |(keys, effect): (&str, &str)| {
            format!("  {} {effect}\n", style::left(&style::paint(style::ACCENT, keys), 27))
        };
        let ways = [
            ("Enter", "plays a trick, and run plays to the end"),
            ("presets", "lists other games"),
            (to_play, "lets you make the choices"),
            ("help", "lists every command"),
        ];
        screen.print(&format!("\n{}", ways.map(line).concat()))
    }

    /// The seat with this number or name, or else all of them.
    pub(super) fn seats_called(&self, given: Option<&str>) -> Result<Seats> {
        let rules = self.variant.rules();
        given.map_or(Ok(rules.seats()), |given| Seat::parse(given, &rules.names).map(Seats::only))
    }

    pub(super) fn seen(&mut self, screen: &mut dyn Screen) -> Result<()> {
        let mut seen = Seen::new(self.variant.rules());
        let has_people: bool = !self.variant.rules().people().is_empty();
        self.timeline.replay(&self.game, |events| {
            if has_people { masking::masked(events) } else { events.to_vec() }
                .iter()
                .for_each(|event| seen.watch(event));
            Ok(())
        })?;
        screen.print(&seen.render())
    }

    pub(super) fn eval(&mut self, code: &str, screen: &mut dyn Screen) -> Result<()> {
        let mut runtime = self.variant.script().runtime()?;
        let expression = runtime.compile("eval", code)?;
        let answer = runtime.evaluate(&expression, self.table())?;
        screen.print(&format!("{}\n", text::join(answer.printed.iter().chain([&answer.value]), "\n")))
    }

    pub(super) fn log(&mut self, path: Option<&str>, screen: &mut dyn Screen) -> Result<()> {
        let Some(written) = path else { return self.write_log(|text| screen.print(text)) };
        let path = files::resolve(Path::new(""), written);
        let mut file = OutputFile::create(&path, OutputKind { what: "a log", starts: is_log })?;
        self.write_log(|text| file.write(style::without_colour(text).as_bytes()))?;
        file.finish()?;
        screen.print(&format!("Wrote {} to {}.\n", text::counted(tricks(&self.game), "trick"), text::clean(written)))
    }

    fn write_log(&mut self, mut write: impl FnMut(&str) -> Result<()>) -> Result<()> {
        write(&[self.title(), self.transcript.headings()].concat())?;
        self.timeline.replay(&self.game, |events| write(&self.transcript.render(events)))?;
        write(&self.closing())
    }
}

/// A log starts with a title that ends in the seed, and then the transcript's headings, which may take two lines.
fn is_log(head: &str) -> bool {
    let mut lines = head.lines();
    let seed = lines.next().and_then(|title| title.rsplit_once(SEED_MARK));
    let is_headings = |line: &str| line.trim_start().starts_with("trick ") && line.contains(" outcome ");
    seed.is_some_and(|(_, seed)| seed.parse::<u64>().is_ok()) && lines.take(2).any(is_headings)
}
