//! Finds the actual rows of each expected flight by its names. Another program may loop over the
//! planets and birds in another order, so rows that come too early wait in memory.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::table::{Names, Row, Table};
use crate::text::Fault;

/// At most this much memory holds waiting rows. A row that has waited while as much was compared is
/// extra.
const MOST_WAITING_BYTES: usize = 32 << 20;

/// What is known of the flight that is looked for.
pub struct Wanted<'a> {
    /// The expected rows.
    pub rows: &'a [Row],
    /// Whether the flight goes on after these rows.
    pub goes_on: bool,
    /// How many rows of this flight the actual table has just had.
    pub rows_before: usize,
}

struct Waiting {
    /// How many bytes had been compared when the first row came.
    since: usize,
    rows: VecDeque<Row>,
}

pub struct Finder {
    pub table: Table,
    waiting: HashMap<Names, Waiting>,
    waiting_bytes: usize,
    compared_bytes: usize,
    /// The value of `compared_bytes` when the waiting rows were last cleared out.
    last_clearing: usize,
    /// Whether a flight has gone on after rows of other flights.
    mixes_flights: bool,
}

impl Finder {
    pub fn new(table: Table) -> Self {
        Self {
            table,
            waiting: HashMap::default(),
            waiting_bytes: 0,
            compared_bytes: 0,
            last_clearing: 0,
            mixes_flights: false,
        }
    }

    pub fn is_holding(&self, names: &Names) -> bool {
        self.waiting.contains_key(names)
    }

    /// The actual rows of a flight. There are none if it is missing.
    pub fn find(&mut self, wanted: &Wanted) -> Result<Vec<Row>, Fault> {
        let (first, last) = (&wanted.rows[0], &wanted.rows[wanted.rows.len() - 1]);
        self.compared_bytes += wanted.rows.iter().map(Row::bytes).sum::<usize>();
        let belongs = |row: &Row, found: &[Row]| {
            // A long flight comes in pieces, and a later row is left for the next piece. If hardly any
            // rows have been found, though, all times are wrong and cannot be relied on.
            let is_too_late =
                wanted.goes_on && row.time > last.time && found.len() >= wanted.rows.len() / 2;
            row.names == first.names
                && found.last().is_none_or(|previous| row.continues(previous))
                && found.len() < super::LONGEST_PIECE * 2
                && !is_too_late
        };
        let mut found = Vec::new();
        if let Some(Waiting { rows, .. }) = self.waiting.get_mut(&first.names) {
            while let Some(row) = rows.pop_front_if(|row| belongs(row, &found)) {
                self.waiting_bytes -= row.bytes();
                found.push(row);
            }
            if !rows.is_empty() {
                return Ok(found);
            }
            self.waiting.remove(&first.names);
        }
        // Where rows of one flight follow each other, the flight ends with them. Only a table that
        // mixes its flights, time by time, has to be searched for more.
        let mut adjacent_rows = wanted.rows_before;
        while let Some(next) = &self.table.next {
            let is_found = belongs(next, &found);
            let has_ended =
                adjacent_rows > 1 && !self.mixes_flights || found.len() >= wanted.rows.len();
            if !is_found && (has_ended || self.waiting_bytes > MOST_WAITING_BYTES) {
                break;
            }
            self.mixes_flights |= is_found && adjacent_rows == 0 && !found.is_empty();
            adjacent_rows = if is_found { adjacent_rows + 1 } else { 0 };
            match self.table.advance()? {
                Some(row) if is_found => found.push(row),
                row => row.into_iter().for_each(|row| self.keep_waiting(row)),
            }
        }
        Ok(found)
    }

    fn keep_waiting(&mut self, row: Row) {
        self.waiting_bytes += row.bytes();
        let new = || Waiting { since: self.compared_bytes, rows: VecDeque::new() };
        self.waiting.entry(row.names.clone()).or_insert_with(new).rows.push_back(row);
    }

    /// Gives up on the rows that have waited too long, and returns them.
    pub fn take_overdue(&mut self) -> Vec<Row> {
        if self.compared_bytes - self.last_clearing < MOST_WAITING_BYTES {
            return Vec::new();
        }
        let overdue = std::mem::replace(&mut self.last_clearing, self.compared_bytes);
        self.take_waiting(overdue)
    }

    /// Returns the rows that came when at most `until` bytes had been compared, flight by flight.
    pub fn take_waiting(&mut self, until: usize) -> Vec<Row> {
        let mut flights =
            Vec::from_iter(self.waiting.extract_if(|_, waiting| waiting.since <= until));
        flights.sort_by_key(|(_, waiting)| waiting.rows[0].line);
        let rows = Vec::from_iter(flights.into_iter().flat_map(|(_, waiting)| waiting.rows));
        self.waiting_bytes -= rows.iter().map(Row::bytes).sum::<usize>();
        rows
    }
}
