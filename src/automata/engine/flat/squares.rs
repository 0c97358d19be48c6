//! The commonest case of a large range: the live cells in a square, all over a bounded world.
//!
//! Each column keeps its count of the rows that are in range: one row comes, and one goes. A cell's
//! count slides along those in the same way. To make that SIMD too, the world is cut into 32 upright
//! strips, one for each lane. The column beside a column is then the same lane of the next vector.
//!
//! The world lies between two margins as wide as the range. Their cells are rubbish, and their
//! counts are replaced by those of the columns that they stand for.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Start;
use super::canvas::{BLOCK, Canvas};
use super::lane::Lane;
use super::verdict::Verdict;
use crate::automata::engine::memory::OutOfMemory;
use crate::automata::engine::stepper::{Order, Progress, Stepper};
use crate::automata::rule::Ranged;
use crate::automata::world::{Contents, Generation, Rect, State, Topology};

const STRIPS: usize = 32;

pub struct Squares<T> {
    world: Topology,
    generation: Generation,
    level: Level,
    range: usize,
    verdict: Verdict<T>,
    /// For each x from the west margin on, its place in a row.
    places: Vec<usize>,
    /// For each column of the margins: its place, and that of the one that it stands for.
    margins: Vec<(usize, Option<usize>)>,
    /// For each y from the range above the world on, the row that it stands for, or else -1.
    rows: Vec<i64>,
    now: Canvas,
    next: Canvas,
    /// A row of counts, with room for the ends of the neighbouring strips before and after it.
    columns: Vec<T>,
}

/// Whether every cell in range counts 1 if it lives, except perhaps the cell itself, and life is
/// spread over a world whose strips are as wide as the range.
pub fn suits(rule: &Ranged, start: Start) -> bool {
    let (range, others) = (rule.reach.0, rule.weights().filter(|it| (it.0, it.1) != (0, 0)));
    let (life, Rect { width, height, .. }) = (start.cells.bounds(), start.world.habitat());
    start.world.is_straight()
        && 2 * life.width > width
        && 2 * life.height > height
        && super::can_fill(start.world, start.settings)
        && row_length(width, range as usize) >= STRIPS * range as usize
        && rule.reach.1 == range
        && rule.state_weights == Ranged::counting_live(rule.state_count())
        && (0..=1).contains(&(rule.weight)(0, 0))
        && others.filter(|it| it.2 == 1).count() as i64 == 4 * range * (range + 1)
}

fn row_length(width: i64, range: usize) -> usize {
    (width as usize + 2 * range).next_multiple_of(BLOCK)
}

impl<T: Lane> Squares<T> {
    pub fn new(rule: &Ranged, start: Start) -> Result<Self, OutOfMemory> {
        let Start { world, cells, generation, settings } = start;
        let (range, Rect { width, height, .. }) = (rule.reach.0 as usize, world.habitat());
        let length = row_length(width, range);
        let strip = length / STRIPS;
        let places = Vec::from_iter((0..length).map(|x| x % strip * STRIPS + x / strip));
        let place = |x: i64| places[(x + range as i64) as usize];
        let margins = (-(range as i64)..0).chain(width..width + range as i64);
        let margins =
            margins.map(|x| (place(x), world.resolve(x, 0).map(|it| place(it.0)))).collect();
        let rows = -(range as i64)..height + range as i64;
        let rows = rows.map(|y| world.resolve(0, y).map_or(-1, |it| it.1)).collect();
        let (mut now, mut next) = (Canvas::default(), Canvas::default());
        now.reshape(Rect::at_origin(length as i64, height))?;
        next.reshape(now.area)?;
        for ((x, y), state) in cells.points().zip(cells.states()) {
            now.row_mut(y)[place(x)] = state;
        }
        let verdict = Verdict::new(rule, 1 - i64::from((rule.weight)(0, 0)));
        let columns = vec![T::default(); length + (2 * range + 1) * STRIPS];
        let level = settings.level;
        Ok(Self {
            world,
            generation,
            level,
            range,
            verdict,
            places,
            margins,
            rows,
            now,
            next,
            columns,
        })
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S) {
        let (range, nothing) = (self.range as i64, vec![0; self.places.len()]);
        self.verdict.begin(self.generation);
        self.columns.fill(T::default());
        for y in -2 * range..self.now.area.height {
            let row = |y: i64| self.now.row(self.rows[(y + range) as usize]).unwrap_or(&nothing);
            let (coming, going) =
                (row(y + range), if y > 0 { row(y - range - 1) } else { &nothing });
            let columns = &mut self.columns[(self.range + 1) * STRIPS..][..nothing.len()];
            if self.verdict.last_state == 1 {
                slide_down(columns, coming, going, |state| state);
            } else {
                slide_down(columns, coming, going, |state| u8::from(state == 1));
            }
            if y >= 0 {
                for &(margin, source) in &self.margins {
                    columns[margin] = source.map_or(T::default(), |source| columns[source]);
                }
                self.step_row(simd, y);
            }
        }
        std::mem::swap(&mut self.now, &mut self.next);
        self.generation += 1;
    }

    #[inline(always)]
    fn step_row<S: Simd>(&mut self, simd: S, y: i64) {
        // What lies before a strip is the end of the one in the lane before it.
        let (reach, side) = (self.range * STRIPS, (2 * self.range + 1) * STRIPS);
        let (start, end) = (reach + STRIPS, reach + STRIPS + self.places.len());
        self.columns.copy_within(end - reach - 1..end - 1, STRIPS);
        self.columns.copy_within(start + 1..start + reach + 1, end);

        // The last vectors of a block hold the counts from which the next one slides on.
        let (per_column, per_block) = (STRIPS / T::LANES, BLOCK / T::LANES);
        let mut counts = [T::Vector::splat(simd, T::default()); _];
        for column in self.columns[..side].as_chunks::<STRIPS>().0 {
            for at in 0..per_column {
                counts[per_block - per_column + at] += T::load(simd, &column[at * T::LANES..]);
            }
        }
        let [going, coming] = [0, side].map(|first| self.columns[first..].as_chunks::<BLOCK>().0);
        let old = self.now.row(y).unwrap_or_default().as_chunks().0;
        let cells = old.iter().zip(self.next.row_mut(y).as_chunks_mut().0);
        for ((going, coming), (old, new)) in going.iter().zip(coming).zip(cells) {
            for at in 0..per_block {
                let change = T::load(simd, &coming[at * T::LANES..])
                    - T::load(simd, &going[at * T::LANES..]);
                counts[at] = counts[(at + per_block - per_column) % per_block] + change;
            }
            self.verdict.apply(simd, &counts, old, new);
        }
    }
}

#[inline(always)]
fn slide_down<T: Lane>(
    columns: &mut [T],
    coming: &[State],
    going: &[State],
    weight: impl Fn(State) -> u8,
) {
    for ((column, &coming), &going) in columns.iter_mut().zip(coming).zip(going) {
        *column =
            T::wrapped((*column).into() + i64::from(weight(coming)) - i64::from(weight(going)));
    }
}

impl<T: Lane> Stepper for Squares<T> {
    fn run(&mut self, Order { left, longest, .. }: Order) -> Progress {
        (0..left.min(longest)).for_each(|_| dispatch!(self.level, simd => self.step(simd)));
        Progress::of(left.min(longest))
    }

    fn effort(&self) -> u64 {
        let Rect { width, height, .. } = self.world.habitat();
        (width * height) as u64 * 4 * size_of::<T>() as u64
    }

    fn contents(&self) -> Contents {
        let (mut cells, Rect { width, height, .. }) = (Default::default(), self.world.habitat());
        for (y, row) in (0..height).filter_map(|y| Some((y, self.now.row(y)?))) {
            for (x, places) in
                (0..).step_by(64).zip(self.places[self.range..][..width as usize].chunks(64))
            {
                let mut states = [0; 64];
                states.iter_mut().zip(places).for_each(|(state, &place)| *state = row[place]);
                super::canvas::list(&mut cells, (x, y), &states);
            }
        }
        cells.into()
    }
}
