//! Reads the rows under a header. Every line is a row, a comment, a filler or an error.
//!
//! A caller alternates [`Rows::advance`], which moves to the next record, and [`Rows::row`], which
//! cuts it into fields. The first row settles the dialect of all rows. That is usually the header's
//! dialect, but a header in a comment may have another.

use bstr::ByteSlice;

use super::dialect::{Dialect, ESCAPED_QUOTE};
use super::header::{Header, LONGEST_RECORD};
use super::token::Field;
use crate::text::fields::{is_comment, is_filler, names_a_total};
use crate::text::numerals::{Numbers, number};
use crate::text::{Fault, Input, Line, Wait, excerpt, fault, plural, require};

/// A quote that is not closed within this many lines is an ordinary character.
const MOST_LINES_IN_RECORD: usize = 1000;

/// This many rows are sampled to learn how the numbers of a column are written.
pub const SAMPLE_SIZE: usize = 200;

#[derive(Clone)]
pub struct Rows {
    pub header: Header,
    /// The dialect of the rows and the text of the first row, once that has been read.
    first: Option<(Dialect, Vec<u8>)>,
    /// A column in which `Total` is a name like any other.
    pub series: Option<usize>,
    record: Vec<u8>,
    line: u64,
    /// Whether these rows will be read again, and so get no notes yet.
    is_sample: bool,
}

impl Rows {
    pub fn new(header: Header) -> Self {
        Self { header, first: None, series: None, record: Vec::new(), line: 0, is_sample: false }
    }

    /// Starts reading under a header that was found by looking ahead. Takes the lines up to it from
    /// the input.
    pub fn under(header: Header, input: &mut Input) -> Result<Self, Fault> {
        header.skip(input)?;
        Self::below(header, input)
    }

    /// Starts reading below a header that has just been taken from the input. If the rows start
    /// with a number that has no title, an empty title is added for it.
    pub fn below(mut header: Header, input: &mut Input) -> Result<Self, Fault> {
        // In a row of bare numbers, the number without a title could as well be the last.
        let is_clear = |row: &[u8]| {
            row.starts_with(b"\"")
                || header.dialect.is_spaced()
                || number(&header.split(row, header.dialect)[1]).is_none()
        };
        if input
            .peek_line()?
            .is_some_and(|line| header.has_row_number(line.text) && is_clear(line.text))
        {
            header.titles.insert(0, "".into());
        }
        Ok(Self::new(header))
    }

    /// Moves on to the next record or comment. Returns false at the end, or if the record has not
    /// arrived and `wait` forbids waiting.
    pub fn advance(&mut self, input: &mut Input, wait: Wait) -> Result<bool, Fault> {
        let found = input.attempt(wait, |input| {
            while let Some(Line { number, text, .. }) = input.next_line()? {
                if !is_filler(text, self.dialect().delimiter) {
                    self.line = number;
                    text.clone_into(&mut self.record);
                    return self
                        .complete(input)
                        .map(Some)
                        .map_err(|cause| Fault::at(number, cause));
                }
            }
            Ok(None)
        });
        Ok(found?.is_some())
    }

    /// Adds the further lines of a record in which a quoted field has line ends.
    fn complete(&mut self, input: &mut Input) -> Result<(), Fault> {
        require!(self.record.len() <= LONGEST_RECORD, "the row is longer than the limit of 1 MiB");
        if self.record.find_byte(b'"').is_none() || self.is_comment() {
            return Ok(());
        }
        let (dialect, quotes, mut tokens) = (self.dialect(), self.header.quotes(), Vec::new());
        let mut cut = |text: &[u8]| dialect.cut(text, quotes, MOST_LINES_IN_RECORD, &mut tokens);
        let (mut whole, mut joined) = (cut(&self.record), Vec::new());
        if whole.is_open {
            joined.clone_from(&self.record);
            input.look_ahead(|ahead| {
                while whole.is_open
                    && joined.len() <= LONGEST_RECORD
                    && ahead.lines_read() < self.line + MOST_LINES_IN_RECORD as u64
                    && let Ok(Some(line)) = ahead.next_line()
                {
                    joined.extend([b"\n", line.text].concat());
                    whole = cut(&joined);
                }
            });
        }
        require!(!whole.has_escaped_quote, "{ESCAPED_QUOTE}");
        joined.truncate(whole.end);
        if joined.len() > self.record.len() {
            let is_row = |line| self.header.split(line, dialect).len() == self.header.titles.len();
            require!(
                self.header.is_own || !joined.lines().all(is_row),
                "a quote opens here, and the lines up to its end could be one field or several rows"
            );
            joined.lines().skip(1).try_for_each(|_| input.next_line().map(drop))?;
            self.record = joined;
        }
        Ok(())
    }

    pub fn line(&self) -> Line<'_> {
        Line::new(self.line, &self.record)
    }

    pub fn dialect(&self) -> Dialect {
        self.first.as_ref().map_or(self.header.dialect, |(dialect, _)| *dialect)
    }

    pub fn has_rows(&self) -> bool {
        self.first.is_some()
    }

    pub fn is_comment(&self) -> bool {
        let has_all_fields = || self.split(self.dialect()).len() == self.header.titles.len();
        is_comment(&self.record) && !(self.header.is_own && has_all_fields())
    }

    /// Skips the current comment. It gets a note if it could be a row whose name is like `#1`.
    pub fn skip_comment(&self, input: &mut Input) {
        input.monitor().pass_over(self.line, "this comment");
        let has_all_fields = || self.split(self.dialect()).len() == self.header.titles.len();
        if matches!(self.record[..], [b'#', b'0'..=b'9', ..]) && has_all_fields() && !self.is_sample
        {
            input.note(
                self.line().fault("this is taken for a comment; quote a name that starts with #"),
            );
        }
    }

    pub fn split(&self, dialect: Dialect) -> Vec<Field<'_>> {
        self.header.split(&self.record, dialect)
    }

    /// Takes the current record for the first row, and fixes the dialect of all rows: the first one
    /// in which `fits` accepts the record.
    pub fn settle(
        &mut self,
        fits: impl Fn(&Self, Dialect) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let Header { dialect: own, line, named, text, .. } = &self.header;
        let mut dialects = Dialect::all_in(&self.record, named);
        let may_differ = is_comment(text) || own.is_spaced();
        let is_kept = *line > 0
            && !(is_comment(text) && own.is_spaced())
            && self.record.contains(&own.delimiter);
        dialects.splice(..0, is_kept.then_some(*own));
        let likeliest = dialects.first().copied().unwrap_or(*own);
        // A name may hold a space or a comma by chance, but not a tab.
        let is_certain = is_kept && !may_differ || likeliest.delimiter == b'\t';
        dialects.truncate(if is_certain { 1 } else { usize::MAX });
        let dialect = dialects.into_iter().find(|&dialect| fits(self, dialect).is_ok());
        fits(self, dialect.unwrap_or(likeliest))?;
        self.first = Some((dialect.unwrap_or(likeliest), self.record.clone()));
        Ok(())
    }

    /// The record's fields, one for each title. Empty fields and titles at the end are a
    /// spreadsheet's padding, and need not match.
    fn fields(&self, dialect: Dialect) -> Result<Vec<Field<'_>>, Fault> {
        let (mut fields, titles) = (self.split(dialect), &self.header.titles);
        while fields.len() > titles.len() && fields.pop_if(|field| field.is_empty()).is_some() {}
        if titles.get(fields.len()..).is_some_and(|rest| rest.iter().all(|title| title.is_empty()))
        {
            fields.resize(titles.len(), Field::default());
            return Ok(fields);
        }
        let found = plural(fields.len(), "field");
        Err(fault!("the row has {found}, and the header has {}", titles.len()))
    }

    /// The fields of the record. None for a comment, a row of totals or the header again.
    pub fn row(&mut self, input: &mut Input) -> Result<Option<Vec<Field<'_>>>, Fault> {
        if self.header.is_repeated_by(&self.record) {
            return Ok(None);
        }
        if self.is_comment() {
            self.skip_comment(input);
            return Ok(None);
        }
        if !self.has_rows() {
            self.settle(|rows, dialect| rows.fields(dialect).map(drop))
                .map_err(|cause| self.line().fault(cause))?;
        }
        let fields = self.fields(self.dialect()).map_err(|cause| self.line().fault(cause))?;
        let label = fields.iter().position(|field| !field.is_empty());
        let label = label.filter(|&column| Some(column) != self.series);
        Ok((!label.is_some_and(|column| self.leaves_out(&fields[column], input))).then_some(fields))
    }

    /// Whether a row with this name is a row of totals, and is to be left out. Such a row gets a
    /// note, and so does a row of averages, which is kept.
    pub fn leaves_out(&self, name: &[u8], input: &mut Input) -> bool {
        const AVERAGES: [&str; 5] = ["average", "mean", "median", "gemiddeld", "gemiddelde"];
        let is_total = names_a_total(name);
        let is_in = |(dialect, row): &(Dialect, Vec<u8>)| {
            self.header.split(row, *dialect).contains(&name.into())
        };
        let sums_up = (is_total
            || AVERAGES.iter().any(|word| name.eq_ignore_ascii_case(word.as_bytes())))
            && !self.first.as_ref().is_none_or(is_in);
        if sums_up && !self.is_sample {
            let fate = if is_total {
                "is taken for a row of totals, and left out"
            } else {
                "may sum up the other rows, but is kept"
            };
            input.note(self.line().fault(fault!("{} {fate}", excerpt(name))));
        }
        sums_up && is_total
    }

    /// The next `count` rows, which stay in the input. A fault ends the sample, and is met again
    /// when its line is read for good.
    pub fn sample(&self, input: &mut Input, count: usize) -> Vec<Vec<Field<'static>>> {
        let (mut rows, mut sample) = (Self { is_sample: true, ..self.clone() }, Vec::new());
        let owned = |row: Vec<Field>| row.iter().map(|field| field.to_vec().into()).collect();
        input.look_ahead(|ahead| {
            // Comments are held in memory too.
            let last_line = ahead.lines_read() + MOST_LINES_IN_RECORD as u64;
            while sample.len() < count
                && ahead.lines_read() < last_line
                && rows.advance(ahead, Wait::Yes) == Ok(true)
                && let Ok(row) = rows.row(ahead)
            {
                sample.extend(row.map(owned));
            }
        });
        sample
    }

    /// A reader for the numbers of each of `columns`, set up from a sample of the rows.
    ///
    /// If a column does not show which separator is decimal, the other columns decide. If none
    /// does, and commas separate the fields, a comma in a number is taken to group thousands.
    pub fn numbers(&self, input: &mut Input, columns: &[usize]) -> Vec<Numbers> {
        let (mut each, mut all) = (vec![Numbers::default(); columns.len()], Numbers::default());
        for row in self.sample(input, SAMPLE_SIZE) {
            for (numbers, field) in
                each.iter_mut().zip(columns.iter().filter_map(|&at| row.get(at)))
            {
                numbers.learn(field);
                all.learn(field);
            }
        }
        let commas_group = self.header.dialect.delimiter == b',';
        each.into_iter().map(|numbers| numbers.beside(&all, commas_group)).collect()
    }
}
