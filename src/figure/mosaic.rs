//! Pictures of square cells, still or moving.

use std::fmt::Write;

use super::drawing::{Area, Drawing, Item, Path};
use super::terminal::{half_block, palette_index};
use super::{Color, Medium, Screen, pdf, png, svg};
use crate::text::{Fault, require};

/// Viewers refuse a page with a longer side, in points.
const LARGEST_PAGE: f64 = 14_400.0;

/// Each is a shape of its own in a drawing.
const MOST_RUNS: usize = 1_000_000;

#[derive(Clone, PartialEq, Eq)]
pub struct Mosaic {
    /// In cells.
    pub width: usize,
    pub height: usize,
    /// The side of a cell in pixels.
    pub scale: usize,
    /// In reading order, each as a position in `palette`. Colour 0 is the background.
    pub cells: Vec<u8>,
    pub palette: Vec<Color>,
}

impl Mosaic {
    pub fn render(&self, medium: Medium) -> Result<Vec<u8>, Fault> {
        match medium {
            Medium::Svg => svg::write(&self.drawing(self.scale as f64)?),
            Medium::Pdf => {
                let largest = LARGEST_PAGE / self.width.max(self.height) as f64;
                pdf::write(&self.drawing(largest.min(self.scale as f64))?)
            }
            Medium::Png => {
                let pixels = self.pixels(0..self.width, 0..self.height);
                png::encode(
                    (self.width * self.scale) as u32,
                    (self.height * self.scale) as u32,
                    &pixels,
                    |encoder| {
                        encoder.set_color(::png::ColorType::Indexed);
                        encoder.set_palette(self.palette.concat());
                    },
                )
            }
            Medium::Text(screen) => Ok(self.text(screen)?.into_bytes()),
        }
    }

    fn rows(&self) -> std::slice::Chunks<'_, u8> {
        self.cells.chunks(self.width)
    }

    fn pixels(&self, columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) -> Vec<u8> {
        let mut pixels = Vec::with_capacity(columns.len() * rows.len() * self.scale * self.scale);
        for row in self.rows().take(rows.end).skip(rows.start) {
            let start = pixels.len();
            pixels.extend(
                row[columns.clone()].iter().flat_map(|&cell| std::iter::repeat_n(cell, self.scale)),
            );
            let end = pixels.len();
            (1..self.scale).for_each(|_| pixels.extend_from_within(start..end));
        }
        pixels
    }

    /// One path for each colour, so that neighbouring cells have no seam between them.
    fn drawing(&self, side: f64) -> Result<Drawing, Fault> {
        let runs = self.rows().flat_map(|row| row.chunk_by(|a, b| a == b));
        require!(
            runs.filter(|run| run[0] != 0).nth(MOST_RUNS).is_none(),
            "PDF and SVG are limited to {MOST_RUNS} runs of cells; use png"
        );
        let mut paths = vec![Path::default(); self.palette.len()];
        for (y, row) in self.rows().enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] != 0 {
                    let area =
                        Area::at((x as f64 * side, y as f64 * side), run.len() as f64 * side, side);
                    paths[usize::from(run[0])].add_polygon(&area.corners());
                }
                x += run.len();
            }
        }
        Ok(Drawing {
            width: self.width as f64 * side,
            height: self.height as f64 * side,
            background: self.palette[0],
            is_pixelated: true,
            items: paths
                .into_iter()
                .zip(&self.palette)
                .map(|(path, &color)| Item::Fill(path, color))
                .collect(),
        })
    }

    /// Two cells to a character, one above the other. Without colour, all live cells look alike.
    fn text(&self, screen: Screen) -> Result<String, std::fmt::Error> {
        let (mut text, mut rows) = (String::new(), self.rows());
        while let Some(upper) = rows.next() {
            let lower = rows.next().unwrap_or_default().iter().chain(std::iter::repeat(&0));
            let pairs: Vec<[u8; 2]> =
                upper.iter().zip(lower).map(|(&upper, &lower)| [upper, lower]).collect();
            for run in pairs.chunk_by(|a, b| a == b) {
                let block = if screen.has_color {
                    let [upper, lower] =
                        run[0].map(|cell| palette_index(self.palette[usize::from(cell)]));
                    write!(text, "\x1b[38;5;{upper};48;5;{lower}m")?;
                    "▀"
                } else {
                    half_block(run[0])
                };
                text += &block.repeat(run.len());
            }
            text += if screen.has_color { "\x1b[m\n" } else { "\n" };
        }
        Ok(text)
    }
}

/// A GIF that loops, of mosaics that have one size.
pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    first_palette: Vec<Color>,
    previous: Option<Mosaic>,
    /// In hundredths of a second.
    delay: u16,
}

impl Animation {
    /// No side of `first` may be longer than 65,535 pixels.
    pub fn new(first: &Mosaic, milliseconds: u64) -> Result<Self, Fault> {
        let side = |cells: usize| u16::try_from(cells * first.scale).map_err(Fault::new);
        let (width, height) = (side(first.width)?, side(first.height)?);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &first.palette.concat())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut animation =
            Self { encoder, first_palette: first.palette.clone(), previous: None, delay: 0 };
        animation.set_delay(milliseconds);
        Ok(animation)
    }

    /// How long each frame stays, from the next one on.
    pub fn set_delay(&mut self, milliseconds: u64) {
        // Browsers slow down anything that is quicker than two hundredths.
        self.delay = ((milliseconds + 5) / 10).clamp(2, u16::MAX.into()) as u16;
    }

    /// Adds a frame, of which only the part that has changed is stored. Returns the next bytes.
    pub fn add(&mut self, mosaic: Mosaic) -> Result<Vec<u8>, Fault> {
        let (mut left, mut top, mut right, mut bottom) = (0, 0, mosaic.width, mosaic.height);
        if let Some(previous) = self.previous.as_ref().filter(|it| it.palette == mosaic.palette) {
            (left, top, right, bottom) = (right - 1, bottom - 1, 0, 0);
            for (y, (old, new)) in previous.rows().zip(mosaic.rows()).enumerate() {
                let differs = |&x: &usize| old[x] != new[x];
                if let Some((first, last)) =
                    (0..new.len()).find(differs).zip((0..new.len()).rfind(differs))
                {
                    (left, top, right, bottom) =
                        (left.min(first), top.min(y), right.max(last + 1), y + 1);
                }
            }
            (right, bottom) = (right.max(left + 1), bottom.max(top + 1));
        }
        let in_pixels = |cells: usize| (cells * mosaic.scale) as u16;
        self.encoder.write_frame(&gif::Frame {
            left: in_pixels(left),
            top: in_pixels(top),
            width: in_pixels(right - left),
            height: in_pixels(bottom - top),
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            palette: (mosaic.palette != self.first_palette).then(|| mosaic.palette.concat()),
            buffer: mosaic.pixels(left..right, top..bottom).into(),
            ..gif::Frame::default()
        })?;
        self.previous = Some(mosaic);
        Ok(std::mem::take(self.encoder.get_mut()))
    }

    /// The last bytes.
    pub fn finish(self) -> Result<Vec<u8>, Fault> {
        Ok(self.encoder.into_inner()?)
    }
}

impl From<gif::EncodingError> for Fault {
    fn from(error: gif::EncodingError) -> Self {
        Self::new(error)
    }
}
