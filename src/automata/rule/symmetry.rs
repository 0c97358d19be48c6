//! Finds out which turns and flips leave a rule unchanged, and whether its cells may be hexagons.
//! Edits use this to warn that a turned pattern will evolve differently.
//!
//! A rule is only a function, so it is tested on neighbourhoods: on all of them if it has two
//! states, and on a random sample if it has more. An asymmetry can therefore be missed, but is
//! never reported falsely.

use super::{Definition, Dynamics, HEXAGONAL, Local, RING_OFFSETS, Ring};
use crate::automata::world::{Orientation, State};
use crate::random::Random;
use crate::text::{Fault, fault};

/// How many random neighbourhoods are tried, for a rule with more than two states.
const SAMPLES: usize = 20_000;

impl Definition {
    /// A warning, if a pattern in this orientation is found to evolve differently.
    pub fn symmetry_warning(&self, orientation: Orientation) -> Option<Fault> {
        let turn = |offset| orientation.apply(offset);
        let differs = match &self.dynamics {
            _ if orientation == Orientation::default() => false,
            Dynamics::Local(rule) => {
                let position =
                    |offset| RING_OFFSETS.iter().position(|&source| turn(source) == offset);
                let sources = RING_OFFSETS.map(|offset| position(offset).unwrap_or(0));
                rule.is_sensitive_to(|ring| sources.map(|at| ring[at]))
            }
            Dynamics::Ranged(rule) => rule.weights().any(|(dx, dy, weight)| {
                let (dx, dy) = turn((dx, dy));
                dx.abs() > rule.reach.0
                    || dy.abs() > rule.reach.1
                    || (rule.weight)(dx, dy) != weight
            }),
            // Traffic flows east.
            Dynamics::Stochastic(_) => turn((1, 0)) != (1, 0),
        };
        differs.then(|| {
            fault!("{} is not symmetric like this, so the cells will run differently", self.name)
        })
    }

    /// Whether a move takes cells from triangles that point up to triangles that point down.
    pub fn is_turned_over_by(&self, shift: (i64, i64)) -> bool {
        self.dynamics.parity(0, shift) != self.dynamics.parity(0, (0, 0))
    }

    /// A warning, if a pattern that is moved by `shift` evolves differently.
    pub fn move_warning(&self, shift: (i64, i64)) -> Option<Fault> {
        self.is_turned_over_by(shift).then(|| {
            let name = &self.name;
            fault!("{name} has a triangular grid, and this turns every cell upside down")
        })
    }

    /// False if the rule is found to depend on a cell further to the north-east or south-west than
    /// a hexagonal neighbourhood reaches.
    pub fn may_be_hexagonal(&self) -> bool {
        match &self.dynamics {
            Dynamics::Local(rule) => !rule.is_sensitive_to(|ring| {
                std::array::from_fn(|at| if HEXAGONAL >> at & 1 == 1 { ring[at] } else { 0 })
            }),
            Dynamics::Ranged(rule) => {
                rule.weights().all(|(dx, dy, _)| (dx - dy).abs() <= rule.reach.0)
            }
            Dynamics::Stochastic(_) => false,
        }
    }
}

impl Local {
    /// Whether a neighbourhood is found in which `change` alters the outcome. With two states, all
    /// are tried.
    fn is_sensitive_to(&self, change: impl Fn(Ring) -> Ring) -> bool {
        let mut random = Random::new(0);
        let two_states = (0..512).map(|bits| std::array::from_fn(|at| (bits >> at & 1) as State));
        // Most tables do nothing among many live cells, so over half of the sampled cells are dead.
        let mut state = || (random.below(2) * random.below(self.state_count as u64)) as State;
        let samples = std::iter::repeat_with(|| std::array::from_fn(|_| state()));
        let mut all =
            two_states.chain(samples.take(if self.state_count > 2 { SAMPLES } else { 0 }));
        all.any(|[centre, ring @ ..]: [State; 9]| {
            self.phases().any(|rule| rule.next(centre, ring) != rule.next(centre, change(ring)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::rule::Library;

    #[test]
    fn rules_have_their_symmetries() {
        for (name, kept, is_hexagonal) in [
            ("B3/S2-i34q", "0 90 180 270 0+flip 90+flip 180+flip 270+flip", false),
            ("WireWorld", "0 90 180 270 0+flip 90+flip 180+flip 270+flip", false),
            ("R2,C0,S2-5,B3-4,NC", "0 90 180 270 0+flip 90+flip 180+flip 270+flip", false),
            ("B2/S34H", "0 180 90+flip 270+flip", true),
            ("R2,C0,S2-5,B3-4,NH", "0 180 90+flip 270+flip", true),
            ("JvN29", "0", true),
            ("Transport", "0 180+flip", false),
        ] {
            let rule = Library::default().rule(name).unwrap();
            let blind = Orientation::all().filter(|&way| rule.symmetry_warning(way).is_none());
            assert_eq!(Vec::from_iter(blind.map(|way| way.to_string())).join(" "), kept, "{name}");
            assert_eq!(rule.may_be_hexagonal(), is_hexagonal, "{name}");
        }
    }
}
