//! Reads tables of birds and of planets, as people save them.
//!
//! A `form` goes through the lines. The `header` and any `prose` above the rows settle the columns
//! and their units, and each `row` is then read by those.

mod form;
mod header;
mod prose;
pub mod quantity;
mod record;
mod row;
#[cfg(test)]
mod tests;
mod title;
mod turned;
mod unit;

use std::collections::VecDeque;

use self::form::Form;
use self::header::{Header, LineKind};
use self::quantity::Quantity;
pub use self::record::Record;
use self::record::{Kind, MOST_QUANTITIES};
use self::turned::Turned;
use crate::text::fields::Separator;
use crate::text::{Fault, InFile, Input, Wait, fault, require};

pub const LONGEST_NAME: usize = 1000;
const LONGEST_LINE: usize = 64 << 10;

/// For a table that is held in memory.
pub const MOST_RECORDS: usize = 100_000;

pub struct Table<R> {
    input: Input,
    form: Form,
    /// The rest of a table that was read whole, since it has a column for each record.
    turned: VecDeque<R>,
}

impl<R: Record> Table<R> {
    pub fn new(input: Input) -> Self {
        Self { input, form: Form::new(R::KIND), turned: VecDeque::new() }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// None at the end, or if the next row is not at hand and `wait` forbids waiting. The first
    /// call may wait regardless.
    pub fn next_record(&mut self, wait: Wait) -> Result<Option<R>, Fault> {
        if self.input.lines_read() == 0
            && let Some(separator) =
                self.input.look_ahead(|ahead| turned::detect(ahead, R::KIND))?
        {
            self.read_turned(separator)?;
        } else if self.input.lines_read() == 0 && !R::KIND.is_streamed {
            self.input.look_ahead(|ahead| self.form.foresee::<R>(ahead))?;
        }
        let record =
            self.turned.pop_front().map_or_else(|| self.next_row(wait), |it| Ok(Some(it)))?;
        self.form.notes.drain(..).for_each(|note| self.input.note(note));
        if let Some(line) = self.form.prose.take() {
            self.input.monitor().pass_over(line, "a comment or a column");
        }
        Ok(record)
    }

    fn next_row(&mut self, wait: Wait) -> Result<Option<R>, Fault> {
        // Lines that are put back must leave no trace.
        let before = (wait == Wait::No).then(|| self.form.clone());
        let form = &mut self.form;
        let record = self.input.attempt(wait, |input| {
            while let Some(line) = input.next_line()? {
                if let Some(record) = form.read(line)? {
                    return Ok(Some(record));
                }
            }
            form.finish().map(|()| None)
        })?;
        if let Some(before) = before.filter(|_| record.is_none()) {
            self.form = before;
        }
        Ok(record)
    }

    fn read_turned(&mut self, separator: Separator) -> Result<(), Fault> {
        let Turned { titles, rows } = turned::read(&mut self.input, separator, R::KIND)?;
        titles.iter().for_each(|(line, text)| self.form.read_prose(*line, text));
        let mut rows =
            rows.into_iter().map(|cells| cells.into_iter().unzip::<_, _, Vec<_>, Vec<_>>());
        let (lines, fields) = rows.next().unwrap_or_default();
        let line = lines.get(1).copied().unwrap_or(1);
        let header = Header::of_fields(&fields, LineKind::Plain, true, R::KIND);
        let header = header
            .and_then(|it| it.ok_or_else(|| fault!("this table needs {}", R::KIND.required())));
        let header = header.map_err(|cause| Fault::at(line, cause))?;
        let columns = header.columns;
        self.form.begin(line, header);
        let rows: Vec<_> = rows.collect();
        rows.iter().for_each(|(_, fields)| self.form.learn(fields, columns));
        for (lines, fields) in rows {
            self.turned
                .extend(self.form.record::<R>(&fields, columns, |position| lines[position])?);
        }
        Ok(())
    }
}

/// All the rows of a table. An error names the file.
pub fn records<R: Record>(input: Input) -> impl Iterator<Item = Result<R, Fault>> {
    let mut table = Table::new(input);
    std::iter::from_fn(move || {
        table.next_record(Wait::Yes).in_file(table.input().name()).transpose()
    })
}

pub fn all_records<R: Record>(input: Input) -> Result<Vec<R>, Fault> {
    let name = input.name().to_owned();
    let all: Vec<R> = records(input).take(MOST_RECORDS + 1).collect::<Result<_, _>>()?;
    require!(all.len() <= MOST_RECORDS, "{name}: the table is limited to {MOST_RECORDS} rows");
    Ok(all)
}
