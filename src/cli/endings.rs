//! Notices when the name after `-o` promises a format that the command does not write.

use std::path::Path;

use super::{Context, Tool, console};
use crate::text::table::Format;

pub const STILL_PICTURES: &[&str] = &["pdf", "svg", "png"];
pub const PATTERNS: &[&str] = &["rle", "mc", "lif", "cells"];

/// The other endings that name a format. Any that is not listed, such as `txt`, promises nothing.
const OTHERS: &[&str] = &[
    "gif", "jpg", "jpeg", "eps", "mp4", "mcl", "csv", "tsv", "json", "xml", "html", "md", "tex",
    "xls", "xlsx", "ods", "parquet", "gz", "bz2", "xz", "zst", "zip",
];

/// The ending of a name, in lower case, if it names a format.
pub fn promise_of(path: &Path) -> Option<String> {
    let ending = path.extension()?.to_str()?.to_ascii_lowercase();
    [STILL_PICTURES, PATTERNS, OTHERS].concat().contains(&&*ending).then_some(ending)
}

pub fn check<T: Tool>(tool: &T, context: &Context) {
    let Some(path) = &context.output_path else { return };
    let writes =
        |ending: &str| tool.table().map_or(tool.writes(ending), |format| format.ending() == ending);
    let Some(ending) = promise_of(path).filter(|ending| !writes(ending)) else { return };
    let table = Format::ALL.into_iter().find(|format| format.ending() == ending);
    let advice = match T::command_for(&ending) {
        _ if let Some(format) = tool.table().and(table) => {
            format!("--to {} writes one", format.name())
        }
        Some(_) if context.has_flag("to") && tool.table().is_none() => {
            "--to names another format".to_owned()
        }
        Some(command) => format!("'{command}' writes one"),
        None if table.is_some() => "a command that prints a table does with --to".to_owned(),
        None if ending == "gz" => "pipe the output through gzip".to_owned(),
        None => format!("{} writes none", T::NAME),
    };
    console::note(format_args!("{} will not be a real .{ending} file; {advice}", path.display()));
}
