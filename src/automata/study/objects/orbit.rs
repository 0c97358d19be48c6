//! Finds whether cells that are left alone come back, and remembers that.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::apgcode::apgcode;
use super::separate::separate;
use super::{Isotropic, Path, Run, groups};
use crate::automata::engine::Settings;
use crate::automata::frame::Frame;
use crate::automata::rule::Rule;
use crate::automata::world::{Cells, Generation, Rect, Topology};
use crate::text::Fault;

/// The most words in all phases of an orbit together.
const LARGEST_ORBIT: usize = 1 << 23;
/// The cache begins anew when it holds so many words.
const MOST_REMEMBERED: usize = 1 << 19;

/// The most pairs of cells that are compared to tell whether two things touch.
const MOST_PAIRS: u64 = 1 << 20;

pub type Code = Arc<str>;

/// The phases of a shape that repeats. The first is at the origin.
pub struct Orbit {
    pub phases: Vec<Cells>,
    /// How far it moves in a period.
    pub shift: (i64, i64),
    /// The box round all phases.
    area: Rect,
    objects: OnceLock<Vec<Code>>,
}

impl Orbit {
    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    /// Of the whole, whether or not it is one object.
    pub fn apgcode(&self) -> String {
        apgcode(&self.phases, self.moves())
    }
}

/// An orbit at a place and time.
#[derive(Clone)]
pub struct Thing {
    pub orbit: Arc<Orbit>,
    origin: (i64, i64),
    generation: i64,
}

impl Thing {
    /// Where its orbit is in a generation, and its phase then.
    fn place(&self, generation: i64) -> ((i64, i64), usize) {
        let (age, period, (dx, dy)) =
            (generation - self.generation, self.orbit.period(), self.orbit.shift);
        let laps = age.div_euclid(period);
        ((self.origin.0 + laps * dx, self.origin.1 + laps * dy), age.rem_euclid(period) as usize)
    }

    /// The generation may also be an earlier one.
    pub fn cells_at(&self, generation: i64) -> Cells {
        let ((x, y), phase) = self.place(generation);
        self.orbit.phases[phase].translated(x, y)
    }

    pub fn path_from(&self, generation: i64) -> Path {
        let (x, y) = self.place(generation).0;
        Path { start: self.orbit.area.translated(x, y), direction: self.orbit.shift }
    }

    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.velocity_beside(other) == (0, 0)
    }

    /// In cells for both periods multiplied.
    fn velocity_beside(&self, other: &Self) -> (i64, i64) {
        let (a, b) = (&self.orbit, &other.orbit);
        (
            a.shift.0 * b.period() - b.shift.0 * a.period(),
            a.shift.1 * b.period() - b.shift.1 * a.period(),
        )
    }

    /// False if it is certain that from `generation` on they never come within `distance`.
    pub fn may_meet(&self, other: &Self, generation: i64, distance: i64) -> bool {
        // A box that glides evenly, and always holds the one that jumps.
        let gliding = |thing: &Self| {
            let Path { start, direction: (dx, dy) } = thing.path_from(generation);
            let lead = i64::from(thing.place(generation).1 != 0);
            start.translated(-dx, -dy).union(start.translated(lead * dx, lead * dy))
        };
        let path = Path { start: gliding(self), direction: self.velocity_beside(other) };
        path.crosses(Path { start: gliding(other), direction: (0, 0) }, distance)
            && (!self.keeps_pace_with(other) || self.may_touch(other, generation, distance))
    }

    /// For things at one speed, whose boxes are near each other: looks at each pair of phases.
    fn may_touch(&self, other: &Self, generation: i64, distance: i64) -> bool {
        let touch = |generation| {
            let (cells, others) = (self.cells_at(generation), other.cells_at(generation));
            let is_near = |(x, y): (i64, i64)| {
                others.points().any(|it| (it.0 - x).abs().max((it.1 - y).abs()) <= distance)
            };
            cells.points().any(is_near)
        };
        let size = |thing: &Self| thing.orbit.phases.iter().map(Cells::population).sum::<u64>();
        size(self).saturating_mul(size(other)) > MOST_PAIRS
            || (generation..generation + self.orbit.period() * other.orbit.period()).any(touch)
    }
}

enum Known {
    Repeats(Arc<Orbit>),
    NotWithin(i64),
}

/// What shapes do under one rule, in an infinite world.
pub struct Orbits {
    pub rule: Rule,
    settings: Settings,
    /// By a shape at the origin, and whether its generation counts as odd.
    known: HashMap<(Cells, bool), Known>,
    remembered: usize,
}

impl Orbits {
    pub fn new(rule: &Rule, settings: Settings) -> Self {
        let settings = settings.for_small_runs();
        Self { rule: rule.clone(), settings, known: HashMap::default(), remembered: 0 }
    }

    /// How far a cell sees.
    pub fn reach(&self) -> i64 {
        self.rule.dynamics.reach()
    }

    pub fn run_alone(&self, cells: Cells, generation: i64) -> Result<Run, Fault> {
        let (cells, generation) = (cells.into(), generation as Generation);
        let frame =
            Frame { cells, generation, ..Frame::empty(self.rule.clone(), Topology::INFINITE) };
        Run::new(&frame, self.settings, 1)
    }

    /// What each group of `cells` is, if all of them come back within `longest` generations.
    /// `envelope` must cover at least that time.
    pub fn things(
        &mut self,
        cells: &Cells,
        envelope: &Cells,
        generation: i64,
        longest: i64,
    ) -> Result<Option<Vec<Thing>>, Fault> {
        let groups = groups(cells, envelope, self.reach());
        groups
            .iter()
            .map(|group| self.thing(group, generation, longest).transpose())
            .collect::<Option<_>>()
            .transpose()
    }

    pub fn thing(
        &mut self,
        cells: &Cells,
        generation: i64,
        longest: i64,
    ) -> Result<Option<Thing>, Fault> {
        let (key, origin) = self.anchored(cells, generation);
        let orbit = match self.known.get(&key) {
            Some(Known::Repeats(orbit)) => Some(orbit.clone()),
            Some(&Known::NotWithin(tried)) if tried >= longest => None,
            _ => self.learn(key, longest)?,
        };
        let orbit = orbit.filter(|orbit| orbit.period() <= longest);
        Ok(orbit.map(|orbit| Thing { orbit, origin, generation }))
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
                    let thing = self.thing(part, 0, orbit.period())?;
                    Ok(thing.expect("a part repeats as the whole does").orbit.apgcode().into())
                };
                parts.iter().map(code).collect::<Result<_, Fault>>()?
            }
        };
        Ok(orbit.objects.get_or_init(|| codes))
    }

    /// The cells moved to the origin as far as the rule allows, and where they were.
    fn anchored(&self, cells: &Cells, generation: i64) -> ((Cells, bool), (i64, i64)) {
        let Rect { left, top, .. } = cells.bounds();
        let (is_odd, is_odd_place) =
            self.rule.dynamics.phase(generation as Generation, (left, top));
        let left = left - i64::from(is_odd_place);
        ((cells.translated(-left, -top), is_odd), (left, top))
    }

    fn learn(&mut self, key: (Cells, bool), longest: i64) -> Result<Option<Arc<Orbit>>, Fault> {
        let orbit = self.orbit_of(&key, longest)?.map(Arc::new);
        let phases = orbit.iter().flat_map(|orbit| &orbit.phases);
        let size: usize = phases.chain([&key.0]).map(|cells| cells.words().len() + 4).sum();
        self.remembered += size;
        if self.remembered > MOST_REMEMBERED {
            (self.known, self.remembered) = (HashMap::default(), size);
        }
        self.known.insert(key, orbit.clone().map_or(Known::NotWithin(longest), Known::Repeats));
        Ok(orbit)
    }

    /// Most shapes that are tried do not repeat, so the phases are kept only in a second run.
    fn orbit_of(&self, key: &(Cells, bool), longest: i64) -> Result<Option<Orbit>, Fault> {
        let (first, generation) = (&key.0, i64::from(key.1));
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
