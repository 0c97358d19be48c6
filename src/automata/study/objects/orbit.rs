//! Finds out whether a group of cells repeats when it is left alone, and caches the answer.
//!
//! ```text
//! move the cells to the origin, and look that shape up in the cache
//! if it is new:
//!     run it alone until it has its first shape again, anywhere, or until the limit
//!     if it came back, run it once more to collect its phases
//! ```
//!
//! The phases and the distance moved are an [`Orbit`], which all copies of the shape share. A
//! [`Cluster`] is one copy: an orbit at a place and a time. So a cluster's cells are known for
//! every generation without running it, and one can ask whether two clusters will ever meet.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::apgcode::apgcode;
use super::separate::separate;
use super::{Isotropic, Path, Run, groups};
use crate::automata::engine::Settings;
use crate::automata::frame::Frame;
use crate::automata::rule::{Parity, Rule};
use crate::automata::world::{Cells, Generation, Rect, Topology};
use crate::text::Fault;

/// The most words in all phases of an orbit together.
const LARGEST_ORBIT: usize = 1 << 23;
/// The cache is emptied when it holds this many words.
const MOST_REMEMBERED: usize = 1 << 19;

/// The most pairs of cells that are compared to tell whether two clusters touch. Larger clusters
/// are assumed to.
const MOST_PAIRS: u64 = 1 << 20;

/// An apgcode.
pub type Code = Arc<str>;

/// The phases of a shape that repeats. The first is at the origin.
pub struct Orbit {
    pub phases: Vec<Cells>,
    /// How far it moves in a period.
    pub shift: (i64, i64),
    /// The box round all phases.
    area: Rect,
    /// The apgcodes of its objects, once they have been asked for.
    objects: OnceLock<Vec<Code>>,
}

impl Orbit {
    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    /// The apgcode of the whole orbit, whether or not it is a single object.
    pub fn apgcode(&self) -> String {
        apgcode(&self.phases, self.moves())
    }
}

/// An orbit at a place and time.
#[derive(Clone)]
pub struct Cluster {
    pub orbit: Arc<Orbit>,
    /// Where the orbit's origin is in `generation`, in which the cluster is in its first phase.
    origin: (i64, i64),
    generation: i64,
}

impl Cluster {
    /// Where the orbit's origin is in `generation`, and the index of the phase then.
    fn place(&self, generation: i64) -> ((i64, i64), usize) {
        let (age, period, (dx, dy)) =
            (generation - self.generation, self.orbit.period(), self.orbit.shift);
        let laps = age.div_euclid(period);
        ((self.origin.0 + laps * dx, self.origin.1 + laps * dy), age.rem_euclid(period) as usize)
    }

    /// Its cells in any generation, even one before it was found.
    pub fn cells_at(&self, generation: i64) -> Cells {
        let ((x, y), phase) = self.place(generation);
        self.orbit.phases[phase].translated(x, y)
    }

    /// The area that it sweeps from `generation` on.
    pub fn path_from(&self, generation: i64) -> Path {
        let (x, y) = self.place(generation).0;
        Path { start: self.orbit.area.translated(x, y), direction: self.orbit.shift }
    }

    /// Whether the two have the same velocity, which may be zero.
    pub fn has_velocity_of(&self, other: &Self) -> bool {
        self.velocity_relative_to(other) == (0, 0)
    }

    /// Its velocity relative to `other`, in cells per product of the two periods.
    fn velocity_relative_to(&self, other: &Self) -> (i64, i64) {
        let (a, b) = (&self.orbit, &other.orbit);
        (
            a.shift.0 * b.period() - b.shift.0 * a.period(),
            a.shift.1 * b.period() - b.shift.1 * a.period(),
        )
    }

    /// False only if it is certain that, from `generation` on, the two never come within
    /// `distance`.
    pub fn may_meet(&self, other: &Self, generation: i64, distance: i64) -> bool {
        // A cluster's box jumps once in each period. This larger box can move at a constant speed
        // and always contain it.
        let gliding = |cluster: &Self| {
            let Path { start, direction: (dx, dy) } = cluster.path_from(generation);
            let lead = i64::from(cluster.place(generation).1 != 0);
            start.translated(-dx, -dy).union(start.translated(lead * dx, lead * dy))
        };
        let path = Path { start: gliding(self), direction: self.velocity_relative_to(other) };
        path.crosses(Path { start: gliding(other), direction: (0, 0) }, distance)
            && (!self.has_velocity_of(other) || self.may_touch(other, generation, distance))
    }

    /// For two clusters of the same velocity: compares their cells in every combination of phases
    /// that occurs.
    fn may_touch(&self, other: &Self, generation: i64, distance: i64) -> bool {
        let touch = |generation| {
            let (cells, others) = (self.cells_at(generation), other.cells_at(generation));
            let is_near = |(x, y): (i64, i64)| {
                others.points().any(|(other_x, other_y)| {
                    (other_x - x).abs().max((other_y - y).abs()) <= distance
                })
            };
            cells.points().any(is_near)
        };
        let size = |cluster: &Self| cluster.orbit.phases.iter().map(Cells::population).sum::<u64>();
        size(self).saturating_mul(size(other)) > MOST_PAIRS
            || (generation..generation + self.orbit.period() * other.orbit.period()).any(touch)
    }
}

/// The key of the cache: cells that have been moved to the origin.
#[derive(PartialEq, Eq, Hash)]
struct Anchored {
    cells: Cells,
    /// Whether they are in the odd phase of a rule that alternates.
    is_odd: bool,
}

/// What the cache knows about a shape.
enum Known {
    Repeats(Arc<Orbit>),
    /// It does not come back within this many generations, or its phases are too large to keep.
    NotWithin(i64),
}

/// A cache of what shapes do under one rule, in an infinite world.
pub struct Orbits {
    pub rule: Rule,
    settings: Settings,
    known: HashMap<Anchored, Known>,
    /// About how many words the cache holds.
    remembered: usize,
}

impl Orbits {
    pub fn new(rule: &Rule, settings: Settings) -> Self {
        let settings = settings.for_small_runs();
        Self { rule: rule.clone(), settings, known: HashMap::default(), remembered: 0 }
    }

    /// The range of the rule.
    pub fn reach(&self) -> i64 {
        self.rule.dynamics.reach()
    }

    pub fn run_alone(&self, cells: Cells, generation: i64) -> Result<Run, Fault> {
        let (cells, generation) = (cells.into(), generation as Generation);
        let frame =
            Frame { cells, generation, ..Frame::empty(self.rule.clone(), Topology::INFINITE) };
        Run::new(&frame, self.settings, 1)
    }

    /// The cluster that each group of `cells` is. None unless all of them come back within
    /// `longest` generations. `envelope` holds every cell that lives during at least that many
    /// generations.
    pub fn clusters(
        &mut self,
        cells: &Cells,
        envelope: &Cells,
        generation: i64,
        longest: i64,
    ) -> Result<Option<Vec<Cluster>>, Fault> {
        let groups = groups(cells, envelope, self.reach());
        groups
            .iter()
            .map(|group| self.cluster(group, generation, longest).transpose())
            .collect::<Option<_>>()
            .transpose()
    }

    /// The cluster that `cells` are in `generation`, if they come back within `longest`
    /// generations.
    pub fn cluster(
        &mut self,
        cells: &Cells,
        generation: i64,
        longest: i64,
    ) -> Result<Option<Cluster>, Fault> {
        let (key, origin) = self.anchored(cells, generation);
        let orbit = match self.known.get(&key) {
            Some(Known::Repeats(orbit)) => Some(orbit.clone()),
            Some(&Known::NotWithin(tried)) if tried >= longest => None,
            _ => self.learn(key, longest)?,
        };
        let orbit = orbit.filter(|orbit| orbit.period() <= longest);
        Ok(orbit.map(|orbit| Cluster { orbit, origin, generation }))
    }

    /// The apgcode of each object in an orbit.
    pub fn objects<'a>(&mut self, orbit: &'a Orbit, rule: &Isotropic) -> Result<&'a [Code], Fault> {
        if let Some(codes) = orbit.objects.get() {
            return Ok(codes);
        }
        let codes = match &separate(&orbit.phases, orbit.shift, rule)[..] {
            [_] => vec![orbit.apgcode().into()],
            parts => {
                let code = |part| {
                    let cluster = self.cluster(part, 0, orbit.period())?;
                    Ok(cluster.expect("a part repeats as the whole does").orbit.apgcode().into())
                };
                parts.iter().map(code).collect::<Result<_, Fault>>()?
            }
        };
        Ok(orbit.objects.get_or_init(|| codes))
    }

    /// Moves cells to the origin, and also returns where they were. On a triangular grid they may
    /// stay one cell off, so that no triangle is turned over.
    fn anchored(&self, cells: &Cells, generation: i64) -> (Anchored, (i64, i64)) {
        let Rect { left, top, .. } = cells.bounds();
        let Parity { is_odd_generation: is_odd, is_odd_place } =
            self.rule.dynamics.parity(generation as Generation, (left, top));
        let left = left - i64::from(is_odd_place);
        (Anchored { cells: cells.translated(-left, -top), is_odd }, (left, top))
    }

    /// Runs a shape, and caches the result.
    fn learn(&mut self, key: Anchored, longest: i64) -> Result<Option<Arc<Orbit>>, Fault> {
        let orbit = self.orbit_of(&key, longest)?.map(Arc::new);
        let phases = orbit.iter().flat_map(|orbit| &orbit.phases);
        let size: usize = phases.chain([&key.cells]).map(|cells| cells.words().len() + 4).sum();
        self.remembered += size;
        if self.remembered > MOST_REMEMBERED {
            (self.known, self.remembered) = (HashMap::default(), size);
        }
        self.known.insert(key, orbit.clone().map_or(Known::NotWithin(longest), Known::Repeats));
        Ok(orbit)
    }

    /// The orbit of a shape, or None if it does not come back within `longest` generations. Most
    /// shapes that are tried do not repeat, so the phases are kept only in a second run.
    fn orbit_of(&self, key: &Anchored, longest: i64) -> Result<Option<Orbit>, Fault> {
        let (first, generation) = (&key.cells, i64::from(key.is_odd));
        let mut run = self.run_alone(first.clone(), generation)?;
        let mut size = 0;
        let shift = loop {
            if run.generation - generation == longest || run.advance(1)?.population() == 0 {
                return Ok(None);
            }
            size += run.cells.words().len();
            if run.cells.population() == first.population() {
                let (shape, origin) = self.anchored(&run.cells, run.generation);
                if shape == *key {
                    break origin;
                }
            }
        };
        if size > LARGEST_ORBIT {
            return Ok(None);
        }
        let (mut phases, period) = (vec![first.clone()], run.generation - generation);
        // A shape that has not moved is back in its first phase, so the same run can go on.
        if shift != (0, 0) {
            run = self.run_alone(first.clone(), generation)?;
        }
        for _ in 1..period {
            phases.push(run.advance(1)?.clone());
        }
        let area = phases.iter().map(Cells::bounds).reduce(Rect::union).unwrap_or_default();
        Ok(Some(Orbit { phases, shift, area, objects: OnceLock::new() }))
    }
}
