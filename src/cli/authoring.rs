//! Tools for people who write rules: `presets`, `new` and `check`.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use war_sandbox::internal::style::{self, BOLD, GOOD, paint};
use war_sandbox::internal::text::{self, counted};
use war_sandbox::internal::{Override, Recipe, Result, Screen, command_line, files, presets, trial, words, yaml_line};
use war_sandbox::{Error, Variant};

use super::console::Console;
use super::measure::with_replay;

pub fn list_presets(console: &mut Console) -> Result<()> {
    let names = presets::names();
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0) + 1;
    for name in names {
        let line = format!("{} {}", style::left(&paint(BOLD, name), width), Variant::load(name)?.rules().description);
        console.print(&format!("{}\n", style::wrap(&line, 80, &" ".repeat(width + 1))))?;
    }
    Ok(())
}

/// The script follows as a comment, so that the output can be saved as a rule file.
pub fn show_preset(name: &str, only_script: bool, console: &mut Console) -> Result<()> {
    let source = presets::rule_file(name).ok_or_else(|| presets::unknown(name))?;
    match (&Variant::load(name)?.rules().script, only_script) {
        (Some(script), true) => console.print_data(&script.text),
        (None, true) => Err(Error::new(format!("the preset `{name}` has no script"))),
        (None, false) => console.print_data(&source.text),
        (Some(script), false) => {
            let lines: String =
                script.text.lines().map(|line| format!("{}\n", format!("#   {line}").trim_end())).collect();
            console.print_data(&format!(
                "{}\n# {}, which `presets {name} --script` prints alone:\n#\n{lines}",
                source.text, script.name
            ))
        }
    }
}

pub fn new_variant(name: &str, console: &mut Console) -> Result<()> {
    let base = [".yaml", ".yml", ".rhai"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    let stem = base
        .rsplit(['/', '\\'])
        .next()
        .filter(|stem| !stem.trim_matches(['.', ' ']).is_empty() && text::clean(base) == base);
    let stem =
        stem.ok_or_else(|| Error::new(format!("`{name}` cannot name a variant")).help("try `war-sandbox new my-war`"))?;
    let [rules, script] = ["yaml", "rhai"].map(|ending| format!("{base}.{ending}"));
    let rules_text = include_str!("templates/variant.yaml")
        .replace("SCRIPT", &yaml_line(&format!("{stem}.rhai").into()))
        .replacen("NAME", &yaml_line(&stem.into()), 1);
    create(&rules, &rules_text)?;
    create(&script, include_str!("templates/variant.rhai"))
        .inspect_err(|_| drop(fs::remove_file(files::resolve(Path::new(""), &rules))))?;
    let command =
        |words: &[&str]| style::left(&command_line(["war-sandbox"].iter().chain(words).copied()), 30 + rules.len());
    console.print(&format!(
        "Wrote {rules} and {script}. Edit them, and then:\n  {} step through it; `reload` after each edit\n  {} look for mistakes\n  {} see what it does to the game\n",
        command(&["--rules", &rules]),
        command(&["check", &rules]),
        command(&["compare", "classic", &rules]),
    ))
}

fn create(written: &str, text: &str) -> Result<()> {
    let path = files::resolve(Path::new(""), written);
    let mut file = File::create_new(&path).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::AlreadyExists => {
            Error::new(format!("`{written}` is there already, so nothing was written")).help("choose another name")
        }
        _ => files::cannot_write(&path, &cause),
    })?;
    file.write_all(text.as_bytes()).map_err(|cause| {
        fs::remove_file(&path).ok();
        files::cannot_write(&path, &cause)
    })
}

pub fn check(files: &[String], settings: &[String], console: &mut Console) -> Result<()> {
    let mut failures = 0;
    for file in files {
        let mut recipe = recipe_for(file);
        recipe.overrides.push(settings.iter().cloned().map(Override::Set).collect());
        match check_one(&recipe, console) {
            Ok(found) => console.print(&format!("{} {}: {found}\n", paint(GOOD, "ok"), text::clean(file)))?,
            Err(error) => {
                console.report(&error);
                failures += 1;
            }
        }
    }
    if failures == 0 {
        Ok(())
    } else {
        Err(Error::new(format!("{failures} of {} failed", counted(files.len(), "file"))))
    }
}

/// A script is checked with the rule file of its name that uses it, or else with classic rules.
fn recipe_for(file: &str) -> Recipe {
    let plain = |rules: &str| Recipe { rules: Some(rules.to_owned()), overrides: Vec::new() };
    let path = Path::new(file);
    if path.extension().is_none_or(|ending| ending != "rhai") {
        return plain(file);
    }
    let in_rules = path.with_file_name("../rules").join(path.file_name().unwrap_or_default());
    let owners = [path.with_extension("yaml"), path.with_extension("yml"), in_rules.with_extension("yaml")];
    let uses_it = |recipe: &Recipe| {
        let script = recipe.draft().and_then(|mut draft| draft.finish()).ok().and_then(|rules| rules.script);
        script.is_some_and(|script| path.exists() && fs::canonicalize(&script.name).ok() == fs::canonicalize(path).ok())
    };
    let alone = || Recipe { rules: None, overrides: vec![vec![Override::Script(file.to_owned())]] };
    owners.iter().map(|owner| plain(&owner.to_string_lossy())).find(uses_it).unwrap_or_else(alone)
}

fn check_one(recipe: &Recipe, console: &mut Console) -> Result<String> {
    let variant = console.load(recipe)?;
    let (rules, name) = (variant.rules(), variant.name());
    let found = trial(&variant).map_err(|failure| with_replay(failure, recipe, &variant))?;
    let games = words::game_or_match(rules, found.games);
    let mut warn = |message: String, help: &str| console.warn(&Error::new(format!("{name}: {message}")).help(help));
    for hook in &found.hooks_never_run {
        warn(format!("`{}` never ran in {games}", hook.name()), "another hook or a rule may leave it nothing to do");
    }
    for (seeds, what) in [(&found.endless, "never end"), (&found.unfinished, "did not end before `end.give_up_after`")]
    {
        if let Some(seed) = seeds.first() {
            let command = recipe.command(&variant, "play", &["--seed", &seed.to_string(), "--quiet"]);
            warn(format!("{} of {games} {what}", seeds.len()), &format!("to see one: {command}"));
        }
    }
    if rules.script.is_some() && variant.hooks().is_empty() {
        warn("the script defines no hook".into(), "`war-sandbox new NAME` writes one to start from");
    }
    if rules.needs_points() && !variant.keeps_score() {
        warn(
            "the end depends on points, but nothing scores any".into(),
            "set `points.trick`, or call `game.add_points`",
        );
    } else if found.draws == found.games {
        warn(format!("all {games} were drawn"), "look at how ties and the end are settled");
    }
    Ok(format!("{games} played, {} on average", counted(found.tricks / found.games.max(1), "trick")))
}
