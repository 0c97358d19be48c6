//! Lays a chart out in characters. A letter on each curve tells it apart where there is no colour.

use unicode_width::UnicodeWidthStr;

use super::axis::{Axis, Plane};
use super::{Chart, Key, Panel, lines, style};
use crate::figure::drawing::Area;
use crate::figure::terminal::Dots;
use crate::figure::{Color, Screen, font};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnop";

impl Chart {
    pub(in crate::figure) fn text(&self, screen: Screen) -> String {
        let width = screen.columns.clamp(40, 160) - 1;
        let wrapped = |text: &str| {
            Vec::from_iter(
                font::wrap(text, |line| line.width() <= width).into_iter().map(str::to_owned),
            )
        };
        let mut legend: Vec<String> = Vec::new();
        let mut used = width;
        for entry in self.legend() {
            let key = match entry.key {
                Key::Series(series) => {
                    screen.tinted(letter(series).unwrap_or(' '), color(series)) + " "
                }
                Key::None => String::new(),
            };
            match legend.last_mut() {
                Some(line) if used + 5 + entry.name.width() <= width => {
                    *line += &format!("   {key}{}", entry.name)
                }
                _ => {
                    legend.push(key + &entry.name);
                    used = 0;
                }
            }
            used += 5 + entry.name.width();
        }
        let mut lines = wrapped(&self.title);
        // A panel has four lines besides its curves, and the prompt needs one.
        let spare =
            screen.rows.saturating_sub(lines.len() + legend.len() + 1) / self.panels.len().max(1);
        for panel in &self.panels {
            let heading =
                [&*panel.title, &panel.y.label].into_iter().filter(|part| !part.is_empty());
            lines.extend(wrapped(&heading.collect::<Vec<_>>().join(": ")));
            let size = (width, spare.saturating_sub(4).clamp(9, 31));
            lines.extend(draw_panel(panel, size, !legend.is_empty(), screen));
        }
        lines.iter().chain(&legend).map(|line| line.trim_end().to_owned() + "\n").collect()
    }
}

fn letter(series: usize) -> Option<char> {
    LETTERS.chars().nth(series)
}

/// Black would vanish on a dark terminal, so that series takes the terminal's own colour.
fn color(series: usize) -> Option<Color> {
    Some(style::color(series)).filter(|&color| color != [0; 3])
}

fn widest(ticks: &[(f64, String)]) -> usize {
    ticks.iter().map(|(_, label)| label.width()).max().unwrap_or(0)
}

fn draw_panel(
    panel: &Panel,
    (width, most_rows): (usize, usize),
    has_letters: bool,
    screen: Screen,
) -> Vec<String> {
    // Each tick gets a row or a column of its own, with the same number between all.
    let y = Axis::new(&panel.y, |ticks| 2 * ticks.len() - 1 <= most_rows);
    let (gutter, row_pitch) = (widest(&y.ticks), (most_rows - 1) / (y.ticks.len() - 1));
    let room = width.saturating_sub(gutter + 2);
    let x = Axis::new(&panel.x, |ticks| ticks.len() * (widest(ticks) + 3) <= room);
    let column_pitch = (room.saturating_sub(widest(&x.ticks) / 2 + 1) / (x.ticks.len() - 1)).max(1);
    let (columns, rows) = (column_pitch * (x.ticks.len() - 1), row_pitch * (y.ticks.len() - 1));
    let plane = Plane { x, y, area: Area::at((0.0, 2.0), 2.0 * columns as f64, 4.0 * rows as f64) };

    let mut dots = Dots::new(columns + 1, rows + 1);
    for [from, to] in panel.guides.iter().filter_map(|&guide| plane.ends(guide)) {
        dots.line(from, to, 4, None);
    }
    let mut labels = Vec::new();
    for curve in &panel.curves {
        let lines = lines::visible(
            curve.points.iter().map(|&point| plane.place(point)),
            plane.area.grown(0.01),
            0.2,
        );
        for ends in lines.iter().flat_map(|line| line.windows(2)) {
            dots.line(ends[0], ends[1], 1, color(curve.series));
        }
        labels.extend(
            letter(curve.series)
                .filter(|_| has_letters)
                .map(|letter| (letter, curve.series, lines.concat())),
        );
    }
    for (letter, series, mut points) in labels {
        points.sort_by(|a, b| a.1.total_cmp(&b.1));
        points.into_iter().find(|&point| dots.mark(point, letter, color(series)));
    }

    let mut lines = Vec::new();
    for (row, curves) in dots.rows(screen).enumerate() {
        let tick = plane.y.ticks.iter().rev().nth(row / row_pitch).filter(|_| row % row_pitch == 0);
        let (label, axis) = tick.map_or(("", '│'), |(_, label)| (label, '┤'));
        lines.push(format!("{label:>gutter$} {axis}{curves}"));
    }
    let baseline: String =
        (0..=columns).map(|column| if column % column_pitch == 0 { '┬' } else { '─' }).collect();
    lines.push(format!("{:gutter$} └{baseline}", ""));
    let mut numbers = String::new();
    for (number, (_, label)) in plane.x.ticks.iter().enumerate() {
        let start = (gutter + 2 + number * column_pitch).saturating_sub(label.width() / 2);
        numbers += &(" ".repeat(start.saturating_sub(numbers.width()).max(1)) + label);
    }
    lines.push(numbers);
    lines.push(format!("{:gutter$}  {:^columns$}", "", panel.x.label));
    lines
}
