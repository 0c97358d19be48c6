//! Which turns and flips a rule is blind to, and whether its cells are hexagons.

use super::{Definition, Dynamics, HEXAGONAL, Local, RING_OFFSETS, Ring};
use crate::automata::world::{Orientation, State};
use crate::random::Random;
use crate::text::{Fault, fault};

/// So many neighbourhoods are tried, of a rule with more than two states.
const SAMPLES: usize = 20_000;

impl Definition {
    /// A note, if a pattern that is put in this orientation is seen to run differently.
    pub fn caution_against(&self, orientation: Orientation) -> Option<Fault> {
        let turn = |offset| orientation.apply(offset);
        let differs = match &self.dynamics {
            _ if orientation == Orientation::default() => false,
            Dynamics::Local(rule) => {
                let position = |offset| RING_OFFSETS.iter().position(|&it| turn(it) == offset);
                let sources = RING_OFFSETS.map(|offset| position(offset).unwrap_or(0));
                rule.notices(|ring| sources.map(|at| ring[at]))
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

    /// Whether a move takes cells from triangles that point up to those that point down.
    pub fn is_turned_over_by(&self, shift: (i64, i64)) -> bool {
        self.dynamics.phase(0, shift) != self.dynamics.phase(0, (0, 0))
    }

    /// A note, if a pattern that is moved like this runs differently.
    pub fn caution_against_move(&self, shift: (i64, i64)) -> Option<Fault> {
        self.is_turned_over_by(shift).then(|| {
            let name = &self.name;
            fault!("{name} has a triangular grid, and this turns every cell upside down")
        })
    }

    /// False if a cell is seen to look further to the north-east or south-west than a hexagon can.
    pub fn may_be_hexagonal(&self) -> bool {
        match &self.dynamics {
            Dynamics::Local(rule) => !rule.notices(|ring| {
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
    fn notices(&self, change: impl Fn(Ring) -> Ring) -> bool {
        let mut random = Random::new(0);
        let two_states = (0..512).map(|bits| std::array::from_fn(|at| (bits >> at & 1) as State));
        // Most tables do nothing among many live cells, so half of these are dead.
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
            let blind = Orientation::all().filter(|&it| rule.caution_against(it).is_none());
            assert_eq!(Vec::from_iter(blind.map(|it| it.to_string())).join(" "), kept, "{name}");
            assert_eq!(rule.may_be_hexagonal(), is_hexagonal, "{name}");
        }
    }
}
