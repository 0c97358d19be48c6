//! The `diff` command of every tool: its operands, its two tables and its status. A tool brings
//! only its columns, and a function that finds the differences between two inputs.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use bstr::{BString, ByteSlice};
use clap::Args;
use num_bigint::BigUint;

use super::source::{WouldLoseInput, name_of};
use super::table::TableArgs;
use super::{Answer, Context, advice, console};
use crate::text::diff::{Difference, Differences, NA};
use crate::text::table::{Column, Kind, Writer, columns};
use crate::text::{Fault, FaultKind, Input, Monitor, Silent, as_text};

/// The titles of the columns that are filled in here. All others come from a difference's fields.
pub const FILE: &str = "file";
const CAUSE: &str = "cause";

const MOST_LISTED: usize = 1000;

#[derive(Args)]
pub struct DiffArgs {
    /// The fixture, or - for standard input
    pub expected: PathBuf,

    /// The files to check against it
    #[arg(required = true)]
    pub actual: Vec<PathBuf>,

    /// Print one row for each file: same, different or unreadable
    #[arg(long)]
    pub brief: bool,

    #[command(flatten)]
    pub table: TableArgs,
}

/// How a tool lists its differences.
pub struct Listing {
    pub columns: Vec<Column>,
    /// The list for one file is cut off after this many rows.
    pub most: usize,
}

impl Listing {
    /// `file`, then the columns of `place`, then `expected`, `actual` and `cause`.
    pub fn of(place: &[(&str, Kind)], values: Kind) -> Self {
        let ends = [("expected", values), ("actual", values), (CAUSE, Kind::Word)];
        let all = [(FILE, Kind::Text)].iter().chain(place).chain(&ends);
        let columns = all.map(|&(title, kind)| Column { title: title.into(), kind }).collect();
        Self { columns, most: MOST_LISTED }
    }

    fn row<'a>(&self, file: &'a str, difference: &'a Difference) -> Vec<&'a [u8]> {
        let mut fields = difference.fields.iter().map(|field| field.as_slice());
        let field = |column: &Column| match column.title.to_str() {
            Ok(FILE) => file.as_bytes(),
            Ok(CAUSE) => difference.cause.as_deref().unwrap_or(NA).as_bytes(),
            _ => fields.next().unwrap_or_default(),
        };
        self.columns.iter().map(field).collect()
    }

    /// A difference in one phrase, such as `puzzle 1, cell r1c2, expected 5, actual . (left empty)`.
    /// `cause` is the first in the file, which may be that of a later difference.
    fn phrase(&self, difference: &Difference, cause: Option<String>) -> String {
        let titles = self.columns.iter().map(|column| &column.title).filter(|title| *title != FILE);
        let is_value = |title: &BString| title == "expected" || title == "actual";
        let part = |(title, field): (&BString, &BString)| match field.as_slice() {
            b"" | b"NA" if !is_value(title) => None,
            b"" => Some(format!("{title} nothing")),
            field => Some(format!("{title} {}", as_text(field))),
        };
        let parts = Vec::from_iter(titles.zip(&difference.fields).filter_map(part)).join(", ");
        let when = if difference.cause.is_some() { "" } else { "later: " };
        cause.iter().fold(parts, |parts, cause| format!("{parts} ({when}{cause})"))
    }
}

impl DiffArgs {
    /// Lets `compare` find the differences of each actual file. It gets the expected input first.
    pub fn run(
        &self,
        context: &Context,
        listing: Listing,
        mut compare: impl FnMut([Input; 2], &mut Differences) -> Result<(), Fault>,
    ) -> Result<Answer> {
        let operands = || self.actual.iter().chain([&self.expected]);
        let from_stdin = operands().filter(|path| *path == Path::new("-")).count();
        ensure!(from_stdin < 2, "only one of the files can come from standard input");
        let mut expected = self.fixture(context, &self.expected)?;
        let brief_columns = [
            columns(Kind::Text, [FILE]),
            columns(Kind::Word, ["result"]),
            columns(Kind::Number, ["differences"]),
            columns(Kind::Word, ["first"]),
        ];
        let columns = if self.brief { brief_columns.concat() } else { listing.columns.clone() };
        let mut report =
            Report { table: self.table.writer(context, columns), listing, is_brief: self.brief };
        let is_batch = self.brief || self.actual.len() > 1;
        let (mut has_differences, mut has_unreadable) = (false, false);
        for path in &self.actual {
            let file = path.to_string_lossy();
            let outcome = report.file(&file, |differences| {
                let actual = context.open(Some(path)).map_err(into_fault)?;
                let name = actual.name().to_owned();
                compare([expected.open()?, actual], differences)
                    .map_err(|fault| fault.of_file(&name))
            });
            match outcome {
                Ok(is_different) => has_differences |= is_different,
                Err(fault) if is_batch && is_about(&fault, path) => {
                    report.unreadable(&file, &fault)?;
                    has_unreadable = true;
                }
                Err(fault) => return Err(fault.into()),
            }
        }
        // Where nothing differs, not even a header is printed.
        if has_differences || report.table.has_rows() {
            report.table.finish()?;
        }
        // Only the brief table shows which files are unreadable. The other would pass for complete.
        ensure!(self.brief || !has_unreadable, "some files could not be compared");
        Ok(match (has_unreadable, has_differences) {
            (true, _) => Answer::SomeUnreadable,
            (false, true) => Answer::No,
            (false, false) => Answer::Yes,
        })
    }

    /// Opens a file that is read once for each actual file.
    pub fn fixture(&self, context: &Context, path: &Path) -> Result<Fixture> {
        let mut input = context.open(Some(path))?;
        if self.actual.len() == 1 {
            return Ok(Fixture::Once(Some(input)));
        }
        let (name, monitor) = (input.name().to_owned(), input.monitor());
        let copy = copy_of(&mut input).with_context(|| format!("cannot keep a copy of {name}"))?;
        Ok(Fixture::Copied { name, copy, monitor })
    }
}

/// Whether a fault concerns only the actual file at `path`, so that the other files can still be
/// compared. A fault of the fixture or of the output ends the run.
fn is_about(fault: &Fault, path: &Path) -> bool {
    fault.kind() == FaultKind::Trouble
        && fault.file() == Some(&name_of(path))
        && fault.remedy::<WouldLoseInput>().is_none()
}

fn into_fault(error: anyhow::Error) -> Fault {
    error.downcast().unwrap_or_else(Fault::new)
}

/// The table that is printed.
struct Report<'a> {
    table: Writer<'a>,
    listing: Listing,
    is_brief: bool,
}

impl Report<'_> {
    /// Writes what `compare` finds in one file, and returns whether that is anything.
    fn file(
        &mut self,
        file: &str,
        compare: impl FnOnce(&mut Differences) -> Result<(), Fault>,
    ) -> Result<bool, Fault> {
        let Self { table, listing, is_brief } = self;
        let (mut first, mut cause, mut listed) = (None, None, 0usize);
        let mut list = |difference: Difference| {
            listed += 1;
            if !*is_brief {
                table.row(listing.row(file, &difference))?;
            }
            cause = cause.take().or(difference.cause.clone());
            first.get_or_insert(difference);
            Ok(())
        };
        let most = if *is_brief { MOST_LISTED } else { listing.most };
        let mut differences = Differences::new(most, &mut list);
        compare(&mut differences)?;
        let count = differences.count;
        let is_different = count > BigUint::ZERO;
        if *is_brief {
            let result = if is_different { "different" } else { "same" };
            let first = first.map_or(NA.to_owned(), |first| listing.phrase(&first, cause));
            table.row([file, result, &count.to_string(), &first])?;
        } else if listed > 0 && count > listed.into() {
            let name = name_of(Path::new(file));
            console::note(format_args!(
                "{name}: only the first {listed} differences are listed; there are {} more",
                count - listed
            ));
        }
        Ok(is_different)
    }

    fn unreadable(&mut self, file: &str, fault: &Fault) -> Result<(), Fault> {
        let message = advice::explain(fault);
        console::report(&message);
        if self.is_brief { self.table.row([file, "unreadable", NA, &message]) } else { Ok(()) }
    }
}

/// An input that can be read from its start again and again, even if it comes from a pipe.
pub enum Fixture {
    Once(Option<Input>),
    Copied { name: String, copy: File, monitor: &'static dyn Monitor },
}

impl Fixture {
    pub fn open(&mut self) -> Result<Input, Fault> {
        match self {
            Self::Once(input) => Ok(input.take().expect("one actual file needs one reading")),
            Self::Copied { name, copy, monitor } => {
                copy.rewind()?;
                // The notes about the fixture are given only at its first reading.
                let monitor = std::mem::replace(monitor, &Silent);
                Ok(Input::of_text(name.clone(), Box::new(copy.try_clone()?), monitor))
            }
        }
    }
}

/// The text of `input` in a temporary file, which has no name and so leaves nothing behind.
fn copy_of(input: &mut Input) -> Result<File> {
    let mut copy = BufWriter::new(tempfile::tempfile()?);
    while let Some(line) = input.next_line()? {
        copy.write_all(line.text)?;
        copy.write_all(if line.terminated { b"\n" } else { b"" })?;
    }
    Ok(copy.into_inner()?)
}
