//! Reads the rows of a bare grid, a character for each cell, and finds which characters are alive.

use bstr::ByteSlice;

use super::grid_cells::{Alphabet, Grid, glyph, no_cell};
use crate::automata::Remedy;
use crate::automata::frame::Glyphs;
use crate::text::matrix::{Matrix, Row};
use crate::text::{Fault, Line, fault};

/// This many different characters are enough to tell two from many.
const ENOUGH_GLYPHS: usize = 16;

/// The characters that have been named as cells.
#[derive(Clone, Copy)]
pub struct NamedGlyphs {
    pub by_header: Glyphs,
    pub by_user: Glyphs,
}

/// A grid that is being read, once it is decided what its characters mean.
struct Reading {
    grid: Grid,
    /// Whether some character other than a space is a dead cell.
    has_dead_glyph: bool,
}

impl Reading {
    fn of(rows: &[Line], NamedGlyphs { by_header, by_user }: NamedGlyphs) -> Result<Self, Fault> {
        let known = by_header.or(by_user);
        let (mut used, alphabet) = (glyphs_in(rows), Alphabet::new(known, by_user));
        let has_blanks = used.contains(&' ');
        used.retain(|&glyph| glyph != ' ' || known.dead == Some(' '));
        let alphabet = Alphabet::new(implied(&used, known, &alphabet).or(known), by_user);
        let are_all = |state| used.iter().all(|&glyph| alphabet.reads(glyph) == Some(state));
        let are_cells = used.iter().all(|&glyph| alphabet.reads(glyph).is_some());
        let is_bit = |glyph: &&char| glyph.is_ascii_digit() && !alphabet.is_named(**glyph);
        let line = rows.iter().find(|row| !row.is_blank()).map_or(1, |row| row.number);
        match used[..] {
            [a, b, ..]
                if (are_all(false) || are_all(true) && !has_blanks)
                    && (known.alive.is_none() || known.alive != known.dead) =>
            {
                Err(Fault::at(
                    line,
                    fault!("either '{a}' or '{b}' could be the live cells")
                        .with(Remedy::NameLiveGlyph),
                ))
            }
            [_, _, _, ..] if are_cells && let Some(digit) = used.iter().find(is_bit) => {
                Err(Fault::at(
                    line,
                    fault!(
                        "'{digit}' could be a cell or part of a number; use only two characters"
                    ),
                ))
            }
            _ => {
                let has_dead_glyph =
                    used.iter().any(|&glyph| glyph != ' ' && alphabet.reads(glyph) == Some(false));
                Ok(Self { grid: Grid::new(alphabet), has_dead_glyph })
            }
        }
    }

    fn push_rows<'a>(&mut self, rows: impl Iterator<Item = Line<'a>>) -> Result<(), Fault> {
        for row in rows {
            self.grid.width = self.grid.width.max(self.grid.push_row(row)?);
        }
        Ok(())
    }
}

/// In a grid of just two characters, one that is named, or that is usually dead, tells what the
/// other one is.
fn implied(used: &[char], known: Glyphs, alphabet: &Alphabet) -> Glyphs {
    let &[a, b] = used else { return Glyphs::default() };
    let is_cell =
        |glyph: char| !glyph.is_whitespace() && !glyph.is_control() && glyph != '\u{fffd}';
    let meaning = |(one, other): (char, char)| match (alphabet.reads(one)?, alphabet.reads(other)) {
        _ if !is_cell(other) || alphabet.is_named(other) => None,
        (true, _) if known.alive == Some(one) || (one, other) == ('o', 'b') => {
            Some(Glyphs { alive: None, dead: Some(other) })
        }
        (false, state) if known.dead == Some(one) || state.is_none() => {
            Some(Glyphs { alive: Some(other), dead: None })
        }
        _ => None,
    };
    [(a, b), (b, a)].into_iter().find_map(meaning).unwrap_or_default()
}

/// The distinct characters in `rows`, up to [`ENOUGH_GLYPHS`].
fn glyphs_in(rows: &[Line]) -> Vec<char> {
    let mut used: Vec<char> = Vec::new();
    for row in rows {
        // Nearly every row has only the first two characters, and the compiler vectorises this
        // test.
        if let [a, b, ..] = used[..]
            && a.is_ascii() & b.is_ascii()
            && row
                .text
                .iter()
                .fold(true, |all, &byte| all & ((byte == a as u8) | (byte == b as u8)))
        {
            continue;
        }
        for glyph in row.text.chars() {
            used.extend((used.len() < ENOUGH_GLYPHS && !used.contains(&glyph)).then_some(glyph));
        }
    }
    used
}

/// Reads a table or a list of lists, which has one cell in each field.
pub fn read_cells(matrix: &Matrix, named: NamedGlyphs) -> Result<Grid, Fault> {
    let draw = |row: &Row| -> Result<String, Fault> {
        let draw = |(cell, column)| glyph(cell).ok_or_else(|| no_cell(row.line, column, cell));
        let is_empty_line = row.width() == 1 && row.is_blank();
        row.cells().zip(1..).filter(|_| !is_empty_line).map(draw).collect()
    };
    let texts: Vec<_> = matrix.rows.iter().map(draw).collect::<Result<_, _>>()?;
    let rows =
        matrix.rows.iter().zip(&texts).map(|(row, text)| Line::new(row.line, text.as_bytes()));
    let mut rows = Vec::from_iter(rows);
    let mut reading = Reading::of(&rows, named)?;
    // Where dead cells are written out, blanks at the end and blank rows are padding.
    if reading.has_dead_glyph {
        rows.iter_mut().for_each(|row| row.text = row.text.trim_ascii_end());
        rows.retain(|row| !row.text.is_empty());
    }
    while rows.pop_if(|row| row.text.is_empty()).is_some() {}
    reading.push_rows(rows.into_iter())?;
    reading.grid.seen.dead.take_if(|glyph| *glyph == ' ');
    Ok(reading.grid)
}

/// Reads a drawing, which has a character for each cell. A space or an empty line that may not be
/// meant as dead cells gets a note.
pub fn read(lines: &[Line], named: NamedGlyphs) -> Result<Grid, Fault> {
    let mut rows =
        Vec::from_iter(lines.iter().map(|&line| Line { text: line.text.trim_ascii_end(), ..line }));
    let mut reading = Reading::of(&rows, named)?;
    let has_spaces = rows.iter().any(|row| row.text.contains(&b' '));
    if reading.has_dead_glyph {
        let indents = rows
            .iter()
            .filter(|row| !row.is_blank())
            .map(|row| row.text.len() - row.text.trim_ascii_start().len());
        let indent = indents.min().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.text = row.text.get(indent..).unwrap_or_default());
    } else if (has_spaces || named.by_header.or(named.by_user).dead == Some(' '))
        && is_rectangle(lines)
    {
        // Only in this case do spaces at the end of a row count as cells.
        rows = lines.to_vec();
    }
    while rows.pop_if(|row| row.text.is_empty()).is_some() {}
    // Where rows are trimmed, one without live cells is an empty line.
    let is_trimmed = !is_rectangle(&rows);
    rows.drain(..rows.iter().take_while(|row| row.text.is_empty() && !is_trimmed).count());
    reading.push_rows(rows.iter().copied())?;
    let spaced =
        rows.iter().find(|row| has_spaces && row.text.contains(&b' ')).zip(reading.grid.seen.dead);
    let gap = rows.iter().find(|row| row.text.is_empty() && !is_trimmed);
    let note = spaced
        .map(|(row, dead)| row.fault(fault!("a space is taken for a dead cell, as '{dead}' is")));
    let note =
        note.or(gap.map(|row| row.fault("this empty line is taken for a row of dead cells")));
    reading.grid.note = note.filter(|_| reading.has_dead_glyph);
    Ok(reading.grid)
}

/// Whether all lines that are not empty are equally long.
fn is_rectangle(lines: &[Line]) -> bool {
    let width = |text: &[u8]| if text.is_ascii() { text.len() } else { text.chars().count() };
    let mut widths = lines.iter().map(|line| width(line.text)).filter(|&width| width > 0);
    let first = widths.next();
    widths.all(|width| Some(width) == first) && lines.iter().all(|line| !line.text.contains(&b'\t'))
}
