//! The message for each file in `tests/broken`, and for mistakes that no file can hold.

use std::fs;

use crate::support::*;

#[test]
fn messages() {
    let folder = Folder::new();
    let mut names = Vec::new();
    for file in fs::read_dir(project("tests/broken")).unwrap().map(Result::unwrap) {
        names.push(file.file_name().into_string().unwrap());
        folder.write(names.last().unwrap(), fs::read(file.path()).unwrap());
    }
    for name in names {
        let flag = match name.rsplit('.').next().unwrap() {
            "yaml" => "--rules",
            "rhai" => "--script",
            _ => "--deal-file",
        };
        let message = folder.error(&format!("play --seed 1 {flag} {name}"));
        assert_has(&message, &[&format!("--> {name}:")]);
        insta::with_settings!({ snapshot_path => "snapshots/broken", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, message);
        });
    }
}

#[test]
fn mistakes_on_the_command_line() {
    let folder = Folder::new();
    folder.write("games/ours.yaml", "").write("sheet.xlsx", b"PK\x03\x04\0\0");
    let report = [
        "play dubble-deck",
        "play games/our.yaml",
        "play ./games",
        "play games",
        "play rules/pease.yaml",
        "play --deal-file sheet.xlsx",
        "play --set stake=1",
        "play --set tie=",
        "play --players 17",
        "play --players 3 --deal 'A / K'",
        "play --deal 'A * K / Q'",
        "compare classic --vary war.stake=5..1",
        "compare classic --vary tie=war,peace",
    ];
    insta::assert_snapshot!(report.map(|arguments| format!("$ {arguments}\n{}", folder.error(arguments))).join("\n"));
}
