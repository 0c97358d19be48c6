//! The fast path, for lines without quotes that need no repair.
//!
//! One SIMD pass lists the delimiters of a whole block. A line's fields are then known without
//! looking at its bytes: those before Genres by counting from the left, those after it from the
//! right. Every typed field is still checked. This path never calls a row bad: a line that it is
//! not sure of goes to the careful reader.

mod index;
mod memo;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use self::index::Index;
use self::memo::Memo;
use super::careful::{Careful, Rest};
use super::date::{self, Year};
use super::edits::rate::Grade;
use super::edits::{Source, approve, free};
use super::header::Role;
use super::rows::{FORMULA_MARKS, Job, Yield};
use super::split;
use super::values::{self, Price};

/// Fields are looked at and copied through a window of this many bytes.
const WINDOW: usize = 64;

/// What the fast path needs to know about a job.
pub struct Plan {
    level: Level,
    columns: usize,
    /// The columns from this one on are counted from the right.
    pivot: usize,
    /// Whether surplus tokens can only belong to Genres, and need no quotes in the output.
    takes_surplus: bool,
    hazards: Vec<u8>,
    rating: Option<(usize, Role)>,
    price: Option<usize>,
    size: Option<usize>,
    genres: Option<usize>,
    date: Option<usize>,
    sources: Vec<Source>,
    /// Each word that an edit writes, padded, and its length.
    grades: [([u8; 8], usize); 4],
    approvals: [([u8; 8], usize); 2],
}

impl Plan {
    /// None if no line of this job is plain enough.
    pub fn new(job: &Job, level: Level) -> Option<Self> {
        let header = &job.header;
        let genres = header.find(Role::Genres);
        // A typed column beside Genres cannot move onto a genre, so nothing beyond it can stretch.
        let is_fence = |position: usize| {
            header.roles.get(position).is_none_or(|role| {
                matches!(role, Role::Stars | Role::Price | Role::Size | Role::Date)
            })
        };
        let is_fenced = genres.is_some_and(|at| is_fence(at.wrapping_sub(1)) && is_fence(at + 1));
        let mut hazards = vec![b'"'];
        hazards.extend(if job.edits.guards_formulas { FORMULA_MARKS } else { b"=" });
        hazards.push(job.layout.delimiter);
        hazards.retain(|&hazard| hazard != header.delimiter);
        let padded = |word: &str| {
            (std::array::from_fn(|at| *word.as_bytes().get(at).unwrap_or(&0)), word.len())
        };
        let plan = Self {
            level,
            columns: header.roles.len(),
            pivot: genres.map_or(usize::MAX, |at| at + 1),
            takes_surplus: is_fenced && header.delimiter == b',' && job.layout.delimiter != b',',
            hazards,
            rating: header.find(Role::Stars).map(|at| (at, header.roles[at])),
            price: header.find(Role::Price),
            size: header.find(Role::Size),
            genres,
            date: header.find(Role::Date),
            sources: job.layout.columns.iter().map(|column| column.source).collect(),
            grades: Grade::ALL.map(|grade| padded(grade.word())),
            approvals: [false, true].map(|is_approved| padded(approve::word(is_approved))),
        };
        // A date shows that a line is neither empty nor the header again.
        (plan.date.is_some() && !header.is_padded).then_some(plan)
    }
}

/// A thread's working memory.
#[derive(Default)]
pub struct Quick {
    index: Index,
    grades: Memo<Grade>,
    prices: Memo<Price>,
}

/// A line whose tokens are known.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a [u8],
    /// Where each token starts, and where the next line does.
    starts: &'a [u32],
    surplus: usize,
    pivot: usize,
}

impl<'a> Line<'a> {
    /// The offset and the length of a field.
    #[inline(always)]
    fn span(self, column: usize) -> (usize, usize) {
        let start_of = |column: usize| {
            self.starts[column + if column >= self.pivot { self.surplus } else { 0 }] as usize
        };
        let start = start_of(column);
        (start, start_of(column + 1) - 1 - start)
    }

    /// The text from a field on, and the field's length.
    #[inline(always)]
    fn window(self, column: usize) -> (&'a [u8], usize) {
        let (start, length) = self.span(column);
        (&self.text[start..], length)
    }
}

struct Facts {
    grade: Grade,
    price: Price,
    year: Year,
}

impl Quick {
    /// Takes the records of `text`, and returns where the first one starts that may go on beyond.
    pub fn take_all(
        &mut self,
        plan: &Plan,
        job: &Job,
        careful: &mut Careful,
        text: &[u8],
        result: &mut Yield,
    ) -> usize {
        dispatch!(plan.level, simd => self.take_all_with(simd, plan, job, careful, text, result))
    }

    #[inline(always)]
    fn take_all_with<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        job: &Job,
        careful: &mut Careful,
        text: &[u8],
        result: &mut Yield,
    ) -> usize {
        let Self { index, grades, prices } = self;
        let lines = index.build(simd, text, job.header.delimiter, &plan.hazards);
        let (mut first_entry, mut hazard, mut taken) = (0, 0, 0);
        for &last_entry in &index.line_ends[..lines] {
            let starts = &index.starts[first_entry..=last_entry as usize];
            first_entry = last_entry as usize;
            let (start, end) = (starts[0] as usize, starts[starts.len() - 1] as usize);
            let mut is_plain = true;
            while (index.hazards[hazard] as usize) < end {
                (hazard, is_plain) = (hazard + 1, false);
            }
            if start < taken {
                continue;
            }
            let surplus = (starts.len() - 1).wrapping_sub(plan.columns);
            let line = Line { text, starts, surplus, pivot: plan.pivot };
            let has_room = end + WINDOW <= text.len() && end - start < 1 << 16;
            if is_plain
                && has_room
                && surplus <= if plan.takes_surplus { WINDOW } else { 0 }
                && let Some(facts) = inspect(simd, plan, job, line, grades, prices)
            {
                write(plan, job, line, &facts, end - start, result);
                continue;
            }
            match job.take_record(careful, text, start, Rest::MayFollow, result) {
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
    plan: &Plan,
    job: &Job,
    line: Line,
    grades: &mut Memo<Grade>,
    prices: &mut Memo<Price>,
) -> Option<Facts> {
    let (start, length) = line.span(plan.date?);
    let field = &line.text[start..start + length];
    let year = match line.text[..start + length]
        .last_chunk()
        .and_then(|tail| date::classic_year(tail, length))
    {
        Some(year) => year,
        None => date::year(field).filter(|_| !field[length - 1].is_ascii_whitespace())?,
    };
    let mut facts = Facts { grade: Grade::Unrated, price: Price::Missing, year };
    if let Some((column, role)) = plan.rating {
        let (window, length) = line.window(column);
        facts.grade = grades.get(window, length, |field| {
            Some(Grade::of(split::rating(role, field)?, job.edits.threshold))
        })?;
    }
    if let Some(column) = plan.price {
        let (window, length) = line.window(column);
        facts.price = prices.get(window, length, values::price)?;
    }
    if let Some(column) = plan.size {
        let (window, length) = line.window(column);
        let bytes = u8x16::from_slice(simd, &window[..16]);
        let digits = (bytes - u8x16::splat(simd, b'0')).simd_le(u8x16::splat(simd, 9)).to_bitmask();
        if (digits.trailing_ones() as usize) < length && !values::is_size(&window[..length]) {
            return None;
        }
    }
    if let Some(column) = plan.genres {
        let (window, length) = line.window(column);
        if !are_words(simd, window, length) {
            return None;
        }
    }
    Some(facts)
}

/// Whether each genre starts with a letter and none has a digit, so none is a number or a date.
#[inline(always)]
fn are_words<S: Simd>(simd: S, window: &[u8], length: usize) -> bool {
    let bytes = u8x64::from_slice(simd, &window[..WINDOW]);
    let digits = (bytes - u8x64::splat(simd, b'0')).simd_le(u8x64::splat(simd, 9)).to_bitmask();
    let lower_case = bytes | u8x64::splat(simd, 0x20);
    let letters =
        (lower_case - u8x64::splat(simd, b'a')).simd_le(u8x64::splat(simd, 25)).to_bitmask();
    let commas = bytes.simd_eq(u8x64::splat(simd, b',')).to_bitmask();
    length < WINDOW && {
        let inside = (1 << length) - 1;
        let initials = (commas & inside) << 1 | 1;
        (digits & inside) | (initials & !letters) == 0
    }
}

#[inline(always)]
fn write(
    plan: &Plan,
    job: &Job,
    line: Line,
    facts: &Facts,
    line_length: usize,
    result: &mut Yield,
) {
    if job.keeps_only_free && !free::keeps(facts.price) {
        result.tally.dropped += 1;
        return;
    }
    let is_approved = job.approves_by.is_some_and(|column| {
        let (window, length) = line.window(column);
        job.edits.criteria.approve(facts.grade, Some(facts.year), &window[..length])
    });
    result.tally.kept += 1;
    result.tally.approved += u64::from(is_approved);

    result.page.make_room(line_length + 2 * WINDOW);
    let page = &mut result.page.bytes[result.page.length..];
    let mut cursor = 0;
    for &source in &plan.sources {
        cursor += match source {
            Source::Field(column) => {
                let (window, length) = line.window(column);
                if length <= WINDOW {
                    page[cursor..cursor + WINDOW].copy_from_slice(&window[..WINDOW]);
                } else {
                    page[cursor..cursor + length].copy_from_slice(&window[..length]);
                }
                length
            }
            Source::Grade => put_word(&mut page[cursor..], plan.grades[facts.grade as usize]),
            Source::Approval => {
                put_word(&mut page[cursor..], plan.approvals[usize::from(is_approved)])
            }
        };
        page[cursor] = job.layout.delimiter;
        cursor += 1;
    }
    page[cursor - 1] = b'\n';
    result.page.length += cursor;
}

#[inline(always)]
fn put_word(page: &mut [u8], (padded, length): ([u8; 8], usize)) -> usize {
    page[..8].copy_from_slice(&padded);
    length
}
