//! Writes a drawing as SVG. Text stays text, in DejaVu Sans where the viewer has that.

use std::fmt::{self, Display, Write};

use super::drawing::{Align, Drawing, Item, Path, Point, Step, Text};
use super::hex;
use crate::text::Fault;

pub fn write(drawing: &Drawing) -> Result<Vec<u8>, Fault> {
    let (width, height) = (number(drawing.width), number(drawing.height));
    let (unit, style) = match drawing.is_pixelated {
        true => ("", r#"shape-rendering="crispEdges""#),
        false => (
            "pt",
            r#"font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round""#,
        ),
    };
    let mut svg = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    write!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}""#
    )?;
    writeln!(svg, r#" viewBox="0 0 {width} {height}" xml:space="preserve" {style}>"#)?;
    writeln!(
        svg,
        r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
        hex(drawing.background)
    )?;
    for item in &drawing.items {
        match item {
            Item::Fill(path, _) | Item::Stroke(path, _) if path.0.is_empty() => {}
            Item::Fill(path, color) => {
                writeln!(svg, r#"<path fill="{}" d="{path}"/>"#, hex(*color))?
            }
            Item::Stroke(path, pen) => {
                write!(
                    svg,
                    r#"<path fill="none" stroke="{}" stroke-width="{}""#,
                    hex(pen.color),
                    pen.width
                )?;
                if !pen.dashes.is_empty() {
                    let dashes: Vec<_> = pen.dashes.iter().map(f32::to_string).collect();
                    write!(svg, r#" stroke-dasharray="{}""#, dashes.join(" "))?;
                }
                writeln!(svg, r#" d="{path}"/>"#)?;
            }
            Item::Text(text) => write_text(&mut svg, text)?,
        }
    }
    Ok((svg + "</svg>\n").into_bytes())
}

fn write_text(svg: &mut String, text: &Text) -> fmt::Result {
    let (x, y) = (number(text.anchor.0), number(text.anchor.1));
    write!(svg, r#"<text x="{x}" y="{y}" font-size="{}" fill="{}""#, text.size, hex(text.color))?;
    *svg += match text.align {
        Align::Start => "",
        Align::Middle => r#" text-anchor="middle""#,
        Align::End => r#" text-anchor="end""#,
    };
    if text.is_upright {
        write!(svg, r#" transform="rotate(-90 {x} {y})""#)?;
    }
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let content = escapes
        .iter()
        .fold(text.content.clone(), |text, &(plain, escape)| text.replace(plain, escape));
    writeln!(svg, ">{content}</text>")
}

impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pair = |(x, y): Point| fmt::from_fn(move |f| write!(f, "{} {}", number(x), number(y)));
        self.0.iter().try_for_each(|step| match *step {
            Step::Move(point) => write!(f, "M{}", pair(point)),
            Step::Line(point) => write!(f, "L{}", pair(point)),
            Step::Curve(a, b, c) => write!(f, "C{} {} {}", pair(a), pair(b), pair(c)),
            Step::Close => f.write_char('Z'),
        })
    }
}

/// A hundredth of a point is finer than any printer. Adding zero takes the sign off -0.
fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}
