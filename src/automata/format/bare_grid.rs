//! A grid that has no header: what stands above and below its rows.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::comments::Collector;
use super::directive::{self, RuleLines};
use super::grid_cells::{Alphabet, Grid};
use super::grid_dialect::{self, Dialect};
use super::{Rules, grid_lists};
use crate::automata::frame::Glyphs;
use crate::text::fields::is_fence;
use crate::text::{Fault, Line};

/// The grid in `lines`, and any note on it. `own` are the characters that a header has named.
pub fn parse(
    lines: &[Line],
    own: Glyphs,
    named: Glyphs,
    rule_lines: &mut RuleLines,
    rules: &Rules,
    comments: &mut Collector,
) -> Result<(Grid, Option<Fault>), Fault> {
    let alphabet = Alphabet::new(own, named);
    let dead_glyphs = dead_glyphs_below_comments(lines, &alphabet);
    let is_comment = |line: &Line| {
        is_comment(line, &alphabet)
            || dead_glyphs.as_ref().is_some_and(|dead| {
                line.text.starts_with(b"#") && !line.text.chars().any(|glyph| dead.contains(&glyph))
            })
    };
    let is_prose = |line: &Line| {
        (is_comment(line) || is_title(line, &alphabet))
            && !grid_dialect::is_mostly_cells(line.text, &alphabet)
    };
    let above = lines.iter().position(|line| !line.is_blank() && !is_prose(line));
    // If there is nothing but words, the first of them is blamed as no cell.
    let start =
        above.and_then(|row| lines[..row].iter().rposition(is_prose)).map_or(0, |it| it + 1);
    let below = lines[start..]
        .iter()
        .rev()
        .take_while(|line| line.is_blank() || is_comment(line) && is_prose(line));
    let end = (lines.len() - below.count()..lines.len())
        .find(|&at| !lines[at].is_blank() && above.is_some());
    let end = end.unwrap_or(lines.len());
    for &line in lines[..start].iter().chain(&lines[end..]) {
        if directive::position(line)?.is_some() {
            return Err(line.fault("only a block of * and . can have a position, as in Life 1.05"));
        }
        if !is_comment(&line) && holds_row(line, &lines[start..end]) {
            return Err(
                line.fault("this line has both words and a row; give each a line of its own")
            );
        }
        if !rule_lines.read(line, rules)? {
            comments.add(line)?;
        }
    }

    let read = |rows: &[Line]| read_rows(rows, own, named);
    let rows = &lines[start..end];
    let first = rows.iter().position(|line| !line.is_blank()).unwrap_or(0);
    let Some((sides, count)) = stated_size(&rows[first..]) else { return read(rows) };
    let (size_lines, below) = rows[first..].split_at(count);
    let fits = |(grid, _): &(Grid, _)| match sides[..] {
        [a, b] => [(a, b), (b, a)].contains(&(grid.width, grid.height)),
        _ => sides.contains(&grid.width) || sides.contains(&grid.height),
    };
    let is_cell = |glyph| alphabet.reads(glyph).is_some() || ",;\t".contains(glyph);
    if size_lines.iter().all(|line| line.text.chars().all(is_cell)) {
        // `10 10` could be a row. It is the size if it is that, and is not as long as a row.
        let is_odd =
            |(grid, _): &(Grid, _)| read(&size_lines[..1]).is_ok_and(|it| it.0.width != grid.width);
        let is_large = sides.iter().any(|side| (10..=below.len() as i64).contains(side));
        return is_large
            .then(|| read(below).ok())
            .flatten()
            .filter(fits)
            .filter(is_odd)
            .map_or_else(|| read(rows), Ok);
    }
    let grid = read(below)?;
    if !fits(&grid) {
        let Grid { width, height, .. } = grid.0;
        return Err(size_lines[0].fault(format!(
            "this is not the size of the grid below it, which is {width}x{height}"
        )));
    }
    Ok(grid)
}

fn is_comment(line: &Line, alphabet: &Alphabet) -> bool {
    let text = line.text.trim_ascii();
    let is_foreign = |glyph: char| glyph.is_alphanumeric() && alphabet.reads(glyph).is_none();
    let rest = text.trim_start_with(|c| "#/%".contains(c));
    let starts_well = rest.chars().next().is_some_and(|c| c.is_whitespace() || is_foreign(c));
    // `#l#.` is a row with a slip in it.
    let least = if rest.len() == 1 || rest.contains(&b' ') { 1 } else { 2 };
    let has_words = rest.chars().filter(|&glyph| is_foreign(glyph)).nth(least - 1).is_some();
    is_fence(text) || rest.len() < text.len() && starts_well && has_words
}

/// Where there are comments, and `#` is not the live cell, a line such as `#` or `#####` is a
/// comment too. It is told from a row by having none of the dead cells, which this returns.
fn dead_glyphs_below_comments(lines: &[Line], alphabet: &Alphabet) -> Option<BTreeSet<char>> {
    let marked = || lines.iter().filter(|line| line.text.starts_with(b"#"));
    marked().find(|line| is_comment(line, alphabet))?;
    // Only a line that is in doubt is worth a look at every cell.
    marked().find(|line| !is_comment(line, alphabet))?;
    let rows =
        lines.iter().filter(|line| !line.text.starts_with(b"#") && !is_title(line, alphabet));
    let (alive, dead): (BTreeSet<_>, _) = (rows.flat_map(|row| row.text.chars()))
        .filter(|&glyph| glyph != ' ' && alphabet.reads(glyph).is_some())
        .partition(|&glyph| alphabet.reads(glyph) == Some(true));
    (!alive.is_empty() && !alive.contains(&'#')).then_some(dead)
}

/// Whether a word of a title could be one of `rows`, as in `Glider: .O.`.
fn holds_row(title: Line, rows: &[Line]) -> bool {
    let Some(first) = rows.iter().map(|row| row.text.trim_ascii()).find(|it| !it.is_empty()) else {
        return false;
    };
    let is_used = |byte: &u8| rows.iter().any(|row| row.text.contains(byte));
    let mut words = title.text.fields_with(|c| c.is_whitespace() || c == ':');
    words.any(|word| word.len() == first.len() && word.len() > 2 && word.iter().all(is_used))
}

/// Words, and not a row with a slip in it.
fn is_title(line: &Line, alphabet: &Alphabet) -> bool {
    let glyphs =
        || line.text.chars().filter(|glyph| !glyph.is_whitespace() && !",;\"".contains(*glyph));
    let mut foreign =
        glyphs().filter(|&glyph| glyph.is_alphanumeric() && alphabet.reads(glyph).is_none());
    foreign.next().is_some_and(|first| foreign.any(|other| other != first))
        && 3 * glyphs().filter(|glyph| glyph.is_alphabetic()).count() >= glyphs().count()
        && !line.text.contains_str("[[")
}

/// One or two sides, as in `5`, `5 3` or `5x3`, and how many of the lines they take.
fn stated_size(lines: &[Line]) -> Option<(Vec<i64>, usize)> {
    let numbers = |line: &Line| -> Option<Vec<i64>> {
        let words = line.text.fields_with(|c| c.is_whitespace() || ",;xX×".contains(c));
        let side = |word: &[u8]| {
            word.to_str()
                .ok()
                .filter(|it| it.len() < 8 && it.starts_with(|c| ('1'..='9').contains(&c)))?
                .parse()
                .ok()
        };
        line.text.trim_ascii().first().filter(|it| it.is_ascii_digit())?;
        words.take(3).map(side).collect()
    };
    let first = numbers(lines.first()?).filter(|it| it.len() <= 2 && lines.len() > 1)?;
    // A second side on a line of its own must not be a row of zeros and ones.
    let second = numbers(&lines[1]).filter(|it| {
        first.len() + it.len() == 2 && lines[1].text.find_byteset("23456789").is_some()
    });
    Some(second.map_or((first.clone(), 1), |second| ([first, second].concat(), 2)))
}

fn read_rows(lines: &[Line], own: Glyphs, named: Glyphs) -> Result<(Grid, Option<Fault>), Fault> {
    let is_listed = Alphabet::new(own, named).reads('[').is_none();
    let listed = if is_listed { grid_lists::in_brackets(lines)? } else { None };
    let rows = match &listed {
        Some(rows) => rows
            .iter()
            .map(|(number, text)| Line { number: *number, text, terminated: true })
            .collect(),
        None => grid_lists::without_labels(lines),
    };
    Dialect::of(&rows, own.or(named), named)?.read(&rows)
}
