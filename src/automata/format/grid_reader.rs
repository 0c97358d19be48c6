//! Reads `life` frames, bare grids and plaintext `.cells` files.

use bstr::ByteSlice;

use super::grid_header::Header;
use super::{Rules, rle_reader};
use crate::automata::cells::{MOST_WORDS, TooManyCells, Word};
use crate::automata::{Cells, Edge, Frame, Glyphs, LONGEST_SIDE, Rect, Rule, World};
use crate::text::{Fault, Input, Line, excerpt, plural};

/// A grid without a header is held as text until its size is known.
const LONGEST_BARE_GRID: usize = 256 << 20;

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

/// The next frame and the line where it begins.
pub fn read(
    input: &mut Input,
    named: Glyphs,
    rules: &Rules,
    previous: Option<&Frame>,
) -> Result<Option<(u64, Frame)>, Fault> {
    let (mut has_comment, mut has_divider) = (false, false);
    let mut header: Option<(u64, Header)> = None;
    // Lines of spaces alone may turn out to be rows.
    let mut bare = BareLines::default();
    while let Some(line) = input.peek_line()? {
        let text = line.text.trim_ascii();
        if Header::is_in(text) && header.is_none() {
            header = Some((line.number, Header::parse(line, rules)?));
        } else if Header::is_in(text) {
            break;
        } else if text.starts_with(b"!") {
            has_divider = true;
            has_comment |= text.len() > 1 || previous.is_none();
        } else if !text.is_empty() {
            break;
        } else if !line.text.is_empty() {
            bare.push(line)?;
        }
        if text.starts_with(b"!") {
            bare = BareLines::default();
        }
        input.next_line()?;
        if let Some((start, header)) = &header
            && let Some(size) = header.size
        {
            return read_sized(input, *start, header, size, named)
                .map(|frame| Some((*start, frame)));
        }
    }
    let first_row = input.lines_read() + 1;
    let lines = bare.read_on(input)?;
    let (start, header) = match (header, previous) {
        (Some(header), _) => header,
        _ if lines.iter().all(|(_, text)| text.trim_ascii().is_empty())
            && named.dead != Some(' ') =>
        {
            return Ok(None);
        }
        _ if lines.is_empty() => return Ok(None),
        (None, Some(_)) if !has_divider => {
            return Err(Fault::at(first_row, "the frame has more rows than its size says"));
        }
        (None, _) if has_comment => (first_row, Header::implied(0, Edge::Infinite)),
        (None, previous) => {
            let generation = previous.map_or(0, |frame| frame.generation.saturating_add(1));
            (first_row, Header::implied(generation, Edge::Plane))
        }
    };
    let grid = parse_bare(&lines, &header, named)?;
    if grid.height == 0 {
        return Err(Fault::at(start, "no grid follows this header"));
    }
    let drawn = (has_comment && header.edge == Edge::Infinite)
        .then(|| Rect::at_origin(grid.width, grid.height));
    Ok(Some((start, Frame { drawn, ..grid.into_frame(start, &header)? })))
}

fn read_sized(
    input: &mut Input,
    start: u64,
    header: &Header,
    (width, height): (i64, i64),
    named: Glyphs,
) -> Result<Frame, Fault> {
    let mut grid = Grid::new(Alphabet::new(header.glyphs.or(Glyphs::USUAL), named));
    let cut = |rows: i64| {
        let rows = plural(rows, "whole row");
        Fault::at(
            start,
            format!("the frame has {rows} and its size says {height}; is the stream cut short?"),
        )
    };
    while grid.height < height {
        let line = input.next_line()?.ok_or_else(|| cut(grid.height))?;
        if line.text.starts_with(b"!") {
            if grid.height == 0 && !Header::is_in(line.text) {
                continue;
            }
            return Err(cut(grid.height));
        }
        let length =
            grid.push_row(Line { text: line.text.trim_ascii_end(), ..line }, Spacing::None)?;
        if length > width {
            return Err(line.fault(format!("the row has {length} cells and the size says {width}")));
        }
        if length < width && !line.terminated && header.glyphs.dead != Some(' ') {
            return Err(cut(grid.height - 1));
        }
    }
    grid.width = width;
    grid.into_frame(start, header)
}

/// The numbered lines of a grid whose size is not known yet.
#[derive(Default)]
struct BareLines {
    lines: Vec<(u64, Vec<u8>)>,
    length: usize,
}

impl BareLines {
    fn push(&mut self, line: Line) -> Result<(), Fault> {
        self.length += line.text.len();
        if self.length > LONGEST_BARE_GRID || self.lines.len() >= LONGEST_SIDE as usize {
            return Err(
                line.fault("a grid without a header is limited to a million rows and 256 MiB")
            );
        }
        self.lines.push((line.number, line.text.to_vec()));
        Ok(())
    }

    /// These lines, and those up to the next frame.
    fn read_on(mut self, input: &mut Input) -> Result<Vec<(u64, Vec<u8>)>, Fault> {
        while let Some(line) =
            input.peek_line()?.filter(|line| !line.text.trim_ascii().starts_with(b"!"))
        {
            if rle_reader::starts_frame(line.text) {
                return Err(line.fault("RLE follows a grid; a stream must keep to one format"));
            }
            self.push(line)?;
            input.next_line()?;
        }
        Ok(self.lines)
    }
}

fn parse_bare(lines: &[(u64, Vec<u8>)], header: &Header, named: Glyphs) -> Result<Grid, Fault> {
    let texts = || lines.iter().map(|(_, text)| &text[..]).filter(|text| !text.is_empty());
    let mut grid = Grid::new(Alphabet::new(header.glyphs, named));
    let is_space_named = header.glyphs.or(named).dead == Some(' ');
    let spacing =
        if !is_space_named && is_separated(texts()) { Spacing::Separated } else { Spacing::None };
    // Spaces at the end of a row are cells only in a rectangle that is drawn with spaces.
    let width = texts().next().map(|text| text.chars().count());
    let keeps_spaces = spacing == Spacing::None
        && (is_space_named || texts().any(|text| text.trim_ascii_end().contains(&b' ')))
        && texts().all(|text| Some(text.chars().count()) == width)
        && texts()
            .flat_map(ByteSlice::chars)
            .all(|c| c == ' ' || grid.alphabet.reads(c) == Some(true));
    let rows = lines.iter().map(|(number, text)| {
        let text = if keeps_spaces { text } else { text.trim_ascii_end() };
        Line { number: *number, text, terminated: true }
    });
    let mut rows: Vec<Line> = rows.skip_while(|row| row.text.is_empty()).collect();
    while rows.pop_if(|row| row.text.is_empty()).is_some() {}
    for row in rows {
        grid.width = grid.width.max(grid.push_row(row, spacing)?);
    }
    Ok(grid)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    None,
    /// As in `0 1 0` and `0,1,0`.
    Separated,
}

const SEPARATORS: &[u8] = b" ,\t";

/// Whether the rows are single zeros and ones between separators. Without a zero or a comma, a
/// space could be a dead cell, so the rows must then be a full rectangle as well.
fn is_separated<'a>(texts: impl Iterator<Item = &'a [u8]>) -> bool {
    let (mut is_plain, mut counts) = (false, Vec::new());
    for text in texts.map(<[u8]>::trim_ascii).filter(|text| !text.is_empty()) {
        let cells = text.split(|byte| SEPARATORS.contains(byte)).filter(|cell| !cell.is_empty());
        let has_gap =
            text.split_str(",").any(|cell| cell.trim_ascii().is_empty()) && !text.ends_with(b",");
        if has_gap || cells.clone().any(|cell| cell != b"0" && cell != b"1") {
            return false;
        }
        is_plain |= text.find_byteset(b"0,\t").is_some();
        counts.push((cells.count(), text.len()));
    }
    is_plain || counts.iter().all(|&row| row == counts[0] && row.0 > 1 && row.1 == 2 * row.0 - 1)
}

/// The rows read so far.
struct Grid {
    alphabet: Alphabet,
    cells: Cells,
    width: i64,
    height: i64,
    /// The first characters met, where a space yields to any other.
    seen: Glyphs,
}

impl Grid {
    fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, cells: Cells::default(), width: 0, height: 0, seen: Glyphs::default() }
    }

    /// Returns the number of cells in the row.
    fn push_row(&mut self, line: Line, spacing: Spacing) -> Result<i64, Fault> {
        let mut word = Word { y: self.height, x: 0, bits: 0 };
        let mut length = 0;
        for (offset, _, glyph) in line.text.char_indices() {
            if spacing == Spacing::Separated && SEPARATORS.contains(&line.text[offset]) {
                continue;
            }
            let is_alive = self.alphabet.reads(glyph).ok_or_else(|| {
                let glyph = excerpt(glyph.to_string());
                line.fault_at(
                    offset,
                    format!(
                        "{glyph} is not a cell; use x and ., or name it with life --alive or --dead"
                    ),
                )
            })?;
            let seen = if is_alive { &mut self.seen.alive } else { &mut self.seen.dead };
            if seen.is_none_or(|seen| seen == ' ') {
                *seen = Some(glyph);
            }
            word.bits |= u64::from(is_alive) << (length % 64);
            length += 1;
            if length % 64 == 0 {
                self.cells.push(word);
                word = Word { x: length, bits: 0, ..word };
            }
        }
        self.cells.push(word);
        self.height += 1;
        if self.cells.words().len() > MOST_WORDS {
            return Err(TooManyCells::ForTheLimit.at(line.number));
        }
        Ok(length)
    }

    fn into_frame(self, start: u64, header: &Header) -> Result<Frame, Fault> {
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
                World { edge: Edge::Border, .. } => {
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
