//! Maps the cells of frames to the dots of a picture.
//!
//! A [`Coverage`] collects the area that all frames need, and gives a [`Viewport`] that they share,
//! so that an animation does not jump. A small pattern is enlarged, to several pixels for each dot.
//! A large one is reduced, to several cells for each dot.

use crate::automata::Remedy;
use crate::automata::frame::Frame;
use crate::automata::world::{Contents, Rect};
use crate::figure::{Mosaic, Tiling};
use crate::text::{Fault, fault};

/// The least pixels for each cell that are chosen automatically, without outlines and with them.
const USUAL_SCALE: i64 = 3;
const OUTLINED_SCALE: i64 = 8;

/// A small world is enlarged towards this many pixels, but its cells to no more than
/// `LARGEST_SCALE`.
const COMFORTABLE_SIDE: i64 = 480;
/// The pixels to aim for if the picture has several panels.
const COMFORTABLE_PANELS_SIDE: i64 = 1200;
const LARGEST_SCALE: i64 = 24;

/// Unless a scale is asked for, a picture gets no larger than this.
const LARGEST_SIDE: i64 = 4096;

const LONGEST_SIDE: i64 = u16::MAX as i64;
const MOST_PIXELS: i64 = 1 << 27;

/// How large the picture may be.
#[derive(Clone, Copy)]
pub enum Fit {
    /// The pixels for each cell, or None for what looks best.
    Scale(Option<i64>),
    /// At most this many dots across and down.
    Within(i64, i64),
}

/// What all the frames so far cover, in the coordinates of RLE.
#[derive(Default)]
pub struct Coverage(Option<Rect>);

impl Coverage {
    pub fn include(&mut self, frame: &Frame) -> Result<(), Fault> {
        let bounds = frame.cells.bounds()?;
        let is_bounded = frame.world.width.and(frame.world.height).is_some();
        if is_bounded || !bounds.is_empty() {
            let (dx, dy) = frame.world.corner();
            self.add(frame.world.extent(bounds.grown(1)).translated(dx, dy));
        }
        Ok(())
    }

    /// Includes as much of `view` as lies in the world of `frame`.
    pub fn include_view(&mut self, frame: &Frame, view: Rect) -> Result<(), Fault> {
        let (world, (dx, dy)) = (frame.world, frame.world.corner());
        let seen = view.intersection(world.extent(view).translated(dx, dy));
        (!seen.is_empty()).then(|| self.add(seen)).ok_or_else(|| world.refuse_outside("the view"))
    }

    pub fn is(&self, area: Rect) -> bool {
        self.0 == Some(area)
    }

    fn add(&mut self, area: Rect) {
        self.0 = Some(self.0.map_or(area, |earlier| earlier.union(area)));
    }

    /// The viewport for a picture with this many `panels` across and down. Cells with outlines are
    /// drawn larger.
    pub fn viewport(
        &self,
        fit: Fit,
        panels: (usize, usize),
        has_outlines: bool,
    ) -> Result<Viewport, Fault> {
        let (area, across, down) =
            (self.0.unwrap_or(Rect::default().grown(1)), panels.0 as i64, panels.1 as i64);
        let sides = [area.width.saturating_mul(across), area.height.saturating_mul(down)];
        let longest = sides[0].max(sides[1]);
        let (scale, room) = match fit {
            Fit::Scale(Some(scale)) => {
                let [width, height] = sides.map(|side| side.saturating_mul(scale));
                if !(width.max(height) <= LONGEST_SIDE && width * height <= MOST_PIXELS) {
                    return Err(fault!("the picture would be {width}x{height} pixels")
                        .with(Remedy::FitPicture));
                }
                (scale, (area.width, area.height))
            }
            Fit::Scale(None) => {
                let aim = if panels == (1, 1) { COMFORTABLE_SIDE } else { COMFORTABLE_PANELS_SIDE };
                let least = if has_outlines { OUTLINED_SCALE } else { USUAL_SCALE };
                let scale = (aim / longest).clamp(least, LARGEST_SCALE);
                (
                    scale.min(LARGEST_SIDE / longest).max(1),
                    (LARGEST_SIDE / across, LARGEST_SIDE / down),
                )
            }
            Fit::Within(width, height) => {
                (1, (((width + 1) / across - 1).max(2), (height / down).max(2)))
            }
        };
        let fits = |shift: &u32| {
            area.shrunk(*shift).width <= room.0 && area.shrunk(*shift).height <= room.1
        };
        let shift = (0..62).find(fits).unwrap_or(62);
        Ok(Viewport { area: area.shrunk(shift), shift, scale: scale as usize })
    }
}

/// The part of a world that a picture shows, and its scale.
#[derive(Clone, Copy)]
pub struct Viewport {
    /// The area in dots, each of which stands for a square of cells with the side `2^shift`.
    area: Rect,
    shift: u32,
    /// The pixels along the side of a dot.
    pub scale: usize,
}

impl Viewport {
    /// The side of the square of cells that a dot stands for.
    pub fn cells_per_dot(&self) -> u64 {
        1 << self.shift
    }

    pub fn of(area: Rect, shift: u32) -> Self {
        Self { area, shift, scale: 1 }
    }

    /// The tiling that draws the cells as hexagons. Each row is then half a cell further left than
    /// the row above, so a rectangle of cells leans. If `frames` have live cells, the viewport is
    /// changed to hold an upright box round them.
    pub fn hexagons(&mut self, frames: &[Frame]) -> Result<Tiling, Fault> {
        let Rect { top, width, height, .. } = self.area;
        let (mut first, mut last) = (i64::MAX, i64::MIN);
        for frame in frames {
            for (x, y) in frame.cells.listed()?.points() {
                let place = 2 * (x - self.area.left) - (y - top);
                (first, last) = (first.min(place - 2), last.max(place + 2));
            }
        }
        if first > last {
            return Ok(Tiling::Hexagons((1 - height, 2 * (width - 1))));
        }
        let left = first.div_euclid(2);
        (self.area.left, self.area.width) =
            (self.area.left + left, (last + height).div_euclid(2) + 1 - left);
        Ok(Tiling::Hexagons((first - 2 * left, last - 2 * left)))
    }

    /// Draws a frame. A dot shows the highest state among its cells.
    pub fn mosaic(&self, frame: &Frame) -> Mosaic {
        let (Self { area, shift, scale }, (dx, dy)) = (*self, frame.world.corner());
        let (width, height) = (area.width as usize, area.height as usize);
        let mut cells = vec![0; width * height];
        let mut plot = |(x, y): (i64, i64), state: u8| {
            let (column, row) = (((x + dx) >> shift) - area.left, ((y + dy) >> shift) - area.top);
            if (0..area.width).contains(&column) && (0..area.height).contains(&row) {
                let dot = &mut cells[row as usize * width + column as usize];
                *dot = state.max(*dot);
            }
        };
        match &frame.cells {
            Contents::Listed(cells) => {
                cells.points().zip(cells.states()).for_each(|(at, state)| plot(at, state))
            }
            Contents::Folded(tree) => tree.plot(area, shift, &mut plot),
        }
        Mosaic { width, height, scale, cells, palette: frame.rule.colors.clone() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::btree_map;
    use proptest::prelude::*;

    use super::*;
    use crate::automata::rule::Rule;
    use crate::automata::world::{Cells, Topology};
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn a_tree_looks_like_its_list(
            map in btree_map((-70..70i64, -70..70i64), 1..4u8, 0..40), shift in 0..10u32, left in -9..1i64,
        ) {
            let listed = Contents::from(Cells::from_map(&map));
            let folded = Contents::Folded(listed.folded().into_owned());
            let viewport = Viewport::of(Rect { left, top: -5, width: 9, height: 12 }, shift);
            let [listed, folded] = [listed, folded].map(|cells| {
                viewport.mosaic(&Frame { cells, ..Frame::empty(Rule::life(), Topology::INFINITE) }).cells
            });
            prop_assert_eq!(listed, folded);
        }
    }
}
