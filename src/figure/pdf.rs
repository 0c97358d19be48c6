//! Writes drawings as the pages of a PDF, with the glyphs that they use embedded as text.

use krilla::color::{luma, rgb};
use krilla::configure::{ConfigurationBuilder, PdfVersion};
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, SerializeSettings};

use super::drawing::{Drawing, Item, Pen, Text, rectangle, trace};
use super::{Color, font};
use crate::text::{Fault, fault};

/// Viewers refuse a page with a longer side, in points.
const LARGEST_PAGE: f64 = 14_400.0;

pub fn write(pages: impl IntoIterator<Item = Drawing>) -> Result<Vec<u8>, Fault> {
    let font = Font::new(dejavu::sans::regular().into(), 0).ok_or("the font cannot be read")?;
    let mut document = Document::new_with(settings()?);
    pages.into_iter().try_for_each(|drawing| add_page(&mut document, &drawing, &font))?;
    document.finish().map_err(|error| fault!("the PDF cannot be made: {error:?}"))
}

fn add_page(document: &mut Document, drawing: &Drawing, font: &Font) -> Result<(), Fault> {
    let zoom = (LARGEST_PAGE / drawing.width.max(drawing.height)).min(1.0);
    let size = PageSettings::from_wh((zoom * drawing.width) as f32, (zoom * drawing.height) as f32);
    let mut page = document.start_page_with(size.ok_or("the picture is empty")?);
    let mut surface = page.surface();
    surface.push_transform(&Transform::from_scale(zoom as f32, zoom as f32));
    let sheet = rectangle(kurbo::Rect::new(0.0, 0.0, drawing.width, drawing.height)).collect();
    for item in [&Item::Fill(sheet, drawing.background)].into_iter().chain(&drawing.items) {
        let (fill, stroke) = match item {
            Item::Fill(_, color) | Item::Text(Text { color, .. }) => (Some(fill(*color)), None),
            Item::Tint(_, color, opacity) => {
                let opacity = NormalizedF32::new(*opacity as f32).unwrap_or(NormalizedF32::ONE);
                (Some(Fill { opacity, ..fill(*color) }), None)
            }
            Item::Stroke(_, pen) => (None, Some(stroke(pen))),
        };
        surface.set_fill(fill);
        surface.set_stroke(stroke);
        match item {
            Item::Fill(path, _) | Item::Tint(path, ..) | Item::Stroke(path, _) => {
                trace!(path, PathBuilder::new()).iter().for_each(|path| surface.draw_path(path));
            }
            Item::Text(text) => draw_text(&mut surface, text, font),
        }
    }
    surface.pop();
    surface.finish();
    page.finish();
    Ok(())
}

/// Asks for PDF 1.4. pdflatex writes 1.5 or lower, and warns of a figure with a later version.
fn settings() -> Result<SerializeSettings, Fault> {
    let configuration = ConfigurationBuilder::new().with_version(PdfVersion::Pdf14).finish();
    let configuration =
        configuration.map_err(|error| fault!("the PDF cannot be made: {error:?}"))?;
    Ok(SerializeSettings { configuration, ..SerializeSettings::default() })
}

/// A grey is given as such, so that a press prints it with black ink alone.
fn fill([red, green, blue]: Color) -> Fill {
    let paint = match red == green && green == blue {
        true => luma::Color::new(red).into(),
        false => rgb::Color::new(red, green, blue).into(),
    };
    Fill { paint, ..Fill::default() }
}

fn stroke(pen: &Pen) -> Stroke {
    Stroke {
        paint: fill(pen.color).paint,
        width: pen.width as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: (!pen.dashes.is_empty())
            .then(|| StrokeDash { array: pen.dashes.to_vec(), offset: 0.0 }),
        ..Stroke::default()
    }
}

fn draw_text(surface: &mut Surface, text: &Text, font: &Font) {
    let glyph = |(at, character): (usize, char)| {
        let (id, width) = font::glyph(character);
        KrillaGlyph::new(
            GlyphId::new(id.to_u32()),
            width as f32,
            0.0,
            0.0,
            0.0,
            at..at + character.len_utf8(),
            None,
        )
    };
    let glyphs: Vec<_> = text.content.char_indices().map(glyph).collect();
    let [a, b, c, d, x, y] = text.matrix();
    surface.push_transform(&Transform::from_row(a, b, c, d, x, y));
    let start = Point::from_xy(-text.lead() as f32, 0.0);
    surface.draw_glyphs(start, &glyphs, font.clone(), &text.content, text.size as f32, false);
    surface.pop();
}
