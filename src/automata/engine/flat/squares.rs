//! A stepper for the commonest rule of a large range: one that counts the live cells in a square,
//! with life all over a bounded world.
//!
//! Two sliding sums make the cost of a cell independent of the range `r`:
//!
//! ```text
//! column[x] += cell[y + r][x] - cell[y - r - 1][x]                 once for each row y
//! count[x]   = count[x - 1] + column[x + r] - column[x - r - 1]    along the row
//! ```
//!
//! In the second line each count depends on the one before, which would defeat SIMD. So the world
//! is cut into 32 vertical *strips*, one for each lane, and a row is stored interleaved. Then x + 1
//! is in the same lane of the next vector. With 4 lanes and 12 columns it would be:
//!
//! ```text
//! vector 0    x = 0  3  6   9
//! vector 1    x = 1  4  7  10
//! vector 2    x = 2  5  8  11
//! ```
//!
//! The world lies between two margins as wide as the range. The cells there are meaningless, and
//! the column sums there are copied from the columns that the topology puts in their place.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Start;
use super::canvas::{CHUNK, Canvas};
use super::lane::Lane;
use super::transition::Transition;
use crate::automata::engine::memory::OutOfMemory;
use crate::automata::engine::stepper::{Progress, Request, Stepper};
use crate::automata::rule::Ranged;
use crate::automata::world::{Contents, Generation, Rect, State, Topology};

const STRIPS: usize = 32;

pub struct Squares<T> {
    world: Topology,
    generation: Generation,
    level: Level,
    range: usize,
    transition: Transition<T>,
    /// For each x from the west margin on, its index in an interleaved row.
    places: Vec<usize>,
    /// For each column of the margins: its index, and the index of the column that it copies. None
    /// means that the column is beyond the edge of a plane, and dead.
    margins: Vec<(usize, Option<usize>)>,
    /// For each y from `-range` on, the row of the world that stands there, or -1 if none does.
    rows: Vec<i64>,
    now: Canvas,
    next: Canvas,
    /// The column sums, with room before and after them for the ends of the neighbouring strips.
    columns: Vec<T>,
}

/// Whether this stepper can and should run `rule`. The rule must count each live cell of a square
/// once, with or without the centre. The live cells must span over half of the world each way, and
/// a strip must be at least as wide as the range.
pub fn suits(rule: &Ranged, start: Start) -> bool {
    let (range, others) = (rule.reach.0, rule.weights().filter(|&(dx, dy, _)| (dx, dy) != (0, 0)));
    let (life, Rect { width, height, .. }) = (start.cells.bounds(), start.world.habitat());
    // There are two generations, and the cells are also listed.
    let most_bytes = (start.settings.max_memory / 4).min(64 << 20);
    start.world.is_straight()
        && 2 * life.width > width
        && 2 * life.height > height
        && Canvas::memory(start.world.habitat()) <= most_bytes
        && row_length(width, range as usize) >= STRIPS * range as usize
        && rule.reach.1 == range
        && rule.state_weights == Ranged::counting_live(rule.state_count())
        && (0..=1).contains(&(rule.weight)(0, 0))
        && others.filter(|&(_, _, weight)| weight == 1).count() as i64 == 4 * range * (range + 1)
}

fn row_length(width: i64, range: usize) -> usize {
    (width as usize + 2 * range).next_multiple_of(CHUNK)
}

impl<T: Lane> Squares<T> {
    pub fn new(rule: &Ranged, start: Start) -> Result<Self, OutOfMemory> {
        let Start { world, cells, generation, settings } = start;
        let (range, Rect { width, height, .. }) = (rule.reach.0 as usize, world.habitat());
        let length = row_length(width, range);
        let strip_width = length / STRIPS;
        let places =
            Vec::from_iter((0..length).map(|x| x % strip_width * STRIPS + x / strip_width));
        let place = |x: i64| places[(x + range as i64) as usize];
        let margins = (-(range as i64)..0).chain(width..width + range as i64);
        let margins = margins
            .map(|x| (place(x), world.resolve(x, 0).map(|(source, _)| place(source))))
            .collect();
        let rows = -(range as i64)..height + range as i64;
        let rows = rows.map(|y| world.resolve(0, y).map_or(-1, |(_, source)| source)).collect();
        let (mut now, mut next) = (Canvas::default(), Canvas::default());
        now.reshape(Rect::at_origin(length as i64, height))?;
        next.reshape(now.area)?;
        for ((x, y), state) in cells.points().zip(cells.states()) {
            now.row_mut(y)[place(x)] = state;
        }
        let transition = Transition::new(rule, 1 - i64::from((rule.weight)(0, 0)));
        let columns = vec![T::default(); length + (2 * range + 1) * STRIPS];
        let level = settings.level;
        Ok(Self {
            world,
            generation,
            level,
            range,
            transition,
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
        self.transition.begin(self.generation);
        self.columns.fill(T::default());
        for y in -2 * range..self.now.area.height {
            let row = |y: i64| self.now.row(self.rows[(y + range) as usize]).unwrap_or(&nothing);
            let (entering, leaving) =
                (row(y + range), if y > 0 { row(y - range - 1) } else { &nothing });
            let columns = &mut self.columns[(self.range + 1) * STRIPS..][..nothing.len()];
            if self.transition.last_state == 1 {
                slide_down(columns, entering, leaving, |state| state);
            } else {
                slide_down(columns, entering, leaving, |state| u8::from(state == 1));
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
        // West of a strip lies the end of the strip in the previous lane, and east of it the start
        // of the strip in the next lane. Copying them, shifted by one lane, extends all strips.
        let (reach, side) = (self.range * STRIPS, (2 * self.range + 1) * STRIPS);
        let (start, end) = (reach + STRIPS, reach + STRIPS + self.places.len());
        self.columns.copy_within(end - reach - 1..end - 1, STRIPS);
        self.columns.copy_within(start + 1..start + reach + 1, end);

        // The last vectors of a chunk hold the counts from which the next chunk slides on. For the
        // first chunk, they are summed from scratch.
        let (per_column, per_chunk) = (STRIPS / T::LANES, CHUNK / T::LANES);
        let mut counts = [T::Vector::splat(simd, T::default()); _];
        for column in self.columns[..side].as_chunks::<STRIPS>().0 {
            for at in 0..per_column {
                counts[per_chunk - per_column + at] += T::load(simd, &column[at * T::LANES..]);
            }
        }
        let [leaving, entering] =
            [0, side].map(|first| self.columns[first..].as_chunks::<CHUNK>().0);
        let old = self.now.row(y).unwrap_or_default().as_chunks().0;
        let cells = old.iter().zip(self.next.row_mut(y).as_chunks_mut().0);
        for ((leaving, entering), (old, new)) in leaving.iter().zip(entering).zip(cells) {
            for at in 0..per_chunk {
                let change = T::load(simd, &entering[at * T::LANES..])
                    - T::load(simd, &leaving[at * T::LANES..]);
                counts[at] = counts[(at + per_chunk - per_column) % per_chunk] + change;
            }
            self.transition.apply(simd, &counts, old, new);
        }
    }
}

/// Adds the row that enters the range to the column sums, and subtracts the row that leaves it.
#[inline(always)]
fn slide_down<T: Lane>(
    columns: &mut [T],
    entering: &[State],
    leaving: &[State],
    weight: impl Fn(State) -> u8,
) {
    for ((column, &entering), &leaving) in columns.iter_mut().zip(entering).zip(leaving) {
        *column =
            T::wrapped((*column).into() + i64::from(weight(entering)) - i64::from(weight(leaving)));
    }
}

impl<T: Lane> Stepper for Squares<T> {
    fn run(&mut self, Request { left, longest, .. }: Request) -> Progress {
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
