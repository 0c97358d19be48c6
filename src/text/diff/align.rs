//! Pairs the rows of two streams, so that one lost row is one difference and not the start of many.
//!
//! Each row has a *key*. While the next rows of both sides have the same key, they are a pair.
//! Where they do not, a window of rows is read from each side, and the longest common sequence of
//! keys pairs most of them. The rows in between are paired if they are alike:
//!
//! ```text
//! expected    A  B  C  D  -  E
//! actual      A  -  C  d  X  E      B is lost, D has changed, and X is extra
//! ```
//!
//! A key that is left over on both sides belongs to a row that has moved.

use std::collections::VecDeque;

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput};

use super::Side;
use crate::text::Fault;

/// A longer run of lost or extra rows is not recognised as such.
const WINDOW_ROWS: usize = 4096;
const WINDOW_BYTES: usize = 16 << 20;

/// How many rows ahead a changed row is looked for, among rows that have no partner.
const LOOK_AHEAD: usize = 8;

pub trait Row {
    /// A hash of what identifies the row.
    fn key(&self) -> u64;

    /// About how much memory the row takes.
    fn bytes(&self) -> usize;
}

/// Two streams of rows, and what to do with their pairs.
pub trait Streams {
    type Row: Row;

    fn read(&mut self, side: Side) -> Result<Option<Self::Row>, Fault>;

    /// Whether two rows with different keys may be the same row, with a mistake in it.
    fn are_alike(&self, expected: &Self::Row, actual: &Self::Row) -> bool;

    /// Compares two rows that stand in the same place. They need not be alike.
    fn pair(&mut self, expected: &Self::Row, actual: &Self::Row) -> Result<(), Fault>;

    /// Takes a row that stands in another place. It is then compared with [`pair`](Self::pair).
    fn moved(&mut self, expected: &Self::Row, actual: &Self::Row) -> Result<(), Fault>;

    /// Takes a row that only `side` has.
    fn alone(&mut self, side: Side, row: &Self::Row) -> Result<(), Fault>;

    /// Is called whenever all rows that were read have been dealt with. It may skip rows that are
    /// the same on both sides.
    fn skip_identical(&mut self) -> Result<(), Fault> {
        Ok(())
    }
}

/// The rows of one side that have been read and not yet dealt with.
struct Queue<R> {
    side: Side,
    rows: VecDeque<R>,
    has_ended: bool,
}

impl<R: Row> Queue<R> {
    fn new(side: Side) -> Self {
        Self { side, rows: VecDeque::new(), has_ended: false }
    }

    fn fill(&mut self, count: usize, streams: &mut impl Streams<Row = R>) -> Result<(), Fault> {
        let mut bytes = 0;
        while self.rows.len() < count && bytes < WINDOW_BYTES && !self.has_ended {
            let row = streams.read(self.side)?;
            self.has_ended = row.is_none();
            bytes += row.as_ref().map_or(0, R::bytes);
            self.rows.extend(row);
        }
        Ok(())
    }
}

/// Reads both streams to their ends.
pub fn run<S: Streams>(streams: &mut S) -> Result<(), Fault> {
    let (mut expected, mut actual) = (Queue::new(Side::Expected), Queue::new(Side::Actual));
    loop {
        if expected.rows.is_empty() && actual.rows.is_empty() {
            streams.skip_identical()?;
        }
        expected.fill(1, streams)?;
        actual.fill(1, streams)?;
        let [from_expected, from_actual] = match (expected.rows.front(), actual.rows.front()) {
            (None, None) => return Ok(()),
            (Some(row), None) => streams.alone(Side::Expected, row).map(|()| [1, 0])?,
            (None, Some(row)) => streams.alone(Side::Actual, row).map(|()| [0, 1])?,
            (Some(left), Some(right)) if left.key() == right.key() => {
                streams.pair(left, right).map(|()| [1, 1])?
            }
            (Some(_), Some(_)) => {
                expected.fill(WINDOW_ROWS, streams)?;
                actual.fill(WINDOW_ROWS, streams)?;
                pair_windows(streams, &mut expected.rows, &mut actual.rows)?
            }
        };
        expected.rows.drain(..from_expected);
        actual.rows.drain(..from_actual);
    }
}

/// Deals with the rows up to the last pair of equal keys, since the partners of later rows may not
/// have been read yet. If no keys are equal, it deals with all rows. Returns how many of each side.
fn pair_windows<S: Streams>(
    streams: &mut S,
    expected: &mut VecDeque<S::Row>,
    actual: &mut VecDeque<S::Row>,
) -> Result<[usize; 2], Fault> {
    let mut keys = InternedInput::default();
    keys.update_before(expected.iter().map(Row::key));
    keys.update_after(actual.iter().map(Row::key));
    let diff = Diff::compute(Algorithm::Myers, &keys);
    if take_moved(streams, &diff, expected, actual)? {
        return Ok([0, 0]);
    }
    let (expected, actual) = (&*expected.make_contiguous(), &*actual.make_contiguous());
    let [mut left, mut right] = [0, 0];
    for hunk in diff.hunks() {
        while left < hunk.before.start as usize {
            streams.pair(&expected[left], &actual[right])?;
            [left, right] = [left + 1, right + 1];
        }
        let ends = [hunk.before.end as usize, hunk.after.end as usize];
        if ends == [expected.len(), actual.len()] && [left, right] != [0, 0] {
            break;
        }
        pair_unmatched(streams, &expected[left..ends[0]], &actual[right..ends[1]])?;
        [left, right] = ends;
    }
    Ok([left, right])
}

/// Deals with the rows that have moved, and takes them out. Returns whether there were any.
fn take_moved<S: Streams>(
    streams: &mut S,
    diff: &Diff,
    expected: &mut VecDeque<S::Row>,
    actual: &mut VecDeque<S::Row>,
) -> Result<bool, Fault> {
    let mut left_over = HashMap::<u64, VecDeque<usize>>::default();
    for at in (0..expected.len()).filter(|&at| diff.is_removed(at as u32)) {
        left_over.entry(expected[at].key()).or_default().push_back(at);
    }
    let mut has_moved = [vec![false; expected.len()], vec![false; actual.len()]];
    for to in (0..actual.len()).filter(|&at| diff.is_added(at as u32)) {
        let Some(from) = left_over.get_mut(&actual[to].key()).and_then(VecDeque::pop_front) else {
            continue;
        };
        streams.moved(&expected[from], &actual[to])?;
        streams.pair(&expected[from], &actual[to])?;
        (has_moved[0][from], has_moved[1][to]) = (true, true);
    }
    for (rows, has_moved) in [expected, actual].into_iter().zip(&has_moved) {
        let mut has_moved = has_moved.iter();
        rows.retain(|_| has_moved.next() == Some(&false));
    }
    Ok(has_moved[0].contains(&true))
}

/// Pairs rows in order. Only if a row is like a later one of the other side are the rows before that
/// one left without a partner.
fn pair_unmatched<S: Streams>(
    streams: &mut S,
    mut expected: &[S::Row],
    mut actual: &[S::Row],
) -> Result<(), Fault> {
    while let ([left, later_left @ ..], [right, later_right @ ..]) = (expected, actual) {
        let is_pair = streams.are_alike(left, right);
        if !is_pair && later_left.iter().take(LOOK_AHEAD).any(|row| streams.are_alike(row, right)) {
            streams.alone(Side::Expected, left)?;
            expected = later_left;
        } else if !is_pair
            && later_right.iter().take(LOOK_AHEAD).any(|row| streams.are_alike(left, row))
        {
            streams.alone(Side::Actual, right)?;
            actual = later_right;
        } else {
            streams.pair(left, right)?;
            (expected, actual) = (later_left, later_right);
        }
    }
    expected.iter().try_for_each(|row| streams.alone(Side::Expected, row))?;
    actual.iter().try_for_each(|row| streams.alone(Side::Actual, row))
}
