//! One self-contained HTML page about a run or a comparison.

use super::comparison::{self, Cell, Comparison, Entry};
use super::{plots, sheet, summary, words};
use crate::analysis::{Replay, Summary};
use crate::base::text;
use crate::variant::Variant;

pub fn simulation(variant: &Variant, run: &Summary, command: &str, command_for: &dyn Fn(&Replay) -> String) -> String {
    let rules = variant.rules();
    let outcome = |(label, share): (String, _)| {
        let interval = summary::interval(run, share);
        vec![label, text::thousands(share.count), words::percent(share.fraction()), interval]
    };
    let measure = |(label, figures)| {
        [label, summary::mean_and_margin(figures).join(" ")].into_iter().chain(summary::spread(figures)).collect()
    };
    let outcomes = table(
        &["Outcome", "Count", "Share", if run.is_exact() { "" } else { "95% interval" }],
        summary::outcomes(run).into_iter().map(outcome),
    );
    let measures =
        table(&["", "Mean", "Least", "Median", "95th", "Most"], summary::measures(run).into_iter().map(measure));
    let examples = summary::examples(run)
        .into_iter()
        .map(|(what, replay)| tag("p", &format!("{what}:")) + tag("pre", &command_for(&replay)).as_str());
    let body = [
        tag("p class=quiet", &format!("{} · {}", words::rules_line(rules), summary::scope(run))),
        summary::partial_notice(run).map_or_else(String::new, |notice| tag("p class=notice", &notice)),
        format!("<h2>Results</h2><div class=tables>{outcomes}{measures}</div>"),
        summary::remarks(run).iter().map(|remark| tag("p", remark)).collect(),
        figures(&[run]),
        format!("<h2>The rules</h2>{}", rule_sheet(variant)),
        format!("<h2>Commands</h2><p>This page:</p>{}", tag("pre", command)),
        examples.collect(),
    ];
    page(&rules.name, &body)
}

/// `variants` are the entries' own, in the same order, and perhaps more that were not reached.
pub fn comparison(variants: &[&Variant], entries: &[Entry], command: &str) -> String {
    let compared = Comparison::of(entries);
    let cell = |cell: Cell| if cell.is_marked { format!("{}*", cell.text) } else { format!("{}\u{2007}", cell.text) };
    let headings: Vec<&str> = compared.headings.iter().map(String::as_str).collect();
    // Too many lines cannot be told apart, so a long comparison is plotted at even intervals.
    let count = entries.len().min(plots::MOST_SERIES);
    let plotted: Vec<&Entry> = (0..count).map(|nth| &entries[nth * (entries.len() - 1) / (count - 1).max(1)]).collect();
    let key = |(series, entry): (usize, &&Entry)| {
        format!(
            "<span class=key><i style=\"background:{}\"></i>{}</span>",
            plots::css_colour(series),
            escape(&entry.label())
        )
    };
    let rules = |(variant, entry): (&&Variant, &Entry)| {
        format!("<details>{}{}</details>", tag("summary", &entry.label()), rule_sheet(variant))
    };
    let [name, games] = comparison::title(entries);
    let body = [
        tag("p class=quiet", &games),
        comparison::notice(entries, variants.len()).map_or_else(String::new, |notice| tag("p class=notice", &notice)),
        format!(
            "<h2>Results</h2>{}",
            table(&headings, compared.rows.into_iter().map(|row| row.into_iter().map(cell).collect()))
        ),
        tag("p class=quiet", &compared.footnotes.join(" ")),
        figures(&plotted.iter().map(|entry| &entry.summary).collect::<Vec<_>>()),
        format!("<p>{}</p>", plotted.iter().enumerate().map(key).collect::<String>()),
        if count < entries.len() {
            tag("p class=quiet", &format!("The plots show {count} of the {} rows.", entries.len()))
        } else {
            String::new()
        },
        format!("<h2>The rules</h2>{}", variants.iter().zip(entries).map(rules).collect::<String>()),
        format!("<h2>Command</h2>{}", tag("pre", command)),
    ];
    page(&name, &body)
}

fn page(title: &str, body: &[String]) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         {}\n<style>\n{}</style>\n{}\n{}\n</html>\n",
        tag("title", title),
        include_str!("report.css"),
        tag("h1", title),
        body.join("\n"),
    )
}

fn figures(runs: &[&Summary]) -> String {
    let figure = |(caption, svg): (&str, String)| format!("<figure>{}{svg}</figure>", tag("figcaption", caption));
    let all = [
        ("Length of a game", plots::lengths(runs)),
        ("Share finished by each minute", plots::finished_by_minute(runs)),
        ("Wins by seat", plots::wins(runs)),
    ];
    format!("<h2>Plots</h2><div class=columns>{}</div>", all.map(figure).concat())
}

fn rule_sheet(variant: &Variant) -> String {
    let section = |section: sheet::Section| {
        format!(
            "{}<ul>{}</ul>",
            tag("h3", section.title),
            section.points.iter().map(|point| tag("li", point)).collect::<String>()
        )
    };
    format!(
        "{}{}",
        tag("p", &variant.rules().description),
        sheet::sections(variant).into_iter().map(section).collect::<String>()
    )
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let head: String = headings.iter().map(|heading| tag("th", heading)).collect();
    let body: String =
        rows.map(|row| format!("<tr>{}</tr>\n", row.iter().map(|cell| tag("td", cell)).collect::<String>())).collect();
    format!("<div class=scroll><table><tr>{head}</tr>\n{body}</table></div>")
}

/// `content` stays text. `opening` is the tag's name, and perhaps attributes.
fn tag(opening: &str, content: &str) -> String {
    format!("<{opening}>{}</{}>", escape(content), opening.split(' ').next().unwrap_or(opening))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
