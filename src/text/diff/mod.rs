//! What the `diff` commands of all domains share: the list of [`Differences`], and two ways to keep
//! a pair of streams in step.
//!
//! A domain compares an *expected* input with an *actual* one, and adds a [`Difference`] for each
//! place in which they disagree. The command line turns those into a table.

pub mod align;
#[cfg(test)]
pub mod testing;

use bstr::{BString, ByteSlice};
use num_bigint::BigUint;

use super::{Fault, InFile, Input};

/// The field of a column that does not apply to a difference.
pub const NA: &str = "NA";

/// The note for a line of a table that is only text, such as a farewell.
pub const REMARK: &str = "this line is no row, and is not compared";

/// Whether a line has enough fields for a row, with any of the usual delimiters.
pub fn may_be_row(line: &[u8], column_count: usize) -> bool {
    b"\t,;|".iter().any(|&delimiter| line.split(|&byte| byte == delimiter).count() >= column_count)
}

/// One of the two inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Expected,
    Actual,
}

impl Side {
    /// The fields `expected` and `actual` for something that only this side has.
    pub fn alone(self) -> [&'static str; 2] {
        match self {
            Self::Expected => ["present", "absent"],
            Self::Actual => ["absent", "present"],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Where it is, and what each side has there, in the order of the domain's columns.
    pub fields: Vec<BString>,
    /// A mistake that would give the actual value.
    pub cause: Option<String>,
}

impl Difference {
    pub fn new<P: AsRef<[u8]>, V: AsRef<[u8]>>(
        place: impl IntoIterator<Item = P>,
        values: [V; 2],
    ) -> Self {
        let mut fields = Vec::from_iter(place.into_iter().map(|field| field.as_ref().into()));
        fields.extend(values.iter().map(|field| field.as_ref().into()));
        Self { fields, cause: None }
    }

    pub fn because(self, cause: Option<impl Into<String>>) -> Self {
        Self { cause: cause.map(Into::into), ..self }
    }
}

/// Counts the differences of one file, and passes the first of them on to be listed.
pub struct Differences<'a> {
    list: &'a mut dyn FnMut(Difference) -> Result<(), Fault>,
    /// How many more may be listed.
    room: usize,
    pub count: BigUint,
}

impl<'a> Differences<'a> {
    pub fn new(most: usize, list: &'a mut dyn FnMut(Difference) -> Result<(), Fault>) -> Self {
        Self { list, room: most, count: BigUint::ZERO }
    }

    /// `describe` is called only if the difference is listed.
    pub fn add(&mut self, describe: impl FnOnce() -> Difference) -> Result<(), Fault> {
        self.count += 1u8;
        let Some(room) = self.room.checked_sub(1) else { return Ok(()) };
        self.room = room;
        (self.list)(describe())
    }

    /// Adds `count` differences, of which `all` yields as many as are wanted for the list.
    pub fn add_many(
        &mut self,
        count: impl Into<BigUint>,
        all: impl Iterator<Item = Difference>,
    ) -> Result<(), Fault> {
        let total = &self.count + count.into();
        all.take(self.room).try_for_each(|difference| self.add(|| difference))?;
        self.count = total;
        Ok(())
    }

    pub fn room(&self) -> usize {
        self.room
    }
}

/// Skips the lines that are the same in both inputs, without parsing them, and shows them to
/// `skipped`. This is where two large tables spend nearly all their time.
///
/// Both inputs must be at the start of a record, and be written in the same way. A quoted field may
/// have line ends, so the skip ends after a line of which `is_record` says that it is a whole record.
pub fn skip_identical_lines(
    [first, second]: [&mut Input; 2],
    mut is_record: impl FnMut(&[u8]) -> bool,
    mut skipped: impl FnMut(&[u8]),
) -> Result<(), Fault> {
    const MOST_TRIED: usize = 8;
    loop {
        for input in [&mut *first, &mut *second] {
            input.peek_lines().map(drop).in_file(input.name())?;
        }
        let (text, other) = (first.peek_lines()?, second.peek_lines()?);
        let mut line_ends = text[..common_length(text, other)].rfind_iter("\n").take(MOST_TRIED);
        let line_before = |end: usize| text[..end].rsplit_str("\n").next().unwrap_or_default();
        let Some(end) = line_ends.find(|&end| is_record(line_before(end))) else { return Ok(()) };
        #[cfg(test)]
        if !testing::may_skip(end) {
            return Ok(());
        }
        skipped(&text[..=end]);
        first.skip_lines(end + 1);
        second.skip_lines(end + 1);
    }
}

/// The number of bytes with which two texts start alike.
fn common_length(first: &[u8], second: &[u8]) -> usize {
    const CHUNK: usize = 256;
    let chunks = first.chunks_exact(CHUNK).zip(second.chunks_exact(CHUNK));
    let start = CHUNK * chunks.take_while(|(first, second)| first == second).count();
    let bytes = first[start..].iter().zip(&second[start..]);
    start + bytes.take_while(|(first, second)| first == second).count()
}
