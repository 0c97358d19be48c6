//! Reads the frames that `life` writes, bare grids, and plaintext `.cells` files.
//!
//! All three may start with `!` lines. If one of them is a header with a size, exactly that many
//! rows follow, and they are read as they come. Otherwise the lines up to the next `!` are
//! collected, and `bare_grid` works out what they are.

use super::comments::Collector;
use super::directive::RuleLines;
use super::grid_cells::{Alphabet, Grid};
use super::grid_drawing::NamedGlyphs;
use super::grid_header::Header;
use super::{CUT, Rules, bare_grid, is_cut_mark, rle_header};
use crate::automata::frame::{Frame, Glyphs};
use crate::automata::world::{Edge, LONGEST_SIDE, Rect};
use crate::text::fields::is_fence;
use crate::text::{Fault, Input, Line, plural};

/// A grid without a header is held as text until its size is known.
const LONGEST_BARE_GRID: usize = 256 << 20;

/// The next frame and the line where it begins.
pub fn read(
    input: &mut Input,
    named: Glyphs,
    rules: &Rules,
    previous: Option<&Frame>,
    comments: &mut Collector,
) -> Result<Option<(u64, Frame)>, Fault> {
    let (mut has_comment, mut has_divider, mut rule_lines) = (false, false, RuleLines::default());
    let mut header: Option<(u64, Header)> = None;
    // Blank lines may turn out to be rows.
    let mut bare = BareLines::default();
    while let Some(line) = input.peek_line()? {
        let text = line.text.trim_ascii();
        if previous.is_some() && is_cut_mark(line, "! generation=0") {
            return Err(line.fault(CUT));
        } else if Header::is_in(text) && header.is_none() {
            header = Some((line.number, Header::parse(line, rules)?));
        } else if Header::is_in(text) {
            break;
        } else if text.starts_with(b"!") {
            has_divider = true;
            has_comment |= text.len() > 1 || previous.is_none();
            rule_lines.read(line, rules)?;
            if has_comment {
                comments.add(line)?;
            }
        } else if !text.is_empty() && !is_fence(text) {
            break;
        } else if text.is_empty() {
            bare.push(line)?;
        }
        if !text.is_empty() {
            bare = BareLines::default();
        }
        input.next_line()?;
        if let Some((start, header)) = &header
            && let Some(size) = header.size
        {
            return read_sized(input, *start, header, size, named, comments)
                .map(|frame| Some((*start, frame)));
        }
    }
    let first_row = input.lines_read() + 1;
    let lines = bare.read_on(input)?;
    let is_edge_assumed = header.is_none() && !has_comment;
    let (start, mut header) = match (header, previous) {
        (Some(header), _) => header,
        _ if lines.iter().all(|(_, text)| text.trim_ascii().is_empty())
            && named.dead != Some(' ') =>
        {
            rule_lines.unused().into_iter().for_each(|note| input.note(note));
            return Ok(None);
        }
        _ if lines.iter().all(|(_, text)| text.is_empty()) => return Ok(None),
        (None, Some(_)) if !has_divider => {
            return Err(Fault::at(first_row, "the frame has more rows than its size says"));
        }
        (None, _) if has_comment => (first_row, Header::implied(0, Edge::Infinite)),
        (None, previous) => {
            let generation = previous.map_or(0, |frame| frame.generation.saturating_add(1));
            (first_row, Header::implied(generation, Edge::Plane))
        }
    };
    // In a history of bare grids, the characters that one grid has used keep their meaning in the
    // next.
    let earlier = previous
        .filter(|_| is_edge_assumed)
        .map_or(Glyphs::default(), |frame| unusual(frame.glyphs));
    let lines: Vec<_> = lines.iter().map(|(number, text)| Line::new(*number, text)).collect();
    let named = NamedGlyphs { by_header: header.glyphs, by_user: named.or(earlier) };
    let mut grid = bare_grid::parse(&lines, named, &mut |line| {
        if rule_lines.read(line, rules)? { Ok(()) } else { comments.add(line) }
    })?;
    if grid.is_listed {
        header.edge = Edge::Infinite;
    } else if grid.height == 0 {
        return Err(Fault::at(start, "no grid follows this header"));
    }
    grid.note.take().into_iter().for_each(|note| input.note(note));
    if header.rule.is_none() {
        header.rule = rule_lines.finish(rules, input)?;
    }
    let drawn = (has_comment && header.edge == Edge::Infinite && !grid.is_listed)
        .then(|| Rect::at_origin(grid.width, grid.height));
    let is_edge_assumed = is_edge_assumed && !grid.is_listed;
    Ok(Some((start, Frame { drawn, is_edge_assumed, ..grid.into_frame(start, &header)? })))
}

/// Keeps only the characters that do not have this meaning by default.
fn unusual(Glyphs { alive, dead }: Glyphs) -> Glyphs {
    let usual = Alphabet::new(Glyphs::default(), Glyphs::default());
    Glyphs {
        alive: alive.filter(|&glyph| usual.reads(glyph) != Some(true)),
        dead: dead.filter(|&glyph| usual.reads(glyph) != Some(false)),
    }
}

/// Reads the rows below a header that states their size.
fn read_sized(
    input: &mut Input,
    start: u64,
    header: &Header,
    (width, height): (i64, i64),
    named: Glyphs,
    comments: &mut Collector,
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
                comments.add(line)?;
                continue;
            }
            return Err(cut(grid.height));
        }
        let length = grid.push_row(Line { text: line.text.trim_ascii_end(), ..line })?;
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

    /// Reads on up to the next frame, and returns all lines.
    fn read_on(mut self, input: &mut Input) -> Result<Vec<(u64, Vec<u8>)>, Fault> {
        while let Some(line) =
            input.peek_line()?.filter(|line| !line.text.trim_ascii().starts_with(b"!"))
        {
            if rle_header::starts_frame(line.text) {
                return Err(line.fault("RLE follows a grid; a stream must keep to one format"));
            }
            self.push(line)?;
            input.next_line()?;
        }
        Ok(self.lines)
    }
}
