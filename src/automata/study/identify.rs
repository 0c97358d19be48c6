//! Says what a pattern is, for `ca-run identify`: its kind, period, speed, apgcode and name.

use super::fate::kind_of;
use super::objects::{Isotropic, Orbit, name_of};
use super::outcome::{Ash, Limits, Outcome, Subject, common_period};
use crate::automata::Remedy;
use crate::automata::engine::Settings;
use crate::automata::frame::Frame;
use crate::automata::world::{Cells, Generation};
use crate::text::{Fault, fault, plural};

pub const LIMITS: Limits = Limits { generations: 200_000, work: 100_000_000, population: u64::MAX };

/// A row of the result. A field that does not apply is None.
#[derive(Default)]
pub struct Identity {
    pub kind: &'static str,
    pub period: Option<i64>,
    pub shift: Option<(i64, i64)>,
    pub settles_at: Option<Generation>,
    pub population: Option<u64>,
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    /// How many cells change in a generation, on average.
    pub heat: Option<f64>,
    /// Of the cells that ever live, the share that also die.
    pub volatility: Option<f64>,
    /// A note that says why the pattern counts as unsettled.
    pub note: Option<Fault>,
}

impl Identity {
    pub fn of(frame: Frame, limits: Limits, settings: Settings) -> Result<Self, Fault> {
        let (first, subject) = (frame.generation, Subject::new(frame, settings)?);
        let mut orbits = subject.orbits();
        let plain = |kind| Self { kind, ..Self::default() };
        let ash = match subject.outcome(limits, &mut orbits)? {
            Outcome::Settled(ash) => ash,
            Outcome::Gun(period) => return Ok(Self { period: Some(period), ..plain("gun") }),
            Outcome::Growing(_) => return Ok(plain("growing")),
            Outcome::Exploded => return Ok(plain("unsettled")),
            Outcome::Unsettled(age) => {
                return Ok(Self { note: Some(gave_up(age)), ..plain("unsettled") });
            }
        };
        let mut identity = match (&ash.clusters[..], ash.bound_to_world, ash.cycle) {
            ([], 0, _) => plain("extinct"),
            ([cluster], 0, _) => Self::of_orbit(&cluster.orbit, orbits.rule.state_count),
            ([], 1, Some(cycle)) => {
                Self::of_several(&ash, kind_of(cycle.period as Generation, cycle.shift))
            }
            _ => Self::of_several(&ash, "ash"),
        };
        if let ([cluster], 0, Ok(_)) =
            (&ash.clusters[..], ash.bound_to_world, Isotropic::of(&orbits.rule))
        {
            identity.apgcode = Some(cluster.orbit.apgcode());
            identity.name = identity.apgcode.as_deref().and_then(name_of);
        }
        let (age, population) = subject.settling(&ash)?;
        let settles_at = first.checked_add(age as Generation);
        Ok(Self { settles_at, population: Some(population), ..identity })
    }

    fn of_orbit(orbit: &Orbit, state_count: usize) -> Self {
        let Orbit { phases, shift: (dx, dy), .. } = orbit;
        let again = phases[0].translated(*dx, *dy);
        let steps = phases.iter().zip(phases[1..].iter().chain([&again]));
        let changes: u64 = steps.map(|(now, next)| now.difference_count(next)).sum();
        let volatility = || {
            let ever = phases
                .iter()
                .fold(Cells::default(), |ever, phase| Cells::union([ever, phase.clone()]));
            let always =
                phases.iter().fold(ever.clone(), |always, phase| always.intersection(phase));
            1.0 - always.population() as f64 / ever.population() as f64
        };
        Self {
            kind: kind_of(orbit.period() as Generation, orbit.shift),
            period: Some(orbit.period()),
            shift: Some(orbit.shift),
            heat: (state_count == 2).then(|| changes as f64 / orbit.period() as f64),
            volatility: (state_count == 2 && !orbit.moves()).then(volatility),
            ..Self::default()
        }
    }

    /// The identity of ash that is not a single cluster. In an infinite world it has a period only
    /// if all clusters have the same velocity.
    fn of_several(ash: &Ash, kind: &'static str) -> Self {
        let (period, shift) = match (&ash.clusters[..], ash.cycle) {
            (_, Some(cycle)) => (Some(cycle.period), Some(cycle.shift)),
            ([first, others @ ..], _)
                if others.iter().all(|other| other.has_velocity_of(first)) =>
            {
                let (period, (dx, dy)) = (common_period(&ash.clusters), first.orbit.shift);
                let laps = period.map(|period| period / first.orbit.period());
                (period, laps.map(|laps| (laps * dx, laps * dy)))
            }
            _ => (None, None),
        };
        Self { kind, period, shift, ..Self::default() }
    }
}

/// The note for a pattern that has not settled after `age` generations.
pub fn gave_up(age: i64) -> Fault {
    fault!("it has not settled after {}", plural(age, "generation")).with(Remedy::RunLonger)
}
