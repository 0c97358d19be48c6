//! Reads a grid that has no header, such as one that was typed by hand or pasted from elsewhere.
//! Its lines fall into up to four parts:
//!
//! ```text
//! My glider        titles and comments
//! 3 3              the size, which must match the rows
//! . x .
//! . . x            the rows, in any format that `grid_format` knows
//! x x x
//! # by Richard     more comments
//! ```
//!
//! This file tells the parts apart. The difficulty is that `#` is both a mark for comments and a
//! live cell, and that a row with a typo must be refused and not skipped as a title.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;

use bstr::ByteSlice;

use super::directive;
use super::grid_cells::{Alphabet, Grid, glyph};
use super::grid_drawing::NamedGlyphs;
use super::grid_format::{Axes, Format, OnComment, axes};
use crate::text::fields::{is_fence, is_missing};
use crate::text::matrix::{Lists, Row};
use crate::text::table::Dialect;
use crate::text::{Fault, Line, as_text, fault};

/// Reads all `lines` of a grid. Each title and comment is passed to `on_comment`.
pub fn parse(lines: &[Line], named: NamedGlyphs, on_comment: OnComment) -> Result<Grid, Fault> {
    let alphabet = Alphabet::new(named.by_header, named.by_user);
    let Range { start, end } = without_prose(lines, &alphabet);
    let rows = &lines[start..end];
    let used = LazyCell::new(|| BTreeSet::from_iter(rows.iter().flat_map(|row| row.text.bytes())));
    for &line in lines[..start].iter().chain(&lines[end..]).filter(|line| !line.is_blank()) {
        if directive::position(line)?.is_some() {
            return Err(line.fault("only a block of * and . can have a position, as in Life 1.05"));
        } else if !is_comment(&line, &alphabet) && holds_row(line, rows, |byte| used.contains(byte))
        {
            return Err(line.fault("this line has words and a row; give each a line of its own"));
        }
        on_comment(line)?;
    }
    let filled = &rows[rows.iter().take_while(|line| line.is_blank()).count()..];
    let format = Format::of(rows, &alphabet)?;
    let size = stated_size(filled).filter(|_| !matches!(format, Format::Points(_)));
    let Some((sides, below)) = size else { return format.read(rows, named, on_comment) };
    let grid @ Grid { width, height, .. } =
        Format::of(below, &alphabet)?.read(below, named, on_comment)?;
    match sides[..] {
        _ if grid.is_listed => Err(filled[0].fault("coordinates cannot have a size above them")),
        [a, b] if [(a, b), (b, a)].contains(&(width, height)) => Ok(grid),
        [side] if side == width || side == height => Ok(grid),
        _ => Err(filled[0]
            .fault(fault!("this is not the size of the grid below it, which is {width}x{height}"))),
    }
}

/// The range of the lines that are rows: below the titles and comments at the top, and above the
/// comments at the bottom.
fn without_prose(lines: &[Line], alphabet: &Alphabet) -> Range<usize> {
    let is_marked = |line: &Line| line.text.starts_with(b"#");
    let has_comments = lines.iter().any(|line| is_marked(line) && is_comment(line, alphabet));
    let rows =
        lines.iter().filter(|line| has_comments && !is_marked(line) && !is_title(line, alphabet));
    let used = BTreeSet::from_iter(rows.flat_map(|row| row.text.chars()));
    // In a file with `#` comments, a ruler such as `#####` is a comment too, unless the other rows
    // use its characters.
    let is_ruler = |line: &Line| {
        let is_shared = |glyph| used.contains(&glyph) && "#.0-_".contains(glyph);
        let has_life = used.iter().any(|&glyph| alphabet.reads(glyph) == Some(true));
        is_marked(line) && has_life && !line.text.chars().any(is_shared)
    };
    let is_row = |line: &Line, may_be_title: bool| {
        let is_prose = is_comment(line, alphabet)
            || is_ruler(line)
            || may_be_title && is_title(line, alphabet);
        !line.is_blank()
            && (!is_prose
                || is_mostly_cells(line, alphabet)
                || axes(line.text) == Some(Axes::RowFirst))
    };
    // If there are only words, all lines count as rows, so that the error names the first character
    // that is no cell.
    let Some(first) = lines.iter().position(|line| is_row(line, true)) else {
        return 0..lines.len();
    };
    let last = lines.iter().rposition(|line| is_row(line, false)).unwrap_or(first);
    let below_prose = lines[..first].iter().rposition(|line| !line.is_blank()).map(|at| at + 1);
    let start = below_prose.and_then(|at| (at..=first).find(|&at| !lines[at].text.is_empty()));
    start.unwrap_or(0)
        ..(last + 1..lines.len()).find(|&at| !lines[at].is_blank()).unwrap_or(lines.len())
}

/// Whether a line is a code fence, or starts with `#`, `/` or `%` and goes on with words.
fn is_comment(line: &Line, alphabet: &Alphabet) -> bool {
    let text = line.text.trim_ascii();
    let rest = text.trim_start_with(|c| "#/%".contains(c));
    let starts_well =
        rest.chars().next().is_some_and(|c| c.is_whitespace() || alphabet.is_foreign(c));
    // One foreign letter among cells, as in `#l#.`, is a typo in a row and not a word.
    let least = if rest.len() == 1 || rest.contains(&b' ') { 1 } else { 2 };
    let has_words =
        || rest.chars().filter(|&glyph| alphabet.is_foreign(glyph)).nth(least - 1).is_some();
    is_fence(text) || rest.len() < text.len() && starts_well && has_words()
}

/// Whether a line is words, as opposed to a row with a typo or the start of a list.
fn is_title(line: &Line, alphabet: &Alphabet) -> bool {
    let glyphs =
        || line.text.chars().filter(|glyph| !glyph.is_whitespace() && !",;\"".contains(*glyph));
    let mut foreign = glyphs().filter(|&glyph| alphabet.is_foreign(glyph));
    foreign.next().is_some_and(|first| foreign.any(|other| other != first))
        && 3 * glyphs().filter(|glyph| glyph.is_alphabetic()).count() >= glyphs().count()
        && Lists::opening(line.text).is_none()
}

/// Whether a line has separators with mostly cells between them. Then it is a row, even if it has a
/// typo.
fn is_mostly_cells(line: &Line, alphabet: &Alphabet) -> bool {
    Dialect::all_in(line.text, &[]).first().is_some_and(|&dialect| {
        let row = Row::of_table(*line, dialect);
        let pieces = row.cells().filter(|piece| !piece.is_empty() && *piece != b"#");
        let is_cell = |piece: &&[u8]| {
            glyph(piece).map_or(is_missing(piece), |glyph| alphabet.reads(glyph).is_some())
        };
        // If the separators are spaces, a sentence may have one word that looks like a cell by
        // chance.
        let (cells, doubt) =
            (pieces.clone().filter(is_cell).count(), usize::from(dialect.is_spaced()));
        cells > doubt && 2 * cells >= pieces.count() + doubt
    })
}

/// Whether a word of a title could be one of `rows`, as in `Glider: .O.`.
fn holds_row(title: Line, rows: &[Line], is_used: impl Fn(&u8) -> bool + Copy) -> bool {
    let width = rows.iter().map(|row| row.text.trim_ascii().len()).find(|&width| width > 0);
    let mut words = title.text.fields_with(|c| c.is_whitespace() || c == ':');
    words.any(|word| Some(word.len()) == width && word.len() > 2 && word.iter().all(is_used))
}

/// The size at the top of `lines`, and the lines below it. It is one or two numbers, as in `5`, `5
/// 3` or `5x3`, on one line or on two.
fn stated_size<'a>(lines: &'a [Line]) -> Option<(Vec<i64>, &'a [Line<'a>])> {
    let sides = |line: &Line, next: &Line| -> Option<Vec<i64>> {
        let words = line.text.fields_with(|c| c.is_whitespace() || ",;xX×".contains(c));
        let side = |word: &[u8]| as_text(word).parse::<u16>().ok().filter(|_| word[0] > b'0');
        let sides: Vec<_> =
            words.take(3).map(|word| side(word).map(i64::from)).collect::<Option<_>>()?;
        // A line of only ones and zeros is a row of cells, unless it is too short to be one.
        let are_bits = |line: &Line| line.text.find_byteset("23456789").is_none();
        let is_row = are_bits(line)
            && !line.text.contains(&b'x')
            && (sides.contains(&1) || line.text.len() >= next.text.len() && are_bits(next));
        let is_first = line.text.trim_ascii().first()?.is_ascii_digit();
        (is_first && !is_row && sides.len() <= 2).then_some(sides)
    };
    let first = sides(lines.first()?, lines.get(1)?)?;
    let second = lines.get(2).and_then(|next| sides(&lines[1], next));
    Some(match second.filter(|second| first.len() + second.len() == 2) {
        Some(second) => ([first, second].concat(), &lines[2..]),
        None => (first, &lines[1..]),
    })
}
