//! The report of a tuning.

use super::finish_times::finished_by_minute;
use super::page::{Report, ReportTable};
use super::rules;
use crate::analysis::compare::metric::{Unit, estimate_share};
use crate::analysis::{Totals, TuningResult};
use crate::base::text::{self, counted};
use crate::render::html::chart::{self, Plot};
use crate::rules::Seats;
use crate::words::{self, percent};

impl TuningResult {
    /// The findings, with a plot and a table of the games before and after each change.
    pub fn report(&self) -> Report {
        let before = self.before.totals();
        let mut runs = vec![("As it is".to_owned(), before)];
        for suggestion in self.found.iter().chain(&self.nearest).filter(|suggestion| !suggestion.set.is_empty()) {
            runs.push((suggestion.instruction.trim_end_matches('.').to_owned(), suggestion.summary.totals()));
        }
        let mut headings = vec!["change".to_owned(), "minutes".into(), "95% within".into()];
        headings.extend(before.rules.sides.iter().map(|&side| format!("wins of {}", words::side(&before.rules, side))));
        Report {
            title: words::name(&before.rules),
            scope: format!("{} tried · seed {}", counted(self.tried - 1, "change"), self.seed),
            notice: self.partial.then(|| "Partial result: interrupted.".into()),
            findings: self.findings(),
            plots: plots(&runs, self.favoured),
            tables: vec![ReportTable::new(&headings, runs.iter().map(|(label, run)| cells(label, run)))],
            remarks: Vec::from_iter(before.note_on_random_choices().map(String::from)),
            rules: rules::merged(&[(&before.variant, Vec::new())]),
            commands: Vec::new(),
        }
    }
}

fn cells(label: &str, run: &Totals) -> Vec<String> {
    let minutes = run
        .figures(&run.minutes)
        .map(|minutes| [minutes.mean, minutes.p95].map(|time| text::thousands(words::rounded(time))));
    let mut cells = vec![label.to_owned()];
    cells.extend(minutes.unwrap_or_default());
    cells.extend(run.rules.sides.iter().map(|&side| percent(run.wins(side).fraction())));
    cells
}

/// `favoured` is the side whose wins were asked about.
fn plots(runs: &[(String, &Totals)], favoured: Option<Seats>) -> Vec<Plot> {
    let mut plots = Vec::new();
    let side = favoured.unwrap_or(runs[0].1.rules.sides[0]);
    if favoured.is_some() || runs.iter().any(|(_, run)| run.is_uneven()) {
        let first_side = |(label, run): &(String, &Totals)| (label.clone(), estimate_share(run, run.wins(side)));
        let title = format!("Games that {}", words::side_wins(&runs[0].1.rules, side));
        plots.push(chart::bars(&title, &runs.iter().map(first_side).collect::<Vec<_>>(), Unit::Share, &None));
    }
    if plots.is_empty() || runs[0].1.within_minutes.is_some() {
        plots.push(finished_by_minute(runs));
    }
    plots
}
