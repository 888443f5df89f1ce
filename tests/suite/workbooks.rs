//! A workbook gives what its sheet shows.

use std::io::{Cursor, Write};

use war_sandbox::{DeckListing, Game, Variant};

use crate::support::*;

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The sheets are the hidden `Marks`, then `Cards` with this XML, then `Spare`. Style 1 has the number format `code`.
fn xlsx(cards: &str, code: &str) -> Vec<u8> {
    let sheets =
        r#"<sheet name="Marks" state="hidden" id="1"/><sheet name="Cards" id="2"/><sheet name="Spare" id="3"/>"#;
    let links =
        r#"<Relationship Id="1" Target="1"/><Relationship Id="2" Target="2"/><Relationship Id="3" Target="3"/>"#;
    let styles = format!(r#"<numFmt numFmtId="164" formatCode='{code}'/><cellXfs><xf/><xf numFmtId="164"/></cellXfs>"#);
    zip(&[
        ("xl/workbook.xml", sheets),
        ("xl/_rels/workbook.xml.rels", links),
        ("xl/styles.xml", &styles),
        ("xl/1", &rows(&["name|n", "secret|1", "other|2"])),
        ("xl/2", cards),
        ("xl/3", &rows(&["name", "1 + 1", "2 + 2"])),
    ])
}

/// A number has style 1. A `^` raises the rest of a text, and a `!` hides a row.
fn rows(rows: &[&str]) -> String {
    let cell = |cell: &str| match cell.split_once('^') {
        _ if cell.parse::<f64>().is_ok() => format!(r#"<c s="1"><v>{cell}</v></c>"#),
        Some((base, raised)) => format!(
            r#"<c t="inlineStr"><is><r><t>{base}</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>{raised}</t></r></is></c>"#
        ),
        None => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    let row = |row: &&str| {
        let cells: String = row.trim_start_matches('!').split('|').map(cell).collect();
        format!(r#"<row hidden="{}">{cells}</row>"#, row.starts_with('!'))
    };
    rows.iter().map(row).collect()
}

/// Each card in words. The exported rules, a save, and the rules exported from that all have to give the same cards.
#[track_caller]
fn deck(workbook: &[u8], keys: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.write("t.xlsx", workbook).write("r.yaml", format!("deck: {{cards: t.xlsx, {keys}}}"));
    let variant = Variant::load(folder.path("r.yaml").to_str().unwrap()).unwrap();
    let cards = DeckListing::of(&variant).cards;
    let save = Game::new(&variant, 1).unwrap().save();
    let restored = Game::restore(&save).unwrap();
    assert!(!save.contains("secret"));
    for rules in [variant.to_yaml(), restored.variant().to_yaml()] {
        assert!(!rules.contains("secret"));
        assert_eq!(DeckListing::of(&Variant::from_yaml(&rules).unwrap()).cards, cards, "{rules}");
    }
    cards.iter().map(|card| format!("{} × {} = {} {:?}", card.count, card.spelling, card.value, card.cells)).collect()
}

#[test]
fn a_number_prints_and_means_what_its_format_shows() {
    let read =
        |code: &str, a: &str, b: &str| deck(&xlsx(&rows(&["name|n", &format!("a|{a}"), &format!("b|{b}")]), code), "");
    assert_eq!(read(r#"0.0,,"M""#, "5260000", "270000"), [r#"1 × a = 5300000 ["5.3M"]"#, r#"1 × b = 300000 ["0.3M"]"#]);
    assert_eq!(read(r#""CHF "0.00"#, "4", "12.5"), [r#"1 × a = 4 ["CHF 4.00"]"#, r#"1 × b = 12.5 ["CHF 12.50"]"#]);
    assert_eq!(read("General", "1.125", "6"), [r#"1 × a = 1.125 ["1.125"]"#, r#"1 × b = 6 ["6"]"#]);
    assert_eq!(read("m:ss.0", "0.0005", "0.001"), [r#"1 × a = 43.2 ["0:43.2"]"#, r#"1 × b = 86.4 ["1:26.4"]"#]);
    // The 1st of March and the 2nd of May 2024, which is what a spreadsheet makes of these fractions.
    assert_eq!(deck(&xlsx(&rows(&["name", "45352", "45414"]), "m/d"), ""), ["1 × 3/1 = 3 []", "1 × 5/2 = 2.5 []"]);
}

#[test]
fn text_keeps_its_powers_and_loses_its_line_ends() {
    let read = |cells: &[&str], keys: &str| deck(&xlsx(&rows(cells), "General"), keys);
    assert_eq!(
        read(&["name", "3^4", "2^-1", "9^1/2"], ""),
        ["1 × 3⁴ = 81 []", "1 × 2⁻¹ = 0.5 []", "1 × 9^(1/2) = 3 []"]
    );
    assert_eq!(
        read(&["name", "Red_x000D_\nKite", "1^st"], "in_order: true"),
        ["1 × Red Kite = 1 []", "1 × 1st = 2 []"]
    );
}

#[test]
fn a_merged_cell_belongs_to_each_of_its_rows() {
    let sheet = rows(&["name|Qty", "!secret|3", "1+1", "2+2", "3+3"]) + r#"<mergeCell ref="B2:B4"/>"#;
    assert_eq!(deck(&xlsx(&sheet, "General"), ""), ["3 × 1+1 = 2 []", "3 × 2+2 = 4 []", "1 × 3+3 = 6 []"]);
}

#[test]
fn what_is_hidden_is_left_out_and_check_says_so() {
    let cells = rows(&["name|secret|Topic", "2 × 3|secret|easy", "!secret|secret|secret", "8 × 9|secret|hard"]);
    let excel = xlsx(&format!(r#"<col min="2" max="2" hidden="1"/>{cells}"#), "General");
    let row = |visibility: &str, cells: [&str; 3]| {
        let cells = cells.map(|cell| format!("<table-cell><p>{cell}</p></table-cell>")).concat();
        format!(r#"<table-row visibility="{visibility}">{cells}</table-row>"#)
    };
    let content = [
        r#"<style name="h"><table-properties display="false"/></style><table style-name="h">"#,
        &row("visible", ["secret"; 3]),
        r#"</table><table><table-column/><table-column visibility="collapse"/>"#,
        &row("visible", ["name", "secret", "Topic"]),
        &row("visible", ["2 × 3", "secret", "easy"]),
        &row("filter", ["secret"; 3]),
        &row("visible", ["8 × 9", "secret", "hard"]),
        "</table>",
    ];
    for workbook in [excel, zip(&[("content.xml", &content.concat())])] {
        assert_eq!(deck(&workbook, ""), [r#"1 × 2 × 3 = 6 ["easy"]"#, r#"1 × 8 × 9 = 72 ["hard"]"#]);
        let said = Folder::new().write("t.xlsx", workbook).ok("check classic --set deck.cards=t.xlsx");
        assert_has(said, &["left out: 1 sheet, 1 row and 1 column"]);
    }
}

#[test]
fn an_open_document_has_powers_formats_and_merged_cells() {
    let content = r#"<style name="up"><text-properties text-position="33% 58%"/></style><table>
        <table-row><table-cell><p>name</p></table-cell><table-cell><p>Preis</p></table-cell></table-row>
        <table-row><table-cell><p>4<span style-name="up">3</span></p></table-cell>
            <table-cell value-type="currency" value="2500" number-rows-spanned="2"><p>2.500 €</p></table-cell></table-row>
        <table-row><table-cell><p>43</p></table-cell><covered-table-cell><p>secret</p></covered-table-cell></table-row></table>"#;
    let workbook = zip(&[("content.xml", content)]);
    assert_eq!(deck(&workbook, ""), [r#"1 × 4³ = 64 ["2.500 €"]"#, r#"1 × 43 = 43 ["2.500 €"]"#]);
    assert_has(&deck(&workbook, "value_from: Preis")[0], &["= 2500"]);
}

#[test]
fn a_sheet_is_picked_by_its_name() {
    let workbook = xlsx(&rows(&["name", "5 + 5", "6 + 6"]), "General");
    assert_eq!(deck(&workbook, "sheet: spare"), ["1 × 1 + 1 = 2 []", "1 × 2 + 2 = 4 []"]);
    let folder = Folder::new();
    folder.write("t.xlsx", workbook).write("r.yaml", "deck: {cards: t.xlsx}");
    let loaded = Variant::load(folder.path("r.yaml").to_str().unwrap()).unwrap();
    assert_eq!(DeckListing::of(&loaded.with(&["deck.sheet=Spare"]).unwrap()).cards[0].value, 2.0);
    assert_has(loaded.with(&["deck.sheet=Marks"]).unwrap_err(), &["shows no such sheet"]);
    assert_has(Variant::from_yaml("deck: {cards: [a, b], sheet: x}").unwrap_err(), &["is for a workbook"]);
}
