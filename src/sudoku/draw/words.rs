//! The text round a board, which figures and booklets set alike. Lengths are in points.

use kurbo::Rect;

use super::board::INK;
use super::constraints::description;
use crate::figure::drawing::{Align, Drawing, Item, Text};
use crate::figure::{text_width, wrap};
use crate::sudoku::{Layout, Rule};

pub const RULES_SIZE: f64 = 7.0;
pub const LINE_HEIGHT: f64 = 1.35;

/// The rules of a board, unless its houses can be seen and are all there is to it.
pub fn rules(layout: &Layout) -> Option<String> {
    let variant = layout.variant();
    let needs_words = layout.has_conditions() || variant.has(Rule::DisjointGroups);
    needs_words.then(|| variant.rules_in_words(description).join(" "))
}

/// Sets centred lines from the top of `room`, and returns their height.
pub fn paragraph(words: &str, size: f64, room: Rect, items: &mut Vec<Item>) -> f64 {
    let lines = wrap(words, |line| text_width(line, size) <= room.width());
    for (number, line) in lines.iter().enumerate() {
        let baseline = room.y0 + size * (1.0 + LINE_HEIGHT * number as f64);
        items.push(text(line, (room.center().x, baseline), size));
    }
    size * LINE_HEIGHT * lines.len() as f64
}

pub fn text(content: &str, anchor: (f64, f64), size: f64) -> Item {
    Item::Text(Text {
        content: content.to_owned(),
        anchor: anchor.into(),
        align: Align::Middle,
        size,
        color: INK,
        is_upright: false,
    })
}

pub fn drawing(width: f64, height: f64, items: Vec<Item>) -> Drawing {
    Drawing { width, height, background: [0xff; 3], is_in_pixels: false, is_crisp: false, items }
}
