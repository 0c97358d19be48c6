//! Compares a table of `birds` with the expected one, for `birds diff`.
//!
//! Columns are matched by their titles, flights by their names, and the rows of a flight by their
//! times. For each flight:
//!
//! ```text
//! skip the lines that are the same in both tables
//! read the rest of the expected flight
//! let the `finder` get the actual rows with the same names
//! list the figures that differ, with the cause that `mistakes` finds for the whole flight
//! ```

mod finder;
mod mistakes;
mod table;

use std::cell::LazyCell;

use bstr::ByteSlice;

use self::finder::{Finder, Wanted};
use self::mistakes::Flight;
use self::table::{Figure, NAME_TITLES, Row, TIME_TITLE, Table};
use crate::text::diff::{Difference, Differences, NA, Side, skip_identical_lines};
use crate::text::{Fault, Input};

/// A flight with more rows is compared in pieces.
const LONGEST_PIECE: usize = 10_000;

/// This much of the skipped text is kept, to find the start of a flight that turns out to be wrong.
const SKIPPED_BYTES_KEPT: usize = 256 << 10;

/// How far two numbers may be apart, if they differ in the digits that both have.
#[derive(Clone, Copy)]
pub enum Tolerance {
    Absolute(f64),
    /// A share of the expected number.
    Relative(f64),
}

impl Tolerance {
    fn accepts(self, expected: &Figure, actual: &Figure) -> bool {
        let Some((right, found)) = expected.number.zip(actual.number) else {
            return expected.is_same_word(actual);
        };
        let allowed = match self {
            Self::Absolute(amount) => amount,
            Self::Relative(share) => share * right.value.abs(),
        };
        // Without the factor, 1.01 would not be within 0.01 of 1, as floats.
        right.agrees_with(found) || (right.value - found.value).abs() <= allowed * (1.0 + 1e-9)
    }
}

pub fn compare(
    [expected, actual]: [Input; 2],
    tolerance: Tolerance,
    differences: &mut Differences,
) -> Result<(), Fault> {
    let mut expected = Table::open(expected, None)?;
    let mut actual = Table::open(actual, Some(&expected))?;
    for (side, table, other) in
        [(Side::Expected, &expected, &actual), (Side::Actual, &actual, &expected)]
    {
        for title in
            table.titles.iter().filter(|title| !title.is_empty() && !other.titles.contains(title))
        {
            differences.add(|| Difference::new(["", "", NA, title], side.alone()))?;
        }
    }
    let is_shared = |title: &str| {
        [&expected, &actual].iter().all(|table| table.titles.iter().any(|own| own == title))
    };
    let names = NAME_TITLES.map(|title| is_shared(title).then_some(title));
    let is_figure = |title: &&String| {
        !title.is_empty() && is_shared(title) && !NAME_TITLES.contains(&title.as_str())
    };
    let mut titles = Vec::from_iter(expected.titles.iter().filter(is_figure).cloned());
    titles.sort_by_key(|title| title != TIME_TITLE);
    for table in [&mut expected, &mut actual] {
        table.select(names, &titles);
        table.advance()?;
    }
    Comparison {
        expected,
        actual: Finder::new(actual),
        titles,
        tolerance,
        differences,
        skipped: Vec::new(),
    }
    .run()
}

struct Comparison<'a, 'b> {
    expected: Table,
    actual: Finder,
    /// The titles of the figures.
    titles: Vec<String>,
    tolerance: Tolerance,
    differences: &'a mut Differences<'b>,
    /// The last of the lines that have just been skipped.
    skipped: Vec<u8>,
}

impl Comparison<'_, '_> {
    fn run(mut self) -> Result<(), Fault> {
        loop {
            self.skip_identical()?;
            let Some(first) = self.expected.advance()? else { break };
            let before = self.skipped_rows_before(&first);
            let mut rows = vec![first];
            let goes_on = |table: &Table, rows: &[Row]| {
                table.next.as_ref().is_some_and(|next| next.continues(&rows[rows.len() - 1]))
            };
            while rows.len() < LONGEST_PIECE && goes_on(&self.expected, &rows) {
                rows.extend(self.expected.advance()?);
            }
            let wanted = Wanted {
                rows: &rows,
                goes_on: goes_on(&self.expected, &rows),
                rows_before: before.len(),
            };
            let found = self.actual.find(&wanted)?;
            self.compare_flight(&before, &rows, &found)?;
            let overdue = self.actual.take_overdue();
            overdue
                .chunk_by(|row, next| next.continues(row))
                .try_for_each(|rows| self.alone(Side::Actual, rows))?;
        }
        let waiting = self.actual.take_waiting(usize::MAX);
        waiting
            .chunk_by(|row, next| next.continues(row))
            .try_for_each(|rows| self.alone(Side::Actual, rows))?;
        let mut is_in_extra_flight = false;
        while let Some(row) = self.actual.table.advance()? {
            if !is_in_extra_flight {
                self.alone(Side::Actual, std::slice::from_ref(&row))?;
            }
            let goes_on = self.actual.table.next.as_ref().is_some_and(|next| next.continues(&row));
            is_in_extra_flight = goes_on && (is_in_extra_flight || starts_flight(&row));
        }
        Ok(())
    }

    /// If both tables are about to give the same line, skips that and all identical lines after it.
    fn skip_identical(&mut self) -> Result<(), Fault> {
        self.skipped.clear();
        let (expected, actual) = (&mut self.expected, &self.actual.table);
        let is_identical = actual.next.is_some()
            && expected.next.as_ref().is_some_and(|next| !self.actual.is_holding(&next.names))
            && expected.rows.line().text == actual.rows.line().text
            && (&expected.titles, expected.rows.dialect())
                == (&actual.titles, actual.rows.dialect());
        if !is_identical {
            return Ok(());
        }
        let (actual, skipped) = (&mut self.actual.table, &mut self.skipped);
        skipped.extend([expected.rows.line().text, b"\n"].concat());
        let keep = |lines: &[u8]| {
            if skipped.len() > 2 * SKIPPED_BYTES_KEPT {
                skipped.drain(..skipped.len() - SKIPPED_BYTES_KEPT);
            }
            skipped.extend_from_slice(lines);
        };
        let (rows, count) = (&expected.rows, expected.titles.len());
        // Names seldom have line ends. The last line of one has too few fields, and its first an open quote.
        let is_record = |line: &[u8]| {
            rows.header.split(line, rows.dialect()).len() == count
                && line.iter().filter(|&&byte| byte == b'"').count() % 2 == 0
        };
        skip_identical_lines([&mut expected.input, &mut actual.input], is_record, keep)?;
        expected.advance().and_then(|_| actual.advance()).map(drop)
    }

    /// The skipped rows that belong to the same flight as `row`.
    fn skipped_rows_before(&mut self, row: &Row) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for line in self.skipped.lines().rev() {
            match self.expected.row_in(line) {
                Some(earlier) if rows.last().unwrap_or(row).continues(&earlier) => {
                    rows.push(earlier)
                }
                _ => break,
            }
        }
        rows.reverse();
        rows
    }

    /// `before` are the rows with which the flight starts in both tables.
    fn compare_flight(
        &mut self,
        before: &[Row],
        expected: &[Row],
        actual: &[Row],
    ) -> Result<(), Fault> {
        if actual.is_empty() {
            return self.alone(Side::Expected, expected);
        }
        let Self { titles, tolerance, differences, .. } = self;
        let flight = |rows| Flight { titles, rows: before.iter().chain(rows).collect() };
        let explanation = LazyCell::new(|| mistakes::explain(&flight(expected), &flight(actual)));
        // With as many rows on both sides, a wrong time is a wrong figure, and not a row that is lost.
        let is_in_step = expected.len() == actual.len();
        let (mut expected, mut actual) = (expected.iter().peekable(), actual.iter().peekable());
        loop {
            let is_early = |row: &&Row, other: Option<&&Row>| {
                other.is_none_or(|other| {
                    !is_in_step
                        && row.time < other.time
                        && !tolerance.accepts(&row.figures[0], &other.figures[0])
                })
            };
            if let Some(row) = expected.next_if(|row| is_early(row, actual.peek())) {
                differences.add(|| at(row, NA, Side::Expected.alone()))?;
            } else if let Some(row) = actual.next_if(|row| is_early(row, expected.peek())) {
                differences.add(|| at(row, NA, Side::Actual.alone()))?;
            } else if let Some((right, found)) = expected.next().zip(actual.next()) {
                let figures = titles.iter().zip(right.figures.iter().zip(&found.figures));
                for (title, (expected, actual)) in
                    figures.filter(|(_, (right, found))| !tolerance.accepts(right, found))
                {
                    let cause =
                        || explanation.as_ref().and_then(|explanation| explanation.of(title));
                    differences.add(|| {
                        at(right, title, [&expected.text, &actual.text]).because(cause())
                    })?;
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Lists rows of one flight that only `side` has. A whole flight is one difference.
    fn alone(&mut self, side: Side, rows: &[Row]) -> Result<(), Fault> {
        let [planet, bird] = rows[0].names.each_ref().map(|name| name.as_slice());
        if starts_flight(&rows[0]) {
            return self.differences.add(|| {
                Difference::new([planet, bird, NA.as_bytes(), NA.as_bytes()], side.alone())
            });
        }
        rows.iter().try_for_each(|row| self.differences.add(|| at(row, NA, side.alone())))
    }
}

fn starts_flight(row: &Row) -> bool {
    row.time.is_none_or(|time| time == 0.0)
}

fn at(row: &Row, column: &str, values: [impl AsRef<[u8]>; 2]) -> Difference {
    let time = row.time.map_or(NA.as_bytes(), |_| &row.figures[0].text);
    Difference::new([&row.names[0], &row.names[1], time, column.as_bytes()], values)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::text::diff::testing::{changes, check_skipping};

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn skipping_identical_lines_changes_nothing(samples in 6..30, changes in changes()) {
            let flight = |(bird, samples)| (0..samples).map(move |t| format!("Mars,{bird},{t},{t}1.5,{}.25\n", t * t));
            let birds = [("Kip", samples), ("\"Big\nRed\"", 3), ("Duck", samples)];
            let rows = Vec::from_iter(birds.into_iter().flat_map(flight));
            check_skipping("planet,bird,t,x,y\n", &rows, &changes, |inputs, differences| {
                compare(inputs, Tolerance::Absolute(0.0), differences)
            });
        }
    }
}
