//! Writes frames as grids of two characters.

use std::io::Write;

use super::PIECE;
use super::comment_writer::{self, Marks};
use crate::automata::Remedy;
use crate::automata::frame::{Frame, Glyphs};
use crate::automata::world::cells::Word;
use crate::automata::world::{LARGEST_AREA, Rect, Seam};
use crate::bits::SPREAD;
use crate::text::{Fault, fault, number::push_integer, require};

/// A window on the world. Rows and columns count from 1.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub row: i64,
    pub column: i64,
    pub width: i64,
    pub height: i64,
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Characters that overrule a frame's own.
    pub glyphs: Glyphs,
    pub is_bare: bool,
    pub view: Option<View>,
}

pub struct GridWriter {
    style: Style,
    text: Vec<u8>,
}

/// The longest row that can be read back.
const LONGEST_ROW: i64 = 1 << 24;

impl GridWriter {
    pub fn new(style: Style) -> Self {
        Self { style, text: Vec::new() }
    }

    /// Passes the text of `frame` to `sink`, in whole lines.
    pub fn write(
        &mut self,
        frame: &Frame,
        mut sink: impl FnMut(&[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let advise = |fault: Fault| fault.with(Remedy::NameBothGlyphs);
        let (alive, dead) = self.style.glyphs.or(frame.glyphs).pair().map_err(advise)?;
        let Frame { rule, world, .. } = frame;
        if let count @ 3.. = rule.state_count {
            return Err(fault!("{rule} has {count} states, and a grid only two; use ca-run's RLE"));
        }
        let cells = frame.cells.listed()?;
        let window = self.window(frame, world.extent(cells.bounds()))?;
        self.text.clear();
        if !self.style.is_bare {
            comment_writer::write(frame, Marks::One("!"), &mut self.text);
            self.push_header(frame, cells.population(), window, (alive, dead))?;
        }
        sink(&self.text)?;
        // Other characters stand in as 0 and 1 until a piece is complete.
        let is_ascii = alive.is_ascii() && dead.is_ascii();
        let bytes = if is_ascii { [dead as u8, alive as u8] } else { [0, 1] };
        let piece_height = (PIECE as i64 / (window.width + 1)).max(1);
        for top in (window.top..window.bottom()).step_by(piece_height as usize) {
            let piece = Rect { top, height: piece_height.min(window.bottom() - top), ..window };
            draw(&mut self.text, cells.words(), piece, bytes);
            if is_ascii {
                sink(&self.text)?;
            } else {
                let glyph = |&byte| [dead, alive].get(usize::from(byte)).copied().unwrap_or('\n');
                sink(self.text.iter().map(glyph).collect::<String>().as_bytes())?;
            }
        }
        Ok(())
    }

    fn window(&self, frame: &Frame, extent: Rect) -> Result<Rect, Fault> {
        let mut window = extent;
        if let Some(View { row, column, width, height }) = self.style.view {
            let (left, top) = frame.point_at(row, column);
            let view = Rect { left, top, width, height };
            window = view.intersection(frame.world.extent(view));
            require!(!window.is_empty(), "the view lies outside {}", frame.world);
        } else if self.style.is_bare {
            // With no header to say 0x0, a world in which all has died would leave no trace.
            (window.width, window.height) = (window.width.max(1), window.height.max(1));
        }
        let Rect { width, height, .. } = window;
        if width > LONGEST_ROW
            || width.max(1).checked_mul(height).is_none_or(|area| area > LARGEST_AREA)
        {
            let generation = frame.generation;
            return Err(fault!(
                "generation {generation} is {width}x{height}, too large for a grid"
            )
            .with(Remedy::ShowLess));
        }
        Ok(window)
    }

    fn push_header(
        &mut self,
        frame: &Frame,
        population: u64,
        window: Rect,
        (alive, dead): (char, char),
    ) -> std::io::Result<()> {
        let Frame { generation, rule, world, .. } = frame;
        let flipped = frame.flipped.unwrap_or(0);
        let (Rect { left, top, width, height }, edge) = (window, world.edge.name());
        let text = &mut self.text;
        write!(text, "! generation={generation}")?;
        // `write!` would take as long over these as all the rest of a small frame.
        let sides = [(" size=", width as u64), ("x", height as u64)];
        for (key, value) in
            [[(" population=", population), (" flipped=", flipped)], sides].as_flattened()
        {
            text.extend_from_slice(key.as_bytes());
            push_integer(text, *value);
        }
        for piece in [" rule=", &rule.name, " edge=", edge] {
            text.extend_from_slice(piece.as_bytes());
        }
        match (world.width, world.height) {
            (Some(_), Some(_)) if world.seam == Seam::default() => {}
            (Some(_), Some(_)) => write!(text, " topology={}", &world.suffix()[1..])?,
            (None, None) => write!(text, " origin={left},{top}")?,
            (None, Some(_)) => write!(text, " origin={left},{top} unbounded=x")?,
            (Some(_), None) => write!(text, " origin={left},{top} unbounded=y")?,
        }
        if alive != Glyphs::ALIVE {
            write!(text, " alive={alive}")?;
        }
        match dead {
            Glyphs::DEAD => {}
            ' ' => write!(text, " dead=space")?,
            _ => write!(text, " dead={dead}")?,
        }
        if self.style.view.is_some() {
            let (first_x, first_y) = frame.point_at(0, 0);
            write!(text, " view={},{},{width}x{height}", top - first_y, left - first_x)?;
        }
        text.write_all(b"\n")
    }
}

/// Replaces `text` by the rows of `window`, with a byte for a dead and for a live cell.
fn draw(text: &mut Vec<u8>, words: &[Word], window: Rect, [dead, alive]: [u8; 2]) {
    let (stride, height) = (window.width as usize + 1, window.height as usize);
    text.clear();
    text.resize(stride * height + 64, dead);
    let words = &words[words.partition_point(|word| word.y < window.top)..];
    for word in words.iter().take_while(|word| word.y < window.bottom()) {
        let (start, end) = (word.x.max(window.left), (word.x + 64).min(window.right()));
        if start >= end {
            continue;
        }
        // All 64 bytes are written. Any beyond the window are dead, and later words cover them.
        let bits = word.bits >> (start - word.x) & u64::MAX >> (64 - (end - start));
        let place = (word.y - window.top) as usize * stride + (start - window.left) as usize;
        for (cells, bits) in text[place..][..64].chunks_exact_mut(8).zip(bits.to_le_bytes()) {
            let changes = SPREAD[usize::from(bits)] * u64::from(dead ^ alive);
            cells.copy_from_slice(&(u64::from_le_bytes([dead; 8]) ^ changes).to_le_bytes());
        }
    }
    text.truncate(stride * height);
    text.chunks_exact_mut(stride).for_each(|row| row[stride - 1] = b'\n');
}
