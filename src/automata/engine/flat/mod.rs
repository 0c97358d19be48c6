//! The flat engine: a byte per cell, in one rectangle round all that lives.
//!
//! It runs the rules whose range is too large for tiles. Each generation is written onto a second
//! canvas:
//!
//! ```text
//! area = the bounding box of the live cells, grown by the rule's range;
//!        the whole world, once that box crosses a joined edge
//! for each row y of the area:
//!     kernel.take(old row y + range)      with margins from `Topology::resolve`
//!     kernel.step(..) writes new row y    from the last 2 * range + 1 rows taken
//! ```
//!
//! So the kernel, which is `sums`, knows nothing of edges. `squares` is a separate, faster stepper
//! for the commonest large neighbourhood.

mod canvas;
mod differences;
mod lane;
mod squares;
mod sums;
#[cfg(test)]
mod tests;
mod transition;

use fearless_simd::{Simd, dispatch};

use self::canvas::{Canvas, View, padded};
use self::lane::Lane;
use self::squares::Squares;
use self::sums::Sums;
use super::Settings;
use super::memory::OutOfMemory;
use super::stepper::{Activity, Halt, Progress, Request, Stepper};
use crate::automata::rule::Ranged;
use crate::automata::world::{Cells, Contents, Generation, LARGEST_AREA, Rect, Topology};

/// All that is needed to start the engine, except for the rule.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub world: Topology,
    pub cells: &'a Cells,
    pub generation: Generation,
    pub settings: Settings,
}

impl Start<'_> {
    /// Starts a rule that counts, with the narrowest integer type that holds its counts.
    pub fn ranged(self, rule: &Ranged) -> Result<Box<dyn Stepper>, OutOfMemory> {
        let (least, most) = rule.extremes();
        match most - least {
            ..0xff => self.counting::<u8>(rule),
            0xff..0xffff => self.counting::<u16>(rule),
            _ => self.counting::<u32>(rule),
        }
    }

    fn counting<T: Lane>(self, rule: &Ranged) -> Result<Box<dyn Stepper>, OutOfMemory> {
        if squares::suits(rule, self) {
            Ok(Box::new(Squares::<T>::new(rule, self)?))
        } else {
            self.with(Sums::<T>::new(rule))
        }
    }

    fn with<T: Lane>(self, kernel: Sums<T>) -> Result<Box<dyn Stepper>, OutOfMemory> {
        let Self { world, cells, generation, settings } = self;
        let mut flat = Flat {
            kernel,
            world,
            generation,
            settings,
            now: Canvas::default(),
            next: Canvas::default(),
        };
        flat.next_area(cells.bounds())?;
        flat.now = Canvas::of(cells)?;
        Ok(Box::new(flat))
    }
}

struct Flat<T> {
    kernel: Sums<T>,
    world: Topology,
    generation: Generation,
    settings: Settings,
    now: Canvas,
    next: Canvas,
}

impl<T: Lane> Stepper for Flat<T> {
    fn run(&mut self, Request { left, longest, .. }: Request) -> Progress {
        if self.now.bounds.is_empty() {
            return Progress { activity: Activity::Settled, ..Progress::of(left) };
        }
        let wanted = left.min(longest);
        let done = (0..wanted).take_while(|_| self.step().is_ok()).count() as Generation;
        Progress { halt: (done < wanted).then_some(Halt::OutOfMemory), ..Progress::of(done) }
    }

    fn effort(&self) -> u64 {
        (self.next.area.width * self.next.area.height) as u64 * self.kernel.effort_per_cell()
    }

    fn contents(&self) -> Contents {
        dispatch!(self.settings.level, _ => self.now.cells()).into()
    }
}

impl<T: Lane> Flat<T> {
    /// Where cells may live in the next generation, if they are within `bounds` now.
    fn next_area(&self, bounds: Rect) -> Result<Rect, OutOfMemory> {
        let ((across, down), habitat) = (self.kernel.reach, self.world.habitat());
        let grown = Rect {
            width: bounds.width + 2 * across,
            height: bounds.height + 2 * down,
            ..bounds.translated(-across, -down)
        };
        let area = if self.world.has_joined_edges() && !habitat.contains(grown) {
            habitat
        } else {
            grown.intersection(habitat)
        };
        let canvas = Canvas::memory(area);
        let fits = canvas <= LARGEST_AREA as usize
            && 2 * canvas + self.kernel.memory(area.width) <= self.settings.max_memory;
        fits.then_some(area).ok_or(OutOfMemory)
    }

    /// Runs one generation. After an error the cells are as they were.
    fn step(&mut self) -> Result<(), OutOfMemory> {
        if !self.now.bounds.is_empty() {
            self.next.reshape(self.next_area(self.now.bounds)?)?;
            dispatch!(self.settings.level, simd => self.fill_next(simd));
            std::mem::swap(&mut self.now, &mut self.next);
        }
        self.generation += 1;
        Ok(())
    }

    #[inline(always)]
    fn fill_next<S: Simd>(&mut self, simd: S) {
        let (area, (_, down)) = (self.next.area, self.kernel.reach);
        let (view, mut spare) =
            (View { canvas: &self.now, world: self.world, area }, vec![0; padded(area.width)]);
        // For the new bounds: the OR of each column, and the first and the last row with life.
        let (mut columns, mut rows) = (vec![0; area.width as usize], None);
        self.kernel.begin(area.width, self.generation);
        // The first `2 * down` rounds only fill the kernel's window of rows.
        for y in area.top - 2 * down..area.bottom() {
            self.kernel.take(simd, view, y + down);
            if y >= area.top {
                let row = self.next.row_mut(y);
                self.kernel.step(simd, view.cells(y, &mut spare), row, (area.left + y) & 1 == 1);
                let mut any = 0;
                for (column, &state) in columns.iter_mut().zip(&*row) {
                    (*column, any) = (*column | state, any | state);
                }
                rows = if any == 0 { rows } else { Some((rows.map_or(y, |(first, _)| first), y)) };
            }
        }
        let ends = columns
            .iter()
            .position(|&states| states != 0)
            .zip(columns.iter().rposition(|&states| states != 0));
        self.next.bounds =
            ends.zip(rows).map_or(Rect::default(), |((first, last), (top, bottom))| Rect {
                left: area.left + first as i64,
                top,
                width: (last - first + 1) as i64,
                height: bottom - top + 1,
            });
    }
}
