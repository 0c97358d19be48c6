//! Draws one board in a square of any size: its lines, digits and pencil marks, and the highlights
//! of a step.

use kurbo::{BezPath, PathEl, Point, Rect, Vec2};

use super::evidence::{Highlights, Role};
use crate::figure::Color;
use crate::figure::drawing::{Align, Item, Pen, Text, circle, polyline, rectangle};
use crate::sudoku::digits::Digit;
use crate::sudoku::logic::Step;
use crate::sudoku::logic::step::Mark;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Symbols};

pub const INK: Color = [0; 3];
/// The colour of a digit that was entered. In grey print it is lighter than a given, and smaller.
const ENTRY: Color = [0x2a, 0x6f, 0xc9];
const PENCIL: Color = [0x44; 3];
const THIN_LINE: Color = [0x80; 3];
const SHADE: Color = [0xdd; 3];

/// The backgrounds of the houses and the cells that a step rests on.
const HOUSE_TINT: Color = [0xff, 0xf6, 0xd0];
const CELL_TINT: Color = [0xff, 0xdf, 0x8a];
const LINK: Color = [0x00, 0x5a, 0x9e];
const STRIKE: Color = [0xc0, 0x10, 0x10];

/// How far the baseline of a digit is below its middle, in sizes of the font.
const DROP: f64 = 0.365;

pub struct Picture<'a> {
    pub board: &'a Board,
    /// The puzzle as it was set. The digits that only `board` has are drawn as entries.
    pub givens: &'a Board,
    pub symbols: &'a Symbols,
    pub has_marks: bool,
    pub step: Option<&'a Step>,
}

/// Where the cells of a board are.
#[derive(Clone, Copy)]
struct Grid {
    corner: Point,
    /// The side of a cell, in points.
    pitch: f64,
    /// The side of the board, in cells.
    side: usize,
}

impl Grid {
    fn point(self, column: usize, row: usize) -> Point {
        self.corner + self.pitch * Vec2::new(column as f64, row as f64)
    }

    fn cell(self, cell: Cell) -> Rect {
        Rect::from_origin_size(
            self.point(cell % self.side, cell / self.side),
            (self.pitch, self.pitch),
        )
    }

    /// The marks of a cell stand in a little grid, with so many in a row.
    fn marks_across(self) -> usize {
        (self.side - 1).isqrt() + 1
    }

    fn mark_room(self) -> f64 {
        0.9 * self.pitch / self.marks_across() as f64
    }

    fn mark(self, (cell, digit): Mark) -> Point {
        let (area, across) =
            (self.cell(cell).inflate(-0.05 * self.pitch, -0.05 * self.pitch), self.marks_across());
        let place = |at: usize, count: usize| (at as f64 + 0.5) * area.width() / count as f64;
        let (column, row) = (digit.index() % across, digit.index() / across);
        Point::new(
            area.x0 + place(column, across),
            area.y0 + place(row, self.side.div_ceil(across)),
        )
    }

    fn tint(self, cells: impl IntoIterator<Item = Cell>, color: Color) -> Item {
        Item::Fill(cells.into_iter().flat_map(|cell| rectangle(self.cell(cell))).collect(), color)
    }
}

impl Picture<'_> {
    pub fn draw(&self, corner: Point, length: f64, items: &mut Vec<Item>) {
        let (layout, side) = (&self.board.layout, self.board.size().side());
        let grid = Grid { corner, pitch: length / side as f64, side };
        let highlights = self.step.map(|step| Highlights::of(step, self.board)).unwrap_or_default();
        let cells_of = |houses: &[usize]| {
            Vec::from_iter(houses.iter().flat_map(|&house| layout.cells(house)).copied())
        };
        items.push(grid.tint(cells_of(&Vec::from_iter(layout.houses().skip(3 * side))), SHADE));
        items.push(grid.tint(cells_of(&highlights.houses), HOUSE_TINT));
        items.push(grid.tint(highlights.cells.iter().copied(), CELL_TINT));
        self.draw_lines(grid, items);
        draw_highlights(&highlights, grid, items);

        // Numbers have two digits, and need more room than a letter.
        let narrowing = if *self.symbols == Symbols::Numbers && side > 9 { 0.8 } else { 1.0 };
        let text = |digit: Digit, centre: Point, size: f64, color| {
            let (content, size) =
                (self.symbols.name(digit), (size * narrowing * 100.0).round() / 100.0);
            Item::Text(Text {
                content,
                anchor: centre + (0.0, DROP * size),
                align: Align::Middle,
                size,
                color,
                is_upright: false,
            })
        };
        for (cell, digit) in self.board.filled() {
            let (share, color) =
                if self.givens.cells[cell].is_some() { (0.66, INK) } else { (0.56, ENTRY) };
            items.push(text(digit, grid.cell(cell).center(), share * grid.pitch, color));
        }
        if self.has_marks {
            for (cell, digits) in self.board.candidates().into_iter().enumerate() {
                items.extend(digits.iter().map(|digit| {
                    text(digit, grid.mark((cell, digit)), 0.8 * grid.mark_room(), PENCIL)
                }));
            }
        }
    }

    /// A line is heavy wherever it separates two regions.
    fn draw_lines(&self, grid: Grid, items: &mut Vec<Item>) {
        let (side, regions) = (grid.side, self.board.layout.regions().numbers());
        let (mut thin, mut heavy) = (BezPath::new(), BezPath::new());
        for (line, is_across) in (0..=side).flat_map(|line| [(line, true), (line, false)]) {
            let point = |at| if is_across { grid.point(at, line) } else { grid.point(line, at) };
            let region = |line: usize, at: usize| {
                regions[if is_across { line * side + at } else { at * side + line }]
            };
            let is_heavy =
                |at| line == 0 || line == side || region(line - 1, at) != region(line, at);
            for run in Vec::from_iter(0..side).chunk_by(|&a, &b| is_heavy(a) == is_heavy(b)) {
                let path = if is_heavy(run[0]) { &mut heavy } else { &mut thin };
                path.extend(polyline([point(run[0]), point(run[0] + run.len())]));
            }
        }
        let pen =
            |color, width: f64| Pen { color, width: (width * 100.0).round() / 100.0, dashes: &[] };
        items.push(Item::Stroke(thin, pen(THIN_LINE, (grid.pitch / 50.0).clamp(0.3, 0.6))));
        items.push(Item::Stroke(heavy, pen(INK, (grid.pitch / 14.0).clamp(0.9, 2.6))));
    }
}

/// Draws the links, and a disc behind each mark of the step. Even in grey the roles differ: a true
/// mark has a plain disc, a false one a ring, and a removed one is struck through.
fn draw_highlights(highlights: &Highlights, grid: Grid, items: &mut Vec<Item>) {
    let (radius, width) = (0.52 * grid.mark_room(), (grid.pitch / 45.0 * 100.0).round() / 100.0);
    let (mut strong, mut weak) = (BezPath::new(), BezPath::new());
    for &(from, to, is_strong) in
        highlights.links.iter().filter(|((from, _), (to, _), _)| from != to)
    {
        let (from, to) = (grid.mark(from), grid.mark(to));
        // A link is curved, so that it does not run through the marks of the cells between.
        let along = to - from;
        let bulge = 2.2 * radius / along.length() * along.turn_90();
        let [first, second] = [0.2, 0.8].map(|share| from.lerp(to, share) + bulge);
        let path = if is_strong { &mut strong } else { &mut weak };
        path.extend([PathEl::MoveTo(from), PathEl::CurveTo(first, second, to)]);
    }
    items.push(Item::Stroke(strong, Pen { color: LINK, width, dashes: &[] }));
    items.push(Item::Stroke(weak, Pen { color: LINK, width, dashes: &[1.2, 2.2] }));
    for (&mark, &role) in &highlights.marks {
        let centre @ Point { x, y } = grid.mark(mark);
        let mut disc = BezPath::from_iter(circle(centre, radius));
        let (fill, ring) = match role {
            Role::True => ([0x9c, 0xcb, 0xf5], None),
            Role::False => ([0xff; 3], Some(LINK)),
            Role::Placed => ([0x8f, 0xe0, 0x9a], Some(INK)),
            Role::Removed => ([0xff, 0xd0, 0xd0], Some(STRIKE)),
        };
        items.push(Item::Fill(disc.clone(), fill));
        if role == Role::Removed {
            disc.extend(polyline([
                (x - 0.7 * radius, y + 0.7 * radius),
                (x + 0.7 * radius, y - 0.7 * radius),
            ]));
        }
        items.extend(ring.map(|color| Item::Stroke(disc, Pen { color, width, dashes: &[] })));
    }
}
