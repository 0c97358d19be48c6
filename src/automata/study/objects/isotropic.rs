//! Checks that a rule is one whose objects have apgcodes, which a census needs.

use crate::automata::rule::{Dynamics, Local, Rule};
use crate::text::{Fault, fault};

/// A two-state rule of range 1, under which a turned or mirrored pattern evolves like the original.
#[derive(Clone)]
pub struct Isotropic {
    pub local: Local,
}

impl Isotropic {
    pub fn of(rule: &Rule) -> Result<Self, Fault> {
        let refusal =
            |why| fault!("a census needs a Life-like or isotropic rule, and {rule} {why}");
        let local = match &rule.dynamics {
            _ if rule.state_count > 2 => return Err(refusal("has more than two states")),
            Dynamics::Local(local) if local.alternates() => {
                return Err(refusal("has B0 without S8"));
            }
            Dynamics::Local(local) => local,
            _ => return Err(refusal("has a range above 1")),
        };
        let next = |centre: usize, ring: u8| local.outcomes()[centre][usize::from(ring)];
        let is_symmetric = |ring: u8| {
            let (turned, mirrored) = (ring.rotate_left(2), ring.reverse_bits().rotate_left(1));
            (0..2).all(|centre| {
                [turned, mirrored].map(|other| next(centre, other)) == [next(centre, ring); 2]
            })
        };
        if !(0..=u8::MAX).all(is_symmetric) {
            return Err(refusal("changes when it is turned or mirrored"));
        }
        Ok(Self { local: local.clone() })
    }

    /// Whether a dead cell is born. `neighbours` has a bit for each position of the ring round it.
    pub fn gives_birth(&self, neighbours: u8) -> bool {
        self.local.outcomes()[0][usize::from(neighbours)]
    }
}
