//! What the fast path works out once for a file, so that it need not for each line.

use fearless_simd::Level;

use super::index::MOST_TOKENS;
use crate::strategy::dialect::Padding;
use crate::strategy::edits::Source;
use crate::strategy::edits::approve::Failures;
use crate::strategy::header::Role;
use crate::strategy::rating::Grade;
use crate::strategy::rows::{FORMULA_MARKS, Job};

/// The most genres in a line of the fast path, less one.
const MOST_SURPLUS: usize = 32;

/// Where a field starts and where the next one does, as numbers of tokens in a line.
#[derive(Clone, Copy)]
pub struct Slot {
    pub start: u8,
    pub next: u8,
}

/// A word that an edit writes.
#[derive(Clone, Copy)]
pub struct Word {
    pub padded: [u8; 24],
    pub length: u8,
}

impl Word {
    fn new(word: &str) -> Self {
        let padded = std::array::from_fn(|at| *word.as_bytes().get(at).unwrap_or(&0));
        Self { padded, length: word.len() as u8 }
    }
}

#[derive(Clone, Copy)]
pub enum Piece {
    Field(Slot),
    Grade,
    Approval,
    Reasons,
}

/// Where everything is in lines with a certain number of tokens.
pub struct Shape {
    pub rating: Option<(Slot, Role)>,
    pub price: Option<Slot>,
    pub size: Option<Slot>,
    pub genres: Option<Slot>,
    pub date: Slot,
    pub output: Vec<Piece>,
}

pub struct Plan {
    pub level: Level,
    /// By the number of tokens that a line has more than the header.
    pub shapes: Vec<Shape>,
    /// The bytes that send a line to the general reader.
    pub hazards: Vec<u8>,
    pub grades: [Word; 4],
    /// By the bits of a game's failures: its verdict, and the reasons.
    pub verdicts: [[Word; 2]; 8],
}

impl Plan {
    /// None if no line of this job is plain enough.
    pub fn new(job: &Job, level: Level) -> Option<Self> {
        let header = &job.header;
        if header.dialect.padding != Padding::None
            || header.roles.len() + MOST_SURPLUS >= MOST_TOKENS
        {
            return None;
        }
        // A date shows that a line is neither empty nor the header again.
        let date = header.find(Role::Date)?;
        let genres = header.find(Role::Genres);
        let shape = |surplus: usize| {
            let start_of = |column: usize| {
                column + if genres.is_some_and(|at| column > at) { surplus } else { 0 }
            };
            let slot = |column: usize| Slot {
                start: start_of(column) as u8,
                next: start_of(column + 1) as u8,
            };
            let piece = |source| match source {
                Source::Field(column) => Piece::Field(slot(column)),
                Source::Grade => Piece::Grade,
                Source::Approval => Piece::Approval,
                Source::Reasons => Piece::Reasons,
            };
            Shape {
                rating: header.find(Role::Stars).map(|at| (slot(at), header.roles[at])),
                price: header.find(Role::Price).map(slot),
                size: header.find(Role::Size).map(slot),
                genres: genres.map(slot),
                date: slot(date),
                output: job.layout.columns.iter().map(|column| piece(column.source)).collect(),
            }
        };
        let mut hazards = vec![b'"', job.layout.delimiter];
        hazards.extend(if job.edits.guards_formulas { FORMULA_MARKS } else { b"=" });
        hazards.retain(|&hazard| hazard != header.dialect.delimiter);
        Some(Self {
            level,
            shapes: (0..=if takes_surplus(job) { MOST_SURPLUS } else { 0 }).map(shape).collect(),
            hazards,
            grades: Grade::ALL.map(|grade| Word::new(grade.word())),
            verdicts: std::array::from_fn(|bits| {
                verdict(Failures(bits as u8), job.layout.delimiter)
            }),
        })
    }
}

fn verdict(failures: Failures, delimiter: u8) -> [Word; 2] {
    let reasons = failures.reasons();
    let quote = if reasons.as_bytes().contains(&delimiter) { "\"" } else { "" };
    [Word::new(failures.verdict()), Word::new(&[quote, reasons, quote].concat())]
}

/// Whether surplus tokens that are words can only be genres, and need no quotes in the output.
///
/// A typed column beside Genres cannot move onto a word, so nothing beyond it can stretch.
fn takes_surplus(job: &Job) -> bool {
    let header = &job.header;
    let is_typed =
        |role: &Role| matches!(role, Role::Stars | Role::Price | Role::Size | Role::Date);
    let is_fence = |position: usize| header.roles.get(position).is_none_or(is_typed);
    let is_fenced = |at: usize| is_fence(at.wrapping_sub(1)) && is_fence(at + 1);
    header.find(Role::Genres).is_some_and(is_fenced)
        && header.dialect.delimiter == b','
        && job.layout.delimiter != b','
}
