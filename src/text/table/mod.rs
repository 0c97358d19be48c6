//! Writes a table in any of five formats.
//!
//! Commands make their rows as TSV, which is the default and is passed straight on. For another
//! format the rows are split again, and each field is written as the [`Kind`] of its column says.

mod latex;
pub(super) mod markdown;
pub mod reader;
#[cfg(test)]
mod tests;
pub mod tsv;

use std::borrow::Cow;

use bstr::{BString, ByteSlice};

use super::fields::is_missing;
use super::{Buffer, Fault, Monitor, Output, as_text, excerpt, fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Tsv,
    Csv,
    Markdown,
    Latex,
    Json,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Tsv, Self::Csv, Self::Markdown, Self::Latex, Self::Json];

    pub fn name(self) -> &'static str {
        ["tsv", "csv", "markdown", "latex", "json"][self as usize]
    }

    /// Of the name of a file.
    pub fn ending(self) -> &'static str {
        ["tsv", "csv", "md", "tex", "json"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Stays text whatever it looks like, so a bird may be called `007` or `NA`.
    Text,
    /// One of our own words, or NA.
    Word,
    /// A number, or NA. Anything else, such as `timeout`, is text.
    Number,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub title: BString,
    pub kind: Kind,
}

/// Columns of one kind, in the order of their titles.
pub fn columns<T: AsRef<[u8]>>(kind: Kind, titles: impl IntoIterator<Item = T>) -> Vec<Column> {
    titles.into_iter().map(|title| Column { title: title.as_ref().into(), kind }).collect()
}

/// Where a table has its titles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Titles {
    Above,
    /// In TSV each field gets a line, after its title. Other formats have them above.
    Beside,
    /// TSV has none. Other formats have them above.
    NotInTsv,
    None,
}

/// The titles wait for the first row, so a run that fails at once prints nothing.
/// A run that fails later leaves JSON and LaTeX unclosed, and so plainly broken.
pub struct Writer<'a> {
    output: &'a Output,
    monitor: &'a dyn Monitor,
    format: Format,
    titles: Titles,
    columns: Vec<Column>,
    has_begun: bool,
    has_objects: bool,
    has_noted_formula: bool,
    buffer: Buffer,
}

impl<'a> Writer<'a> {
    pub fn new(
        output: &'a Output,
        monitor: &'a dyn Monitor,
        format: Format,
        titles: Titles,
        mut columns: Vec<Column>,
    ) -> Self {
        if format == Format::Json {
            number_equal_titles(&mut columns);
        }
        let (has_begun, has_objects, has_noted_formula) = (false, false, false);
        let buffer = Buffer::default();
        Self {
            output,
            monitor,
            format,
            titles,
            columns,
            has_begun,
            has_objects,
            has_noted_formula,
            buffer,
        }
    }

    /// Writes whole lines of TSV.
    pub fn write(&mut self, rows: impl AsRef<[u8]>) -> Result<(), Fault> {
        let rows = rows.as_ref();
        if rows.is_empty() {
            return Ok(());
        }
        self.begin()?;
        if self.format == Format::Tsv && self.titles != Titles::Beside {
            return self.output.write(rows);
        }
        self.push_lines(rows);
        self.flush()
    }

    pub fn finish(mut self) -> Result<(), Fault> {
        self.begin()?;
        self.buffer.push(match self.format {
            Format::Latex => latex::END.as_bytes(),
            Format::Json if self.has_objects => b"\n]\n",
            Format::Json => b"]\n",
            Format::Tsv | Format::Csv | Format::Markdown => b"",
        });
        self.flush()
    }

    fn flush(&mut self) -> Result<(), Fault> {
        let length = std::mem::take(&mut self.buffer.length);
        self.output.write(&self.buffer.bytes[..length])
    }

    /// Writes what comes before the rows, unless that has been done.
    pub fn begin(&mut self) -> Result<(), Fault> {
        if std::mem::replace(&mut self.has_begun, true) {
            return Ok(());
        }
        let (opening, rule) = match self.format {
            Format::Json => return self.output.write("["),
            Format::Tsv if self.titles != Titles::Above => return Ok(()),
            Format::Tsv | Format::Csv => Default::default(),
            Format::Markdown => (String::new(), markdown::rule(&self.columns)),
            Format::Latex => (latex::begin(&self.columns), latex::RULE.to_owned()),
        };
        self.buffer.push(opening.as_bytes());
        if self.titles != Titles::None {
            self.push_lines(&tsv::row(self.columns.iter().map(|column| &column.title)));
            self.buffer.push(rule.as_bytes());
        }
        self.flush()
    }

    fn push_lines(&mut self, text: &[u8]) {
        let mut rows = text.lines().map(|row| row.split_str("\t").map(tsv::unescape));
        match self.format {
            Format::Tsv if self.titles == Titles::Beside => {
                for (field, column) in rows.flat_map(|row| row.zip(&self.columns)) {
                    tsv::push(&mut self.buffer, &column.title, b'\t');
                    tsv::push(&mut self.buffer, &field, b'\n');
                }
            }
            Format::Tsv => self.buffer.push(text),
            Format::Csv => {
                self.note_formula(text);
                let mut writer = csv::Writer::from_writer(Vec::new());
                rows.try_for_each(|row| writer.write_record(row)).expect("the rows are alike");
                self.buffer.push(&writer.into_inner().expect("a Vec takes any write"));
            }
            Format::Markdown => {
                rows.for_each(|row| self.push_row(row, markdown::ROW, markdown::push))
            }
            Format::Latex => rows.for_each(|row| self.push_row(row, latex::ROW, latex::push)),
            Format::Json => rows.for_each(|row| self.push_object(row)),
        }
    }

    fn note_formula(&mut self, text: &[u8]) {
        let mut fields = text.split(|byte| b"\t\n".contains(byte));
        if !self.has_noted_formula
            && text.contains_str("=")
            && let Some(formula) = fields.find(|field| field.starts_with(b"="))
        {
            self.monitor.note(fault!("a spreadsheet would run {} as a formula", excerpt(formula)));
            self.has_noted_formula = true;
        }
    }

    fn push_row<'f>(
        &mut self,
        fields: impl Iterator<Item = Cow<'f, [u8]>>,
        [before, between, after]: [&str; 3],
        push: impl Fn(&mut Buffer, &str),
    ) {
        for (at, field) in fields.enumerate() {
            self.buffer.push(if at == 0 { before } else { between }.as_bytes());
            push(&mut self.buffer, &as_text(&field));
        }
        self.buffer.push(after.as_bytes());
    }

    fn push_object<'f>(&mut self, fields: impl Iterator<Item = Cow<'f, [u8]>>) {
        let string = |text: &[u8]| serde_json::to_vec(&as_text(text)).expect("any string is JSON");
        let is_first = !std::mem::replace(&mut self.has_objects, true);
        self.buffer.push(if is_first { b"\n  {" } else { b",\n  {" });
        for (at, (column, field)) in self.columns.iter().zip(fields).enumerate() {
            let is_number = || serde_json::from_slice::<serde_json::Number>(&field).is_ok();
            let value: Cow<[u8]> = match column.kind {
                Kind::Word if matches!(&*field, b"" | b"NA") => b"null".into(),
                Kind::Number if is_missing(&field) => b"null".into(),
                // The digits stay as they are, also where a float could not hold them.
                Kind::Number if is_number() => field,
                _ => string(&field).into(),
            };
            let comma: &[u8] = if at == 0 { b"" } else { b", " };
            [comma, &string(&column.title), b": ", &value]
                .iter()
                .for_each(|it| self.buffer.push(it));
        }
        self.buffer.push(b"}");
    }
}

/// A reader of JSON keeps only one of two equal keys, so the second `a` becomes `a_2`.
fn number_equal_titles(columns: &mut [Column]) {
    let mut taken = std::collections::HashSet::new();
    for Column { title, .. } in columns {
        let (stem, mut count) = (title.clone(), 1);
        while !taken.insert(title.clone()) {
            count += 1;
            *title = [&stem, format!("_{count}").as_bytes()].concat().into();
        }
    }
}
