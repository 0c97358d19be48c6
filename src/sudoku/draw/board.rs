//! One board, in a square of any size.

use super::evidence::{Highlights, Role};
use crate::figure::Color;
use crate::figure::drawing::{Align, Area, Item, Path, Pen, Point, Text};
use crate::sudoku::digits::Digit;
use crate::sudoku::logic::Step;
use crate::sudoku::logic::step::Mark;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Symbols};

pub const INK: Color = [0; 3];
/// An entry is also smaller than a given, and in grey it is lighter.
const ENTRY: Color = [0x2a, 0x6f, 0xc9];
const PENCIL: Color = [0x44; 3];
const THIN_LINE: Color = [0x80; 3];
const SHADE: Color = [0xdd; 3];

/// Of the houses and the cells that a step rests on.
const HOUSE_TINT: Color = [0xff, 0xf6, 0xd0];
const CELL_TINT: Color = [0xff, 0xdf, 0x8a];
const LINK: Color = [0x00, 0x5a, 0x9e];
const STRIKE: Color = [0xc0, 0x10, 0x10];

/// How far the baseline of a digit is below its middle, in sizes of the font.
const DROP: f64 = 0.365;

pub struct Picture<'a> {
    pub board: &'a Board,
    /// The other filled cells are entries.
    pub givens: &'a Board,
    pub symbols: &'a Symbols,
    pub has_marks: bool,
    pub step: Option<&'a Step>,
}

/// Where the cells of a board are.
#[derive(Clone, Copy)]
struct Grid {
    corner: Point,
    /// The side of a cell, and how many cells the side of the board has.
    pitch: f64,
    side: usize,
}

impl Grid {
    fn point(self, column: usize, row: usize) -> Point {
        (self.corner.0 + column as f64 * self.pitch, self.corner.1 + row as f64 * self.pitch)
    }

    fn cell(self, cell: Cell) -> Area {
        Area::at(self.point(cell % self.side, cell / self.side), self.pitch, self.pitch)
    }

    /// The marks of a cell stand in a little grid, with so many in a row.
    fn marks_across(self) -> usize {
        (self.side - 1).isqrt() + 1
    }

    fn mark_room(self) -> f64 {
        0.9 * self.pitch / self.marks_across() as f64
    }

    fn mark(self, (cell, digit): Mark) -> Point {
        let (area, across) = (self.cell(cell).grown(-0.05 * self.pitch), self.marks_across());
        let place = |at: usize, count: usize| (at as f64 + 0.5) * area.width() / count as f64;
        let (column, row) = (digit.index() % across, digit.index() / across);
        (area.left + place(column, across), area.top + place(row, self.side.div_ceil(across)))
    }

    fn tint(self, cells: impl IntoIterator<Item = Cell>, color: Color) -> Item {
        let mut path = Path::default();
        cells.into_iter().for_each(|cell| path.add_polygon(&self.cell(cell).corners()));
        Item::Fill(path, color)
    }
}

impl Picture<'_> {
    pub fn draw(&self, corner: Point, length: f64, items: &mut Vec<Item>) {
        let (layout, side) = (&self.board.layout, self.board.size().side());
        let grid = Grid { corner, pitch: length / side as f64, side };
        let highlights = self.step.map(|step| Highlights::of(step, self.board)).unwrap_or_default();
        let cells_of = |houses: &[usize]| {
            Vec::from_iter(houses.iter().flat_map(|&it| layout.cells(it)).copied())
        };
        items.push(grid.tint(cells_of(&Vec::from_iter(layout.houses().skip(3 * side))), SHADE));
        items.push(grid.tint(cells_of(&highlights.houses), HOUSE_TINT));
        items.push(grid.tint(highlights.cells.iter().copied(), CELL_TINT));
        self.draw_lines(grid, items);
        draw_highlights(&highlights, grid, items);

        // Numbers have two digits, and need more room than a letter.
        let narrowing = if *self.symbols == Symbols::Numbers && side > 9 { 0.8 } else { 1.0 };
        let text = |digit: Digit, (x, y): Point, size: f64, color| {
            let (content, size) =
                (self.symbols.name(digit), (size * narrowing * 100.0).round() / 100.0);
            Item::Text(Text {
                content,
                anchor: (x, y + DROP * size),
                align: Align::Middle,
                size,
                color,
                is_upright: false,
            })
        };
        for (cell, digit) in self.board.filled() {
            let (share, color) =
                if self.givens.cells[cell].is_some() { (0.66, INK) } else { (0.56, ENTRY) };
            items.push(text(digit, grid.cell(cell).middle(), share * grid.pitch, color));
        }
        if self.has_marks {
            for (cell, digits) in self.board.candidates().into_iter().enumerate() {
                items.extend(
                    digits
                        .iter()
                        .map(|it| text(it, grid.mark((cell, it)), 0.8 * grid.mark_room(), PENCIL)),
                );
            }
        }
    }

    /// A line is heavy wherever it parts two regions.
    fn draw_lines(&self, grid: Grid, items: &mut Vec<Item>) {
        let (side, regions) = (grid.side, self.board.layout.regions().numbers());
        let (mut thin, mut heavy) = (Path::default(), Path::default());
        for (line, is_across) in (0..=side).flat_map(|line| [(line, true), (line, false)]) {
            let point = |at| if is_across { grid.point(at, line) } else { grid.point(line, at) };
            let region = |line: usize, at: usize| {
                regions[if is_across { line * side + at } else { at * side + line }]
            };
            let is_heavy =
                |at| line == 0 || line == side || region(line - 1, at) != region(line, at);
            for run in Vec::from_iter(0..side).chunk_by(|&a, &b| is_heavy(a) == is_heavy(b)) {
                let path = if is_heavy(run[0]) { &mut heavy } else { &mut thin };
                path.add_line(&[point(run[0]), point(run[0] + run.len())]);
            }
        }
        let pen =
            |color, width: f64| Pen { color, width: (width * 100.0).round() / 100.0, dashes: &[] };
        items.push(Item::Stroke(thin, pen(THIN_LINE, (grid.pitch / 50.0).clamp(0.3, 0.6))));
        items.push(Item::Stroke(heavy, pen(INK, (grid.pitch / 14.0).clamp(0.9, 2.6))));
    }
}

/// In grey, a true mark is told by its disc, a false one by its ring, and a removed one by its stroke.
fn draw_highlights(highlights: &Highlights, grid: Grid, items: &mut Vec<Item>) {
    let (radius, width) = (0.52 * grid.mark_room(), (grid.pitch / 45.0 * 100.0).round() / 100.0);
    let (mut strong, mut weak) = (Path::default(), Path::default());
    for &(from, to, is_strong) in highlights.links.iter().filter(|it| it.0.0 != it.1.0) {
        let (from, to) = (grid.mark(from), grid.mark(to));
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        // It bows, so as not to run through the same mark of the cells between.
        let bow = 2.2 * radius / (dx * dx + dy * dy).sqrt();
        let along = |share: f64| (from.0 + share * dx - bow * dy, from.1 + share * dy + bow * dx);
        (if is_strong { &mut strong } else { &mut weak }).add_curve([
            from,
            along(0.2),
            along(0.8),
            to,
        ]);
    }
    items.push(Item::Stroke(strong, Pen { color: LINK, width, dashes: &[] }));
    items.push(Item::Stroke(weak, Pen { color: LINK, width, dashes: &[1.2, 2.2] }));
    for (&mark, &role) in &highlights.marks {
        let ((x, y), mut disc) = (grid.mark(mark), Path::default());
        disc.add_circle((x, y), radius);
        let (fill, ring) = match role {
            Role::True => ([0x9c, 0xcb, 0xf5], None),
            Role::False => ([0xff; 3], Some(LINK)),
            Role::Placed => ([0x8f, 0xe0, 0x9a], Some(INK)),
            Role::Removed => ([0xff, 0xd0, 0xd0], Some(STRIKE)),
        };
        items.push(Item::Fill(disc.clone(), fill));
        if role == Role::Removed {
            disc.add_line(&[
                (x - 0.7 * radius, y + 0.7 * radius),
                (x + 0.7 * radius, y - 0.7 * radius),
            ]);
        }
        items.extend(ring.map(|color| Item::Stroke(disc, Pen { color, width, dashes: &[] })));
    }
}
