//! What every report is made of.

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub struct Page<'a> {
    pub title: &'a str,
    /// Which games it is about.
    pub scope: &'a str,
    pub notice: Option<String>,
    /// A sentence each, the main one first.
    pub findings: Vec<String>,
    /// The main one first.
    pub plots: Vec<Markup>,
    pub figures: Markup,
    pub rules: Markup,
    /// Each with what it does, after the one that made this page.
    pub commands: Vec<(String, String)>,
}

impl Page<'_> {
    pub fn render(&self, command: &str) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (self.title) }
                style { (PreEscaped(include_str!("page.css"))) }
                h1 { (self.title) }
                p.quiet { (self.scope) }
                @if let Some(notice) = &self.notice { p.notice { (notice) } }
                @if let [main, others @ ..] = &self.findings[..] {
                    p.finding { (main) }
                    @if !others.is_empty() { ul { @for finding in others { li { (finding) } } } }
                }
                .plots { @for plot in &self.plots { (plot) } }
                @if self.plots.iter().any(|plot| plot.0.contains("whisker")) {
                    p.quiet { "Whiskers are 95% intervals. Some may be too short to see." }
                }
                h2 { "The figures" }
                (self.figures)
                h2 { "The rules" }
                (self.rules)
                h2 { "Commands" }
                p { "This page:" }
                pre { (command) }
                @for (what, command) in &self.commands { p { (what) ":" } pre { (command) } }
            }
        };
        page.into_string() + "\n"
    }
}

pub fn table(headings: &[impl AsRef<str>], rows: impl Iterator<Item = Vec<String>>) -> Markup {
    html! {
        .scroll {
            table {
                tr { @for heading in headings { th { (heading.as_ref()) } } }
                @for row in rows { tr { @for cell in row { td { (cell) } } } }
            }
        }
    }
}

/// Whether a page starts as every report does. A rule sheet has another style.
pub fn is_report(text: &str) -> bool {
    text.starts_with("<!DOCTYPE html><html lang=\"en\"><meta")
        && text.contains("</title><style>body { margin: 0 auto; max-width: 62rem;")
}
