//! Writes frames as grids of two characters.

use std::io::Write;

use anyhow::{Result, anyhow, bail, ensure};

use crate::automata::frame::LARGEST_AREA;
use crate::automata::{Frame, Glyphs, Rect};
use crate::text::{Fault, WriteError};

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
    row: Vec<u8>,
}

/// A large frame is handed over in pieces of about this size.
const PIECE: usize = 64 << 10;

/// The longest row that can be read back.
const LONGEST_ROW: i64 = 1 << 24;

impl GridWriter {
    pub fn new(style: Style) -> Self {
        Self { style, text: Vec::new(), row: Vec::new() }
    }

    /// Passes the text of `frame` to `sink`, in whole lines.
    pub fn write(
        &mut self,
        frame: &Frame,
        mut sink: impl FnMut(&[u8]) -> Result<(), WriteError>,
    ) -> Result<()> {
        let advise = |cause| anyhow!("{cause}; give both --alive and --dead");
        let (alive, dead) = self.style.glyphs.or(frame.glyphs).pair().map_err(advise)?;
        let Frame { rule, world, .. } = frame;
        if let count @ 3.. = rule.state_count {
            bail!(Fault::new(format!(
                "{rule} has {count} states, and a grid only two; use ca-run's RLE"
            )));
        }
        let cells = frame.cells.listed()?;
        let window = self.window(frame, world.extent(cells.bounds()))?;
        self.text.clear();
        if !self.style.is_bare {
            self.push_header(frame, cells.population(), window, (alive, dead))?;
        }
        let words = cells.words();
        let mut words =
            words[words.partition_point(|word| word.y < window.top)..].iter().peekable();
        let is_ascii = alive.is_ascii() && dead.is_ascii();
        let (alive_byte, dead_byte) = if is_ascii { (alive as u8, dead as u8) } else { (1, 0) };
        for y in window.top..window.bottom() {
            self.row.clear();
            self.row.resize(window.width as usize, dead_byte);
            while let Some(word) = words.next_if(|word| word.y == y) {
                for x in word.columns() {
                    if let Some(cell) = self.row.get_mut((x - window.left) as usize) {
                        *cell = alive_byte;
                    }
                }
            }
            if is_ascii {
                self.text.extend_from_slice(&self.row);
            } else {
                for &cell in &self.row {
                    let glyph = if cell == alive_byte { alive } else { dead };
                    self.text.extend_from_slice(glyph.encode_utf8(&mut [0; 4]).as_bytes());
                }
            }
            self.text.push(b'\n');
            if self.text.len() > PIECE {
                sink(&self.text)?;
                self.text.clear();
            }
        }
        Ok(sink(&self.text)?)
    }

    fn window(&self, frame: &Frame, extent: Rect) -> Result<Rect> {
        let mut window = extent;
        if let Some(View { row, column, width, height }) = self.style.view {
            let (left, top) = frame.point_at(row, column);
            let view = Rect { left, top, width, height };
            window = view.intersection(frame.world.extent(view));
            ensure!(!window.is_empty(), "the view lies outside {}", frame.world);
        } else if self.style.is_bare {
            // With no header to say 0x0, a world in which all has died would leave no trace.
            (window.width, window.height) = (window.width.max(1), window.height.max(1));
        }
        let Rect { width, height, .. } = window;
        if width > LONGEST_ROW
            || width.max(1).checked_mul(height).is_none_or(|area| area > LARGEST_AREA)
        {
            let generation = frame.generation;
            bail!(
                "generation {generation} is {width}x{height}, too large for a grid; use --view or ca-run"
            );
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
        write!(text, "! generation={generation} population={population} flipped={flipped}")?;
        write!(text, " size={width}x{height} rule={rule} edge={edge}")?;
        match (world.width, world.height) {
            (Some(_), Some(_)) => {}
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
        writeln!(text)
    }
}
