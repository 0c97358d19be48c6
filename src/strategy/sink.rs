//! Where the edited rows go: straight out, or through the writer of another format.

use super::edits::{Layout, Source, Word};
use super::header::{Header, Role};
use crate::text::table::{Column, Format, Kind, Titles, Writer, tsv};
use crate::text::{Fault, Output, Silent};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// How the table is written.
#[derive(Clone, Copy)]
pub struct Style {
    /// None is CSV with the delimiter of the edits.
    pub format: Option<Format>,
    pub has_header: bool,
    pub has_mark: bool,
}

impl Style {
    #[cfg(any(test, feature = "fuzzing"))]
    pub const PLAIN: Self = Self { format: None, has_header: true, has_mark: false };
}

pub struct Sink<'a> {
    output: &'a Output,
    pub(super) style: Style,
    /// With the delimiter of the rows that it is given.
    table: Option<(Writer<'a>, u8)>,
    /// Whether a byte-order mark has promised UTF-8, and other bytes have followed.
    pub belies_mark: bool,
}

impl<'a> Sink<'a> {
    pub fn new(output: &'a Output, style: Style) -> Self {
        Self { output, style, table: None, belies_mark: false }
    }

    /// `titles` is the row of titles, as the edits write it.
    pub(super) fn begin(
        &mut self,
        header: &Header,
        layout: &Layout,
        titles: &[u8],
    ) -> Result<(), Fault> {
        let Style { format, has_header, has_mark } = self.style;
        self.output.write(if has_mark { BYTE_ORDER_MARK } else { "" })?;
        let Some(format) = format else { return self.write(if has_header { titles } else { b"" }) };
        let kind = |source| match source {
            Source::Field(at)
                if matches!(header.roles[at], Role::Stars | Role::Price | Role::Size) =>
            {
                Kind::Number
            }
            Source::Field(_) | Source::Word(Word::Reasons) => Kind::Text,
            Source::Word(_) => Kind::Word,
        };
        let titles = records(titles, layout.delimiter).next().unwrap_or_default();
        let columns = titles.iter().zip(&layout.columns);
        let columns =
            columns.map(|(title, it)| Column { title: title.into(), kind: kind(it.source) });
        let place = if has_header { Titles::Above } else { Titles::None };
        // Formulas are counted as the rows are edited.
        self.table = Some((
            Writer::new(self.output, &Silent, format, place, columns.collect()),
            layout.delimiter,
        ));
        Ok(())
    }

    /// Whole rows, as the edits write them.
    pub(super) fn write(&mut self, rows: &[u8]) -> Result<(), Fault> {
        self.belies_mark |= self.style.has_mark && str::from_utf8(rows).is_err();
        match &mut self.table {
            None => self.output.write(rows),
            Some((table, delimiter)) => {
                table.write(Vec::from_iter(records(rows, *delimiter).flat_map(|it| tsv::row(&it))))
            }
        }
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.table.map_or(Ok(()), |(table, _)| table.finish())
    }
}

fn records(rows: &[u8], delimiter: u8) -> impl Iterator<Item = csv::ByteRecord> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(rows);
    reader.into_byte_records().map(|record| record.expect("the edits write valid CSV"))
}
