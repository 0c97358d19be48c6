//! Turns a [`Variant`] into a [`Layout`]. This is the one place that knows which houses each kind
//! of sudoku has, so a new variant adds its houses here.

use std::borrow::Cow;

use super::layout::Extra;
use super::size::{Boxes, Size};
use super::{Kind, Layout, Regions, Remedy, Variant};
use crate::text::{Fault, fault};

impl Variant {
    /// The layout of a board of `size`. If the variant has a size, the two must be equal.
    pub fn layout(&self, size: Size) -> Result<Cow<'static, Layout>, Fault> {
        if self.lacks_regions() {
            return Err(fault!("a jigsaw needs a map of its regions").with(Remedy::NameRegions));
        }
        let (side, boxes) = (size.side(), self.boxes.or(size.usual_boxes()));
        let kind = self.kind.unwrap_or(Kind::Classic);
        if kind == Kind::Classic
            && self.regions.is_none()
            && boxes.is_some()
            && boxes == size.usual_boxes()
        {
            return Ok(Layout::classic(size));
        }
        let regions = self.regions.clone().or(boxes.map(Regions::boxes));
        let regions = regions
            .ok_or_else(|| fault!("a {size} board has no usual boxes").with(Remedy::NameBoxes))?;
        let (others, implied) = match (kind, boxes) {
            (Kind::Classic | Kind::Jigsaw, _) => (Vec::new(), Vec::new()),
            (Kind::X, _) => {
                let diagonal =
                    |first, step| ("diagonal", (0..side).map(|at| first + at * step).collect());
                (vec![diagonal(0, side + 1), diagonal(side - 1, side - 1)], Vec::new())
            }
            (Kind::Windoku, Some(Boxes(width, height))) if width == height => windows(width),
            (Kind::Windoku, _) => {
                return Err(fault!("windoku needs square boxes, as at the sizes 4, 9, 16 and 25"));
            }
        };
        let variant = match self.regions {
            Some(_) if kind == Kind::Classic => Self { kind: Some(Kind::Jigsaw), ..self.clone() },
            Some(_) => self.clone(),
            None => Self { kind: Some(kind), boxes, ..Self::default() },
        };
        Ok(Cow::Owned(Layout::new(
            Self { size: Some(size), ..variant },
            regions,
            &others,
            &implied,
        )))
    }
}

/// The windows of a windoku, and its implied houses.
///
/// Three rows hold each digit three times. Two windows lie within those rows, so the nine cells
/// that are left hold each digit once, and are an implied house. Here the windows are `A` to `D`:
///
/// ```text
/// e f f f e g g g e
/// h A A A h B B B h
/// h A A A h B B B h
/// h A A A h B B B h
/// e f f f e g g g e
/// i C C C i D D D i
/// i C C C i D D D i
/// i C C C i D D D i
/// e f f f e g g g e
/// ```
fn windows(width: usize) -> (Vec<Extra>, Vec<Extra>) {
    let side = width * width;
    // The lines between the windows count as one more band.
    let band =
        |line: usize| if line.is_multiple_of(width + 1) { width - 1 } else { line / (width + 1) };
    let group = |bands| {
        Vec::from_iter(
            (0..side * side).filter(|cell| (band(cell / side), band(cell % side)) == bands),
        )
    };
    let all = (0..side).map(|at| (at / width, at % width));
    let (whole, scattered): (Vec<_>, Vec<_>) =
        all.partition(|&(down, across)| down.max(across) < width - 1);
    let named = |all: Vec<_>| Vec::from_iter(all.into_iter().map(|bands| ("window", group(bands))));
    (named(whole), named(scattered))
}
