//! Draws each [`Look`] of a constraint, as the puzzle sites do. Lines that those sites tell apart by
//! colour alone also differ here in width and pattern, so that they can be printed in grey.
//!
//! All lengths are shares of a cell's side.

use std::collections::BTreeSet;

use kurbo::{BezPath, Point, Rect, Vec2};

use super::board::{INK, SHADE};
use super::grid::{FURTHER_OUT, Grid, centred};
use super::outline::{outline, pieces};
use crate::figure::drawing::{Item, Pen, circle, polyline, rectangle};
use crate::figure::{Color, text_width};
use crate::sudoku::constraint::{Arrangement, ClueForm, Constraint, Frame, Kind, Look, Tint};
use crate::sudoku::size::Cell;

const PAPER: Color = [0xff; 3];
const PALE: Color = [0xc8; 3];
const GREY: Color = [0x78; 3];

/// The size of the sum in a cage's corner, and of other small labels.
const LABEL: f64 = 0.25;
/// The radius of the circle of an arrow or a between line.
const RING: f64 = 0.4;

/// How a caption tells the reader which shape a kind has.
pub fn description(kind: &Kind) -> Option<&'static str> {
    Some(match kind.look {
        Look::Shading => "shaded",
        Look::Disc => "grey circle",
        Look::Square => "grey square",
        Look::Line(Tint::Grey) => "thin grey line",
        Look::Line(Tint::Purple) => "wide purple line",
        Look::Line(Tint::Green) => "green line with dots",
        Look::Line(Tint::Blue) => "double blue line",
        Look::Cage => "dashed",
        Look::Sum => "dotted, Σ",
        Look::Tags => "= and a letter",
        Look::List => "at the foot of a cell",
        Look::Outside(Frame::None) => "plain number outside",
        Look::Outside(Frame::Circle) => "circle outside",
        Look::Outside(Frame::Square) => "square outside",
        _ => return None,
    })
}

/// The shapes of all constraints, from back to front.
pub struct Layers {
    pub ground: Vec<Item>,
    pub under_lines: Vec<Item>,
    pub over_lines: Vec<Item>,
    labels: Vec<Item>,
    grid: Grid,
    /// For each cell, a bit for each depth at which an outline runs through it.
    depths: Vec<u32>,
    /// The width of the labels so far at each corner of each cell.
    taken: Vec<[f64; 3]>,
    /// The places of the marks between cells, and of the clues outside the board.
    places: Vec<Point>,
    letters: usize,
    /// The sets of cells that hold one digit. They share no cell.
    equal_cells: Vec<BTreeSet<Cell>>,
}

#[derive(Clone, Copy)]
enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
}

impl Layers {
    pub fn of(constraints: &[Constraint], grid: Grid) -> Self {
        let count = if constraints.is_empty() { 0 } else { grid.size.cell_count() };
        let mut layers = Self {
            ground: Vec::new(),
            under_lines: Vec::new(),
            over_lines: Vec::new(),
            labels: Vec::new(),
            grid,
            depths: vec![0; count],
            taken: vec![[0.0; 3]; count],
            places: Vec::new(),
            letters: 0,
            equal_cells: Vec::new(),
        };
        let shaded = constraints.iter().filter(|other| other.kind.look == Look::Shading).count();
        let mut constraints = Vec::from_iter(constraints);
        constraints.sort_by_key(|constraint| constraint.kind.look);
        for constraint in &constraints {
            layers.draw(constraint, shaded > 1);
        }
        // Circles come after all lines, since several may start in one.
        constraints.iter().for_each(|constraint| layers.draw_circles(constraint));
        std::mem::take(&mut layers.equal_cells).iter().for_each(|cells| layers.tag(cells, "="));
        layers.over_lines.append(&mut layers.labels);
        layers
    }

    fn draw(&mut self, constraint: &Constraint, has_several_shades: bool) {
        let (grid, cells) = (self.grid, &constraint.cells[..]);
        let points = Vec::from_iter(cells.iter().map(|&cell| grid.centre(cell)));
        let digits =
            Vec::from_iter(constraint.digits().iter().map(|digit| digit.number().to_string()));
        match constraint.kind.look {
            Look::Shading => {
                self.ground.push(grid.tint(cells.iter().copied(), SHADE));
                if has_several_shades {
                    self.tag(cells, "");
                }
            }
            Look::Disc => points
                .iter()
                .for_each(|&point| self.under_lines.push(disc(point, 0.37, PALE, grid))),
            Look::Square => {
                let square = |&point| {
                    rectangle(Rect::from_center_size(point, (0.72 * grid.pitch, 0.72 * grid.pitch)))
                };
                self.under_lines.push(Item::Fill(points.iter().flat_map(square).collect(), PALE));
            }
            Look::Line(tint) => self.draw_line(constraint, &points, tint),
            Look::Thermometer => {
                self.stroke(&points, grid.pen(PALE, 0.28));
                self.under_lines.push(disc(points[0], 0.38, PALE, grid));
            }
            Look::Diagonal => {
                let (first, last) =
                    (*cells.iter().min().unwrap_or(&0), *cells.iter().max().unwrap_or(&0));
                let [from, to] = [first, last].map(|cell| grid.centre(cell));
                let beyond = (to - from) / (2 * cells.len() - 2) as f64;
                self.stroke(&[from - beyond, to + beyond], grid.pen([0x34, 0x9b, 0xd6], 0.03));
            }
            Look::Between => self.stroke(&points, grid.pen(GREY, 0.06)),
            Look::Arrow => {
                let start = constraint.start_of_shaft(grid.size).map(|cell| grid.centre(cell));
                let shaft = Vec::from_iter(start.into_iter().chain(points));
                self.under_lines
                    .push(Item::Stroke(arrow(&shaft, 0.2 * grid.pitch), grid.pen(GREY, 0.045)));
            }
            Look::Cage => self.draw_cage(constraint, "", &[2.4, 2.0]),
            Look::Sum => self.draw_cage(constraint, "Σ", &[0.1, 1.7]),
            Look::List => {
                let list = digits.join(if grid.size.side() > 9 { "," } else { "" });
                cells.iter().for_each(|&cell| self.label(cell, Corner::BottomLeft, &list, 0.12));
            }
            Look::Tags => self.add_to_equal_cells(cells),
            Look::WhiteDot | Look::BlackDot | Look::Letter | Look::Chevron => {
                self.draw_between(constraint, points[0], points[1])
            }
            Look::Quad => {
                let centre = points
                    .iter()
                    .fold(Vec2::ZERO, |sum, point| sum + point.to_vec2() / 4.0)
                    .to_point();
                self.ring(centre, 0.26, PAPER);
                let rows = Vec::from_iter(digits.chunks(2).map(|row| row.join(" ")));
                for (at, row) in rows.iter().enumerate() {
                    let down = 0.19 * grid.pitch * (at as f64 - (rows.len() - 1) as f64 / 2.0);
                    self.text(row, centre + (0.0, down), 0.19, 0.38);
                }
            }
            Look::Outside(frame) => self.draw_outside(constraint, frame),
        }
    }

    fn stroke(&mut self, points: &[Point], pen: Pen) {
        self.under_lines.push(Item::Stroke(polyline(points.iter().copied()).collect(), pen));
    }

    fn ring(&mut self, centre: Point, radius: f64, fill: Color) {
        let rim = circle(centre, radius * self.grid.pitch).collect();
        self.labels.extend([
            disc(centre, radius, fill, self.grid),
            Item::Stroke(rim, self.grid.pen(INK, 0.022)),
        ]);
    }

    /// Text of `size`, or smaller if it would be wider than `room`.
    fn text(&mut self, text: &str, centre: Point, size: f64, room: f64) {
        let size = size.min(room / text_width(text, 1.0));
        self.labels.push(centred(text.to_owned(), centre, size * self.grid.pitch, INK));
    }

    /// Writes into a corner of a cell, beside what is there already.
    fn label(&mut self, cell: Cell, corner: Corner, text: &str, inset: f64) {
        let size = LABEL.min(0.82 / text_width(text, 1.0));
        let (width, taken) = (text_width(text, size), &mut self.taken[cell][corner as usize]);
        let along = taken.max(inset - 0.03) + width / 2.0;
        *taken = along + width / 2.0 + 0.08;
        let from_top = inset + 0.07;
        let place = match corner {
            Corner::TopLeft => Vec2::new(along, from_top),
            Corner::TopRight => Vec2::new(1.0 - along, from_top),
            Corner::BottomLeft => Vec2::new(along, 0.85),
        };
        let (centre, pitch) =
            (self.grid.cell(cell).origin() + self.grid.pitch * place, self.grid.pitch);
        let patch = Rect::from_center_size(centre, ((width + 0.02) * pitch, 0.85 * size * pitch));
        self.labels.push(Item::Fill(rectangle(patch).collect(), PAPER));
        self.text(text, centre, size, 1.0);
    }

    /// A name that no other constraint has: `a` to `z`, then `a2` and so on.
    fn next_letter(&mut self) -> String {
        let (round, letter) = (self.letters / 26, char::from(b'a' + (self.letters % 26) as u8));
        self.letters += 1;
        if round == 0 { letter.to_string() } else { format!("{letter}{}", round + 1) }
    }

    /// `place`, moved by `step` for each earlier mark that has asked for it.
    fn free_place(&mut self, place: Point, step: Vec2) -> Point {
        let earlier = self.places.iter().filter(|other| other.distance(place) < 0.1).count();
        self.places.push(place);
        place + earlier as f64 * step
    }

    fn add_to_equal_cells(&mut self, cells: &[Cell]) {
        let meeting =
            self.equal_cells.extract_if(.., |set| cells.iter().any(|cell| set.contains(cell)));
        let joined = meeting.flatten().chain(cells.iter().copied()).collect();
        self.equal_cells.push(joined);
    }

    fn tag<'a>(&mut self, cells: impl IntoIterator<Item = &'a Cell>, sign: &str) {
        let tag = format!("{sign}{}", self.next_letter());
        cells.into_iter().for_each(|&cell| self.label(cell, Corner::TopRight, &tag, 0.1));
    }

    fn draw_line(&mut self, line: &Constraint, points: &[Point], tint: Tint) {
        let grid = self.grid;
        match tint {
            Tint::Purple => self.stroke(points, grid.pen([0xec, 0xc4, 0xf2], 0.42)),
            Tint::Green => {
                self.stroke(points, grid.pen([0x9a, 0xe0, 0x9a], 0.22));
                self.stroke(
                    points,
                    Pen { dashes: &[0.1, 4.0], ..grid.pen([0x2c, 0x80, 0x2c], 0.05) },
                );
            }
            Tint::Blue => {
                self.stroke(points, grid.pen([0x4f, 0xa8, 0xe0], 0.2));
                self.stroke(points, grid.pen([0xea, 0xf6, 0xff], 0.12));
            }
            Tint::Grey => self.stroke(points, grid.pen([0xa8; 3], 0.11)),
        }
        if let Some(number) =
            line.number().filter(|&number| line.kind.clue != ClueForm::NumberOr(number))
        {
            self.label(line.cells[0], Corner::TopRight, &format!("≥{number}"), 0.1);
        }
    }

    /// A cage that overlaps earlier ones is drawn further in. One in pieces has a letter on each.
    fn draw_cage(&mut self, cage: &Constraint, sign: &str, dashes: &'static [f32]) {
        let depth =
            cage.cells.iter().fold(0, |all, &cell| all | self.depths[cell]).trailing_ones().min(4);
        cage.cells.iter().for_each(|&cell| self.depths[cell] |= 1 << depth);
        let inset = 0.1 + 0.065 * f64::from(depth);
        let pen = Pen { dashes, ..self.grid.pen(INK, if sign.is_empty() { 0.018 } else { 0.028 }) };
        self.over_lines.push(Item::Stroke(outline(&cage.cells, inset, self.grid), pen));
        let firsts = pieces(&cage.cells, self.grid.size);
        let sum = cage.number().map(|sum| format!("{sign}{sum}")).unwrap_or_default();
        let label = sum + &if firsts.len() > 1 { self.next_letter() } else { String::new() };
        for first in firsts.into_iter().filter(|_| !label.is_empty()) {
            self.label(first, Corner::TopLeft, &label, inset);
        }
    }

    /// Draws a mark half way between two cells. If they are not neighbours, a line joins them.
    fn draw_between(&mut self, mark: &Constraint, first: Point, second: Point) {
        let (grid, centre) = (self.grid, first.midpoint(second));
        let along = grid.pitch * (second - first).normalize();
        if first.distance(second) > 1.01 * grid.pitch {
            self.stroke(&[first + 0.3 * along, second - 0.3 * along], grid.pen(INK, 0.02));
        }
        let centre = self.free_place(centre, 0.27 * along.turn_90());
        match mark.kind.look {
            Look::WhiteDot => self.ring(centre, 0.11, PAPER),
            Look::BlackDot => self.ring(centre, 0.11, INK),
            Look::Letter => {
                self.labels.push(disc(centre, 0.15, PAPER, grid));
                self.text(mark.kind.noun, centre, 0.3, 1.0);
            }
            _ => {
                // It is flat and wide, so as not to look like a V.
                let (back, across) = (centre - 0.04 * along, 0.2 * along.turn_90());
                let wings = BezPath::from_iter(polyline([
                    back + across,
                    centre + 0.09 * along,
                    back - across,
                ]));
                let pens = [grid.pen(PAPER, 0.13), grid.pen(INK, 0.05)];
                self.labels.extend(pens.map(|pen| Item::Stroke(wings.clone(), pen)));
            }
        }
    }

    fn draw_outside(&mut self, clue: &Constraint, frame: Frame) {
        let (grid, number) = (self.grid, clue.number().unwrap_or_default().to_string());
        let (down, right) = Arrangement::direction(&clue.cells, grid.size).unwrap_or_default();
        let (first, inwards) =
            (grid.centre(clue.cells[0]), grid.pitch * Vec2::new(right as f64, down as f64));
        let mut centre = self.free_place(first - inwards, -FURTHER_OUT * inwards);
        match frame {
            Frame::None => {}
            Frame::Circle => self.ring(centre, 0.3, PAPER),
            Frame::Square => {
                let square = Rect::from_center_size(centre, (0.56 * grid.pitch, 0.56 * grid.pitch));
                self.labels.push(Item::Stroke(rectangle(square).collect(), grid.pen(INK, 0.022)));
            }
            Frame::Pointer => {
                // It stands near its corner, since another may point the other way from this place.
                centre = first - 0.79 * inwards;
                let pointer =
                    arrow(&[first - 0.66 * inwards, first - 0.52 * inwards], 0.1 * grid.pitch);
                self.labels.push(Item::Stroke(pointer, grid.pen(INK, 0.025)));
            }
        }
        let (size, room) = if frame == Frame::Pointer { (0.3, 0.31) } else { (0.4, 0.46) };
        self.text(&number, centre, size, room);
    }

    /// The circles at the ends of a between line, and the circle or the pill of an arrow.
    fn draw_circles(&mut self, constraint: &Constraint) {
        let (grid, cells) = (self.grid, &constraint.cells);
        let shapes = match constraint.kind.look {
            Look::Between => vec![&cells[..1], &cells[cells.len() - 1..]],
            Look::Arrow => vec![constraint.clue_cells()],
            _ => return,
        };
        for cells in shapes {
            let points = Vec::from_iter(cells.iter().map(|&cell| grid.centre(cell)));
            for (color, radius) in [(GREY, RING), (PAPER, RING - 0.045)] {
                match points[..] {
                    [point] => self.under_lines.push(disc(point, radius, color, grid)),
                    _ => self.stroke(&points, grid.pen(color, 2.0 * radius)),
                }
            }
            if !cells.is_sorted() {
                self.label(cells[0], Corner::TopRight, "1st", 0.1);
            }
        }
    }
}

fn disc(centre: Point, radius: f64, color: Color, grid: Grid) -> Item {
    Item::Fill(circle(centre, radius * grid.pitch).collect(), color)
}

/// A line through `points`, with a head of `length` at the last.
fn arrow(points: &[Point], length: f64) -> BezPath {
    let mut path = BezPath::from_iter(polyline(points.iter().copied()));
    if let [.., before, tip] = *points {
        let back = length * (before - tip).normalize();
        path.extend(polyline([
            tip + back + 0.7 * back.turn_90(),
            tip,
            tip + back - 0.7 * back.turn_90(),
        ]));
    }
    path
}
