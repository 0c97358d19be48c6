//! Pictures, made without any system font or other program.
//!
//! A [`Chart`] is laid out as a [`Drawing`], which is plain data that `pdf`, `svg` and `png` each
//! write in their own way. A terminal has too few cells for that layout, so it gets one of its own.
//! A [`Mosaic`] is a picture of square cells.

pub mod chart;
mod drawing;
mod font;
mod mosaic;
mod pdf;
mod png;
mod svg;
mod terminal;

pub use self::chart::Chart;
use self::drawing::Drawing;
pub use self::font::{legible, wrap};
pub use self::mosaic::{Animation, Mosaic};
pub use self::terminal::{Screen, half_block, palette_index};
use crate::text::{Fault, Monitor};

/// Red, green and blue.
pub type Color = [u8; 3];

/// As in `#0072b2`.
pub fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Pdf,
    Svg,
    Png,
    Text(Screen),
}

impl Chart {
    pub fn render(&self, medium: Medium, monitor: &dyn Monitor) -> Result<Vec<u8>, Fault> {
        let write: fn(&Drawing) -> _ = match medium {
            Medium::Pdf => pdf::write,
            Medium::Svg => svg::write,
            Medium::Png => png::write,
            Medium::Text(screen) => return Ok(self.text(screen).into_bytes()),
        };
        let drawing = self.page().drawing;
        if medium != Medium::Svg {
            font::note_on_missing_glyphs(drawing.texts())
                .into_iter()
                .for_each(|it| monitor.note(it));
        }
        write(&drawing)
    }
}
