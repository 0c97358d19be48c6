//! Two-state rules of birth and survival: `B3/S23`, `B2/S34H`, `B3/S2-i34q`.

use super::notation::Notation;
use super::{Definition, Local, State, those};
use crate::text::Fault;

pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    Ok(Notation::parse(name)?.filter(|notation| notation.state_count.is_none()).map(define))
}

pub fn life() -> Definition {
    define(Notation::of("3", "23"))
}

pub fn high_life() -> Definition {
    define(Notation::of("36", "23"))
}

pub fn seeds() -> Definition {
    define(Notation::of("2", ""))
}

pub fn day_and_night() -> Definition {
    define(Notation::of("3678", "34678"))
}

fn define(notation: Notation) -> Definition {
    let Notation { birth, survival, neighbourhood, .. } = notation;
    let name = format!("B{}/S{}{}", birth.spelling(), survival.spelling(), notation.suffix());
    let transition = move |centre, ring| {
        let conditions = if centre == 0 { &birth } else { &survival };
        State::from(conditions.are_met_by(those(ring, |state| state == 1)))
    };
    Definition::local(name, Local::new(2, neighbourhood, transition))
}
