//! The last stage of reading any grid: [`Alphabet`] says which characters are cells, and [`Grid`]
//! turns rows of them into a frame.

use bstr::ByteSlice;

use super::grid_header::Header;
use crate::automata::Remedy;
use crate::automata::frame::{Frame, Glyphs};
use crate::automata::rule::Rule;
use crate::automata::world::cells::{MOST_WORDS, TooManyCells, Word};
use crate::automata::world::{Cells, Edge, Topology};
use crate::text::{Fault, Line, excerpt, fault};

/// Which characters are cells.
pub struct Alphabet {
    /// The characters that the user or a header has named, and whether each is alive. Later entries
    /// overrule earlier ones.
    named: Vec<(char, bool)>,
    /// A cache of [`reads`](Self::reads) for ASCII.
    ascii: [Option<bool>; 128],
}

impl Alphabet {
    const DEAD: &str = ". 0-_·□░";
    const ALIVE: &str = "xXOo*#1█■";

    /// The usual characters are overruled by the user's, and the user's by a header's.
    pub fn new(header: Glyphs, user: Glyphs) -> Self {
        let pair = |glyphs: Glyphs| [glyphs.dead.zip(Some(false)), glyphs.alive.zip(Some(true))];
        let named = Vec::from_iter([user, header].into_iter().flat_map(pair).flatten());
        let mut alphabet = Self { named, ascii: [None; 128] };
        let glyphs = Self::DEAD
            .chars()
            .chain(Self::ALIVE.chars())
            .chain(alphabet.named.iter().map(|&(glyph, _)| glyph));
        for glyph in glyphs.filter(char::is_ascii) {
            alphabet.ascii[glyph as usize] = alphabet.look_up(glyph);
        }
        alphabet
    }

    /// Whether `glyph` is a live cell; None if it is no cell.
    #[inline]
    pub fn reads(&self, glyph: char) -> Option<bool> {
        self.ascii.get(glyph as usize).copied().unwrap_or_else(|| self.look_up(glyph))
    }

    fn look_up(&self, glyph: char) -> Option<bool> {
        let named =
            self.named.iter().rfind(|(named, _)| *named == glyph).map(|&(_, is_alive)| is_alive);
        named
            .or(Self::ALIVE.contains(glyph).then_some(true))
            .or(Self::DEAD.contains(glyph).then_some(false))
    }

    pub fn is_named(&self, glyph: char) -> bool {
        self.named.iter().any(|(named, _)| *named == glyph)
    }

    /// Whether `glyph` is a letter or a digit that is no cell, and so probably part of a word.
    pub fn is_foreign(&self, glyph: char) -> bool {
        glyph.is_alphanumeric() && self.reads(glyph).is_none()
    }
}

/// The character in one field of a table or list. An empty field is a space, and a longer one is
/// None.
pub fn glyph(cell: &[u8]) -> Option<char> {
    let mut glyphs = cell.chars();
    Some(glyphs.next().unwrap_or(' ')).filter(|_| glyphs.next().is_none())
}

pub fn no_cell(line: u64, column: usize, text: impl AsRef<[u8]>) -> Fault {
    Fault::at(line, fault!("{} is not a cell", excerpt(text)).with(Remedy::NameGlyph))
        .in_column(column)
}

/// The rows read so far.
pub struct Grid {
    alphabet: Alphabet,
    cells: Cells,
    pub width: i64,
    pub height: i64,
    /// The first live and the first dead character that were met. A space gives way to any other.
    pub seen: Glyphs,
    /// A warning about something that may not have been meant as it was read.
    pub note: Option<Fault>,
    /// Whether its cells were given by their coordinates. It then has no rows and no edge.
    pub is_listed: bool,
}

impl Grid {
    pub fn new(alphabet: Alphabet) -> Self {
        let (cells, seen) = Default::default();
        Self { alphabet, cells, width: 0, height: 0, seen, note: None, is_listed: false }
    }

    pub fn of_points(points: Vec<(i64, i64)>) -> Self {
        let empty = Self::new(Alphabet::new(Glyphs::default(), Glyphs::default()));
        Self { cells: Cells::from_points(points), is_listed: true, ..empty }
    }

    /// Adds a row, and returns its number of cells.
    pub fn push_row(&mut self, line: Line) -> Result<i64, Fault> {
        let (text, y) = (line.text.to_str_lossy(), self.height);
        let (mut bits, mut length) = (0, 0);
        for glyph in text.chars() {
            let Some(is_alive) = self.alphabet.reads(glyph) else {
                return Err(no_cell(line.number, length as usize + 1, glyph.to_string()));
            };
            bits |= u64::from(is_alive) << (length & 63);
            length += 1;
            if length & 63 == 0 {
                self.cells.push(Word { y, x: length - 64, bits: std::mem::take(&mut bits) });
            }
        }
        self.cells.push(Word { y, x: length & !63, bits });
        for (seen, state) in [(&mut self.seen.dead, false), (&mut self.seen.alive, true)] {
            if seen.is_none_or(|seen| seen == ' ') {
                let glyphs =
                    text.chars().filter(|&glyph| self.alphabet.reads(glyph) == Some(state));
                *seen = glyphs.min_by_key(|&glyph| glyph == ' ').or(*seen);
            }
        }
        self.height += 1;
        if self.cells.words().len() > MOST_WORDS {
            return Err(TooManyCells::ForTheLimit.at(line.number));
        }
        Ok(length)
    }

    pub fn into_frame(self, start: u64, header: &Header) -> Result<Frame, Fault> {
        let world =
            header.world(self.width, self.height).map_err(|cause| Fault::at(start, cause))?;
        let shift = |side: Option<i64>, origin: i64| {
            if side.is_some() { -world.edge.rim() } else { origin }
        };
        let cells = self.cells.into_translated(
            shift(world.width, header.origin.0),
            shift(world.height, header.origin.1),
        );
        if !world.habitat().contains(cells.bounds()) {
            let cause = match world {
                Topology { edge: Edge::Border, .. } => {
                    "a cell lives on the border, which is always dead; write edge=plane"
                }
                _ => "a cell lies further than 2^60 from the origin",
            };
            return Err(Fault::at(start, cause));
        }
        let zero_and_one = Glyphs {
            alive: (self.seen.dead == Some('0')).then_some('1'),
            dead: (self.seen.alive == Some('1')).then_some('0'),
        };
        let glyphs = match header.size {
            Some(_) => header.glyphs.or(self.seen),
            None => header.glyphs.or(self.seen).or(zero_and_one),
        };
        let (generation, flipped) = (header.generation, header.flipped);
        Ok(Frame {
            generation,
            flipped,
            cells: cells.into(),
            glyphs,
            ..Frame::empty(
                header.rule.as_ref().map_or_else(Rule::life, |spec| spec.rule.clone()),
                world,
            )
        })
    }
}
