//! Reads tables as people save them, and writes them in any of five formats.
//!
//! To read one, a [`Header`] is found, which settles the [`Dialect`]. [`Rows`] then cuts every
//! record by that.
//!
//! To write one, commands give fields. The [`Encoder`] makes rows of them, as the [`Kind`] of each
//! column says, and the [`Writer`] puts the titles above those and closes the table.

pub mod dialect;
mod encoder;
pub mod formula;
mod from_json;
pub mod header;
mod json;
mod latex;
mod markdown;
mod rows;
#[cfg(test)]
mod tests;
pub mod token;
mod tsv;

use bstr::{BString, ByteSlice};

pub use self::dialect::Dialect;
pub use self::encoder::Encoder;
pub use self::formula::Guard;
pub use self::header::{Header, Verdict};
pub use self::rows::{Rows, SAMPLE_SIZE};
pub use self::token::Field;
use super::{Buffer, Fault, Input, Monitor, Output};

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

    pub fn is_for_spreadsheets(self) -> bool {
        matches!(self, Self::Tsv | Self::Csv)
    }

    /// The extension of a file in this format.
    pub fn ending(self) -> &'static str {
        ["tsv", "csv", "md", "tex", "json"][self as usize]
    }
}

/// Prepares a table in any format that we write for the readers of tables, which know neither JSON
/// nor LaTeX. Also returns whether the table was JSON.
pub fn in_readable_format(mut input: Input) -> Result<(Input, bool), Fault> {
    if let Some(line) = input.peek_line()?.filter(|line| line.text.starts_with(br"\begin{tabular}"))
    {
        return Err(line.fault("a LaTeX table cannot be read back; use another format"));
    }
    let is_json = from_json::is_json(&mut input)?;
    Ok((if is_json { from_json::as_csv(input) } else { input }, is_json))
}

/// What a column holds. It decides the alignment in Markdown and LaTeX, and the type in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Stays text whatever it looks like, so a bird may be called `007` or `NA`.
    Text,
    /// A word that the program chooses, or NA.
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
    /// In TSV, each field gets a line that starts with its title. Other formats have the titles
    /// above.
    Beside,
    /// TSV has no titles. Other formats have them above.
    NotInTsv,
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub format: Format,
    pub titles: Titles,
    /// How formulas are guarded. This applies only to TSV and CSV.
    pub guard: Guard,
}

/// Writes one table.
///
/// The titles are held back until the first row, so a run that fails at once prints nothing. A run
/// that fails later leaves JSON and LaTeX unclosed, so that the table is plainly broken.
pub struct Writer<'a> {
    output: &'a Output,
    monitor: &'a dyn Monitor,
    style: Style,
    columns: Vec<Column>,
    encoder: Encoder,
    has_begun: bool,
    has_rows: bool,
    /// The rows of the LaTeX `tabular` that is open.
    rows_on_page: usize,
    has_noted_letter: bool,
    scratch: Buffer,
}

impl<'a> Writer<'a> {
    pub fn new(
        output: &'a Output,
        monitor: &'a dyn Monitor,
        style: Style,
        columns: Vec<Column>,
    ) -> Self {
        Self {
            output,
            monitor,
            style,
            encoder: Encoder::new(style, &columns),
            columns,
            has_begun: false,
            has_rows: false,
            rows_on_page: 0,
            has_noted_letter: false,
            scratch: Buffer::default(),
        }
    }

    /// An encoder for another thread, whose rows then go to [`append`](Self::append).
    pub fn encoder(&self) -> Encoder {
        self.encoder.clone()
    }

    pub fn row<T: AsRef<[u8]>>(
        &mut self,
        fields: impl IntoIterator<Item = T>,
    ) -> Result<(), Fault> {
        let mut row = std::mem::take(&mut self.scratch);
        row.length = 0;
        self.encoder.row(&mut row, fields);
        let result = self.append(row.text());
        self.scratch = row;
        result
    }

    /// Writes whole rows that the encoder has made.
    pub fn append(&mut self, rows: &[u8]) -> Result<(), Fault> {
        if rows.is_empty() {
            return Ok(());
        }
        self.begin()?;
        let is_first = !std::mem::replace(&mut self.has_rows, true);
        match self.style.format {
            Format::Json if is_first => self.output.write(&rows[b",".len()..]),
            Format::Latex => {
                rows.lines_with_terminator().try_for_each(|row| self.append_latex(row))
            }
            _ => self.output.write(rows),
        }
    }

    /// Writes what comes before the rows, unless that has been done.
    pub fn begin(&mut self) -> Result<(), Fault> {
        if std::mem::replace(&mut self.has_begun, true) { Ok(()) } else { self.write_head() }
    }

    pub fn has_rows(&self) -> bool {
        self.has_rows
    }

    pub fn finish(mut self) -> Result<(), Fault> {
        self.begin()?;
        self.output.write(match self.style.format {
            Format::Latex => latex::END,
            Format::Json if self.has_rows => "\n]\n",
            Format::Json => "]\n",
            Format::Tsv | Format::Csv | Format::Markdown => "",
        })
    }

    fn write_head(&mut self) -> Result<(), Fault> {
        let (opening, rule) = match self.style.format {
            Format::Json => return self.output.write("["),
            Format::Tsv if self.style.titles != Titles::Above => return Ok(()),
            Format::Tsv | Format::Csv => Default::default(),
            Format::Markdown => (String::new(), markdown::rule(&self.columns)),
            Format::Latex => (latex::begin(&self.columns), latex::RULE.to_owned()),
        };
        let mut head = Buffer::default();
        head.push(opening.as_bytes());
        if self.style.titles != Titles::None {
            self.encoder.row(&mut head, self.columns.iter().map(|column| &column.title));
            head.push(rule.as_bytes());
        }
        self.note_letter(head.text());
        self.output.write(head.text())
    }

    /// A `tabular` cannot break across pages, so a long table is several of them.
    fn append_latex(&mut self, row: &[u8]) -> Result<(), Fault> {
        if self.rows_on_page == latex::ROWS_PER_PAGE {
            self.output.write([latex::END, "\n"].concat())?;
            self.write_head()?;
            self.rows_on_page = 0;
        }
        self.rows_on_page += 1;
        self.note_letter(row);
        self.output.write(row)
    }

    fn note_letter(&mut self, text: &[u8]) {
        if self.style.format == Format::Latex
            && !self.has_noted_letter
            && let Some(note) = latex::note_on_letters(text)
        {
            self.monitor.note(note);
            self.has_noted_letter = true;
        }
    }
}
