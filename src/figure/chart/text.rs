//! Lays a chart out in characters. A letter on each curve tells it apart where there is no colour.

use kurbo::Rect;
use unicode_width::UnicodeWidthStr;

use super::axis::{Axis, Plane};
use super::{Chart, Key, Panel, Series, lines, style};
use crate::figure::terminal::Dots;
use crate::figure::{Color, Screen, font};

const TARGET: char = '×';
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
                Key::Series(number, series) => {
                    screen.tinted(letter(number).unwrap_or(' '), color(series)) + " "
                }
                Key::Target => format!("{TARGET} "),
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
            lines.extend(draw_panel(self, panel, size, !legend.is_empty(), screen));
        }
        lines.iter().chain(&legend).map(|line| line.trim_end().to_owned() + "\n").collect()
    }
}

fn letter(series: usize) -> Option<char> {
    LETTERS.chars().nth(series)
}

/// Black would vanish on a dark terminal, so that series takes the terminal's own colour.
fn color(series: &Series) -> Option<Color> {
    Some(style::color(series)).filter(|&color| color != [0; 3])
}

fn widest(ticks: &[(f64, String)]) -> usize {
    ticks.iter().map(|(_, label)| label.width()).max().unwrap_or(0)
}

/// The axes, and the number of columns and of rows from one tick to the next. These are whole
/// numbers, so that every tick falls on a character.
fn axes(
    panel: &Panel,
    width: usize,
    most_rows: usize,
    has_one_scale: bool,
) -> ([Axis; 2], usize, usize) {
    let room = |y: &Axis| width.saturating_sub(widest(&y.ticks) + 2);
    let pitches = |[x, y]: &[Axis; 2]| {
        (room(y).saturating_sub(widest(&x.ticks) / 2 + 1) / x.steps(), (most_rows - 1) / y.steps())
    };
    if has_one_scale {
        // A character is about twice as high as it is wide.
        let rows = |axes: &[Axis; 2]| (pitches(axes).0 / 2).min(pitches(axes).1);
        let axes =
            Axis::pair([&panel.x, &panel.y], |axes| 2 * rows(axes) >= widest(&axes[0].ticks) + 2);
        let rows = rows(&axes).max(1);
        return (axes, 2 * rows, rows);
    }
    let y = Axis::new(&panel.y, |ticks| 2 * ticks.len() - 1 <= most_rows);
    let axes = [Axis::new(&panel.x, |ticks| ticks.len() * (widest(ticks) + 3) <= room(&y)), y];
    let (columns, rows) = pitches(&axes);
    (axes, columns.max(1), rows)
}

fn draw_panel(
    chart: &Chart,
    panel: &Panel,
    (width, most_rows): (usize, usize),
    has_letters: bool,
    screen: Screen,
) -> Vec<String> {
    let ([x, y], column_pitch, row_pitch) = axes(panel, width, most_rows, chart.has_one_scale);
    let (gutter, columns, rows) =
        (widest(&y.ticks), column_pitch * x.steps(), row_pitch * y.steps());
    let plane = Plane {
        x,
        y,
        area: Rect::from_origin_size((0.0, 2.0), (2.0 * columns as f64, 4.0 * rows as f64)),
    };

    let mut dots = Dots::new(columns + 1, rows + 1);
    for [from, to] in panel.guides.iter().filter_map(|&guide| plane.ends(guide)) {
        dots.line(from, to, 4, None);
    }
    panel.targets().for_each(|point| _ = dots.mark(plane.place(point), TARGET, None));
    let mut labels = Vec::new();
    for curve in &panel.curves {
        let series = &chart.series[curve.series];
        let lines =
            lines::visible(curve.points.iter().map(|&point| plane.place(point)), plane.view(), 0.2);
        for ends in lines.iter().flat_map(|line| line.windows(2)) {
            dots.line(ends[0], ends[1], if series.is_twin { 3 } else { 1 }, color(series));
        }
        labels.extend(
            letter(curve.series)
                .filter(|_| has_letters)
                .map(|letter| (letter, series, lines.concat())),
        );
    }
    // A letter goes on the highest point of its curve that has no letter yet.
    for (letter, series, mut points) in labels {
        points.sort_by(|a, b| a.y.total_cmp(&b.y));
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
