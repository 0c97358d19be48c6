//! A picture of coloured cells, such as one generation of an automaton. It can be turned into
//! pixels, into shapes for a drawing, or into lines of text.

use std::fmt::Write;

use kurbo::{BezPath, Point, Rect, Vec2};

use super::drawing::{Item, Pen, polygon, rectangle};
use super::terminal::{half_block, palette_index};
use super::{Color, Screen, png};
use crate::text::{Fault, require};

/// In a drawing, each run of equal cells and each hexagon is a shape, so their number is limited.
const MOST_RUNS: usize = 1_000_000;
const MOST_HEXAGONS: usize = 250_000;

/// From the middle of a hexagon of width 1 to its top.
const RADIUS: f64 = 0.577_350_269;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tiling {
    #[default]
    Squares,
    /// Each row lies half a cell to the left of the one above it, so a cell is `2 * column - row`
    /// half cells from the left. The two numbers are the least and the greatest such distance
    /// that is shown.
    Hexagons((i64, i64)),
}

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
    pub(super) fn png(&self) -> Result<Vec<u8>, Fault> {
        let (width, height) = self.size(Tiling::Squares);
        let pixels = self.pixels(0..self.width, 0..self.height);
        png::encode(width as u32, height as u32, &pixels, |encoder| {
            encoder.set_color(::png::ColorType::Indexed);
            encoder.set_palette(self.palette.concat());
        })
    }

    /// In pixels.
    pub(super) fn size(&self, tiling: Tiling) -> (f64, f64) {
        let (side, width, height) = (self.scale as f64, self.width as f64, self.height as f64);
        match tiling {
            Tiling::Squares => (width * side, height * side),
            Tiling::Hexagons((first, last)) => {
                let (across, down) =
                    ((last - first) as f64 / 2.0 + 1.0, RADIUS * (1.5 * height + 0.5));
                ((across * side).ceil() + 2.0, (down * side).ceil() + 2.0)
            }
        }
    }

    pub(super) fn rows(&self) -> std::slice::Chunks<'_, u8> {
        self.cells.chunks(self.width)
    }

    pub(super) fn pixels(
        &self,
        columns: std::ops::Range<usize>,
        rows: std::ops::Range<usize>,
    ) -> Vec<u8> {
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

    pub(super) fn paint(&self, canvas: &mut tiny_skia::Pixmap, Point { x: left, y: top }: Point) {
        let (stride, left) = (canvas.width() as usize, left as usize);
        let lines = canvas.data_mut().as_chunks_mut().0.chunks_mut(stride).skip(top as usize);
        for (line, row) in
            lines.zip(self.rows().flat_map(|row| std::iter::repeat_n(row, self.scale)))
        {
            for (pixels, &cell) in line[left..].chunks_mut(self.scale).zip(row) {
                let [red, green, blue] = self.palette[usize::from(cell)];
                pixels.fill([red, green, blue, u8::MAX]);
            }
        }
    }

    pub(super) fn check_run_count(mosaics: &[Self]) -> Result<(), Fault> {
        let runs = mosaics.iter().flat_map(Self::rows).flat_map(|row| row.chunk_by(|a, b| a == b));
        require!(
            runs.filter(|run| run[0] != 0).nth(MOST_RUNS).is_none(),
            "PDF and SVG are limited to {MOST_RUNS} runs of cells; use png"
        );
        Ok(())
    }

    /// The cells as squares. Each colour is one path, so that neighbours have no seam between them.
    pub(super) fn squares(&self, Point { x: left, y: top }: Point) -> impl Iterator<Item = Item> {
        let (mut paths, side) = (vec![BezPath::new(); self.palette.len()], self.scale as f64);
        for (y, row) in self.rows().enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] != 0 {
                    let corner = (left + x as f64 * side, top + y as f64 * side);
                    let area = Rect::from_origin_size(corner, (run.len() as f64 * side, side));
                    paths[usize::from(run[0])].extend(rectangle(area));
                }
                x += run.len();
            }
        }
        self.filled(paths)
    }

    /// With a grid the dead cells count too, since their outlines are drawn.
    pub(super) fn check_hexagon_count(mosaics: &[Self], has_grid: bool) -> Result<(), Fault> {
        let mut drawn =
            mosaics.iter().flat_map(|mosaic| &mosaic.cells).filter(|&&cell| has_grid || cell != 0);
        require!(
            drawn.nth(MOST_HEXAGONS).is_none(),
            "a picture is limited to {MOST_HEXAGONS} hexagons"
        );
        Ok(())
    }

    /// The cells as hexagons, outlined in the colour `grid`. Without a grid, a small gap keeps
    /// neighbours apart.
    pub(super) fn hexagons(
        &self,
        Point { x: left, y: top }: Point,
        (first, last): (i64, i64),
        grid: Option<Color>,
    ) -> impl Iterator<Item = Item> {
        let (mut paths, mut lines) = (vec![BezPath::new(); self.palette.len()], BezPath::new());
        let (side, size) =
            (self.scale as f64, self.scale as f64 * if grid.is_some() { 1.0 } else { 0.92 });
        let half = [(0.0, -RADIUS), (0.5, -RADIUS / 2.0), (0.5, RADIUS / 2.0)];
        let half = half.map(|corner| size * Vec2::from(corner));
        let corners = [half, half.map(|corner| -corner)].concat();
        for (row, cells) in (0..).zip(self.rows()) {
            let places = (0..).map(|column| 2 * column - row).zip(cells);
            for (place, &cell) in places.filter(|(place, _)| (first..=last).contains(place)) {
                let x = left + 1.0 + side * (place - first + 1) as f64 / 2.0;
                let y = top + 1.0 + side * RADIUS * (1.0 + 1.5 * row as f64);
                let hexagon = || polygon(corners.iter().map(|&corner| Point::new(x, y) + corner));
                if cell != 0 {
                    paths[usize::from(cell)].extend(hexagon());
                }
                if grid.is_some() {
                    lines.extend(hexagon());
                }
            }
        }
        let pen = grid.map(|color| Pen { color, width: (side / 8.0).min(1.0), dashes: &[] });
        self.filled(paths).chain(pen.map(|pen| Item::Stroke(lines, pen)))
    }

    fn filled(&self, paths: Vec<BezPath>) -> impl Iterator<Item = Item> {
        paths.into_iter().zip(&self.palette).map(|(path, &color)| Item::Fill(path, color))
    }

    /// The cells as text, two to a character. Without colour, all live cells look alike.
    pub(super) fn lines(&self, screen: Screen) -> Result<Vec<String>, std::fmt::Error> {
        let (mut lines, mut rows) = (Vec::new(), self.rows());
        while let Some(upper) = rows.next() {
            let lower = rows.next().unwrap_or_default().iter().chain(std::iter::repeat(&0));
            let pairs: Vec<[u8; 2]> =
                upper.iter().zip(lower).map(|(&upper, &lower)| [upper, lower]).collect();
            let mut text = String::new();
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
            lines.push(text + if screen.has_color { "\x1b[m" } else { "" });
        }
        Ok(lines)
    }
}
