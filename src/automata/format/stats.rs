//! Writes a row of figures for each frame.

use crate::automata::{Frame, Rect};

pub const HEADER: &str = "generation\tpopulation\twidth\theight\n";

pub fn row(frame: &Frame) -> String {
    let Rect { width, height, .. } = frame.cells.bounds();
    format!("{}\t{}\t{width}\t{height}\n", frame.generation, frame.cells.population())
}
