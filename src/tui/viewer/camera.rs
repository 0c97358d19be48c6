//! Maps the characters of the screen to the cells of the world, and draws the world.
//!
//! A character shows two square *dots*, one above the other, by means of half blocks. The zoom
//! level says how dots and cells relate:
//!
//! ```text
//! zoom   -2    -1    0     1     2
//! scale  1:4   1:2   1:1   2:1   3:1      dots : cells, along each side
//! ```
//!
//! In `life`, zoom 1 shows one character for each cell, as `life` prints it, and the larger scales
//! start at zoom 2.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Color;
use unicode_width::UnicodeWidthChar;

use crate::automata::draw::picture::Viewport;
use crate::automata::{Frame, Glyphs, Rect};
use crate::figure::{self, half_block, palette_index};

const ZOOMS: std::ops::RangeInclusive<i32> = -40..=7;

/// The colours that the terminal can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    None,
    Indexed256,
    TrueColor,
}

impl Palette {
    pub fn color(self, color @ [red, green, blue]: figure::Color) -> Color {
        match self {
            Self::None => Color::Reset,
            Self::Indexed256 => Color::Indexed(palette_index(color)),
            Self::TrueColor => Color::Rgb(red, green, blue),
        }
    }
}

/// Which part of the world is on the screen, and at what zoom.
#[derive(Clone, Copy, Default)]
pub struct Camera {
    /// The cell at the middle of the screen, in the coordinates of RLE.
    centre: (i64, i64),
    zoom: i32,
    /// Whether zoom 1 shows a character for each cell, as `life` prints it.
    has_text: bool,
    /// Whether the user has panned or zoomed. Until then the view follows [`fit`](Self::fit).
    pub is_moved_by_user: bool,
    pub area: Area,
}

impl Camera {
    pub fn new(has_text: bool) -> Self {
        Self { has_text, ..Self::default() }
    }

    fn is_text(self) -> bool {
        self.has_text && self.zoom == 1
    }

    /// A dot covers a square of 2^shift cells on a side.
    fn shift(self) -> u32 {
        (-self.zoom).max(0) as u32
    }

    /// The dots that a cell takes, across and down.
    fn stretch(self) -> (i64, i64) {
        let side = i64::from(self.zoom + 1 - i32::from(self.has_text)).max(1);
        if self.is_text() { (1, 2) } else { (side, side) }
    }

    /// The part of the world that is on the screen, in squares of 2^shift cells.
    fn window(self) -> Rect {
        let (across, down) = self.stretch();
        let (width, height) =
            (i64::from(self.area.width) / across, 2 * i64::from(self.area.height) / down);
        let (left, top) = (
            (self.centre.0 >> self.shift()) - width / 2,
            (self.centre.1 >> self.shift()) - height / 2,
        );
        Rect { left, top, width: width + 1, height: height + 1 }
    }

    /// Shows all of `rect`, as large as it can be.
    pub fn fit(&mut self, rect: Rect) {
        self.centre = (rect.left + rect.width / 2, rect.top + rect.height / 2);
        let shows_all = |&zoom: &i32| {
            let camera = Self { zoom, ..*self };
            let window = camera.window();
            Rect { width: window.width - 1, height: window.height - 1, ..window }
                .contains(rect.shrunk(camera.shift()))
        };
        let largest = if self.has_text { 1 } else { 3 };
        self.zoom = (*ZOOMS.start()..=largest).rfind(shows_all).unwrap_or(*ZOOMS.start());
    }

    pub fn zoom(&mut self, by: i32) {
        (self.zoom, self.is_moved_by_user) =
            ((self.zoom + by).clamp(*ZOOMS.start(), *ZOOMS.end()), true);
    }

    /// Moves by eighths of the screen.
    pub fn pan(&mut self, right: i64, down: i64) {
        let window = self.window();
        let moved = |at: i64, by: i64, side: i64| {
            (at + by * ((side / 8).max(1) << self.shift())).clamp(-1 << 60, 1 << 60)
        };
        self.centre =
            (moved(self.centre.0, right, window.width), moved(self.centre.1, down, window.height));
        self.is_moved_by_user = true;
    }

    /// Whether painting is allowed. Further out, one stroke of the mouse could cover more cells
    /// than the memory holds.
    pub fn is_near_enough_to_paint(self) -> bool {
        self.shift() <= 6
    }

    /// The scale as dots to cells, such as `1:4`.
    pub fn scale(self) -> String {
        format!("{}:{}", self.stretch().0, 1u64 << self.shift())
    }

    /// The cells under some characters of the screen.
    pub fn cells_under(self, characters: Rect) -> Rect {
        let (window, (across, down)) = (self.window(), self.stretch());
        let Rect { left, top, width, height } =
            characters.translated(-i64::from(self.area.x), -i64::from(self.area.y));
        let first =
            |origin: i64, dot: i64, dots: i64| (origin + dot.div_euclid(dots)) << self.shift();
        let (x, y) = (first(window.left, left, across), first(window.top, 2 * top, down));
        let (right, bottom) = (
            first(window.left + 1, left + width - 1, across),
            first(window.top + 1, 2 * (top + height) - 1, down),
        );
        Rect { left: x, top: y, width: right - x, height: bottom - y }
    }

    pub fn draw(self, frame: &Frame, palette: Palette, buffer: &mut Buffer) {
        let (window, (across, down), (dx, dy)) =
            (self.window(), self.stretch(), frame.world.corner());
        let mosaic = Viewport::of(window, self.shift()).mosaic(frame);
        let world =
            frame.world.extent(frame.world.habitat()).translated(dx, dy).shrunk(self.shift());
        let state = |column: u16, dot: u16| {
            let (x, y) = (i64::from(column) / across, i64::from(dot) / down);
            let is_inside =
                world.contains(Rect::at_origin(1, 1).translated(window.left + x, window.top + y));
            is_inside.then(|| mosaic.cells[y as usize * mosaic.width + x as usize])
        };
        // A wide character would hide the cell beside it.
        let narrow = |glyph: Option<char>| glyph.filter(|glyph| glyph.width() == Some(1));
        let Glyphs { alive, dead } =
            Glyphs { alive: narrow(frame.glyphs.alive), dead: narrow(frame.glyphs.dead) }
                .or(Glyphs::USUAL);
        let color = |state: Option<u8>| {
            state.map_or(Color::Reset, |state| palette.color(mosaic.palette[usize::from(state)]))
        };
        for position in self.area.positions() {
            let (column, row) = (position.x - self.area.x, position.y - self.area.y);
            let (upper, lower, cell) =
                (state(column, 2 * row), state(column, 2 * row + 1), &mut buffer[position]);
            match (upper, lower) {
                (None, None) => cell,
                _ if self.is_text() => {
                    cell.set_char(if upper == Some(0) { dead } else { alive }.unwrap_or(' '))
                }
                _ if palette == Palette::None => {
                    cell.set_symbol(half_block([upper, lower].map(Option::unwrap_or_default)))
                }
                _ if upper == lower => cell.set_bg(color(upper)),
                (None, _) => cell.set_char('▄').set_fg(color(lower)),
                _ => cell.set_char('▀').set_fg(color(upper)).set_bg(color(lower)),
            };
        }
    }
}
