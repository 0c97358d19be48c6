//! Text as a surface to draw on: each braille character is two dots wide and four high.

use kurbo::Point;

use super::Color;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Screen {
    pub columns: usize,
    pub rows: usize,
    pub has_color: bool,
}

impl Screen {
    /// The screen that is assumed for a file or a pipe, so that the output is the same everywhere.
    pub const PLAIN: Self = Self { columns: 80, rows: 24, has_color: false };

    pub fn tinted(self, text: impl std::fmt::Display, color: Option<Color>) -> String {
        match color.filter(|_| self.has_color) {
            Some(color) => format!("\x1b[38;5;{}m{text}\x1b[39m", palette_index(color)),
            None => text.to_string(),
        }
    }
}

/// The number of the nearest colour in xterm's cube of 216, which more terminals support than RGB.
pub fn palette_index(color: Color) -> u8 {
    let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
    16 + color.into_iter().fold(0, |index, channel| 6 * index + level(channel))
}

/// The character for two cells above each other, where all live ones look alike.
pub fn half_block([upper, lower]: [u8; 2]) -> &'static str {
    [[" ", "▄"], ["▀", "█"]][usize::from(upper != 0)][usize::from(lower != 0)]
}

#[derive(Clone, Copy, Default)]
struct Cell {
    dots: u8,
    /// If there is a symbol, it is shown in place of the dots.
    symbol: Option<char>,
    color: Option<Color>,
}

pub struct Dots {
    columns: usize,
    cells: Vec<Cell>,
}

impl Dots {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, cells: vec![Cell::default(); columns * rows] }
    }

    /// The cell that holds a dot, and the dot's bit.
    fn locate(&mut self, Point { x, y }: Point) -> Option<(&mut Cell, u8)> {
        const BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
        let (x, y) = (x.round() as usize, y.round() as usize);
        let cell = self.cells.chunks_mut(self.columns).nth(y / 4)?.get_mut(x / 2)?;
        Some((cell, BITS[y % 4][x % 2]))
    }

    /// Sets every `spacing`th dot of a line.
    pub fn line(&mut self, from: Point, to: Point, spacing: usize, color: Option<Color>) {
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).ceil().max(1.0);
        for share in (0..=steps as usize).step_by(spacing).map(|step| step as f64 / steps) {
            if let Some((cell, bit)) = self.locate(from.lerp(to, share)) {
                (cell.dots, cell.color) = (cell.dots | bit, color);
            }
        }
    }

    /// Puts `symbol` in the character at `point`. Returns false if another symbol is there.
    pub fn mark(&mut self, point: Point, symbol: char, color: Option<Color>) -> bool {
        let Some((cell, _)) = self.locate(point).filter(|(cell, _)| cell.symbol.is_none()) else {
            return false;
        };
        (cell.symbol, cell.color) = (Some(symbol), color);
        true
    }

    pub fn rows(&self, screen: Screen) -> impl Iterator<Item = String> {
        let character = |cell: &Cell| match cell.dots {
            0 => cell.symbol.unwrap_or(' '),
            dots => cell.symbol.or(char::from_u32(0x2800 + u32::from(dots))).unwrap_or(' '),
        };
        self.cells.chunks(self.columns).map(move |row| {
            let runs = row.chunk_by(|a, b| a.color == b.color);
            runs.map(|run| {
                screen.tinted(String::from_iter(run.iter().map(character)), run[0].color)
            })
            .collect()
        })
    }
}
