//! Worlds to start from.

use super::cell::{Arrow, Cell};
use super::sides;
use crate::automata::paint::Figure;
use crate::automata::{Cells, Frame, State};
use crate::random::Random;
use crate::text::Fault;

/// Noise has this many loaded channels for every 30 empty ones.
const LOADED_PER_30: f64 = 1.45;

const LANE_PITCH: i64 = 20;
const ITEM_PITCH: i64 = 3;

/// For noise in which `percent` of the cells are empty channel: the percentage of live cells, and
/// how to draw the state of one.
pub fn noise(percent: f64) -> (f64, fn(&mut Random) -> State) {
    let state = |random: &mut Random| {
        let is_loaded = (random.below(1 << 30) as f64)
            < LOADED_PER_30 / (30.0 + LOADED_PER_30) * f64::from(1 << 30);
        Cell::channel(Arrow::ALL[random.below(3) as usize]).loaded(is_loaded).state()
    };
    ((percent * (30.0 + LOADED_PER_30) / 30.0).min(100.0), state)
}

#[derive(Clone, Copy)]
pub enum Start {
    /// Straight channels with items on them.
    Lanes,
    /// Those, and a wall across them with a gap in its middle.
    Gap,
    /// Those, and a disc on each.
    Boulders,
}

impl Start {
    pub const ALL: [Self; 3] = [Self::Lanes, Self::Gap, Self::Boulders];

    pub fn name(self) -> &'static str {
        ["lanes", "gap", "boulders"][self as usize]
    }

    /// Draws into an empty frame.
    pub fn draw(self, frame: &mut Frame) -> Result<(), Fault> {
        let (width, height) = sides(frame.world)?;
        let (width, height) = (width as i64, height as i64);
        let count = (height / LANE_PITCH).max(1);
        let lanes = (0..count).map(|lane| (2 * lane + 1) * height / (2 * count));
        let mut places = (0..width).cycle();
        let state = || {
            Cell::channel(Arrow::East)
                .loaded(places.next().is_some_and(|x| x % ITEM_PITCH == 0))
                .state()
        };
        let cells = Cells::from_points(lanes.clone().flat_map(|y| (0..width).map(move |x| (x, y))));

        let (left, top) = frame.world.corner();
        let mut random = Random::new(frame.seed);
        let barriers: Vec<Figure> = match self {
            Self::Lanes => Vec::new(),
            Self::Gap => {
                let (gap, thickness) = ((height / 6).max(1), width.min(2));
                let parts = [(0, (height - gap) / 2), ((height + gap) / 2, height)]
                    .into_iter()
                    .filter(|(from, to)| from < to);
                parts
                    .map(|(from, to)| Figure::Rect((1 - thickness, top + from), (0, top + to - 1)))
                    .collect()
            }
            Self::Boulders => {
                let radius = (width.min(height) / 15).min(8);
                let mut x = || left + radius + random.below((width - 2 * radius) as u64) as i64;
                lanes.map(|y| Figure::Disc((x(), top + y), radius)).collect()
            }
        };
        let rows = barriers.into_iter().flat_map(Figure::rows);
        let stencil =
            rows.flat_map(|row| (row.left..row.right()).map(move |x| (x - left, row.top - top)));
        let stencil = Cells::from_points(stencil);
        frame.cells = cells.with_states(state).painted(&stencil, Cell::BARRIER.state()).into();
        Ok(())
    }
}
