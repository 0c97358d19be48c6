//! One board as a figure that is just large enough to hold it and its captions.

use kurbo::{Point, Rect};

use super::board::Picture;
use super::grid::Grid;
use super::words::{RULES_SIZE, drawing, paragraph, rules, text};
use crate::figure::drawing::Drawing;

/// The side of a cell in a figure without pencil marks.
const CELL: f64 = 26.0;
/// The same where constraints put their labels into the cells.
const CELL_WITH_LABELS: f64 = 36.0;
/// In a figure with pencil marks, a cell has a square of this side for each mark.
const MARK: f64 = 11.7;

pub fn figure(picture: &Picture, title: Option<&str>, caption: Option<&str>) -> Drawing {
    const BORDER: f64 = 4.0;
    let (side, mut items) = (picture.board.size().side(), Vec::new());
    let (layout, rules) = (&picture.board.layout, rules(&picture.board.layout));
    let cell = match picture.has_marks {
        true => (MARK * Grid::marks_across(layout.size) as f64
            / Grid::area_of_marks(layout).width())
        .round(),
        false if layout.variant().has_constraints() => CELL_WITH_LABELS,
        false => CELL,
    };
    let length = cell * Grid::span(layout);
    // A step names rows and columns, so they get their numbers.
    let rim = if picture.step.is_some() { 14.0 } else { 0.0 };
    let width = (length + 2.0 * rim).max(if title.or(caption).or(rules.as_deref()).is_some() {
        200.0
    } else {
        0.0
    });
    let mut room = Rect::from_origin_size((BORDER, BORDER), (width, 0.0));
    room.y0 += title.map_or(0.0, |title| paragraph(title, 13.0, room, &mut items) + 6.0) + rim;
    let left = room.x0 + (width - length) / 2.0;
    for at in (0..side).filter(|_| picture.step.is_some()) {
        let (number, middle) = ((at + 1).to_string(), (Grid::rim(layout) + at as f64 + 0.5) * cell);
        items.push(text(&number, (left + middle, room.y0 - 5.0), 8.0));
        items.push(text(&number, (left - 9.0, room.y0 + middle + 3.0), 8.0));
    }
    picture.draw(Point::new(left, room.y0), length, &mut items);
    room.y0 += length;
    for (words, size) in [(caption, 9.0), (rules.as_deref(), RULES_SIZE + 1.0)] {
        if let Some(words) = words {
            room.y0 += 6.0;
            room.y0 += paragraph(words, size, room, &mut items);
        }
    }
    drawing(width + 2.0 * BORDER, room.y0 + BORDER, items)
}
