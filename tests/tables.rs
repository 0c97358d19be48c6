//! Every table in every format, read by the programs that the formats are for.

use serde_json::Value;

use crate::shell::{Shell, lacks};

const NAMES: [&str; 6] =
    [r#"R&D_50% <b>|"x""#, r"[\x{$^~#}]", "*a* _b_ `c` &amp;", "NA", "007", "a--b, Café"];

/// A shell with a table of birds that have those names.
fn birds() -> Shell {
    let shell = Shell::new(".");
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["name", "speed", "angle"]).unwrap();
    NAMES.iter().for_each(|name| table.write_record([name, "72", "45"]).unwrap());
    shell.write("birds", table.into_inner().unwrap());
    shell
}

const SUMMARY: &str = "birds summary --planet Earth birds --to";

#[test]
fn names_survive_csv_and_json() {
    let shell = birds();
    let [csv, json] = ["csv", "json"].map(|format| shell.output(&format!("{SUMMARY} {format}")));
    let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
    assert_eq!(Vec::from_iter(records.map(|record| record.unwrap()[1].to_owned())), NAMES);
    let objects: Vec<Value> = serde_json::from_str(&json).unwrap();
    assert_eq!(
        Vec::from_iter(objects.iter().map(|object| object["bird"].as_str().unwrap())),
        NAMES
    );
    assert_eq!(objects[0]["range"], 49.041);
}

#[test]
fn names_survive_markdown() {
    if lacks(&["cmark-gfm"]) {
        return;
    }
    let html = birds().output(&format!("{SUMMARY} markdown | cmark-gfm -e table -e strikethrough"));
    for name in NAMES {
        let name = name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        assert!(html.contains(&format!("<td>{}</td>", name.replace('"', "&quot;"))), "{html}");
    }
}

#[test]
fn names_survive_latex() {
    if lacks(&["pdflatex", "pdftotext"]) {
        return;
    }
    let shell = birds();
    shell.write("a.tex", r"\documentclass{article}\begin{document}\input{table}\end{document}");
    let text = shell.output(
        "birds list birds birds --to latex -o table.tex
         pdflatex -halt-on-error a.tex >/dev/null 2>&1 && pdftotext -layout a.pdf -",
    );
    // The usual font draws an underscore as a rule, and has these only as accents.
    let bare = |text: &str| text.replace(['_', ' ', '`'], "").replace('ˆ', "^").replace('˜', "~");
    for name in NAMES.map(|name| name.trim_end_matches('é')) {
        assert!(bare(&text).contains(&bare(name)), "{name}\n{text}");
    }
}

#[test]
fn every_table_has_the_same_fields_in_csv_and_in_json() {
    let shell = birds();
    shell.output(
        "ca-run random --rule Slime --size 20 | ca-run -n 30 | ca-run paint barrier cell 0 0 >run",
    );
    for command in [
        "birds birds --samples 2 --columns energy",
        "birds summary birds",
        "birds aim 10 birds",
        "birds list planets",
        "birds example planets",
        "ca-run stats run",
        "ca-run adaptivity run",
        "ca-run rules",
        "ca-run rules WireWorld",
        "life new | life analyze",
        "sudoku check fixtures/sudoku/known.msk",
        "sudoku count fixtures/sudoku/known.msk",
        "sudoku explain fixtures/sudoku/known.msk",
        "sudoku explain --grade fixtures/sudoku/known.msk",
        "sudoku info 1 1 fixtures/sudoku/known.msk",
        "strategy --why fixtures/strategy/six.csv",
    ] {
        let [csv, json] =
            ["csv", "json"].map(|format| shell.output(&format!("{command} --to {format}")));
        let objects: Vec<Value> = serde_json::from_str(&json).unwrap();
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        let titles = reader.headers().unwrap().clone();
        let records: Vec<_> = reader.into_records().map(Result::unwrap).collect();
        assert!(!records.is_empty() && records.len() == objects.len(), "{command}");
        for (record, object) in records.iter().zip(&objects) {
            for (title, field) in titles.iter().zip(record) {
                let is_same = match object.get(title).unwrap() {
                    Value::Null => matches!(field, "NA" | ""),
                    Value::Number(number) => {
                        (number.as_f64().unwrap() / field.parse::<f64>().unwrap() - 1.0).abs()
                            < 1e-15
                            || number.as_f64() == field.parse().ok()
                    }
                    value => value == field,
                };
                assert!(is_same, "{command}: {title} is {field} and {}", object[title]);
            }
        }
    }
}
