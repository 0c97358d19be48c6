//! Turns rows of characters into the cells of a frame.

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
    /// Later entries overrule earlier ones.
    named: Vec<(char, bool)>,
    ascii: [Option<bool>; 128],
}

impl Alphabet {
    /// The usual characters, overruled by those of the user, overruled by those of a header.
    pub fn new(header: Glyphs, user: Glyphs) -> Self {
        let usual =
            ". 0-_".chars().map(|c| (c, false)).chain("xXOo*#1█".chars().map(|c| (c, true)));
        let pair = |glyphs: Glyphs| [glyphs.dead.zip(Some(false)), glyphs.alive.zip(Some(true))];
        let named: Vec<_> =
            usual.chain([user, header].into_iter().flat_map(pair).flatten()).collect();
        let mut ascii = [None; 128];
        for &(glyph, is_alive) in named.iter().filter(|(glyph, _)| glyph.is_ascii()) {
            ascii[glyph as usize] = Some(is_alive);
        }
        Self { named, ascii }
    }

    /// Whether `glyph` is a live cell; None if it is no cell.
    #[inline]
    pub fn reads(&self, glyph: char) -> Option<bool> {
        match self.ascii.get(glyph as usize) {
            Some(&state) => state,
            None => {
                self.named.iter().rfind(|(named, _)| *named == glyph).map(|&(_, is_alive)| is_alive)
            }
        }
    }
}

pub fn no_cell(line: Line, offset: usize, text: impl AsRef<[u8]>) -> Fault {
    let text = excerpt(text);
    line.fault_at(offset, fault!("{text} is not a cell").with(Remedy::NameGlyph))
}

/// The rows read so far.
pub struct Grid {
    alphabet: Alphabet,
    cells: Cells,
    pub width: i64,
    pub height: i64,
    /// The first characters met, where a space yields to any other.
    pub seen: Glyphs,
}

impl Grid {
    pub fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, cells: Cells::default(), width: 0, height: 0, seen: Glyphs::default() }
    }

    /// Returns the number of cells in the row.
    pub fn push_row(&mut self, line: Line) -> Result<i64, Fault> {
        let (text, y) = (line.text.to_str_lossy(), self.height);
        let (mut bits, mut length) = (0, 0);
        for (offset, glyph) in text.char_indices() {
            let Some(is_alive) = self.alphabet.reads(glyph) else {
                return Err(no_cell(line, offset, glyph.to_string()));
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
                let glyphs = text.chars().filter(|&it| self.alphabet.reads(it) == Some(state));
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
