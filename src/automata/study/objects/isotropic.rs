//! The rules whose objects have apgcodes.

use crate::automata::rule::{Dynamics, Local, Rule};
use crate::text::{Fault, fault};

/// A rule of two states, under which a pattern may be turned and mirrored.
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
            (0..2).all(|it| [turned, mirrored].map(|other| next(it, other)) == [next(it, ring); 2])
        };
        if !(0..=u8::MAX).all(is_symmetric) {
            return Err(refusal("changes when it is turned or mirrored"));
        }
        Ok(Self { local: local.clone() })
    }

    /// `neighbours` has a bit for each position of the ring.
    pub fn gives_birth(&self, neighbours: u8) -> bool {
        self.local.outcomes()[0][usize::from(neighbours)]
    }
}
