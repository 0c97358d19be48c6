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
        } else if path.extension().is_some_and(|ending| ending == "rs")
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

fn without_comments(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter(|line| !line.trim_start().starts_with("//"))
}

/// The paths that a `use` tree stands for: `a::{b, c::d}` is `a::b` and `a::c::d`.
fn expand(tree: &str) -> Vec<String> {
    let Some((stem, rest)) = tree.split_once('{') else { return vec![tree.trim().to_owned()] };
    let mut depth = 0;
    let ends_branch = |character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == ',' && depth == 0
    };
    let branches = rest.rsplit_once('}').map_or(rest, |(inner, _)| inner).split(ends_branch);
    branches.flat_map(expand).map(|path| format!("{}{path}", stem.trim())).collect()
}

fn trees<'a>(code: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(keyword).skip(1).filter_map(|rest| rest.split(';').next())
}

/// The code of a file, and after it all that it imports by its full and true name.
fn with_imports_spelled_out(path: &Path, code: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let module = path.strip_prefix(&root).unwrap().with_extension("");
    let module = Vec::from_iter(
        module.iter().map(|name| name.to_str().unwrap()).filter(|name| *name != "mod"),
    );
    let automata = fs::read_to_string(root.join("automata/mod.rs")).unwrap();
    let re_exports = Vec::from_iter(trees(&automata, "pub use ").flat_map(expand));
    let spell_out = |import: String| {
        let levels = import.matches("super::").count();
        let parents = ["crate"].iter().chain(&module[..module.len().saturating_sub(levels)]);
        let import = match import.rsplit_once("super::") {
            Some((_, rest)) => Vec::from_iter(parents.copied().chain([rest])).join("::"),
            None => import,
        };
        let name = import.strip_prefix("crate::automata").unwrap_or("\n");
        match re_exports.iter().find(|source| source.ends_with(name)) {
            Some(source) => format!("\ncrate::automata::{}", source.trim_start_matches("self::")),
            None => format!("\n{import}"),
        }
    };
    code.to_owned() + &String::from_iter(trees(code, "\nuse ").flat_map(expand).map(spell_out))
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/automata/world/cells.rs");
    for (import, seen) in [
        ("crate::{bits, cli::{Context, console}}", "crate::cli::console"),
        ("crate::automata::{Rect, Frame}", "crate::automata::frame::Frame"),
        ("super::super::engine::Engine", "crate::automata::engine::Engine"),
    ] {
        let spelled = with_imports_spelled_out(&path, &format!("\nuse {import};"));
        assert!(spelled.lines().any(|line| line == seen), "{spelled}");
    }
}

#[test]
fn imports_point_down() {
    for (parent, layers) in LAYERS {
        for (at, layer) in layers.iter().enumerate() {
            for (path, code) in sources(&format!("{parent}{layer}")) {
                let code = with_imports_spelled_out(&path, &code);
                let is_rival = |other: &&&str| {
                    *other != layer && [layer, other].iter().all(|name| DOMAINS[2..].contains(name))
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
        for line in without_comments(&code) {
            let is_flag = |after: &str| after.starts_with(|c: char| c.is_ascii_lowercase());
            let is_pure = !line.split("--").skip(1).any(is_flag)
                && ["anyhow", "clap::", "stderr", ", String> {"]
                    .iter()
                    .all(|word| !line.contains(word));
            assert!(is_pure, "{}: {line}", path.display());
        }
    }
}

#[test]
fn transport_and_slime_are_rules_like_any_other() {
    for (name, folder) in [("Transport", "transport"), ("Slime", "slime")] {
        let names_rule = |line: &str| line.contains(name) || line.contains(&format!("{folder}::"));
        let named_in: Vec<_> = (sources("automata").into_iter().chain(sources("tui")))
            .filter(|(_, code)| without_comments(code).any(names_rule))
            .filter(|(path, _)| !path.parent().unwrap().ends_with(folder))
            .map(|(path, _)| path.file_name().unwrap().to_owned())
            .collect();
        assert_eq!(named_in, ["families.rs"]);
    }
}
