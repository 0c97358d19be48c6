//! The fast path, for lines without quotes that need no repair.
//!
//! One SIMD pass lists the delimiters of a whole block. A line's fields are then known without
//! looking at its bytes: those before Genres by counting from the left, those after it from the
//! right. Every typed field is still checked. This path never calls a row bad: a line that it is
//! not sure of goes to the general reader.

mod genres;
mod index;
mod memo;
mod plan;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16};

use self::genres::Genres;
use self::index::{Index, LineEnd, MOST_TOKENS};
use self::memo::Memo;
pub use self::plan::Plan;
use self::plan::{Piece, Shape, Slot, Word};
use super::date::{self, Year};
use super::doubts::Doubts;
use super::edits::approve::Failures;
use super::edits::free;
use super::rating::{Grade, Rating};
use super::record::{RecordReader, Rest};
use super::rows::{Edited, Job};
use super::split;
use super::values::{self, Price};
use crate::text::Buffer;

/// Fields are looked at and copied through a window of this many bytes.
const WINDOW: usize = 64;

/// Offsets in a line are bytes. A longer line goes to the general reader.
const LONGEST_LINE: usize = u8::MAX as usize;

/// A line and what follows it. No offset or length can lead out of this, so none is checked.
type Reach = [u8; 2 * LONGEST_LINE + WINDOW];

#[cfg(test)]
thread_local! {
    /// So that a test can tell that this path was taken.
    pub static ROWS_TAKEN: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// A thread's working memory.
#[derive(Default)]
pub struct FastPath {
    index: Index,
    memos: Memos,
}

#[derive(Default)]
struct Memos {
    /// Each grade, and whether it was a word already.
    grades: Memo<(Grade, bool)>,
    prices: Memo<Price>,
}

/// A line whose tokens are known.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a Reach,
    /// The line's part of [`Index::starts`].
    starts: &'a [u8; MOST_TOKENS],
    shape: &'a Shape,
}

/// A field, and a window that starts with it.
struct Field<'a> {
    bytes: &'a [u8],
    window: &'a [u8; WINDOW],
}

impl<'a> Line<'a> {
    /// The offset and the length of a field.
    #[inline(always)]
    fn span(self, slot: Slot) -> (usize, usize) {
        let start = self.starts[usize::from(slot.start)];
        let next = self.starts[usize::from(slot.next)];
        (start.wrapping_sub(self.starts[0]).into(), next.wrapping_sub(start).wrapping_sub(1).into())
    }

    #[inline(always)]
    fn field(self, slot: Slot) -> Field<'a> {
        let (start, length) = self.span(slot);
        let window = self.text[start..].first_chunk().expect("a window is within reach");
        Field { bytes: &self.text[start..start + length], window }
    }
}

struct Facts<S: Simd> {
    grade: Grade,
    was_worded: bool,
    price: Price,
    year: Year,
    genres: Option<Genres<S>>,
}

impl FastPath {
    /// Takes the records of `text`, and returns where the first one starts that may go on beyond.
    pub fn take_all(
        &mut self,
        plan: &Plan,
        job: &Job,
        reader: &mut RecordReader,
        text: &[u8],
        result: &mut Edited,
    ) -> usize {
        dispatch!(plan.level, simd => self.take_all_with(simd, plan, job, reader, text, result))
    }

    #[inline(always)]
    fn take_all_with<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        job: &Job,
        reader: &mut RecordReader,
        text: &[u8],
        result: &mut Edited,
    ) -> usize {
        let Self { index, memos } = self;
        let lines = index.build(simd, text, job.header.dialect.delimiter, &plan.hazards);
        // The last lines are read from a padded copy.
        let tail_start = text.len().saturating_sub(size_of::<Reach>());
        let mut tail = [0; 2 * size_of::<Reach>()];
        tail[..text.len() - tail_start].copy_from_slice(&text[tail_start..]);

        let (mut previous, mut hazard, mut taken) = (LineEnd::default(), 0, 0);
        for &line_end in &index.line_ends[..lines] {
            let (start, end) = (previous.offset as usize, line_end.offset as usize);
            let starts = index.starts[previous.entry as usize..].first_chunk();
            let tokens = (line_end.entry - previous.entry) as usize;
            previous = line_end;
            let mut is_plain = end - start <= LONGEST_LINE;
            while (index.hazards[hazard] as usize) < end {
                (hazard, is_plain) = (hazard + 1, false);
            }
            if start < taken {
                continue;
            }
            let surplus = tokens.wrapping_sub(job.header.roles.len());
            let reach =
                if start < tail_start { &text[start..] } else { &tail[start - tail_start..] };
            if is_plain
                && let (Some(text), Some(starts), Some(shape)) =
                    (reach.first_chunk(), starts, plan.shapes.get(surplus))
                && let line = (Line { text, starts, shape })
                && let Some(facts) = inspect(simd, job, line, memos, &result.doubts)
            {
                edit(simd, plan, job, line, &facts, result);
                #[cfg(test)]
                ROWS_TAKEN.set(ROWS_TAKEN.get() + 1);
                continue;
            }
            match job.take_record(reader, text, start, Rest::MayFollow, result) {
                Some(next) => taken = next,
                None => return start,
            }
        }
        text.len()
    }
}

/// Checks the typed fields. None if one is not of the usual kind.
#[inline(always)]
fn inspect<S: Simd>(
    simd: S,
    job: &Job,
    line: Line,
    memos: &mut Memos,
    doubts: &Doubts,
) -> Option<Facts<S>> {
    let (start, length) = line.span(line.shape.date);
    let (up_to_date, date) = (&line.text[..start + length], &line.text[start..start + length]);
    let year = match up_to_date.last_chunk().and_then(|tail| date::classic_year(tail, length)) {
        Some(year) => year,
        None if date != date.trim_ascii_end() => return None,
        // The first date of each kind is for the general reader to take note of.
        None => date::in_three_parts(date).filter(|it| doubts.has_met(it.place))?.year,
    };
    let mut facts = Facts {
        grade: Grade::Unrated,
        was_worded: false,
        price: Price::Missing,
        year,
        genres: None,
    };
    if let Some((slot, role)) = line.shape.rating {
        let Field { bytes, window } = line.field(slot);
        let grade = |bytes: &[u8]| {
            let rating = split::rating(role, bytes)?;
            Some((Grade::of(rating, job.edits.threshold), matches!(rating, Rating::Graded(_))))
        };
        (facts.grade, facts.was_worded) = memos.grades.get(bytes, window, grade)?;
    }
    if let Some(slot) = line.shape.price {
        let Field { bytes, window } = line.field(slot);
        facts.price = memos.prices.get(bytes, window, values::price)?;
    }
    if let Some(slot) = line.shape.size {
        let Field { bytes, window } = line.field(slot);
        let digits = (u8x16::from_slice(simd, &window[..16]) - b'0').simd_le(u8x16::splat(simd, 9));
        if (digits.to_bitmask().trailing_ones() as usize) < bytes.len() && !values::is_size(bytes) {
            return None;
        }
    }
    if let Some(slot) = line.shape.genres {
        let Field { bytes, window } = line.field(slot);
        facts.genres = Some(Genres::new(simd, window, bytes.len())?);
    }
    Some(facts)
}

#[inline(always)]
fn edit<S: Simd>(
    simd: S,
    plan: &Plan,
    job: &Job,
    line: Line,
    facts: &Facts<S>,
    result: &mut Edited,
) {
    result.tally.worded += u64::from(facts.was_worded);
    if let Some(genres) = facts.genres {
        job.meet_genres(
            &mut result.tally,
            #[inline(always)]
            |wanted| genres.includes(simd, wanted),
        );
    }
    if job.keeps_only_free && !free::keeps(facts.price) {
        return result.tally.drop_row(facts.price);
    }
    let failures = match facts.genres {
        Some(genres) if job.approves_by.is_some() => job.edits.criteria.judge(
            facts.grade,
            Some(facts.year),
            #[inline(always)]
            |wanted| genres.includes(simd, wanted),
            job.edits.detail,
        ),
        _ => Failures::default(),
    };
    result.tally.keep_row(facts.grade, failures);
    let [verdict, reasons] = &plan.verdicts[usize::from(failures.0 % 8)];
    write(
        line,
        [&plan.grades[facts.grade as usize], verdict, reasons],
        job.layout.delimiter,
        &mut result.buffer,
    );
}

#[inline(always)]
fn write(line: Line, [grade, verdict, reasons]: [&Word; 3], delimiter: u8, buffer: &mut Buffer) {
    // The words make a row a little longer than its line, but never this long.
    const LIMIT: usize = 512;
    buffer.make_room(2 * LIMIT);
    let row = &mut buffer.bytes[buffer.length..][..2 * LIMIT];
    let mut cursor = 0;
    for &piece in &line.shape.output {
        let room = &mut row[cursor % LIMIT..][..LIMIT];
        let length = match piece {
            Piece::Field(slot) => {
                let Field { bytes, window } = line.field(slot);
                room[..WINDOW].copy_from_slice(window);
                if bytes.len() > WINDOW {
                    room[..bytes.len()].copy_from_slice(bytes);
                }
                bytes.len()
            }
            Piece::Grade => put_word(room, grade),
            Piece::Approval => put_word(room, verdict),
            Piece::Reasons => put_word(room, reasons),
        };
        room[length] = delimiter;
        cursor += length + 1;
    }
    row[cursor - 1] = b'\n';
    buffer.length += cursor;
}

#[inline(always)]
fn put_word(room: &mut [u8], word: &Word) -> usize {
    room[..word.padded.len()].copy_from_slice(&word.padded);
    word.length.into()
}
