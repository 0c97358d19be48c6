//! The source keeps to the layers that docs/architecture.md describes.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder may use those before it in its list, except that no domain uses another.
const LAYERS: [(&str, &[&str]); 2] = [
    ("", &["text", "figure", "automata", "sudoku", "ballistics", "strategy", "tui", "cli"]),
    ("automata/", &["world", "rule", "frame", "engine", "format", "draw", "study"]),
];

const DOMAINS: [&str; 6] = ["text", "figure", "automata", "sudoku", "ballistics", "strategy"];

/// The files in a folder of src/, without their tests.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)];
    let mut sources = Vec::new();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs")
            && !path.to_string_lossy().ends_with("tests.rs")
        {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
            sources.push((path, code));
        }
    }
    assert!(!sources.is_empty(), "{folder}");
    sources
}

#[test]
fn imports_point_down() {
    for (parent, layers) in LAYERS {
        for (at, layer) in layers.iter().enumerate() {
            for (path, code) in sources(&format!("{parent}{layer}")) {
                let is_rival = |other: &&&str| {
                    *other != layer && [layer, other].iter().all(|it| DOMAINS[2..].contains(it))
                };
                for above in layers[at + 1..].iter().chain(layers.iter().filter(is_rival)) {
                    let import = format!("crate::{parent}{above}").replace('/', "::");
                    assert!(!code.contains(&import), "{} uses {import}", path.display());
                }
            }
        }
    }
}

#[test]
fn domains_know_no_flags_and_have_one_error_type() {
    for (path, code) in DOMAINS.into_iter().flat_map(sources) {
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let is_flag = |after: &str| after.starts_with(|c: char| c.is_ascii_lowercase());
            let is_pure = !line.split("--").skip(1).any(is_flag)
                && ["anyhow", "clap::", "stderr", ", String> {"]
                    .iter()
                    .all(|it| !line.contains(it));
            assert!(is_pure, "{}: {line}", path.display());
        }
    }
}

#[test]
fn transport_and_slime_are_rules_like_any_other() {
    for (name, folder) in [("Transport", "transport"), ("Slime", "slime")] {
        let named_in: Vec<_> = (sources("automata").into_iter().chain(sources("tui")))
            .filter(|(_, code)| code.contains(name) || code.contains(&format!("{folder}::")))
            .filter(|(path, _)| !path.parent().unwrap().ends_with(folder))
            .map(|(path, _)| path.file_name().unwrap().to_owned())
            .collect();
        assert_eq!(named_in, ["families.rs"]);
    }
}
