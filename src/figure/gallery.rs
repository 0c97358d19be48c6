//! Mosaics side by side, with a grid, labels and a legend.

use unicode_width::UnicodeWidthStr;

use super::animation::Palette;
use super::drawing::{Align, Area, Drawing, Item, Path, Point, Text};
use super::mosaic::Tiling;
use super::{Color, Medium, Mosaic, Screen, blend, font, luma, pdf, png, svg};
use crate::text::{Fault, Monitor, require};

/// Of a picture that is more than a bare mosaic. It is painted in full colour.
const MOST_PIXELS: f64 = (1 << 25) as f64;

/// Text has at least this size, and grows so that it can be read when the picture fills a page.
const SMALLEST_TEXT: f64 = 14.0;
const WIDTH_IN_TEXT_SIZES: f64 = 52.0;

/// How mosaics of one size are shown.
#[derive(Default)]
pub struct Gallery {
    pub tiling: Tiling,
    pub has_grid: bool,
    /// How many stand beside each other.
    pub per_row: usize,
    /// One for each mosaic, or none.
    pub labels: Vec<String>,
    /// Stands before each label, if there is room.
    pub label_prefix: &'static str,
    pub legend: Vec<(Color, String)>,
}

/// A drawing without its square cells, which each medium has its own way to add.
struct Layout {
    drawing: Drawing,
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

    /// The pixels of one mosaic of a film, which has the label `number`.
    pub fn film_frame(&self, mosaic: Mosaic, number: usize) -> Result<Mosaic, Fault> {
        if self.is_bare() {
            return Ok(mosaic);
        }
        let (background, mut colors) = (mosaic.palette[0], mosaic.palette.clone());
        // The edges of letters and hexagons need shades, for which there may be little room.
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
            let cells = mosaics.iter().zip(corners).flat_map(|(it, corner)| it.squares(corner));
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
            mosaics.iter().zip(corners).for_each(|(it, corner)| it.paint(&mut canvas, corner));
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
        let names = self.legend.iter().map(|it| font::width(&it.1, size) + 1.4 * size);
        let slot = labels.iter().map(|it| font::width(it, size).ceil()).fold(width, f64::max);
        let pitch =
            (slot + gap, height + gap + if labels.is_empty() { 0.0 } else { (1.3 * size).round() });
        let block = per_row as f64 * pitch.0 + gap;
        let total_width = names.fold(block, |widest, name| widest.max(name.ceil() + 2.0 * gap));
        let indent = gap + ((total_width - block + slot - width) / 2.0).floor();
        let corner = |at: usize| {
            (indent + (at % per_row) as f64 * pitch.0, gap + (at / per_row) as f64 * pitch.1)
        };
        let corners = Vec::from_iter((0..mosaics.len()).map(corner));

        let (mut items, line) = (Vec::new(), line_color(background));
        if let Tiling::Hexagons(span) = self.tiling {
            Mosaic::check_hexagon_count(mosaics, self.has_grid)?;
            for (mosaic, &corner) in mosaics.iter().zip(&corners) {
                items.extend(mosaic.hexagons(corner, span, self.has_grid.then_some(line)));
            }
        }
        let text = |content: &str, anchor, align| {
            let (content, color) = (content.to_owned(), ink(background));
            Item::Text(Text { content, anchor, align, size, color, is_upright: false })
        };
        for (at, &(left, top)) in corners.iter().enumerate() {
            let step = if self.has_grid && has_lines { mosaics[0].scale } else { usize::MAX };
            if has_lines || !is_alone && !self.has_grid {
                items.push(Item::Fill(lines(Area::at((left, top), width, height), step), line));
            }
            let anchor = (left + width / 2.0, top + height + (1.15 * size).round());
            items.extend(labels.get(first_label + at).map(|it| text(it, anchor, Align::Middle)));
        }

        let mut bottom = gap + mosaics.len().div_ceil(per_row) as f64 * pitch.1;
        for row in self.legend_rows(size, total_width - 2.0 * gap) {
            for (left, (color, name)) in row {
                let swatch = Area::at((gap + left, bottom), size, size);
                items.push(Item::Fill(Path::polygon(&swatch.corners()), *color));
                items.push(Item::Fill(lines(swatch, usize::MAX), line));
                items.push(text(
                    name,
                    (swatch.left + 1.4 * size, bottom + 0.85 * size),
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

    /// A single picture is widened to hold the prefix, but a row of them is not.
    fn fitted_labels(&self, count: usize, fits: impl Fn(&str) -> bool) -> Vec<String> {
        let long =
            Vec::from_iter(self.labels.iter().map(|it| format!("{}{it}", self.label_prefix)));
        if count == 1 || long.iter().all(|it| fits(it)) { long } else { self.labels.clone() }
    }

    /// The entries that go in each row, and how far each is from its start.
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
        let slot = labels.iter().map(|it| it.width()).fold(width, usize::max);
        let between = format!("{:1$}│", "", slot - width);
        for (number, row) in mosaics.chunks(per_row).enumerate() {
            let pictures = row.iter().map(|it| it.lines(screen)).collect::<Result<Vec<_>, _>>()?;
            for line in 0..pictures[0].len() {
                text += &Vec::from_iter(pictures.iter().map(|it| &*it[line])).join(&between);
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
fn lines(area: Area, step: usize) -> Path {
    let offsets = |length: f64| {
        (0..length as usize - 1).step_by(step).map(|it| it as f64).chain([length - 1.0])
    };
    let columns =
        offsets(area.width()).map(|x| Area::at((area.left + x, area.top), 1.0, area.height()));
    let rows =
        offsets(area.height()).map(|y| Area::at((area.left, area.top + y), area.width(), 1.0));
    let mut path = Path::default();
    columns.chain(rows).for_each(|line| path.add_polygon(&line.corners()));
    path
}

fn ink(background: Color) -> Color {
    if luma(background) > 0.5 { [0x22; 3] } else { [0xee; 3] }
}

fn line_color(background: Color) -> Color {
    blend(background, ink(background), 0.27)
}
