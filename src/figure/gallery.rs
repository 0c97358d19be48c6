//! Mosaics side by side, with a grid, labels and a legend.

use kurbo::{BezPath, Point, Rect, Vec2};
use unicode_width::UnicodeWidthStr;

use super::animation::Palette;
use super::drawing::{Align, Drawing, Item, Text, rectangle};
use super::mosaic::Tiling;
use super::{Color, Medium, Mosaic, Screen, blend, font, luma, pdf, png, svg};
use crate::text::{Fault, Monitor, require};

/// The limit for a picture with a grid, labels or a legend, which takes four bytes a pixel.
const MOST_PIXELS: f64 = (1 << 25) as f64;

/// Text has at least this size, and grows so that it can be read when the picture fills a page.
const SMALLEST_TEXT: f64 = 14.0;
const WIDTH_IN_TEXT_SIZES: f64 = 52.0;

/// How mosaics of one size are shown.
#[derive(Default)]
pub struct Gallery {
    pub tiling: Tiling,
    pub has_grid: bool,
    /// How many mosaics stand side by side.
    pub per_row: usize,
    /// Empty, or the text to put under each mosaic.
    pub labels: Vec<String>,
    /// Stands before each label, if there is room.
    pub label_prefix: &'static str,
    pub legend: Vec<(Color, String)>,
}

/// A gallery's drawing without its square cells. PNG adds them as pixels, PDF and SVG as shapes.
struct Layout {
    drawing: Drawing,
    /// The top left corner of each mosaic.
    corners: Vec<Point>,
}

impl Gallery {
    pub fn render(&self, mosaics: &[Mosaic], medium: Medium) -> Result<Vec<u8>, Fault> {
        match (medium, mosaics) {
            (Medium::Text(screen), _) => Ok(self.text(mosaics, screen)?.into_bytes()),
            (Medium::Png, [mosaic]) if self.is_bare() => mosaic.png(),
            (Medium::Png, _) => png::write_canvas(&self.canvas(mosaics, 0)?, None),
            (Medium::Svg, _) => svg::write(&self.drawing(mosaics)?),
            (Medium::Pdf, _) => pdf::write([self.drawing(mosaics)?]),
        }
    }

    /// One frame of a GIF: `mosaic` with the grid, the legend and `labels[number]`, as pixels.
    pub fn film_frame(&self, mosaic: Mosaic, number: usize) -> Result<Mosaic, Fault> {
        if self.is_bare() {
            return Ok(mosaic);
        }
        let (background, mut colors) = (mosaic.palette[0], mosaic.palette.clone());
        // The edges of letters and hexagons need shades. A GIF has only 256 colours, so the most
        // useful ones come first.
        let ink = ink(background);
        colors.push(line_color(background));
        colors.extend((1..=16).rev().map(|step| blend(background, ink, f64::from(step) / 16.0)));
        for share in [0.5, 0.25, 0.75] {
            colors.extend(mosaic.palette.iter().map(|&color| blend(background, color, share)));
        }
        colors.truncate(256);
        Ok(Palette::new(colors).mosaic(&self.canvas(&[mosaic], number)?))
    }

    pub fn note_missing_glyphs(&self, monitor: &dyn Monitor) {
        let names = self.legend.iter().map(|(_, name)| name.as_str());
        font::note_on_letters(names).into_iter().for_each(|note| monitor.note(note));
    }

    fn is_bare(&self) -> bool {
        self.tiling == Tiling::Squares
            && !self.has_grid
            && self.labels.is_empty()
            && self.legend.is_empty()
    }

    fn drawing(&self, mosaics: &[Mosaic]) -> Result<Drawing, Fault> {
        let Layout { mut drawing, corners } = self.layout(mosaics, 0)?;
        if self.tiling == Tiling::Squares {
            Mosaic::check_run_count(mosaics)?;
            let cells =
                mosaics.iter().zip(corners).flat_map(|(mosaic, corner)| mosaic.squares(corner));
            drawing.items.splice(..0, cells);
        }
        Ok(drawing)
    }

    fn canvas(&self, mosaics: &[Mosaic], first_label: usize) -> Result<tiny_skia::Pixmap, Fault> {
        let Layout { drawing, corners } = self.layout(mosaics, first_label)?;
        let Drawing { width, height, .. } = drawing;
        let fits = width * height <= MOST_PIXELS;
        require!(
            fits,
            "the picture would be {width}x{height} pixels, and with more than its cells is limited to 2^25"
        );
        let mut canvas = png::blank(&drawing, 1.0)?;
        if self.tiling == Tiling::Squares {
            mosaics
                .iter()
                .zip(corners)
                .for_each(|(mosaic, corner)| mosaic.paint(&mut canvas, corner));
        }
        png::paint_items(&mut canvas, &drawing.items, 1.0);
        Ok(canvas)
    }

    /// All lengths are whole pixels, so that cells stay sharp.
    fn layout(&self, mosaics: &[Mosaic], first_label: usize) -> Result<Layout, Fault> {
        let (background, per_row) = (mosaics[0].palette[0], self.per_row.clamp(1, mosaics.len()));
        let is_alone = mosaics.len() == 1 && self.labels.is_empty() && self.legend.is_empty();
        let has_lines = self.tiling == Tiling::Squares && (self.has_grid || !is_alone);
        let (width, height) = mosaics[0].size(self.tiling);
        let (width, height) = (width + f64::from(has_lines), height + f64::from(has_lines));
        let size = (per_row as f64 * width / WIDTH_IN_TEXT_SIZES).max(SMALLEST_TEXT).round();
        let gap = if is_alone { 0.0 } else { (0.7 * size).round() };
        let labels = self.fitted_labels(mosaics.len(), |text| font::width(text, size) <= width);
        let names = self.legend.iter().map(|(_, name)| font::width(name, size) + 1.4 * size);
        let slot = labels.iter().map(|label| font::width(label, size).ceil()).fold(width, f64::max);
        let label_height = if labels.is_empty() { 0.0 } else { (1.3 * size).round() };
        let pitch = Vec2::new(slot + gap, height + gap + label_height);
        let block = per_row as f64 * pitch.x + gap;
        let total_width = names.fold(block, |widest, name| widest.max(name.ceil() + 2.0 * gap));
        let indent = gap + ((total_width - block + slot - width) / 2.0).floor();
        let corner = |at: usize| {
            let (column, row) = ((at % per_row) as f64, (at / per_row) as f64);
            Point::new(indent + column * pitch.x, gap + row * pitch.y)
        };
        let corners = Vec::from_iter((0..mosaics.len()).map(corner));

        let (mut items, line) = (Vec::new(), line_color(background));
        if let Tiling::Hexagons(span) = self.tiling {
            Mosaic::check_hexagon_count(mosaics, self.has_grid)?;
            for (mosaic, &corner) in mosaics.iter().zip(&corners) {
                items.extend(mosaic.hexagons(corner, span, self.has_grid.then_some(line)));
            }
        }
        let text = |content: &str, anchor: (f64, f64), align| {
            let (content, anchor, color) = (content.to_owned(), anchor.into(), ink(background));
            Item::Text(Text { content, anchor, align, size, color, is_upright: false })
        };
        for (at, &Point { x: left, y: top }) in corners.iter().enumerate() {
            let step = if self.has_grid && has_lines { mosaics[0].scale } else { usize::MAX };
            if has_lines || !is_alone && !self.has_grid {
                items.push(Item::Fill(
                    lines(Rect::from_origin_size((left, top), (width, height)), step),
                    line,
                ));
            }
            let anchor = (left + width / 2.0, top + height + (1.15 * size).round());
            items.extend(
                labels.get(first_label + at).map(|label| text(label, anchor, Align::Middle)),
            );
        }

        let mut bottom = gap + mosaics.len().div_ceil(per_row) as f64 * pitch.y;
        for row in self.legend_rows(size, total_width - 2.0 * gap) {
            for (left, (color, name)) in row {
                let swatch = Rect::from_origin_size((gap + left, bottom), (size, size));
                items.push(Item::Fill(rectangle(swatch).collect(), *color));
                items.push(Item::Fill(lines(swatch, usize::MAX), line));
                items.push(text(
                    name,
                    (swatch.x0 + 1.4 * size, bottom + 0.85 * size),
                    Align::Start,
                ));
            }
            bottom += size + gap;
        }
        let is_crisp = self.tiling == Tiling::Squares;
        let drawing = Drawing {
            width: total_width,
            height: bottom,
            background,
            is_in_pixels: true,
            is_crisp,
            items,
        };
        Ok(Layout { drawing, corners })
    }

    /// The labels, with their prefix if all then fit. A single picture is widened to hold the prefix.
    fn fitted_labels(&self, count: usize, fits: impl Fn(&str) -> bool) -> Vec<String> {
        let long =
            Vec::from_iter(self.labels.iter().map(|label| format!("{}{label}", self.label_prefix)));
        if count == 1 || long.iter().all(|label| fits(label)) { long } else { self.labels.clone() }
    }

    /// Breaks the legend into rows. Each entry comes with its distance from the start of its row.
    fn legend_rows(&self, size: f64, room: f64) -> Vec<Vec<(f64, &(Color, String))>> {
        let (mut rows, mut left) = (Vec::<Vec<_>>::new(), f64::INFINITY);
        for entry in &self.legend {
            let width = 1.4 * size + font::width(&entry.1, size);
            match rows.last_mut().filter(|_| left + width <= room) {
                Some(row) => row.push((left, entry)),
                None => {
                    rows.push(vec![(0.0, entry)]);
                    left = 0.0;
                }
            }
            left += (width + 1.2 * size).ceil();
        }
        rows
    }

    fn text(&self, mosaics: &[Mosaic], screen: Screen) -> Result<String, Fault> {
        let (mut text, width, per_row) = (String::new(), mosaics[0].width, self.per_row.max(1));
        let labels = self.fitted_labels(mosaics.len(), |text| text.width() <= width);
        let slot = labels.iter().map(|label| label.width()).fold(width, usize::max);
        let between = format!("{:1$}│", "", slot - width);
        for (number, row) in mosaics.chunks(per_row).enumerate() {
            let pictures =
                row.iter().map(|mosaic| mosaic.lines(screen)).collect::<Result<Vec<_>, _>>()?;
            for line in 0..pictures[0].len() {
                text += &Vec::from_iter(pictures.iter().map(|lines| &*lines[line])).join(&between);
                text += "\n";
            }
            let labels = labels.iter().skip(number * per_row).take(per_row);
            let line = String::from_iter(labels.map(|label| format!("{label:slot$} ")));
            if !line.is_empty() || (number + 1) * per_row < mosaics.len() {
                text += &format!("{}\n", line.trim_end());
            }
        }
        for (color, name) in &self.legend {
            text += &format!("{} {name}\n", screen.tinted("█", Some(*color)));
        }
        Ok(text)
    }
}

/// Lines of one pixel just inside `area`: along its sides, and after every `step` pixels.
fn lines(area: Rect, step: usize) -> BezPath {
    let offsets = |length: f64| {
        (0..length as usize - 1).step_by(step).map(|offset| offset as f64).chain([length - 1.0])
    };
    let columns = offsets(area.width())
        .map(|x| Rect::from_origin_size((area.x0 + x, area.y0), (1.0, area.height())));
    let rows = offsets(area.height())
        .map(|y| Rect::from_origin_size((area.x0, area.y0 + y), (area.width(), 1.0)));
    columns.chain(rows).flat_map(rectangle).collect()
}

fn ink(background: Color) -> Color {
    if luma(background) > 0.5 { [0x22; 3] } else { [0xee; 3] }
}

fn line_color(background: Color) -> Color {
    blend(background, ink(background), 0.27)
}
