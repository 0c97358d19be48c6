//! How a bare grid is written: what stands between its cells, and which characters are alive.
//!
//! Both are decided once, from all of its rows.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::grid_cells::{Alphabet, Grid, no_cell};
use crate::automata::Remedy;
use crate::automata::frame::Glyphs;
use crate::text::fields::is_missing;
use crate::text::numerals::number;
use crate::text::{Fault, Line, fault};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    None,
    /// As in `0 1 0` and `. * .`.
    Spaces,
    /// As in `0,1,0` and `,x,`, where a cell may be blank.
    Mark(u8),
}

pub struct Dialect {
    separator: Separator,
    glyphs: Glyphs,
    named: Glyphs,
    /// Whether some character other than a space is a dead cell.
    has_dead_glyph: bool,
}

/// The state that `true` or `false` stands for.
fn truth(word: &[u8]) -> Option<bool> {
    [false, true].into_iter().find(|it| word.eq_ignore_ascii_case(it.to_string().as_bytes()))
}

/// The one character that stands for a cell between separators. A blank is a space.
fn glyph_of(cell: &[u8]) -> Option<char> {
    let mut glyphs = cell.chars();
    match (glyphs.next(), glyphs.next()) {
        (None, _) => Some(' '),
        (glyph, None) => glyph,
        _ => match truth(cell).map(f64::from).or_else(|| number(cell))? {
            0.0 => Some('0'),
            1.0 => Some('1'),
            _ => None,
        },
    }
}

/// Whether a line has separators, and mostly cells between them: a row, if need be with a slip.
pub fn is_mostly_cells(text: &[u8], alphabet: &Alphabet) -> bool {
    let mark = b"\t;,".iter().find(|mark| text.contains(mark));
    let pieces = mark.map_or(Separator::Spaces, |&mark| Separator::Mark(mark)).cells(text);
    let pieces = pieces.map(|(_, piece)| piece).filter(|piece| !piece.is_empty() && *piece != b"#");
    let is_cell = |piece: &&[u8]| {
        glyph_of(piece).map_or(is_missing(piece), |glyph| alphabet.reads(glyph).is_some())
    };
    let cells = pieces.clone().filter(is_cell).count();
    cells > usize::from(mark.is_none()) && 2 * cells >= pieces.count() + usize::from(mark.is_none())
}

impl Separator {
    /// The cells of a row that has separators, each with its offset.
    fn cells(self, text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
        let is_separator = move |byte: &u8| match self {
            Self::Mark(mark) => *byte == mark,
            _ => b" \t,".contains(byte),
        };
        let pieces = text.split(is_separator).scan(0, |offset, piece| {
            *offset += piece.len() + 1;
            let cell = piece.trim_ascii();
            let unquoted = cell.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\""));
            Some((*offset - piece.trim_ascii_start().len() - 1, unquoted.unwrap_or(cell)))
        });
        pieces.filter(move |(_, cell)| self != Self::Spaces || !cell.is_empty())
    }

    fn of(rows: &[Line], alphabet: &Alphabet, is_space_named: bool) -> Self {
        let texts = || rows.iter().map(|row| row.text).filter(|text| !text.is_empty());
        let cells = |it: Self| texts().flat_map(move |text| it.cells(text)).map(|(_, cell)| cell);
        // Anything else between two marks is one cell, or the word to blame.
        let is_drawn = |cell: &[u8]| {
            glyph_of(cell).is_none()
                && number(cell).is_none()
                && cell.chars().all(|it| alphabet.reads(it).is_some() || ",;".contains(it))
        };
        let is_marked = |&mark: &u8| {
            alphabet.reads(mark.into()).is_none()
                && texts().any(|text| text.contains(&mark))
                && cells(Self::Mark(mark)).all(|cell| !is_drawn(cell))
        };
        let marked = [b'\t', b';', b','].into_iter().find(is_marked).map(Self::Mark);

        // Between spaces, `010` is a group of three cells and not a number.
        let is_cell = |cell: &[u8]| {
            cell.chars().nth(1).is_none()
                || truth(cell).is_some()
                || cell[0].is_ascii_digit() && cell.contains(&b'.') && number(cell).is_some()
        };
        let counts =
            || texts().map(|text| Self::Spaces.cells(text).count()).filter(|&count| count > 0);
        if is_space_named
            || alphabet.reads(',').is_some()
            || !cells(Self::Spaces).all(is_cell)
            || counts().all(|count| count == 1)
        {
            return marked.unwrap_or(Self::None);
        }
        let is_rectangle = counts().min() == counts().max();
        let glyphs: BTreeSet<_> = cells(Self::Spaces).map(glyph_of).collect();
        let are_numbers = glyphs.iter().all(|glyph| matches!(glyph, None | Some('0' | '1')));
        let has_dead = glyphs.iter().flatten().any(|&glyph| alphabet.reads(glyph) == Some(false));
        let is_spaced = match marked {
            // Extra tabs may only align the cells, if dead ones are written out.
            Some(Self::Mark(b'\t')) => {
                has_dead && is_rectangle && texts().all(|text| !text.contains(&b','))
            }
            Some(_) => false,
            None if are_numbers && (has_dead || cells(Self::Spaces).any(|cell| cell.len() > 1)) => {
                true
            }
            // With only one live character, the spaces are the dead cells.
            None => {
                (has_dead
                    || glyphs.len() > 1
                    || are_numbers && is_rectangle && has_single_spaces(rows))
                    && is_in_columns(rows)
            }
        };
        if is_spaced { Self::Spaces } else { marked.unwrap_or(Self::None) }
    }
}

fn has_single_spaces(rows: &[Line]) -> bool {
    rows.iter().all(|row| !row.text.trim_ascii().contains_str("  "))
}

/// Whether the cells between spaces stand under each other.
fn is_in_columns(rows: &[Line]) -> bool {
    let columns = |row: &Line| -> Vec<_> {
        row.text.chars().enumerate().filter(|it| it.1 != ' ').map(|it| it.0).collect()
    };
    let widest = rows.iter().map(columns).max_by_key(Vec::len).unwrap_or_default();
    rows.iter().all(|row| widest.starts_with(&columns(row)))
}

impl Dialect {
    /// `known` are the characters that a header or the user has named, and `named` the user's.
    pub fn of(rows: &[Line], known: Glyphs, named: Glyphs) -> Result<Self, Fault> {
        let alphabet = Alphabet::new(known, named);
        let separator = Separator::of(rows, &alphabet, known.dead == Some(' '));
        let mut used = Used::default();
        for row in rows {
            match separator {
                Separator::None => used.add_row(row.text.trim_ascii_end()),
                _ => separator
                    .cells(row.text)
                    .filter_map(|it| glyph_of(it.1))
                    .for_each(|it| used.add(it)),
            }
        }
        let has_blanks = used.glyphs.contains(&' ');
        let mut used = used.glyphs;
        used.retain(|&glyph| glyph != ' ' || known.dead == Some(' '));

        // Of two characters, one that is named tells what the other is.
        let other = |glyph: Option<char>| match used[..] {
            [a, b] if glyph == Some(a) => Some(b),
            [a, b] if glyph == Some(b) => Some(a),
            _ => None,
        };
        let is_cell =
            |glyph: &char| !glyph.is_whitespace() && !glyph.is_control() && *glyph != '\u{fffd}';
        let implied = Glyphs {
            alive: other(known.dead).filter(is_cell),
            dead: other(known.alive).filter(is_cell),
        };
        let glyphs = implied.or(known);
        let alphabet = Alphabet::new(glyphs, named);
        let states: Vec<_> = used.iter().map(|&glyph| alphabet.reads(glyph)).collect();
        let are_all = |state| states.iter().all(|it| *it == Some(state));
        if let [a, b, ..] = used[..]
            && (are_all(false) || are_all(true) && !has_blanks)
            && (known.alive.is_none() || known.alive != known.dead)
        {
            let line = rows.iter().find(|row| !row.is_blank()).map_or(1, |row| row.number);
            return Err(Fault::at(
                line,
                fault!("either '{a}' or '{b}' could be the live cells").with(Remedy::NameLiveGlyph),
            ));
        }
        let has_dead_glyph = used.iter().any(|&it| it != ' ' && alphabet.reads(it) == Some(false));
        Ok(Self { separator, glyphs, named, has_dead_glyph })
    }

    /// The grid, and a note on any blank that may not be meant as dead cells.
    pub fn read(&self, rows: &[Line]) -> Result<(Grid, Option<Fault>), Fault> {
        let mut grid = Grid::new(Alphabet::new(self.glyphs, self.named));
        let drawn = match self.separator {
            Separator::None => None,
            _ => Some(rows.iter().map(|&row| self.draw(row)).collect::<Result<Vec<_>, _>>()?),
        };
        let mut rows = match &drawn {
            Some(texts) => rows
                .iter()
                .zip(texts)
                .map(|(&row, text)| Line { text: text.as_bytes(), ..row })
                .collect(),
            None => self.trimmed(rows),
        };
        while rows.pop_if(|row| row.text.is_empty()).is_some() {}
        rows.drain(..rows.iter().take_while(|row| row.text.is_empty()).count());
        // Between separators, a grid that writes its dead cells out has no blank rows.
        let gap = rows.iter().find(|row| self.has_dead_glyph && row.text.is_empty()).copied();
        let skips_gaps = drawn.is_some() && self.has_dead_glyph;
        for &row in rows.iter().filter(|row| !(skips_gaps && row.text.is_empty())) {
            grid.width = grid.width.max(grid.push_row(row)?);
        }
        if drawn.is_some() {
            grid.seen.dead.take_if(|glyph| *glyph == ' ');
            return Ok((
                grid,
                gap.map(|row| row.fault("this empty line within the grid is skipped")),
            ));
        }
        let is_full = |row: &Line| [0, grid.width as usize].contains(&row.text.chars().count());
        let gap = gap.filter(|_| rows.iter().all(is_full));
        let spaced = rows.iter().find(|row| self.has_dead_glyph && row.text.contains(&b' '));
        let note = match spaced.zip(grid.seen.dead) {
            Some((row, dead)) => {
                Some(row.fault(format!("a space is taken for a dead cell, as '{dead}' is")))
            }
            None => gap.map(|row| row.fault("this empty line is taken for a row of dead cells")),
        };
        Ok((grid, note))
    }

    /// A row without its separators.
    fn draw(&self, row: Line) -> Result<String, Fault> {
        let alphabet = Alphabet::new(self.glyphs, self.named);
        let glyph = |(offset, cell)| {
            glyph_of(cell)
                .filter(|&it| alphabet.reads(it).is_some())
                .ok_or_else(|| no_cell(row, offset, cell))
        };
        let mut text = self.separator.cells(row.text).map(glyph).collect::<Result<String, _>>()?;
        // Where dead cells are written out, blanks at the end are a spreadsheet's padding.
        if self.has_dead_glyph || row.text.is_empty() {
            text.truncate(text.trim_end().len());
        }
        Ok(text)
    }

    /// Without the spaces that are no cells.
    fn trimmed<'a>(&self, rows: &[Line<'a>]) -> Vec<Line<'a>> {
        let texts = || rows.iter().map(|row| row.text).filter(|text| !text.is_empty());
        // Spaces at the end of a row are cells only in a rectangle that is drawn with spaces.
        let width = texts().next().map(|text| text.chars().count());
        let keeps_ends = !self.has_dead_glyph
            && (self.glyphs.dead == Some(' ')
                || texts().any(|text| text.trim_ascii_end().contains(&b' ')))
            && texts().all(|text| Some(text.chars().count()) == width && !text.contains(&b'\t'));
        let indents = rows
            .iter()
            .filter(|row| !row.is_blank())
            .map(|row| row.text.len() - row.text.trim_ascii_start().len());
        let indent = indents.min().filter(|_| self.has_dead_glyph).unwrap_or(0);
        let trim = |text: &'a [u8]| {
            if keeps_ends { text } else { text.trim_ascii_end().get(indent..).unwrap_or_default() }
        };
        rows.iter().map(|&row| Line { text: trim(row.text), ..row }).collect()
    }
}

/// The first few different characters, which are enough to tell two from many.
#[derive(Default)]
struct Used {
    glyphs: Vec<char>,
}

impl Used {
    fn add_row(&mut self, text: &[u8]) {
        // Nearly every row has only the first two, and this way to see that takes whole vectors.
        let byte = |at: usize| self.glyphs.get(at).filter(|it| it.is_ascii()).map(|&it| it as u8);
        let is_usual = byte(0)
            .zip(byte(1))
            .is_some_and(|(a, b)| text.iter().fold(true, |all, &it| all & ((it == a) | (it == b))));
        if !is_usual {
            text.chars().for_each(|glyph| self.add(glyph));
        }
    }

    fn add(&mut self, glyph: char) {
        if !self.glyphs.contains(&glyph) && self.glyphs.len() < 16 {
            self.glyphs.push(glyph);
        }
    }
}
