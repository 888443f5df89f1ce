//! `test`: run the tests in rule files.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::check::recipe_for;
use super::console::Console;
use crate::base::output::{OutputFile, OutputKind};
use crate::base::text::{self, counted};
use crate::base::{Error, Files, Result, limits};
use crate::render::text::style::{ALERT, DIM, GOOD, paint};
use crate::repl::{Override, Recipe, Screen};
use crate::rules::{Draft, VariantTest};
use crate::testing::{Snapshot, Snapshots, TestGame, unmet};

#[derive(Args)]
#[command(after_help = "Examples:\n  war-sandbox test my-war.yaml\n  war-sandbox test my-war.yaml --update")]
pub struct Arguments {
    /// Rule files or presets
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<String>,
    /// Write the snapshots, to NAME.snap beside each rule file
    #[arg(long)]
    update: bool,
}

/// One rule file under test.
struct Suite {
    recipe: Recipe,
    draft: Draft,
    /// `None` for a preset.
    snapshot_file: Option<PathBuf>,
    stored: Snapshots,
    /// What the file is to hold, if it is being updated.
    updated: Option<Snapshots>,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> Result<()> {
    let mut results: Vec<bool> = Vec::new();
    for file in &arguments.files {
        match run_file(file, arguments.update, &mut results, console) {
            Err(error) if error.is_closed_pipe() => return Err(error),
            Err(error) => {
                console.report(&error);
                results.push(false);
            }
            Ok(()) => {}
        }
    }
    match results.iter().filter(|&&has_passed| !has_passed).count() {
        0 => console.print(&format!("{} passed.\n", counted(results.len(), "test"))),
        failed => Err(Error::new(format!("{failed} failed, and {} passed", results.len() - failed))),
    }
}

fn run_file(file: &str, is_update: bool, results: &mut Vec<bool>, console: &mut Console) -> Result<()> {
    let recipe = recipe_for(file);
    let mut draft = recipe.draft()?;
    let snapshot_file = draft.files.first().map(|path| path.with_extension("snap"));
    let tests = draft.tests()?;
    if tests.is_empty() {
        let help = "add some, as in `tests: [{deal: AS / KH, expect: {winners: [1]}}]`; they are not inherited";
        return Err(Error::new(format!("`{file}` has no tests")).help(help));
    }
    console.load(&recipe)?;
    draft.read_files()?;
    let has_snapshots = tests.iter().any(|test| test.expect.is_none());
    let stored: Snapshots = match snapshot_file.as_ref().filter(|path| has_snapshots && path.exists()) {
        Some(path) if !path.is_file() => {
            return Err(Error::new(format!("`{}` is not an ordinary file", path.display())));
        }
        Some(path) => Snapshots::read(&Files::default().text(path, "snapshot file", limits::SNAPSHOT_BYTES)?)?,
        None => Snapshots::default(),
    };
    let updated = (is_update && has_snapshots).then(Snapshots::default);
    let mut suite = Suite { recipe, draft, snapshot_file, stored, updated };
    for test in &tests {
        let outcome = suite.run(test);
        let has_passed = outcome.as_ref().is_ok_and(Vec::is_empty);
        let mark = if has_passed { paint(GOOD, "ok  ") } else { paint(ALERT, "FAIL") };
        console.print(&format!("{mark} {}: {}\n", text::clean(file), text::brief(&test.name)))?;
        match outcome {
            Ok(lines) => lines.iter().try_for_each(|line| console.print(&format!("       {line}\n")))?,
            Err(error) => {
                // It belongs under its test, on the same stream.
                let report = error.at(test.place()).styled();
                report.lines().try_for_each(|line| console.print(&format!("       {line}\n")))?;
            }
        }
        results.push(has_passed);
    }
    suite.write(console)
}

impl Suite {
    /// What is wrong, in lines.
    fn run(&mut self, test: &VariantTest) -> Result<Vec<String>> {
        // A snapshot stays as it was if its game cannot be played.
        if let (None, Some(updated), Some(stored)) = (&test.expect, &mut self.updated, self.stored.find(&test.name)) {
            updated.0.push((test.name.clone(), stored.clone()));
        }
        let game = TestGame::new(&self.draft, test)?;
        let mut lines: Vec<String> = match &test.expect {
            Some(expected) => unmet(expected, &game.result()?, game.variant.rules())?,
            None => self.compare_snapshot(test, &game)?,
        };
        lines
            .extend((!lines.is_empty()).then(|| format!("{} {}", paint(DIM, "to see it:"), self.command(test, &game))));
        Ok(lines)
    }

    fn compare_snapshot(&mut self, test: &VariantTest, game: &TestGame<'_>) -> Result<Vec<String>> {
        let stored = self.stored.find(&test.name);
        let (now, played) = game.snapshot(stored.map_or(&[], |stored| &stored.answers));
        match (stored.map(|stored| stored.first_difference(&now)), &mut self.updated) {
            (Some(None), _) => played.map(|()| Vec::new()),
            (_, Some(updated)) => {
                let (fresh, played) = game.snapshot(&[]);
                played?;
                updated.0.retain(|(name, _)| *name != test.name);
                updated.0.push((test.name.clone(), fresh));
                Ok(Vec::new())
            }
            (None, None) => played.map(|()| vec!["it has no snapshot yet; `--update` writes one".into()]),
            (Some(Some([_, None])), None) if played.is_err() => played.map(|()| Vec::new()),
            (Some(Some(lines)), None) => {
                let [was, is] = lines.map(|line| text::clean(line.unwrap_or("nothing more")));
                Ok(vec![
                    format!("was  {was}"),
                    format!("is   {is}"),
                    paint(DIM, "if that is right, `--update` keeps it"),
                ])
            }
        }
    }

    fn command(&self, test: &VariantTest, game: &TestGame<'_>) -> String {
        let (mut recipe, rules) = (self.recipe.clone(), game.variant.rules());
        let changes = test.changes.iter().map(|change| match change.key().as_str() {
            "deal" if rules.written_deal() == Some(change.value()) => Override::Deal(change.value().to_owned()),
            key => Override::Set(format!("{key}={}", change.value())),
        });
        recipe
            .overrides
            .push(changes.chain(rules.people().iter().map(|seat| Override::Human(seat.to_string()))).collect());
        let seed = test.seed.to_string();
        let choices = test.choices.iter().flat_map(|choices| ["--choices", choices]);
        recipe.command(&game.variant, "play", &["--seed", &seed].into_iter().chain(choices).collect::<Vec<&str>>())
    }

    fn write(&self, console: &mut Console) -> Result<()> {
        let Some(text) = self.updated.as_ref().map(Snapshots::write).transpose()? else { return Ok(()) };
        let path = self.snapshot_file.as_ref().ok_or_else(|| Error::new("a built-in preset cannot keep snapshots"))?;
        if text == self.stored.write()? {
            return Ok(());
        }
        let mut file =
            OutputFile::create(path, OutputKind { what: "a file of snapshots", starts: Snapshots::has_header })?;
        file.write(text.as_bytes())?;
        file.finish()?;
        console.print(&format!("Wrote {}. Read it before you keep it.\n", text::clean(&path.to_string_lossy())))
    }
}
