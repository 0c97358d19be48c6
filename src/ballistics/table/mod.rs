//! Reads tables of birds and of planets, as people save them.
//!
//! A header says what the `columns` are, and it or a `comment` says in which units. The `form` keeps
//! both, and makes a `record` of each `row`.

mod columns;
mod comment;
mod form;
pub mod quantity;
mod record;
mod row;
#[cfg(test)]
mod tests;
mod title;
mod turned;
mod unit;

use std::collections::VecDeque;

use self::columns::Columns;
use self::form::Form;
use self::quantity::Quantity;
use self::record::Kind;
pub use self::record::Record;
use crate::text::fields::is_comment;
use crate::text::numerals::Numbers;
use crate::text::table::{Dialect, Header, Rows, SAMPLE_SIZE, Verdict};
use crate::text::{Fault, InFile, Input, Wait, require};

pub const LONGEST_NAME: usize = 1000;
const LONGEST_LINE: usize = 64 << 10;

/// For a table that is held in memory.
pub const MOST_RECORDS: usize = 100_000;

pub struct Table<R> {
    input: Input,
    rows: Rows,
    form: Form,
    /// The rest of a table that was read whole, since it has a column for each record.
    turned: VecDeque<R>,
}

impl<R: Record> Table<R> {
    /// The columns of the `unused` quantities are not read, and may hold anything.
    pub fn new(input: Input, unused: Vec<&'static Quantity>) -> Self {
        let (rows, form) = (Rows::new(Header::assumed(&[""; 3])), Form::new(R::KIND, unused));
        Self { input, rows, form, turned: VecDeque::new() }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// None at the end, or if the next row is not at hand and `wait` forbids waiting. The first
    /// call may wait regardless.
    pub fn next_record(&mut self, wait: Wait) -> Result<Option<R>, Fault> {
        if self.input.lines_read() == 0 {
            self.read_head()?;
        }
        while self.turned.is_empty() && self.rows.advance(&mut self.input, wait)? {
            let line = self.rows.line().number;
            if let Some(record) = self.read_line().map_err(|cause| Fault::at(line, cause))? {
                return Ok(Some(record));
            }
        }
        if wait == Wait::Yes {
            self.form.finish()?;
        }
        Ok(self.turned.pop_front())
    }

    /// Reads the first header, if there is one, and the titles above it.
    fn read_head(&mut self) -> Result<(), Fault> {
        if let Some(records) = turned::read(&mut self.input, &mut self.form)? {
            self.turned = records;
            return Ok(());
        }
        let untitled = Columns::untitled(R::KIND);
        let judge = |header: &Header, _: &mut Input| match Columns::of(header, R::KIND) {
            Some(columns) => columns.map_or(Verdict::Perhaps(0), |_| Verdict::Surely(0)),
            None if is_comment(&header.text) => Verdict::No,
            None => row::fit(header.split(&header.text, header.dialect), header.dialect, &untitled)
                .map_or(Verdict::No, |_| Verdict::TooLate),
        };
        let Some(header) = Header::find(&mut self.input, Vec::new(), judge)? else { return Ok(()) };
        header.above.iter().for_each(|(line, text)| self.form.read_comment(*line, text));
        self.rows = Rows::under(header, &mut self.input)?;
        let columns = Columns::of(&self.rows.header, R::KIND).unwrap_or(Ok(untitled));
        self.form
            .begin(columns.map_err(|cause| Fault::at(self.rows.header.line, cause))?, &self.input);
        Ok(())
    }

    /// None for a line that holds no record, or a row of totals.
    fn read_line(&mut self) -> Result<Option<R>, Fault> {
        let line = self.rows.line();
        require!(
            line.text.len() <= LONGEST_LINE,
            "the line is longer than a table's limit of 64 KiB"
        );
        let mut dialects =
            (!self.rows.has_rows()).then(|| Dialect::all_in(line.text, &[])).into_iter().flatten();
        if dialects.any(|dialect| self.form.read_units(line.number, &self.rows.split(dialect))) {
            return Ok(None);
        }
        if self.rows.is_comment() {
            if !self.begin_another()? {
                self.form.read_comment(self.rows.line().number, self.rows.line().text);
                self.rows.skip_comment(&mut self.input);
            }
            return Ok(None);
        }
        let (line, settled) = (line.number, self.settle());
        match settled
            .and_then(|()| row::fields(&self.rows, self.rows.dialect(), &self.form.columns))
        {
            Ok(fields)
                if self.rows.leaves_out(&fields[self.form.columns.name], &mut self.input) =>
            {
                Ok(None)
            }
            Ok(fields) => self.form.record(&fields, &|_| line).map(Some),
            Err(cause) => self.begin_another()?.then_some(None).ok_or(cause),
        }
    }

    /// At the first row of a table: picks its dialect, and sees how the numbers ahead are written.
    fn settle(&mut self) -> Result<(), Fault> {
        let Self { input, rows, form, .. } = self;
        if rows.has_rows() {
            return Ok(());
        }
        rows.settle(|rows, dialect| row::fields(rows, dialect, &form.columns).map(drop))?;
        if !R::KIND.is_streamed {
            form.numbers =
                Numbers::default().beside(&Numbers::default(), rows.dialect().delimiter == b',');
            let mut ahead = rows.clone();
            input.look_ahead(|input| {
                while ahead.line().number < rows.line().number + SAMPLE_SIZE as u64
                    && ahead.advance(input, Wait::Yes) == Ok(true)
                {
                    row::fields(&ahead, ahead.dialect(), &form.columns)
                        .iter()
                        .for_each(|fields| form.learn(fields));
                }
            });
        }
        Ok(())
    }

    /// Starts a new table if the line is a header, as it is where files were joined.
    fn begin_another(&mut self) -> Result<bool, Fault> {
        let readings = Header::readings(self.rows.line(), &self.rows.header.named);
        let found = readings.filter_map(|header| Some((Columns::of(&header, R::KIND)?, header)));
        let Some((columns, header)) = found.min_by_key(|(columns, _)| columns.is_err()) else {
            return Ok(false);
        };
        self.form.begin(columns?, &self.input);
        self.rows = Rows::new(header);
        Ok(true)
    }
}

/// All the rows of a table. An error names the file.
pub fn records<R: Record>(
    input: Input,
    unused: Vec<&'static Quantity>,
) -> impl Iterator<Item = Result<R, Fault>> {
    let mut table = Table::new(input, unused);
    std::iter::from_fn(move || {
        table.next_record(Wait::Yes).in_file(table.input().name()).transpose()
    })
}

pub fn all_records<R: Record>(
    input: Input,
    unused: Vec<&'static Quantity>,
) -> Result<Vec<R>, Fault> {
    let name = input.name().to_owned();
    let all: Vec<R> = records(input, unused).take(MOST_RECORDS + 1).collect::<Result<_, _>>()?;
    require!(all.len() <= MOST_RECORDS, "{name}: the table is limited to {MOST_RECORDS} rows");
    Ok(all)
}
