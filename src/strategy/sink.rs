//! Where the edited rows go: straight to the output as CSV or TSV, or through the shared table
//! writer for any other format.

use super::edits::{Layout, Source, Word};
use super::header::{Header, Role};
use super::job::Job;
use super::writer::Notation;
use crate::text::table::{self, Column, Format, Guard, Kind, Titles, Writer, formula};
use crate::text::{Buffer, Fault, Monitor, Output};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// How the table is written.
#[derive(Clone, Copy)]
pub struct Style {
    /// `None` stands for CSV with the delimiter of the edits.
    pub format: Option<Format>,
    pub has_header: bool,
    /// Whether the output starts with a byte-order mark.
    pub has_bom: bool,
    pub guard: Guard,
}

impl Style {
    #[cfg(any(test, feature = "fuzzing"))]
    pub const PLAIN: Self =
        Self { format: None, has_header: true, has_bom: false, guard: Guard::Formulas };
}

pub struct Sink<'a> {
    output: &'a Output,
    monitor: &'a dyn Monitor,
    style: Style,
    table: Option<Writer<'a>>,
    /// Whether the output starts with a UTF-8 byte-order mark, but holds bytes that are not UTF-8.
    pub has_invalid_utf8_after_bom: bool,
}

impl<'a> Sink<'a> {
    pub fn new(output: &'a Output, monitor: &'a dyn Monitor, style: Style) -> Self {
        Self { output, monitor, style, table: None, has_invalid_utf8_after_bom: false }
    }

    /// How the rows are to be written. The first file to ask settles the columns.
    pub(super) fn notation(&mut self, header: &Header, layout: &mut Layout) -> Notation {
        let Style { format, has_header, guard, .. } = self.style;
        // This TSV is quoted like CSV, because backslash escapes could not be told from the
        // backslashes in names.
        if format == Some(Format::Tsv) {
            layout.delimiter = b'\t';
        } else if let Some(format) = format.filter(|_| self.table.is_none()) {
            let titles = if has_header { Titles::Above } else { Titles::None };
            let (style, columns) =
                (table::Style { format, titles, guard }, columns(header, layout));
            self.table = Some(Writer::new(self.output, self.monitor, style, columns));
        }
        Notation { guard, encoder: self.table.as_ref().map(Writer::encoder) }
    }

    /// Writes what comes before the rows. A table format writes its titles itself.
    pub(super) fn begin(&mut self, job: &Job) -> Result<(), Fault> {
        self.output.write(if self.style.has_bom { BYTE_ORDER_MARK } else { "" })?;
        let mut titles = Buffer::default();
        if self.table.is_none() && self.style.has_header {
            job.writer.write_titles(&job.layout, &mut titles);
        }
        self.write(titles.text())
    }

    /// Writes whole rows, which must be in the notation that [`Sink::notation`] returned.
    pub(super) fn write(&mut self, rows: &[u8]) -> Result<(), Fault> {
        self.has_invalid_utf8_after_bom |= self.style.has_bom && str::from_utf8(rows).is_err();
        match &mut self.table {
            None => self.output.write(rows),
            Some(table) => table.append(rows),
        }
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.table.map_or(Ok(()), Writer::finish)
    }
}

fn columns(header: &Header, layout: &Layout) -> Vec<Column> {
    let kind = |source| match source {
        Source::Field(at) if matches!(header.roles[at], Role::Stars | Role::Price | Role::Size) => {
            Kind::Number
        }
        Source::Field(_) | Source::Word(Word::Reasons) => Kind::Text,
        Source::Word(_) => Kind::Word,
    };
    let title = |title| formula::without_guards(title).into_owned().into();
    let columns = layout.columns.iter();
    columns
        .map(|column| Column { title: title(&column.title), kind: kind(column.source) })
        .collect()
}
