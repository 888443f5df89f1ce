//! `simulate` and `compare`.

use super::arguments::{Compare, GameOptions, Measure, Simulate, SummaryFormat};
use super::console::Console;
use super::progress::Progress;
use crate::analysis::{
    AllDeals, Failure, Games, Grouping, PAIRED_GAMES, Record, Replay, Run, Summary, combinations, differences,
};
use crate::base::output::{OutputFile, OutputKind};
use crate::base::{Error, Result, text};
use crate::game::{Override, Recipe, Variant, command_line};
use crate::render::data::{csv, json};
use crate::render::html::report;
use crate::render::text::comparison::{self, Entry};
use crate::render::text::summary;
use crate::repl::Screen;

const GAMES_CSV: OutputKind = OutputKind { what: "an earlier CSV of games", starts: csv::has_header };
pub const REPORT: OutputKind = OutputKind { what: "an earlier report", starts: report::is_report };

/// One set of rules to measure.
struct Job {
    recipe: Recipe,
    variant: Variant,
    games: Games,
    grouping: Option<Grouping>,
    /// The keys that `--vary` set here, with their values.
    settings: Vec<(String, String)>,
}

/// A finished measurement, and the report file that is waiting for it.
struct Measured {
    entries: Vec<Entry>,
    report: Option<OutputFile>,
}

pub fn simulate(simulate: &Simulate, console: &mut Console) -> Result<()> {
    let (options, game) = (&simulate.measure, &simulate.game.game);
    let seed = game.pick_seed();
    let mut job = Job::new(simulate.game.recipe(), &[], options, seed)?;
    let by_dealt = simulate.by_dealt.as_ref().map(|cards| Grouping::by_dealt(&job.variant, &job.games, cards));
    let by_tally = simulate.by_tally.as_ref().map(|name| Grouping::by_tally(&job.variant, name));
    job.grouping = by_dealt.or(by_tally).transpose()?;
    let jobs = [job];
    let measured = measure(&jobs, options, console)?;
    let (job, result) = (&jobs[0], &measured.entries[0].totals);
    let command_for = |replay: &Replay| replay_command(&job.recipe, &job.variant, replay);
    write_report(measured.report, result.is_partial(), console, || {
        report::simulation(&job.variant, result, &this_command(picked_seed(game, options, seed)), &command_for)
    })?;
    match options.run.format {
        SummaryFormat::Text => console.print(&summary::text(&job.variant, result, &command_for))?,
        SummaryFormat::Json => console.print_data(&format!("{}\n", Summary::of(result).to_json()))?,
    }
    finished(result.is_partial())
}

pub fn compare(compare: &Compare, console: &mut Console) -> Result<()> {
    let (options, game) = (&compare.measure, &compare.game);
    let seed = game.pick_seed();
    let mut names: Vec<Option<String>> = game.rules.iter().chain(&compare.names).cloned().map(Some).collect();
    names.resize(names.len().max(1), None);
    let mut jobs = Vec::new();
    let varied = combinations(&compare.vary, names.len())?;
    for rules in names {
        for settings in &varied {
            jobs.push(Job::new(Recipe { rules: rules.clone(), ..game.recipe() }, settings, options, seed)?);
        }
    }
    let Measured { entries, report } = measure(&jobs, options, console)?;
    let variants: Vec<&Variant> = jobs.iter().map(|job| &job.variant).collect();
    let is_partial = is_cut_short(&entries, &jobs);
    write_report(report, is_partial, console, || {
        report::comparison(&variants, &entries, &this_command(picked_seed(game, options, seed)))
    })?;
    match options.run.format {
        SummaryFormat::Text => console.print(&comparison::text(&entries, jobs.len()))?,
        SummaryFormat::Json => console.print_data(&format!("{}\n", json::comparison(&entries)))?,
    }
    finished(is_partial)
}

fn is_cut_short(entries: &[Entry], jobs: &[Job]) -> bool {
    entries.len() < jobs.len() || entries.iter().any(|entry| entry.totals.is_partial())
}

impl Job {
    fn new(mut recipe: Recipe, varied: &[String], options: &Measure, seed: u64) -> Result<Self> {
        recipe.overrides[0].extend(varied.iter().cloned().map(Override::Vary));
        let variant = recipe.load_one_of_many()?;
        let games = if options.all_deals {
            Games::Every(AllDeals::of(&variant)?)
        } else {
            Games::Sample { seed, count: options.games }
        };
        let settings = varied.iter().filter_map(|setting| setting.split_once('='));
        Ok(Self {
            recipe,
            variant,
            games,
            grouping: None,
            settings: settings.map(|(key, value)| (text::clean(key), text::clean(value))).collect(),
        })
    }

    /// Two files can give their rules one name, and then their paths tell them apart.
    fn name_among(&self, jobs: &[Self]) -> String {
        let is_namesake =
            |other: &Self| other.variant.name() == self.variant.name() && other.recipe.rules != self.recipe.rules;
        text::clean(
            self.recipe.rules.as_deref().filter(|_| jobs.iter().any(is_namesake)).unwrap_or(self.variant.name()),
        )
    }
}

/// Plays the jobs in turn. After Ctrl-C it returns those that were begun, and at least one.
fn measure(jobs: &[Job], options: &Measure, console: &mut Console) -> Result<Measured> {
    Variant::refuse_params_unread_by_all(&jobs.iter().map(|job| &job.variant).collect::<Vec<_>>())?;
    let interrupt = super::signals::catch_ctrl_c();
    let mut rows = options.csv.as_deref().map(|path| OutputFile::create(path, GAMES_CSV)).transpose()?;
    let report = options.report.as_deref().map(|path| OutputFile::create(path, REPORT)).transpose()?;
    if rows.as_ref().zip(report.as_ref()).is_some_and(|(rows, report)| rows.collides_with(report)) {
        return Err(Error::new("`--csv` and `--report` name the same file").help("give each its own"));
    }
    console.print_warnings(jobs.iter().map(|job| &job.variant));
    let total = jobs.iter().map(|job| job.games.count()).sum();
    if options.all_deals {
        console.print_err(&format!("Playing all {}.", text::counted(total, "deal")));
    }
    let seats = jobs.iter().map(|job| job.variant.rules().players()).max().unwrap_or(0);
    rows.iter_mut().try_for_each(|file| file.write(&csv::header(seats, &jobs[0].settings)))?;

    let progress = Progress::new(total);
    let mut entries: Vec<Entry> = Vec::new();
    console.is_output_taken = rows.iter().chain(&report).any(OutputFile::is_standard_output);
    // The report is still wanted when the reader of the rows has gone.
    let has_report: bool = report.is_some();
    let unless_closed = |written: Result<()>| {
        written.or_else(|error| if error.is_closed_pipe() && has_report { Ok(()) } else { Err(error) })
    };
    for job in jobs {
        let (name, settings) = (job.name_among(jobs), job.settings.clone());
        let mut write = rows.as_mut().map(|file| {
            |records: &[Record]| {
                unless_closed(file.write(&csv::rows(&name, &settings, job.variant.rules(), &job.games, records, seats)))
            }
        });
        let run = Run {
            threads: options.run.threads(),
            within_minutes: options.within,
            tracks_leads: options.leads,
            grouping: job.grouping.clone(),
            games_kept: if jobs.len() > 1 { PAIRED_GAMES } else { 0 },
            interrupt: interrupt.clone(),
            progress: &|games| progress.advance(games),
            ..Run::new(&job.variant, job.games.clone())
        };
        let played = run.play(write.as_mut().map(|write| write as _));
        let mut totals = played.map_err(|failure| with_replay(failure, &job.recipe, &job.variant))?;
        let differences = entries.first().map(|first| differences(&first.totals, &totals)).unwrap_or_default();
        if !entries.is_empty() {
            totals.kept = Vec::new();
        }
        entries.push(Entry { name, settings, totals, differences });
        if interrupt.is_raised() {
            break;
        }
    }
    if entries[0].totals.games() == 0 {
        // Empty files would only take the place of earlier results.
        return Ok(Measured { entries, report: None });
    }
    if let Some(rows) = rows {
        unless_closed(finish_file(rows, is_cut_short(&entries, jobs), console))?;
    }
    Ok(Measured { entries, report })
}

pub fn with_replay(failure: Failure, recipe: &Recipe, variant: &Variant) -> Error {
    match failure.replay {
        Some(replay) => failure.error.help(format!("to see that game: {}", replay_command(recipe, variant, &replay))),
        None => failure.error,
    }
}

pub fn replay_command(recipe: &Recipe, variant: &Variant, replay: &Replay) -> String {
    let mut recipe: Recipe = recipe.clone();
    recipe.overrides.extend((!replay.is_dealt_by_seed).then(|| vec![Override::Deal(replay.deal.clone())]));
    match replay.seed {
        Some(seed) => recipe.command(variant, "play", &["--seed", &seed.to_string()]),
        None => recipe.command(variant, "play", &[]),
    }
}

fn picked_seed(game: &GameOptions, options: &Measure, seed: u64) -> Option<u64> {
    (!game.has_seed() && !options.all_deals).then_some(seed)
}

/// What was typed, with the seed added if the program picked it.
pub fn this_command(picked_seed: Option<u64>) -> String {
    let typed = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let seed = picked_seed.map(|seed| ["--seed".to_owned(), seed.to_string()]);
    let words: Vec<String> = typed.chain(seed.into_iter().flatten()).collect();
    command_line(["war-sandbox"].into_iter().chain(words.iter().map(String::as_str)))
}

pub fn write_report(
    file: Option<OutputFile>,
    is_partial: bool,
    console: &mut Console,
    page: impl FnOnce() -> String,
) -> Result<()> {
    let Some(mut file) = file else { return Ok(()) };
    file.write(page().as_bytes())?;
    finish_file(file, is_partial, console)
}

fn finish_file(file: OutputFile, is_partial: bool, console: &mut Console) -> Result<()> {
    if !is_partial {
        return file.finish();
    }
    if let Some(path) = file.finish_partial()? {
        let path = text::clean(&path.to_string_lossy());
        console.print_err(&format!("The earlier file is kept, and the partial one is {path}."));
    }
    Ok(())
}

pub fn finished(is_partial: bool) -> Result<()> {
    if is_partial { Err(Error::new("interrupted, so the results are partial")) } else { Ok(()) }
}
