//! Draws one board in a square of any size: its lines, constraints, digits and pencil marks, and
//! the highlights of a step.

use kurbo::{BezPath, PathEl, Point};

use super::constraints::Layers;
use super::evidence::{Highlights, Role};
use super::grid::{Grid, centred, rounded};
use crate::figure::Color;
use crate::figure::drawing::{Item, Pen, circle, polyline};
use crate::sudoku::digits::Digit;
use crate::sudoku::logic::Step;
use crate::sudoku::{Board, Symbols};

pub const INK: Color = [0; 3];
/// The colour of a digit that was entered. In grey print it is lighter than a given, and smaller.
const ENTRY: Color = [0x2a, 0x6f, 0xc9];
const PENCIL: Color = [0x44; 3];
const THIN_LINE: Color = [0x80; 3];
pub const SHADE: Color = [0xdd; 3];

/// The backgrounds of the houses and the cells that a step rests on.
const HOUSE_TINT: Color = [0xff, 0xf6, 0xd0];
const CELL_TINT: Color = [0xff, 0xdf, 0x8a];
const LINK: Color = [0x00, 0x5a, 0x9e];
const STRIKE: Color = [0xc0, 0x10, 0x10];

pub struct Picture<'a> {
    pub board: &'a Board,
    /// The puzzle as it was set. The digits that only `board` has are drawn as entries.
    pub givens: &'a Board,
    pub symbols: &'a Symbols,
    pub has_marks: bool,
    pub step: Option<&'a Step>,
}

impl Picture<'_> {
    pub fn draw(&self, corner: Point, length: f64, items: &mut Vec<Item>) {
        let (layout, side) = (&self.board.layout, self.board.size().side());
        let grid = Grid::new(layout, corner, length);
        let highlights = self.step.map(|step| Highlights::of(step, self.board)).unwrap_or_default();
        let cells_of = |houses: &[usize]| {
            Vec::from_iter(houses.iter().flat_map(|&house| layout.cells(house)).copied())
        };
        let is_shaded = |&house: &usize| ["diagonal", "window"].contains(&layout.house_kind(house));
        let layers = Layers::of(&layout.variant().constraints, grid);
        items.push(grid.tint(cells_of(&Vec::from_iter(layout.houses().filter(is_shaded))), SHADE));
        items.extend(layers.ground);
        items.push(grid.tint(cells_of(&highlights.houses), HOUSE_TINT));
        items.push(grid.tint(highlights.cells.iter().copied(), CELL_TINT));
        items.extend(layers.under_lines);
        self.draw_lines(grid, items);
        items.extend(layers.over_lines);
        draw_highlights(&highlights, grid, items);

        // Numbers have two digits, and need more room than a letter.
        let narrowing = if *self.symbols == Symbols::Numbers && side > 9 { 0.8 } else { 1.0 };
        let text = |digit: Digit, centre: Point, size: f64, color| {
            centred(self.symbols.name(digit), centre, size * narrowing, color)
        };
        for (cell, digit) in self.board.filled() {
            let (share, color) =
                if self.givens.cells[cell].is_some() { (0.66, INK) } else { (0.56, ENTRY) };
            items.push(text(digit, grid.centre(cell), share * grid.pitch, color));
        }
        if self.has_marks {
            // A step may be the very one that removes what a constraint rules out.
            let marks =
                if self.step.is_some() { Board::candidates } else { Board::allowed_everywhere };
            for (cell, digits) in marks(self.board).into_iter().enumerate() {
                items.extend(digits.iter().map(|digit| {
                    text(digit, grid.mark((cell, digit)), 0.8 * grid.mark_room(), PENCIL)
                }));
            }
        }
    }

    /// A line is heavy wherever it separates two regions.
    fn draw_lines(&self, grid: Grid, items: &mut Vec<Item>) {
        let (side, regions) = (grid.size.side(), self.board.layout.regions().numbers());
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
        let pen = |color, width: f64| Pen { color, width: rounded(width), dashes: &[] };
        items.push(Item::Stroke(thin, pen(THIN_LINE, (grid.pitch / 50.0).clamp(0.3, 0.6))));
        items.push(Item::Stroke(heavy, pen(INK, (grid.pitch / 14.0).clamp(0.9, 2.6))));
    }
}

/// Draws the links, and a disc behind each mark of the step. Even in grey the roles differ: a true
/// mark has a plain disc, a false one a ring, and a removed one is struck through.
fn draw_highlights(highlights: &Highlights, grid: Grid, items: &mut Vec<Item>) {
    let (radius, width) = (0.52 * grid.mark_room(), rounded(grid.pitch / 45.0));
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
