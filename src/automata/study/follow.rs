//! Two aids for animations: keeps a spaceship in one place, and trims the frames of a repeating
//! pattern so that they loop without a jump.

use super::phases::{Cycle, LonePattern};
use crate::automata::engine::Settings;
use crate::automata::frame::Frame;
use crate::automata::world::{Contents, Edge, Generation, Rect, Topology};
use crate::text::{Fault, fault, plural};

/// Moves at a constant speed along with a pattern that repeats.
pub struct Camera {
    pub cycle: Cycle,
    /// The generation in which the camera has not moved yet.
    start: Generation,
    /// The middle of the pattern in that generation.
    middle: (i64, i64),
}

impl Camera {
    /// None if the cells of `frame` are not seen to repeat.
    pub fn on(frame: &Frame, settings: Settings) -> Result<Option<Self>, Fault> {
        let Ok(cells) = frame.cells.listed() else { return Ok(None) };
        let ((dx, dy), whole) = (frame.world.unwrapping(&cells), frame.unwrapped()?);
        let Rect { left, top, width, height } = whole.bounds()?;
        let cycle = LonePattern::new(whole, &frame.rule, frame.generation).cycle(settings)?;
        let middle = (left + width / 2 - dx, top + height / 2 - dy);
        Ok(cycle.map(|cycle| Self { cycle, start: frame.generation, middle }))
    }

    /// Moves the cells of `frame` back by the distance that the pattern has travelled. The world
    /// becomes infinite, since its edges would otherwise drift by.
    pub fn steady(&self, frame: &mut Frame) -> Result<(), Fault> {
        let (Cycle { period, shift }, world) = (self.cycle, frame.world);
        if shift == (0, 0) {
            return Ok(());
        }
        let age = frame.generation.wrapping_sub(self.start) as i128;
        let travel = |shift: i64| {
            let distance = age.checked_mul(shift.into())?.checked_add((period / 2).into())?;
            i64::try_from(distance.div_euclid(period.into()))
                .ok()
                .filter(|cells| cells.abs() < 1 << 60)
        };
        let (dx, dy) = travel(shift.0)
            .zip(travel(shift.1))
            .ok_or("a ship is followed for at most 2^60 cells")?;
        if world.edge == Edge::Torus {
            let nearest = |at: i64, aim: i64, side: Option<i64>| {
                side.map_or(at, |side| aim + (at - aim + side / 2).rem_euclid(side) - side / 2)
            };
            let (aim_x, aim_y) = (self.middle.0 + dx, self.middle.1 + dy);
            let unroll = |(x, y)| (nearest(x, aim_x, world.width), nearest(y, aim_y, world.height));
            frame.cells = Contents::from(frame.cells.listed()?.mapped(unroll)?);
        }
        frame.world = Topology::INFINITE;
        frame.translate(world.corner().0 - dx, world.corner().1 - dy)
    }

    /// Drops the frames after the last whole period, so that the animation loops. Returns a note if
    /// that drops more than one frame, or if no loop is found.
    pub fn close_loop(
        &self,
        frames: &mut Vec<Frame>,
        view: Option<Rect>,
    ) -> Result<Option<Fault>, Fault> {
        let [first, second, ..] = &frames[..] else { return Ok(None) };
        let (period, step) =
            (self.cycle.period as Generation, second.generation - first.generation);
        let is_whole =
            |generation: Generation| (generation - first.generation).is_multiple_of(period);
        let last = &frames[frames.len() - 1];
        if first.generation == self.start && is_whole(last.generation.saturating_add(step)) {
            return Ok(None);
        }
        let seen = |frame: &Frame| {
            let ((dx, dy), all) = (frame.world.corner(), frame.world.habitat());
            frame.cells.cropped(view.map_or(all, |view| view.translated(-dx, -dy)))?.into_listed()
        };
        let (opening, count) = (seen(first)?, frames.len());
        let ends = (1..count).rev().filter(|&at| is_whole(frames[at].generation));
        let Some(end) =
            ends.into_iter().find(|&at| seen(&frames[at]).is_ok_and(|cells| cells == opening))
        else {
            return Ok(Some(fault!(
                "the period is {period}, but no frame is like the first, so the film jumps"
            )));
        };
        frames.truncate(end);
        let dropped = plural((count - end) as i64, "frame");
        Ok((count - end > 1)
            .then(|| fault!("the period is {period}, so the film leaves out its last {dropped}")))
    }
}
